"""Fill final grades into the LMS's own file, leaving any that a person has changed there."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from fourcells.errors import Refusal
from fourcells.lms import pairing, uploads
from fourcells.lms.gradebook import LmsGradebook, read_gradebook
from fourcells.lms.sheet import Row
from fourcells.model import names, records
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.origin import System
from fourcells.model.sitting import list_other_sittings
from fourcells.results.pages import points
from fourcells.results.standing import Standing, read_standings

NO_GRADE = ("", "-", "needs grading")
# As in "2 days 3 hours late".
LATE = re.compile(r"(?i)\d \w+ late\b")


@dataclass
class Options:
    gradebook: Path
    column: str | None = None
    id_column: str | None = None
    roster: Path | None = None
    scale: bool = False
    overwrite: bool = False


@dataclass
class Exported:
    book: LmsGradebook
    grades: Path
    feedback: Path
    is_feedback_uploadable: bool
    filled: list[Standing] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)
    changed_in_lms: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    capped: list[str] = field(default_factory=list)
    not_in_gradebook: list[str] = field(default_factory=list)
    not_submitted: list[str] = field(default_factory=list)


def export(
    course: Course, assignment: Assignment, standings: list[Standing], options: Options
) -> Exported:
    name, folder = assignment.name, course.results(assignment.name)
    systems = [s.origin.system for s in standings if s.origin.system is not System.PLAIN]
    system = systems[0] if systems else System.PLAIN
    title, also_sat = _exam_of(course, name)
    book = read_gradebook(options.gradebook, title, system, options.column, options.id_column)
    if system is System.BRIGHTSPACE and options.roster is None:
        pairing.draft_roster(folder / "roster-draft.csv", book, standings)
        raise Refusal(
            "Brightspace's download and gradebook use different ids. Check and complete "
            f"{folder / 'roster-draft.csv'}, save it under a new name, and give that with --roster."
        )
    roster = pairing.read_roster(options.roster) if options.roster else {}
    paired = pairing.pair(book, standings, roster)
    factor = _scale(book, assignment.points, options.scale)
    if _note_late_rows(course, name, book, standings, paired):
        standings = read_standings(course, assignment)

    paths = folder / "upload-grades.csv", folder / "upload-feedback.zip"
    done = Exported(book, *paths, system in uploads.TAKES_FEEDBACK)
    with course.gradebook() as gradebook:
        if system in (System.CANVAS, System.PLAIN):
            # Their downloads hold no whole names.
            names.fill_in(gradebook, {s: book.name(rows[0]) for s, rows in paired.items() if rows})
        kept = records.load(gradebook, name)
        for standing in standings:
            if not (rows := paired[standing.student]):
                done.not_in_gradebook.append(standing.label)
            elif not standing.is_final:
                done.held_back.append(f"{standing.label}: {standing.status}")
            elif standing.student in also_sat:
                done.held_back.append(
                    f"{standing.label}: also sat {also_sat[standing.student]}. Enter the grade "
                    f"that counts in the LMS. This one is {points(standing.score)}."
                )
            else:
                grade = _grade(done, standing, factor, assignment.points)
                _fill(done, standing, rows, grade, kept[standing.student], options.overwrite)
        records.save(gradebook, name, {s.student: kept[s.student] for s in done.filled})
        gradebook.db.commit()
    matched = {id(row) for rows in paired.values() for row in rows}
    if title == name:
        absent = [row for row in book.students if id(row) not in matched]
        done.not_submitted = [
            book.label(r) for r in absent if r[book.id_columns[0]] not in also_sat
        ]
    uploads.write_grades(done.grades, book)
    uploads.write_feedback_zip(done.feedback, course, assignment, done.filled)
    return done


def _exam_of(course: Course, name: str) -> tuple[str, dict[str, str]]:
    """An exam's sittings share a column. Its title, and each student's other sitting."""
    others = list_other_sittings(course.root, name)
    title = next((sitting.exam for sitting in others.values()), name)
    return title, {student: other for other in others for student in course.students(other)}


def _note_late_rows(
    course: Course,
    name: str,
    book: LmsGradebook,
    standings: list[Standing],
    paired: dict[str, list[Row]],
) -> bool:
    """Moodle says who is late in its worksheet, and not in its download. Whether that changed."""
    if book.system is not System.MOODLE or (status := book.sheet.column("Status")) is None:
        return False
    has_changed = False
    for standing in standings:
        said = [bool(LATE.search(row[status])) for row in paired[standing.student]]
        if said and any(said) != standing.origin.is_late:
            standing.origin.is_late, has_changed = any(said), True
            standing.origin.write(course.folder("submitted", name, standing.student))
    return has_changed


def _grade(done: Exported, standing: Standing, factor: float, most: float) -> float:
    grade, most = round(standing.score * factor, 2), round(most * factor, 2)
    # Moodle would skip the row, and the student would get no grade at all.
    if done.book.system is System.MOODLE and grade > most:
        done.capped.append(f"{standing.label}: {points(grade)} is exported as {points(most)}")
        return most
    return grade


def _fill(
    done: Exported,
    standing: Standing,
    rows: list[Row],
    grade: float,
    record: records.Record,
    may_overwrite: bool,
) -> None:
    column, seen, count = done.book.grade_column, [], 0
    for row in rows:
        cell, there = row[column], _number(row[column])
        who = standing.label if len(rows) == 1 else done.book.label(row)
        is_ours = there is not None and there in [grade, *record.exported]
        if cell.upper() == "EX":
            done.held_back.append(f"{who}: excused in the gradebook")
        elif is_ours or may_overwrite or cell.lower() in NO_GRADE:
            if there != grade and cell.lower() not in NO_GRADE:
                done.replaced.append(f"{who}: {cell} becomes {points(grade)}")
            seen += [there] if is_ours and there is not None else []
            row[column], count = points(grade), count + 1
        else:
            done.changed_in_lms.append(f"{who}: {cell} there, {points(grade)} here")
    if count:
        # Once the LMS shows one of our grades, any that we exported before it is history.
        known = record.exported
        start = min((known.index(there) for there in seen if there in known), default=0)
        record.exported = [grade] if seen == [grade] * count else [*known[start:], grade]
        done.filled.append(standing)


def _number(cell: str) -> float | None:
    try:
        number = float(cell)
    except ValueError:
        return None
    return round(number, 2) if math.isfinite(number) else None


def _scale(book: LmsGradebook, ours: float, is_allowed: bool) -> float:
    if book.most_points is None and is_allowed:
        raise Refusal(
            f"{book.sheet.name} does not say what the assignment is out of. Drop --scale."
        )
    if book.most_points in (None, ours):
        return 1
    if not is_allowed:
        raise Refusal(
            f"The assignment is out of {ours:g} here and {book.most_points:g} in {book.system}. "
            "Change it there and export again, or pass --scale."
        )
    return (book.most_points or 0) / ours
