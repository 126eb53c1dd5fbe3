"""An exam's feedback answers questions of its other sittings, so it waits until they are graded."""

from fourcells.model import records
from fourcells.model.course import Course
from fourcells.model.sitting import list_other_sittings


def list_pending_sittings(course: Course, name: str) -> list[str]:
    """Return the other sittings of assignment `name` that have no graded submission yet."""
    others = [n for n, s in list_other_sittings(course.root, name).items() if not s.is_cancelled]
    if not others:
        return []
    with course.gradebook() as gradebook:
        graded = {assignment for assignment, _ in records.submitters(gradebook)}
    return [other for other in others if other not in graded]
