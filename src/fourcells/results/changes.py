"""No final score changes without the instructor being told."""

from dataclasses import dataclass
from datetime import datetime

from fourcells import files
from fourcells.errors import Refusal
from fourcells.model import records
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.model.records import Announced
from fourcells.results.pages import points
from fourcells.results.standing import Standing, read_standings
from fourcells.spreadsheet import to_csv
from labkit.notebook.cells import question_of

LOG = "changes.csv"


@dataclass
class Change:
    student: str
    before: str
    after: str
    reason: str


def remember_scores(course: Course, assignment: Assignment, standings: list[Standing]) -> None:
    """Call before anything that can change a score. Marking may have made some final since."""
    settled = {standing.student: standing for standing in standings if standing.is_settled}
    with course.gradebook() as gradebook:
        kept = records.load(gradebook, assignment.name, settled)
        kept = {student: kept.get(student, records.Record()) for student in settled}
        new = {student: record for student, record in kept.items() if record.announced is None}
        for student, record in new.items():
            record.announced = _announced(settled[student])
        records.save(gradebook, assignment.name, new)
        gradebook.db.commit()


def remember_all_scores(course: Course) -> None:
    for name in filter(course.students, course.assignments()):
        try:
            assignment = open_assignment(course, name)
        except Refusal:  # It has no scores to read until the build has repaired it.
            continue
        remember_scores(course, assignment, read_standings(course, assignment))


def announce_changes(
    course: Course, assignment: Assignment, standings: list[Standing]
) -> list[Change]:
    """The final scores that differ from when they were last shown. They are also logged."""
    changes, changed = [], {}
    with course.gradebook() as gradebook:
        kept = records.load(gradebook, assignment.name)
        for standing in (standing for standing in standings if standing.is_current):
            record = kept[standing.student]
            before, now = record.announced, _announced(standing)
            if before and not standing.is_final and not before.is_reopened:
                changes.append(_change(before, standing))
                before.is_reopened, changed[standing.student] = True, record
            elif standing.is_final and before != now:
                if before and points(before.score) != points(now.score):
                    changes.append(_change(before, standing))
                record.announced, changed[standing.student] = now, record
        _log(course, assignment, changes)
        records.save(gradebook, assignment.name, changed)
        gradebook.db.commit()
    return changes


def _announced(standing: Standing) -> Announced:
    return Announced(
        score=standing.score,
        penalty=standing.lateness.penalty,
        scores={mark.question.key: mark.score for mark in standing.marks},
        auto_scores={mark.question.key: mark.auto_score for mark in standing.marks},
        work=standing.work,
    )


def _change(before: Announced, standing: Standing) -> Change:
    after = points(standing.score) if standing.is_final else standing.status
    return Change(standing.label, points(before.score), after, _reason(before, standing))


def _reason(before: Announced, standing: Standing) -> str:
    if standing.problem:
        return standing.problem
    now = _announced(standing)
    removed = [key.rpartition("/")[2] for key in before.scores if key not in now.scores]
    parts = [f"the question {question_of(cell) or cell!r} was removed" for cell in removed]
    for mark in standing.marks:
        key, title = mark.question.key, mark.question.title
        old = before.scores.get(key)
        if mark.awaits_marker:
            parts.append(f"{title} awaits a marker")
        elif old is None:
            parts.append(f"{title} is new")
        elif old != mark.score:
            by = "its test" if before.auto_scores[key] != mark.auto_score else "its mark"
            parts.append(f"{title} went from {points(old)} to {points(mark.score)}, by {by}")
    if standing.lateness.needs_time:
        parts.append("it is late, and its time is not known")
    elif before.penalty != now.penalty:
        parts.append(
            f"the late penalty went from {points(before.penalty)} to {points(now.penalty)}"
        )
    cause = "The student's files changed: " if before.work not in ("", now.work) else ""
    return f"{cause}{'; '.join(parts)}."


def _log(course: Course, assignment: Assignment, changes: list[Change]) -> None:
    if not changes:
        return
    path = course.results(assignment.name) / LOG
    header = to_csv([("when", "student", "from", "to", "reason")]).encode()
    when = f"{datetime.now():%Y-%m-%d %H:%M}"
    rows = to_csv([(when, c.student, c.before, c.after, c.reason) for c in changes])
    files.write(path, (path.read_bytes() if path.is_file() else header) + files.as_bytes(rows))
