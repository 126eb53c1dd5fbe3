"""Grade a class's submissions, on every core."""

import time
from collections.abc import Callable
from pathlib import Path

from fourcells.grading.judges import Judges
from fourcells.grading.store import adopt_earlier_marks, store, write_notebooks
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.graded import Graded
from fourcells.model.stamp import Stamp
from fourcells.sandbox.pool import default_size

SECONDS_PER_BATCH = 2


def course_judges(course: Course, assignment: Assignment, is_confined: bool, size: int) -> Judges:
    secrets = [course.root, Path.home(), *filter(None, [Stamp.read(course.root).sources])]
    return Judges(assignment, secrets, is_confined, size)


def grade_students(
    course: Course,
    assignment: Assignment,
    students: list[str],
    is_confined: bool,
    workers: int | None,
    on_progress: Callable[[int, int], None],
) -> None:
    """The autograded files go first and the gradebook last, so a killed run is simply redone."""
    owners = {course.folder("submitted", assignment.name, s): s for s in students}
    size = min(workers or default_size(), len(students))
    batch: dict[str, Graded] = {}
    stored_at = time.monotonic()
    with (
        course_judges(course, assignment, is_confined, size) as judges,
        course.gradebook() as gradebook,
    ):
        adopt_earlier_marks(course, gradebook, assignment, students)
        try:
            for count, (folder, graded) in enumerate(judges.grade_all(list(owners)), 1):
                write_notebooks(course, assignment, owners[folder], graded)
                batch[owners[folder]] = graded
                on_progress(count, len(students))
                if time.monotonic() - stored_at > SECONDS_PER_BATCH:
                    finished, batch, stored_at = batch, {}, time.monotonic()
                    store(gradebook, assignment, finished)
        finally:
            if batch:
                store(gradebook, assignment, batch)
