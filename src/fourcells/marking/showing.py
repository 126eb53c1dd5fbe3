"""An answer as its marker sees it, and the page around it."""

import base64
import hashlib
import re
from collections.abc import Collection
from pathlib import Path

import jinja2
from rapidfuzz.distance import Indel

from fourcells.marking.queue import read_answers
from fourcells.model.assignment import Assignment, Question, read_notebook
from fourcells.model.course import Course
from fourcells.results.pages import template
from labkit.notebook.cells import Cell, Json

SCRIPTS = ("store.js", "form.js", "page.js")


def page(setup: Json) -> str:
    """Only this one script may run, whatever an answer holds."""
    folder = Path(__file__).with_name("templates")
    script = "\n".join((folder / name).read_text("utf-8") for name in SCRIPTS)
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return _template("page.html").render(setup=setup, script=script, allowed=allowed)


def read_bodies(
    course: Course, assignment: Assignment, question: Question, students: Collection[str]
) -> list[tuple[str, str]]:
    """Each student, and their answer as HTML."""
    with course.gradebook() as gradebook:
        kept, marks = read_answers(course, gradebook, assignment, question, students)
    bodies = []
    for student, mark in marks.items():
        path = course.folder("autograded", assignment.name, student) / f"{question.notebook}.ipynb"
        cells = read_notebook(path)[1] if path.is_file() else []
        earlier = next(reversed(kept[student].set_aside.get(question.key, [])), None)
        body = _template("answer.html").render(
            mark=mark,
            cells=_answer_cells(cells, question),
            results=[cell for cell in cells if cell.id in question.result_cells],
            earlier=earlier,
            edits=_edits(earlier.text, mark.answer.text) if earlier and earlier.text else [],
        )
        bodies.append((student, body))
    return bodies


def _template(name: str) -> jinja2.Template:
    return template(name, "fourcells.marking")


def _answer_cells(cells: list[Cell], question: Question) -> list[Cell]:
    own = [cell for cell in cells if cell.id in (*question.answer_cells, question.cell)]
    is_task = any(cell.grading.get("task") for cell in own)
    return [cell for cell in cells if cell.is_students] if is_task else own


def _edits(before: str, after: str) -> list[tuple[str, str]]:
    """The pieces of both texts. Each is "equal", "delete" or "insert"."""
    old, new = (re.findall(r"\s+|\S+ ?", text) for text in (before, after))
    pieces = []
    for edit in Indel.opcodes(old, new):
        is_new = edit.tag == "insert"
        words = (
            new[edit.dest_start : edit.dest_end] if is_new else old[edit.src_start : edit.src_end]
        )
        pieces.append((edit.tag, "".join(words)))
    return pieces
