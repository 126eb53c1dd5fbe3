"""Write all that follows from the gradebook: penalties, grades.csv, the report and feedback."""

from collections.abc import Iterable

from fourcells import files
from fourcells.model import names
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.results.changes import Change, announce_changes
from fourcells.results.feedback import write_feedback
from fourcells.results.lateness import write_lateness
from fourcells.results.pages import points
from fourcells.results.report import report
from fourcells.results.standing import Standing, read_standings
from fourcells.spreadsheet import to_csv

COLUMNS = ("student", "score", "max_score", "auto_score", "auto_max", "status", "note", "name")


def publish(course: Course, assignment: Assignment, standings: list[Standing]) -> list[Change]:
    """Returns the final scores that have changed, which the caller must show."""
    with course.gradebook() as gradebook:
        names.fill_in(gradebook, {s.student: s.origin.name for s in standings})
    write_students_results(course, assignment, standings)
    write_class_results(course, assignment, standings)
    return announce_changes(course, assignment, standings)


def write_students_results(
    course: Course, assignment: Assignment, standings: list[Standing]
) -> None:
    """These need not be the whole class."""
    write_lateness(course, assignment.name, {s.student: s.lateness for s in standings if s.marks})
    for standing in standings:
        if standing.is_current:
            write_feedback(course, assignment, standing)


def refresh_sitting_feedback(course: Course, names: Iterable[str]) -> None:
    """Rewrite the feedback of these exam sittings, which may have become withheld or free."""
    for name in filter(course.students, names):
        assignment = open_assignment(course, name)
        write_students_results(course, assignment, read_standings(course, assignment))


def write_class_results(course: Course, assignment: Assignment, standings: list[Standing]) -> None:
    folder = course.results(assignment.name)
    rows = [_row(assignment, standing) for standing in standings]
    files.write(folder / "grades.csv", to_csv([COLUMNS, *rows]))
    files.write(folder / "report.html", report(course, assignment, standings))


def _row(assignment: Assignment, standing: Standing) -> list[str]:
    notes = standing.notes + standing.doubts if standing.is_current else ["Run `fourcells grade`."]
    return [
        standing.student,
        points(standing.score) if standing.has_score else "",
        points(assignment.points),
        points(standing.auto_score) if standing.has_score else "",
        points(assignment.auto_points),
        standing.status,
        " ".join(notes),
        standing.name,
    ]
