"""What each top-level statement of a cell defines and uses, as Python's own parser sees it."""

import ast
import functools
import re
import warnings
from dataclasses import dataclass

from labkit.notebook.scopes import find_global_names

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef)
MAGIC_LINE = re.compile(r"^([ \t]*)[%!].*$", re.M)
# A line in the first column starts a statement, unless it goes on with the one before.
FIRST_LINE = re.compile(r"^(?![\s#)\]}]|$|(?:else|elif|except|finally)\b)", re.M)
STATED_NAME = re.compile(r"(?:def|class) +(\w+)|(\w+) *=(?!=)")


@dataclass(frozen=True)
class Statement:
    text: str
    first_line: int
    last_line: int
    binds: frozenset[str]
    uses: frozenset[str] = frozenset()
    # Names whose objects it may alter in place, as in `table["a"] = 1` or `model.fit()`.
    alters: frozenset[str] = frozenset()
    is_import: bool = False
    is_function: bool = False
    is_placeholder: bool = False


def bound_names(code: str) -> frozenset[str]:
    """What the code defines at its top level, imports aside."""
    own = [statement for statement in statements(code) if not statement.is_import]
    return frozenset(name for statement in own for name in statement.binds)


def parse(code: str) -> ast.Module | None:
    """The code's tree, with IPython's magics left out. None if it is not Python."""
    for attempt in (code, MAGIC_LINE.sub(r"\1pass", code)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(attempt)
        except UNPARSABLE:
            continue
    return None


@functools.lru_cache(maxsize=2048)
def statements(code: str) -> tuple[Statement, ...]:
    if tree := parse(code):
        lines = code.split("\n")
        return tuple(_statement(node, lines, 0) for node in tree.body)
    found: list[Statement] = []
    lines_above = 0
    for piece in FIRST_LINE.split(code):
        found += _statements_of_piece(piece, lines_above)
        lines_above += piece.count("\n")
    return tuple(found)


def without(code: str, unwanted: list[Statement]) -> str:
    dropped = {n for each in unwanted for n in range(each.first_line, each.last_line + 1)}
    return "\n".join(line for n, line in enumerate(code.split("\n"), 1) if n not in dropped)


def _statements_of_piece(piece: str, lines_above: int) -> list[Statement]:
    """A syntax error spoils only the statement that it is in."""
    lines = piece.rstrip().split("\n")
    if tree := parse(piece):
        return [_statement(node, lines, lines_above) for node in tree.body]
    stated = STATED_NAME.match(piece)
    binds = frozenset([stated[1] or stated[2]] if stated else [])
    first, last = lines_above + 1, lines_above + len(lines)
    return [Statement(piece.rstrip(), first, last, binds, is_function=piece.startswith("def "))]


def _statement(node: ast.stmt, lines: list[str], lines_above: int) -> Statement:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    last = node.end_lineno or first
    binds, uses = _global_names(node)
    return Statement(
        text="\n".join(lines[first - 1 : last]),
        first_line=lines_above + first,
        last_line=lines_above + last,
        binds=binds,
        uses=uses,
        alters=_altered_names(node) & uses,
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_function=isinstance(node, FUNCTION_NODES)
        or isinstance(getattr(node, "value", None), ast.Lambda),
        is_placeholder=_is_placeholder(node),
    )


def _global_names(node: ast.stmt) -> tuple[frozenset[str], frozenset[str]]:
    """The notebook's names that the statement binds, and those that it reads."""
    try:
        binds, uses = find_global_names(node)
    except RecursionError:
        return frozenset([node.name] if isinstance(node, FUNCTION_NODES) else []), frozenset()
    return binds, uses | binds if isinstance(node, ast.AugAssign) else uses


def _altered_names(node: ast.stmt) -> frozenset[str]:
    if isinstance(node, (*FUNCTION_NODES, ast.ClassDef)):
        return frozenset()
    targets: list[ast.expr] = []
    for part in ast.walk(node):
        if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            targets += [part.value.func] if isinstance(part.value.func, ast.Attribute) else []
        elif isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            targets.append(part.value)
    return frozenset(
        n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)
    )


def _is_placeholder(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node.value, ast.Constant) and node.value.value is ...
    if isinstance(node, FUNCTION_NODES):
        body = node.body[1:] if ast.get_docstring(node) else node.body
        return len(body) == 1 and _is_placeholder(body[0])
    return isinstance(node, ast.Raise) and "NotImplementedError" in ast.unparse(node)
