"""Cut a question's check or test out of a grader_tests module."""

import ast
import builtins
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from fourcells.authoring.places import AuthorsFaults, Place, read_source
from labkit.notebook.statements import Statement, statements

CHECK, TEST = "check_", "test_"
# An author names a helper like this to let it go to students.
SHOWN = re.compile(r"(?i)shown_")
PLAIN_FUNCTION = re.compile(r"(@(functools\.)?cache\n)?def ")


@dataclass(frozen=True, eq=False)
class Piece:
    statement: Statement
    place: Place

    @property
    def is_entry(self) -> bool:
        return any(name.startswith((CHECK, TEST)) for name in self.statement.binds)

    @property
    def is_public(self) -> bool:
        """Anything but these could be an answer."""
        statement = self.statement
        is_mistake = statement.uses == {"Mistake"}
        is_shown = statement.binds and all(map(SHOWN.match, statement.binds))
        return statement.is_import or is_mistake or bool(is_shown)

    @property
    def acts_only_when_used(self) -> bool:
        is_mistake = self.statement.uses == {"Mistake"}
        return self.is_entry or is_mistake or bool(PLAIN_FUNCTION.match(self.statement.text))


class GraderModule:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pieces = _pieces(path, set())
        # Code that the build wrote for the checks.
        self.generated: list[Piece] = []
        self.names = {name for piece in self.pieces for name in piece.statement.binds}

    def is_assigned(self, name: str) -> bool:
        return any(not piece.statement.is_function for piece in self._defining(name))

    def add_for_checks(self, code: str, question: str) -> None:
        self.generated += [Piece(each, self.place_of(question)) for each in statements(code)]
        self.names.add(CHECK + question)

    def whole(self) -> str:
        return _text(self.pieces)

    def hidden(self, question: str) -> str:
        """The hidden test, with every statement that could affect it. Nothing if there is none."""
        if TEST + question not in self.names:
            return ""
        acting = [piece for piece in self.pieces if not piece.acts_only_when_used]
        return _text(self._with_all_they_use(acting + self._defining(TEST + question)))

    def visible(self, questions: list[str]) -> str:
        checks = [piece for question in questions for piece in self._defining(CHECK + question)]
        shown = {
            name for piece in self.generated for name in piece.statement.uses if SHOWN.match(name)
        }
        needed = self._with_all_they_use(
            checks + [p for name in shown for p in self._defining(name)]
        )
        if private := [piece for piece in needed if piece not in checks and not piece.is_public]:
            name = min(private[0].statement.binds or private[0].statement.alters)
            place = private[0].place
            advice = f"Write its values out in the check, or name it `shown_{name}`"
            raise AuthorsFaults(
                [f"{place}: a check uses `{name}`, which would go to students. {advice}."]
            )
        future = [piece for piece in self.pieces if _is_future(piece)]
        return _text(future + needed + self.generated)

    def faults(self, questions: list[str]) -> list[str]:
        """What would make a test fail, or never run, whatever the answer."""
        found = []
        known = self.names | set(dir(builtins)) | {"__file__"}
        for piece in self.pieces:
            for name in sorted(piece.statement.uses - known) if "*" not in known else []:
                line = next(t for t in piece.statement.text.split("\n") if name in t)
                found.append(f"{piece.place.find(line)}: `{name}` is not defined.")
            for name in piece.statement.binds if not piece.statement.is_import else []:
                first = self._defining(name)[0]
                is_clash = piece.is_entry or first.place.path != piece.place.path
                if first is not piece and is_clash:
                    found.append(f"{piece.place}: `{name}` replaces the one at {first.place}.")
        for name in self.unused_entries(questions):
            if question := next((q for q in questions if f"_{q}_" in name), None):
                place = self._defining(name)[0].place
                found.append(f"{place}: `{name}` would never run. Call it from `{TEST}{question}`.")
        return found

    def unused_entries(self, questions: list[str]) -> list[str]:
        used = {name for piece in self.pieces for name in piece.statement.uses}
        used |= {kind + question for question in questions for kind in (CHECK, TEST)}
        own = [p.statement for p in self.pieces if p.is_entry and p.place.path == self.path]
        return [name for each in own if not each.is_import for name in each.binds - used]

    def locate(self, function: str, line: str) -> Place:
        """Where a line of a traceback is in the author's files."""
        holding = [piece for piece in self.pieces if line in piece.statement.text]
        named = [piece for piece in holding if f"def {function}(" in piece.statement.text]
        return (named or holding)[0].place.find(line) if holding else Place(self.path, 1)

    def place_of(self, question: str) -> Place:
        return (self._defining(TEST + question) or self._defining(CHECK + question))[0].place

    def _defining(self, name: str) -> list[Piece]:
        return [piece for piece in self.pieces if name in piece.statement.binds]

    def _with_all_they_use(self, start: list[Piece]) -> list[Piece]:
        needed, waiting = set(), list(start)
        while waiting:
            if (piece := waiting.pop()) in needed:
                continue
            needed.add(piece)
            for name in piece.statement.uses:
                makers = self._defining(name)
                if not any(maker.statement.is_import for maker in makers):
                    makers += [other for other in self.pieces if name in other.statement.alters]
                waiting += makers
        return [piece for piece in self.pieces if piece in needed]


def _is_future(piece: Piece) -> bool:
    return piece.statement.text.startswith("from __future__")


def _text(pieces: list[Piece]) -> str:
    ordered = sorted(pieces, key=lambda piece: not _is_future(piece))
    texts = dict.fromkeys(piece.statement.text for piece in ordered)
    return "".join(f"\n{t}\n\n" if "\n" in t else f"{t}\n" for t in texts).strip() + "\n"


def _pieces(path: Path, included: set[Path]) -> list[Piece]:
    """The module's statements, with those of the modules beside it that it imports from."""
    if path in included:
        return []
    included.add(path)
    source = read_source(path)
    try:
        nodes = ast.parse(source).body
    except SyntaxError as error:
        raise AuthorsFaults([f"{Place(path, error.lineno or 1)}: {error.msg}."]) from error
    found = []
    parsed = statements(source)
    line_counts = Counter(line for each in parsed for line in {each.first_line, each.last_line})
    for node, statement in zip(nodes, parsed, strict=True):
        place = Place(path, statement.first_line)
        if line_counts[statement.first_line] > 1 or line_counts[statement.last_line] > 1:
            # `text` holds whole lines, so `shown_a = 1; b = 2` would send `b` to students.
            statement = replace(statement, text=ast.unparse(node))
        if isinstance(node, ast.Import | ast.ImportFrom):
            found += _import_pieces(node, place, included)
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            found.append(Piece(statement, place))
    return found


def _import_pieces(
    node: ast.Import | ast.ImportFrom, place: Place, included: set[Path]
) -> list[Piece]:
    """One for each name, so that a check takes only those that it uses."""

    def beside(module: str) -> Path:
        return place.path.with_name(f"{module.removeprefix('grader_tests.')}.py")

    module = (node.module or "grader_tests") if isinstance(node, ast.ImportFrom) else ""
    if module and beside(module).is_file():
        found = _pieces(beside(module), included)
        lines = [f"{alias.asname} = {alias.name}" for alias in node.names if alias.asname]
    elif module == "grader_tests" or (not module and beside(node.names[0].name).is_file()):
        advice = "write `from grader_tests.MODULE import NAME` to use a module beside this one"
        raise AuthorsFaults([f"{place}: {advice}."])
    else:
        found, origin = [], f"from {module} " if module else ""
        lines = [f"{origin}import {ast.unparse(alias)}" for alias in node.names]
    return found + [Piece(statements(line)[0], place) for line in lines]
