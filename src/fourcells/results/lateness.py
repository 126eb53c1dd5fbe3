"""How late work is and what that costs, through nbgrader's own fields and plug-in."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from nbgrader import api, utils
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import update

from fourcells.model import records
from fourcells.model.assignment import TIMESTAMP
from fourcells.model.course import Course
from fourcells.model.origin import Origin

# A penalty that is the same at all of these needs no time.
POSSIBLE_SECONDS_LATE = [1, 3600, 86_400, 7 * 86_400, 365 * 86_400]


@dataclass
class Lateness:
    handed_in: datetime | None = None
    extension: timedelta | None = None
    # By notebook, as nbgrader keeps them.
    penalties: dict[str, float] = field(default_factory=dict)
    note: str = ""
    # The work is late, the penalty depends on how late, and nobody has said.
    needs_time: bool = False
    # The LMS says that it is late, and the course has no due date.
    needs_due_date: bool = False

    @property
    def penalty(self) -> float:
        return sum(self.penalties.values())


class LatePolicy:
    """A penalty depends on the marks and the extension, so it is worked out anew each time."""

    def __init__(
        self, course: Course, gradebook: api.Gradebook, name: str, kept: dict[str, records.Record]
    ) -> None:
        self.course, self.name = course, name
        assignment, submission = gradebook.find_assignment(name), api.SubmittedAssignment
        self.due: datetime | None = assignment.duedate
        granted = gradebook.db.query(submission.student_id, submission.extension)
        self.extensions = dict(granted.filter_by(assignment_id=assignment.id).all())
        for student, record in kept.items():
            if self.due and record.extension_until:
                self.extensions[student] = max(record.extension_until - self.due, timedelta())
        with course.own_code():
            penalties = AssignLatePenalties(config=course.config)
            penalties.init_plugin()
        self.plugin = penalties.plugin_inst

    def assess(self, student: str, origin: Origin, scores: dict[str, float]) -> Lateness:
        found = Lateness(read_time(self.course, self.name, student), self.extensions.get(student))
        if found.handed_in and self.due:
            late_by = found.handed_in - self.due - (found.extension or timedelta())
            if (seconds := late_by.total_seconds()) > 0:
                found.note = f"Late by {timedelta(seconds=round(seconds))}."
                found.penalties = self._penalties(student, scores, seconds)
        elif origin.is_late and not found.handed_in:
            found.note = f"{origin.system} marks it late, and gives no time."
            found.needs_due_date = self.due is None
            if self.due and not self._came_within(found.extension, origin):
                # With an extension, it may not be late at all.
                possible = [0] * bool(found.extension) + POSSIBLE_SECONDS_LATE
                first, *others = (
                    self._penalties(student, scores, s) if s else {} for s in possible
                )
                found.needs_time = any(other != first for other in others)
                found.penalties = {} if found.needs_time else first
        if found.penalty:
            found.note += f" Late penalty: {round(found.penalty, 4):g} points."
        return found

    def _came_within(self, extension: timedelta | None, origin: Origin) -> bool:
        """Work that was imported before its extension ended was handed in before that too."""
        if not (self.due and extension):
            return False
        return origin.imported is None or origin.imported <= self.due + extension

    def _penalties(
        self, student: str, scores: dict[str, float], seconds: float
    ) -> dict[str, float]:
        with self.course.own_code():
            asked = {
                notebook: self.plugin.late_submission_penalty(student, score, seconds) or 0
                for notebook, score in scores.items()
            }
            return {name: min(points, scores[name]) for name, points in asked.items() if points > 0}


def read_time(course: Course, assignment: str, student: str) -> datetime | None:
    path = course.folder("submitted", assignment, student) / TIMESTAMP
    return utils.parse_utc(path.read_text().strip()) if path.is_file() else None


def time_text(when: datetime) -> str:
    return f"{when.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC"


def in_utc(when: datetime) -> datetime:
    """The gradebook's times have no zone."""
    return when.astimezone(UTC).replace(tzinfo=None)


def write_lateness(course: Course, name: str, by_student: dict[str, Lateness]) -> None:
    """Bring nbgrader's own fields up to date, for Formgrader and `nbgrader export`."""
    submission, entry = api.SubmittedAssignment, api.SubmittedNotebook
    with course.gradebook() as gradebook:
        stored = (
            gradebook.db.query(submission.student_id, submission.id, api.Notebook.name, entry.id)
            .add_columns(submission.timestamp, submission.extension, entry.late_submission_penalty)
            .join(entry, entry.assignment_id == submission.id)
            .join(api.Notebook, entry.notebook_id == api.Notebook.id)
            .filter(submission.assignment_id == gradebook.find_assignment(name).id)
        )
        dates, penalties = [], []
        for student, submission_id, notebook, entry_id, time, extension, penalty in stored:
            if (now := by_student.get(student)) is None:
                continue
            if (time, extension) != (now.handed_in, now.extension):
                dates.append(
                    {"id": submission_id, "timestamp": now.handed_in, "extension": now.extension}
                )
            if penalty != (due := now.penalties.get(notebook)):
                penalties.append({"id": entry_id, "late_submission_penalty": due})
        for table, changes in ((submission, dates), (entry, penalties)):
            if changes:
                gradebook.db.execute(update(table), changes)
        waiting = records.load(gradebook, name, by_student)
        granted = {
            s: r for s, r in waiting.items() if r.extension_until and by_student[s].extension
        }
        for record in granted.values():
            record.extension_until = None
        records.save(gradebook, name, granted)
        gradebook.db.commit()
