"""Bring an assignment's results up to date: the steps of `fourcells grade`."""

from collections.abc import Callable
from dataclasses import dataclass

from fourcells.errors import Refusal
from fourcells.grading.run import grade_students
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.sitting import list_other_sittings
from fourcells.results.changes import Change, remember_scores
from fourcells.results.classmates import cross_check
from fourcells.results.publish import publish, refresh_sitting_feedback
from fourcells.results.standing import Standing, read_standings


@dataclass
class Regraded:
    run: int
    standings: list[Standing]
    changes: list[Change]


def regrade(
    course: Course,
    assignment: Assignment,
    is_confined: bool,
    force: bool = False,
    workers: int | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Regraded:
    """Call with the course locked."""
    standings = read_standings(course, assignment)
    if not standings:
        folder = course.folder("submitted", assignment.name, "STUDENT")
        raise Refusal(
            f"Nothing is submitted for {assignment.name}. Give the LMS's zip or a folder after the "
            f"name, or put each notebook in {folder}."
        )
    remember_scores(course, assignment, standings)
    students = [standing.student for standing in standings if force or standing.needs_run]
    if students:
        grade_students(course, assignment, students, is_confined, workers, on_progress)
    if cross_check(course, assignment) or students:
        standings = read_standings(course, assignment)
    if students:
        refresh_sitting_feedback(course, list_other_sittings(course.root, assignment.name))
    return Regraded(len(students), standings, publish(course, assignment, standings))
