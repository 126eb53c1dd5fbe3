"""Notice a new class arriving in a course folder that still holds an earlier term's."""

import contextlib
from datetime import UTC, datetime, timedelta

from fourcells.errors import Refusal
from fourcells.model import records
from fourcells.model.course import CONFIG, Course
from fourcells.model.origin import Origin
from fourcells.results.lateness import in_utc, read_time

LONGER_THAN_A_TERM = timedelta(days=120)


def require_same_term(
    course: Course, name: str, arrivals: dict[str, datetime | None], earlier: list[str]
) -> None:
    """`arrivals` gives when each student handed in, in UTC, where that is known."""
    with course.gradebook() as gradebook:
        due = gradebook.find_assignment(name).duedate
    handed_in = [time for student in earlier if (time := _known_time(course, name, student))]
    imported = [_imported(course, name, student) for student in earlier]
    # Each kind of time is held against its own kind.
    by_clock = min(filter(None, [due, max(handed_in, default=None)]), default=None)
    by_import = min(filter(None, [due, max(imported)])) if imported else None
    now, known = in_utc(datetime.now()), set(earlier)

    def is_stale(student: str, time: datetime | None) -> bool:
        if time:
            return by_clock is not None and time - by_clock > LONGER_THAN_A_TERM
        return student not in known and bool(by_import and now - by_import > LONGER_THAN_A_TERM)

    stale = sum(is_stale(student, time) for student, time in arrivals.items())
    if stale and 2 * stale >= len(arrivals):
        raise Refusal(
            f"This looks like a new term: the work comes more than {LONGER_THAN_A_TERM.days} days "
            f"after the due date or the last submissions of {name}. Nothing was changed. Start a "
            f"new term in a new folder with `fourcells build --course NEW`, and copy only {CONFIG} "
            "into it. If this is the same class, add --same-term."
        )


def require_submitted_this_term(course: Course, name: str) -> None:
    """The same, for work that was put straight into submitted/."""
    with course.gradebook() as gradebook:
        kept = records.load(gradebook, name)
    students = course.students(name)
    seen = {s for s in students if s in kept and (kept[s].answers or kept[s].problem)}
    # A course that this program has never graded holds one class, however old.
    if seen:
        new = {s: _known_time(course, name, s) for s in students if s not in seen}
        require_same_term(course, name, new, sorted(seen))


def _known_time(course: Course, name: str, student: str) -> datetime | None:
    with contextlib.suppress(ValueError, OverflowError):
        return read_time(course, name, student)
    return None


def _imported(course: Course, name: str, student: str) -> datetime:
    folder = course.folder("submitted", name, student)
    changed = in_utc(datetime.fromtimestamp(folder.stat().st_mtime, UTC))
    return min(changed, Origin.read(folder).imported or changed)
