"""A student's feedback, as a page or as a notebook. It is built from cells with no hidden tests."""

import dataclasses
import json
from pathlib import Path

import msgspec

from fourcells import files
from fourcells.model.assignment import Assignment, read_notebook
from fourcells.model.course import Course
from fourcells.results.explanation import explain, headline
from fourcells.results.mark import Mark
from fourcells.results.pages import design_fingerprint, template
from fourcells.results.standing import Standing
from labkit.notebook.cells import Cell, Role, as_notebook


def write_feedback(course: Course, assignment: Assignment, standing: Standing) -> None:
    """One page a notebook, where nbgrader's release_feedback looks for them."""
    folder = course.folder("feedback", assignment.name, standing.student)
    stamp = _stamp(course, assignment, standing)
    for name in assignment.templates:
        if not _has_stamp(folder / f"{name}.html", stamp):
            files.write(folder / f"{name}.html", page(course, assignment, standing, [name]))
    course.copy_receipts(assignment.name, standing.student, "feedback")


def _stamp(course: Course, assignment: Assignment, standing: Standing) -> str:
    """A fingerprint of all that a page is made from."""
    graded = files.below(course.folder("autograded", assignment.name, standing.student))
    times = [str(path.stat().st_mtime_ns) for path in graded if path.suffix == ".ipynb"]
    about = msgspec.json.encode(standing, order="deterministic")
    made_from = files.digest([about, assignment.fingerprint, design_fingerprint(), *times])
    # In letters, so that a search of the page for a number finds only what it shows.
    return made_from.translate(str.maketrans("0123456789", "ghijklmnop"))


def _has_stamp(path: Path, stamp: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return stamp.encode() in file.read(300)


def page(course: Course, assignment: Assignment, standing: Standing, notebooks: list[str]) -> str:
    marks = [mark for mark in standing.marks if mark.question.notebook in notebooks]
    marks = [] if standing.pending_sittings else marks
    sections = [
        (_cells(course, assignment, standing, name), _by_cell(marks, name)) for name in notebooks
    ]
    return template("feedback.html").render(
        stamp=_stamp(course, assignment, standing),
        assignment=assignment.name,
        standing=standing,
        headline=headline(standing),
        marks=marks,
        sections=sections,
        explain=explain,
    )


def notebook(course: Course, assignment: Assignment, standing: Standing) -> str:
    cells = [_note("\n".join([headline(standing), *standing.notes]))]
    for name in assignment.templates:
        marks = _by_cell(standing.marks, name)
        for cell in _cells(course, assignment, standing, name):
            if cell.role is Role.TEST:
                # The note gives the verdict, which a marker may have overruled.
                cell.outputs = [o for o in cell.outputs if o["output_type"] == "display_data"]
            cells.append(cell)
            if mark := marks.get(cell.id):
                cells.append(_mark_note(mark))
    plain = [dataclasses.replace(c, id=f"cell-{n}", metadata={}) for n, c in enumerate(cells)]
    return json.dumps(as_notebook(plain, next(iter(assignment.templates.values())).metadata))


def _by_cell(marks: list[Mark], notebook: str) -> dict[str, Mark]:
    return {mark.question.cell: mark for mark in marks if mark.question.notebook == notebook}


def _cells(course: Course, assignment: Assignment, standing: Standing, name: str) -> list[Cell]:
    path = course.folder("autograded", assignment.name, standing.student) / f"{name}.ipynb"
    if standing.problem or standing.pending_sittings or not path.is_file():
        return []
    cells = [cell for cell in read_notebook(path)[1] if not cell.is_hand_in]
    for cell in cells:
        if cell.role is Role.PROMPT:
            cell.source = cell.source.partition("<details>")[0]
    return cells


def _mark_note(mark: Mark) -> Cell:
    why = explain(mark)
    lines = [f"{mark.question.title}: {why.points}", why.decision, why.finding]
    note = _note("\n".join(filter(None, lines)))
    if why.items:
        note.source += "\n\n" + "\n".join(f"- {item}" for item in why.items)
    if why.comment:
        note.source += f"\n\n*From the marker:* {why.comment}"
    return note


def _note(text: str) -> Cell:
    """An indented block shows any text just as it is."""
    block = "\n".join(f"    {line}" for line in text.splitlines())
    return Cell("feedback", "markdown", f"**Feedback**\n\n{block}")
