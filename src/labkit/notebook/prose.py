"""Find the words in a cell that could be a written answer."""

import ast
import re

from labkit.notebook.statements import parse

# In bytes, so that a language without spaces or with few letters to a word is treated alike.
SENTENCE, PARAGRAPH = 25, 80
COMMENT_BLOCK = re.compile(r"(?:^[ \t]*#.*\n?)+", re.M)


def words_in_text(markdown: str) -> str:
    """A short heading answers nothing."""
    is_heading = re.fullmatch(r"#+ .*", markdown.strip()) and not _is_long(markdown, SENTENCE)
    return "" if is_heading else markdown.strip()


def words_in_code(code: str) -> str:
    """Sentences in comments or strings, or typed into a code cell as they are."""
    tree = parse(code)
    if tree is None:
        return "" if re.match(r"\s*(def|for|if|import|from|\w+ *=)\W", code) else code.strip()
    found = [text for statement in tree.body for text in _sentences(statement)]
    for block in COMMENT_BLOCK.findall(code):
        comment = re.sub(r"(?m)^[ \t]*#+ ?", "", block).strip()
        is_old_code = comment.isascii() and parse(comment) is not None
        if not is_old_code and (not tree.body or _is_long(comment, PARAGRAPH)):
            found.append(comment)
    return "\n\n".join(found)


def _sentences(statement: ast.stmt) -> list[str]:
    if not isinstance(statement, ast.Expr | ast.Assign):
        return []
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
        return [statement.value.value] if isinstance(statement.value.value, str) else []
    texts = [node.value for node in ast.walk(statement) if isinstance(node, ast.Constant)]
    words = " ".join(text for text in texts if isinstance(text, str))
    has_sentence = any(isinstance(text, str) and _is_long(text, SENTENCE) for text in texts)
    is_formatted = any(isinstance(node, ast.JoinedStr) for node in ast.walk(statement))
    if is_formatted and _is_long(words, SENTENCE):
        return [ast.unparse(statement)]
    return [words] if has_sentence and (" " in words or not words.isascii()) else []


def _is_long(text: str, size: int) -> bool:
    return len(text.encode(errors="replace")) >= size
