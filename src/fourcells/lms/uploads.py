"""The two files that an LMS takes back: the grades, and a zip of feedback."""

import csv
import io
import re
import zipfile
from pathlib import Path

from fourcells import files
from fourcells.lms.gradebook import LmsGradebook
from fourcells.lms.layouts import MOODLE_DEFAULT_GROUP
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.origin import System
from fourcells.results import feedback
from fourcells.results.standing import Standing
from fourcells.spreadsheet import to_csv

# Besides the id and the grade. An LMS imports any other column too, stale as it may be.
ALSO_NEEDED = {
    System.CANVAS: ["Student", "LastName", "FirstName", "Section"],
    System.MOODLE: ["Last modified (grade)"],
    System.BRIGHTSPACE: ["Username"],
}
DATE_OR_DASH = re.compile(r"-|.*\d{4}.*\d[:.]\d\d.{0,5}")
TAKES_FEEDBACK = (System.CANVAS, System.MOODLE, System.BRIGHTSPACE)


def write_grades(path: Path, book: LmsGradebook) -> None:
    kept = _needed_columns(book)
    table = [[row[i] for i in kept] for row in [book.sheet.header, *book.sheet.rows]]
    if book.system is System.BRIGHTSPACE:
        table = [[*table[0], "End-of-Line Indicator"], *([*row, "#"] for row in table[1:])]
    quoting = csv.QUOTE_ALL if book.system is System.BLACKBOARD else csv.QUOTE_MINIMAL
    files.write(path, to_csv(table, quoting=quoting))


def _needed_columns(book: LmsGradebook) -> list[int]:
    sheet = book.sheet
    named = {sheet.column(heading) for heading in ALSO_NEEDED.get(book.system, [])}
    columns = {book.id_columns[0], book.grade_column, *(i for i in named if i is not None)}
    if book.system is System.CANVAS:
        columns.add(0)
    if book.system is System.MOODLE and named == {None}:
        # In another language, the time of the grade is known only by the look of its cells.
        for i in range(len(sheet.header)):
            if all(DATE_OR_DASH.fullmatch(row[i]) for row in book.students):
                columns.add(i)
    return sorted(columns)


def write_feedback_zip(
    path: Path, course: Course, assignment: Assignment, standings: list[Standing]
) -> None:
    with files.replacing(path) as partial, zipfile.ZipFile(partial, "w") as zipped:
        for standing in standings:
            name, content = _feedback_file(course, assignment, standing)
            zipped.writestr(name, files.as_bytes(content))


def _feedback_file(
    course: Course, assignment: Assignment, standing: Standing
) -> tuple[str, str | bytes]:
    origin = standing.origin
    # Canvas shows a returned file under the name, and so the type, that the student gave theirs.
    if origin.system is System.CANVAS and not origin.entry.lower().endswith(".zip"):
        return origin.entry, feedback.notebook(course, assignment, standing)
    page = feedback.page(course, assignment, standing, list(assignment.templates))
    if origin.system is System.CANVAS:
        own_zip = io.BytesIO()
        with zipfile.ZipFile(own_zip, "w") as zipped:
            zipped.writestr("feedback.html", page)
        return origin.entry, own_zip.getvalue()
    folder = origin.entry if origin.system is System.BRIGHTSPACE else standing.student
    if origin.system is System.MOODLE:
        # As it came: in a group assignment Moodle reads the number as a group's.
        number = "" if standing.student == MOODLE_DEFAULT_GROUP else f"_{standing.student}"
        folder = f"{origin.name}{number}_assignsubmission_file"
    return f"{folder}/feedback.html", page
