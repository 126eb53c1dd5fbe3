"""The last cell of graded work: try the notebook as the grader will, and say what would fail."""

import json
import time
from collections.abc import Iterator

from labkit import afresh, checking, folder, open_notebook, progress
from labkit.cell_runner import Ran
from labkit.notebook.cells import Cell, Role, read_cells
from labkit.notebook.identity import identify
from labkit.notebook.repair import Repaired, repair
from labkit.notebook.statements import statements
from labkit.open_notebook import Editor, Opened
from labkit.own_numbers import ID_NAME, describe_id_change, read_exam
from labkit.verdict import CROSS, NO_INPUT, TICK, UNSURE, ShortError

READY = "Every question is answered. This is not a score: the grader has tests of its own."
DOWNLOAD = "Choose File, Download, Download .ipynb, and hand in that one file."
SAVE_IN_VS_CODE = "Save the notebook in VS Code (Ctrl+S, or Cmd+S on a Mac), and hand in that file."
# For a handout that was built before its checks stored the course's limit.
DEFAULT_CELL_SECONDS = 30


def report(name: str, filename: str = "") -> str:
    released = json.loads((folder.path / "checks" / f"{name}.json").read_bytes())
    course = read_cells(released)
    asked = frozenset().union(*(cell.defines for cell in course))
    given = [each for cell in course if cell.is_code for each in statements(cell.source)]
    imports = [statement.text for statement in given if statement.is_import]
    cell_seconds = released.get("cell_seconds", DEFAULT_CELL_SECONDS)
    try:
        with afresh.new_python(imports, released["files"], cell_seconds) as run:
            if not (opened := open_notebook.find_notebook(name, asked, filename)):
                return _without_a_file(name, course)
            print(_opening(opened), flush=True)
            repaired = repair(opened.cells, course)
            code = [cell for cell in repaired.cells if cell.is_code and not cell.only_shows]
            results = run([cell.source for cell in code])
    except KeyboardInterrupt:
        raise ShortError(f"Stopped, as you asked. {open_notebook.NOT_CHECKED}") from None
    ran = dict(zip((cell.id for cell in code), results, strict=False))
    lines = [*_Reader(name, course, repaired, ran).lines()]
    lines += _check_exam_identity(name, opened) if ID_NAME in asked else []
    lines += [f"! {note}" for note in repaired.notes if "is a guess" not in note]
    return "\n".join([*lines, "", _verdict(lines), _format_file_advice(opened, bool(filename))])


def _check_exam_identity(name: str, opened: Opened) -> Iterator[str]:
    identity = identify(opened.cells, read_exam(name)["set"], name)
    if doubt := identity.doubt:
        yield f"{CROSS} {doubt} Type your id once, run all the cells, and check your answers."
    if identity.earlier_id:
        yield f"{UNSURE} {describe_id_change(identity.earlier_id)}"


def _opening(opened: Opened) -> str:
    if opened.path is None:
        return "Running this notebook afresh…"
    saved = time.strftime("%H:%M:%S", time.localtime(opened.path.stat().st_mtime))
    return f"Running {opened.path.name} afresh, as it was saved at {saved}…"


def _verdict(lines: list[str]) -> str:
    if failing := sum(line.startswith(CROSS) for line in lines):
        return f"{failing} to fix. Then save, and run this cell again."
    if any(line.startswith(UNSURE) for line in lines):
        return f"Read each line that starts with {UNSURE} before you hand in. No check fails."
    return READY


def _format_file_advice(opened: Opened, is_named_by_student: bool) -> str:
    if opened.path is None:
        return DOWNLOAD
    # Another file with the same name may have been left in the kernel's directory.
    shown_path = opened.path.name if opened.path.parent == folder.path else opened.path
    if opened.is_current:
        return f"Hand in this one file: {shown_path}"
    warning = "This cell cannot see edits since that save. If you made any, save and run it again."
    if is_named_by_student:
        return f"{warning}\nThis result is for {shown_path}, which may not be the open notebook."
    return f"{warning}\nHand in this one file: {shown_path}"


def _without_a_file(name: str, course: list[Cell]) -> str:
    """The checks can still be tried on what has been run."""
    lines = []
    for cell in (cell for cell in course if cell.role is Role.TEST):
        try:
            checking.attempt(name, cell.question)
            lines.append(f"{UNSURE} {cell.title}: passes with what you have run so far.")
        except ShortError as failure:
            lines.append(_failure(cell, str(failure)))
    lines += [
        f"{UNSURE} {c.title}: check that you answered it." for c in course if c.role is Role.WRITTEN
    ]
    advice = (
        "This cell cannot read your notebook, so it cannot be sure. Restart, run all the cells, "
        "and look at each check."
    )
    endings = {
        Editor.COLAB: f"{DOWNLOAD} If you use Colab from VS Code, save there instead.",
        Editor.VS_CODE: SAVE_IN_VS_CODE,
    }
    ending = endings.get(open_notebook.detect_editor(), f"Save the notebook in {folder.path}.")
    verdict = [_verdict(lines)] if any(line.startswith(CROSS) for line in lines) else []
    return "\n".join([*lines, "", *verdict, advice, ending])


def _failure(cell: Cell, message: str) -> str:
    message = message.removeprefix(f"{CROSS} ")
    if not message.startswith(cell.title):
        message = f"{cell.title}: {message}"
    return f"{CROSS} " + message.replace("\n", "\n    ")


class _Reader:
    """Says what each cell's run means for the student."""

    def __init__(
        self, name: str, course: list[Cell], repaired: Repaired, ran: dict[str, Ran]
    ) -> None:
        self.name, self.repaired, self.ran = name, repaired, ran
        self.blank = {cell.id: cell.source for cell in course}
        self.has_failed = False

    def lines(self) -> Iterator[str]:
        for cell in self.repaired.cells:
            if cell.role is Role.WRITTEN:
                yield self._written(cell)
            elif cell.role is Role.TEST:
                yield (line := self._checked(cell))
                self.has_failed |= line.startswith(CROSS)
            elif line := self._stopped(cell):
                yield line

    def _written(self, cell: Cell) -> str:
        if cell.source == self.blank[cell.id] or cell.id in self.repaired.far_guesses:
            return (
                f"{CROSS} {cell.title} has no answer yet. Write it in the cell under the question."
            )
        if cell.id in self.repaired.near_guesses:
            start = " ".join(cell.source.split())[:40]
            return (
                f"{UNSURE} {cell.title}: its own cell is blank or missing. A marker would read "
                f"the text near it that starts {start!r}."
            )
        return f"{TICK} {cell.title}: has text for a marker to read."

    def _checked(self, cell: Cell) -> str:
        if (ran := self.ran.get(cell.id)) is None:
            return f"{UNSURE} {cell.title}: not tried, because a cell above it had to be stopped."
        if not ran.error:
            return ran.printed.strip().replace("\n", "\n    ")
        message = NO_INPUT if "EOFError" in ran.message else ran.message
        if ran.error != "Stopped" and progress.passed(self.name, cell.question):
            message += (
                "\nThis check passed earlier. Either the answer has changed since, or it needs a "
                "cell that was deleted or that ran out of order."
            )
        return _failure(cell, message)

    def _stopped(self, cell: Cell) -> str:
        ran = self.ran.get(cell.id, Ran())
        is_given = cell.role is Role.GIVEN
        # A given cell that fails for want of an answer adds nothing.
        if not ran.error or (is_given and self.has_failed and ran.error != "Stopped"):
            return ""
        reasons = {"EOFError": NO_INPUT, "Stopped": ran.message, "ShortError": ran.message}
        reason = reasons.get(ran.error, f"{ran.error}: {ran.message}")
        if is_given and ran.error != "Stopped":
            reason += "\n    It is a read-only cell. Check the form of the answers that it uses."
        # A cell that is the student's own scratch work costs nothing by failing.
        sign = "!" if cell.role is Role.ADDED and ran.error != "Stopped" else CROSS
        return (
            f"{sign} The cell that starts `{cell.source.strip().splitlines()[0]}` stops. {reason}"
        )
