"""An LMS's own gradebook export: whose each row is, and where an assignment's grade goes."""

import re
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from fourcells.errors import Refusal
from fourcells.lms.sheet import Sheet, key, read_sheet
from fourcells.model.origin import System

# The first of each system's columns is the one that its downloads name students by.
ID_COLUMNS = {
    System.CANVAS: ["ID", "SIS User ID", "SIS Login ID"],
    System.MOODLE: ["Identifier", "Email address", "ID number", "Username"],
    System.BLACKBOARD: ["Username", "Student ID"],
    System.BRIGHTSPACE: ["OrgDefinedId", "Username"],
    System.PLAIN: [],
}
# What each system puts after an assignment's title.
AFTER_TITLE = re.compile(r"(?i)\s*(\(\d+\)$|\[.*|\|\d+$|points grade.*)")


@dataclass
class LmsGradebook:
    system: System
    sheet: Sheet
    id_columns: list[int]
    grade_column: int
    most_points: float | None
    students: list[list[str]]

    def label(self, row: list[str]) -> str:
        return " ".join(dict.fromkeys(filter(None, [row[self.id_columns[0]], *row[:2]])))

    def name(self, row: list[str]) -> str:
        columns = [self.sheet.column(heading) for heading in ("Last Name", "First Name")]
        if None in columns:
            columns = [self.sheet.column("Student", "Full name")]
        return ", ".join(row[i] for i in columns if i is not None)


def read_gradebook(
    path: Path, assignment: str, system: System, column: str | None, id_column: str | None
) -> LmsGradebook:
    """`system` is where the submissions came from."""
    sheet = read_sheet(
        path,
        lambda headings: key(id_column) in headings if id_column else bool(_system(headings)),
        f"{id_column!r}"
        if id_column
        else "the id column of Canvas, Moodle, Blackboard or "
        "Brightspace. If yours has another name, give it with --id-column",
    )
    found = _system({key(heading) for heading in sheet.header}) or system
    if system not in (found, System.PLAIN):
        raise Refusal(f"The submissions came from {system}, but {path.name} is from {found}.")
    headings = [id_column] if id_column else ID_COLUMNS[found]
    id_columns = [at for heading in headings if (at := sheet.column(heading)) is not None]
    grade_column = _grade_column(
        sheet, column or ("Grade" if found == System.MOODLE else assignment)
    )
    students = [row for row in sheet.rows if any(row[i] for i in id_columns)]
    for row in students:
        if any(re.fullmatch(r"\d[.,]\d+E\+\d+", row[i]) for i in id_columns):
            raise Refusal(f"A spreadsheet has rounded the id of {row[0]!r}. Export the file again.")
    most = _most_points(sheet, grade_column)
    return LmsGradebook(found, sheet, id_columns, grade_column, most, students)


def _system(headings: set[str]) -> System | None:
    if {"student", "id"} <= headings or {"lastname", "firstname", "id"} <= headings:
        return System.CANVAS
    if "identifier" in headings:
        return System.MOODLE
    if "orgdefinedid" in headings or {"username", "endoflineindicator"} <= headings:
        return System.BRIGHTSPACE
    return System.BLACKBOARD if "username" in headings else None


def _grade_column(sheet: Sheet, wanted: str) -> int:
    titles = [AFTER_TITLE.sub("", normalize("NFKC", heading)) for heading in sheet.header]
    # A title such as "Lab 1: accuracy" starts with the name; "Lab 10" does not.
    start = re.compile(r"(?i)" + r"[\W_]*".join(map(re.escape, key(wanted))) + r"\s*[:–—-]\D")
    for matches in (
        [i for i, heading in enumerate(sheet.header) if key(heading) == key(wanted)],
        [i for i, title in enumerate(titles) if key(title) == key(wanted)],
        [i for i, title in enumerate(titles) if start.match(title)],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            break
    offered = ", ".join(repr(sheet.header[i]) for i in matches or range(len(titles)))
    problem = "several columns" if matches else "no column"
    raise Refusal(
        f"{sheet.name} has {problem} for {wanted!r}. Choose with --column from: {offered}."
    )


def _most_points(sheet: Sheet, column: int) -> float | None:
    stated = [row[column] for row in sheet.rows if "pointspossible" in key("".join(row))]
    stated += re.findall(r"(?i)(?:Total Pts:|MaxPoints:)\D*([\d.,]+)", sheet.header[column])
    if (maximum := sheet.column("Maximum Grade")) is not None:
        stated += [row[maximum] for row in sheet.rows[:1]]
    if not (text := next(filter(None, stated), "")):
        return None
    if not re.fullmatch(r"\d+(,\d\d?|\.\d+)?", text):
        raise Refusal(
            f"{sheet.name} gives the assignment's maximum as {text!r}. Write a plain number."
        )
    return float(text.replace(",", "."))
