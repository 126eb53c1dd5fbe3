"""Where each student stands on an assignment."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from fourcells.model import names, records
from fourcells.model.assignment import Assignment, work_fingerprint
from fourcells.model.course import Course
from fourcells.model.origin import Origin
from fourcells.results.embargo import list_pending_sittings
from fourcells.results.lateness import Lateness, LatePolicy
from fourcells.results.mark import Mark, read_marks


class Status(StrEnum):
    GRADED = "graded"
    REPAIRED = "repaired"
    AWAITING_MARKS = "awaiting marks"
    AWAITING_TIME = "awaiting a time"
    NEEDS_ATTENTION = "needs attention"
    NOT_GRADED = "not graded"


@dataclass
class Standing:
    student: str
    origin: Origin
    # Of the files that were graded.
    work: str
    is_current: bool
    was_cut_short: bool
    problem: str
    repairs: list[str]
    name: str = ""
    marks: list[Mark] = field(default_factory=list)
    lateness: Lateness = field(default_factory=Lateness)
    # Sittings of the same exam that are still to come. Until then feedback shows only the score.
    pending_sittings: list[str] = field(default_factory=list)

    @property
    def has_score(self) -> bool:
        return self.is_current and not self.problem

    @property
    def awaits_marker(self) -> bool:
        return any(mark.awaits_marker for mark in self.marks)

    @property
    def is_settled(self) -> bool:
        """Whether the gradebook holds a whole score, be it current or not."""
        is_open = self.problem or self.awaits_marker or self.lateness.needs_time
        return bool(self.marks) and not is_open

    @property
    def is_final(self) -> bool:
        return self.is_current and self.is_settled

    @property
    def needs_run(self) -> bool:
        is_held = any(m.awaits_marker and not m.question.is_written for m in self.marks)
        return not self.is_current or (self.was_cut_short and (is_held or not self.marks))

    @property
    def score(self) -> float:
        return max(0, sum(mark.score for mark in self.marks) - self.lateness.penalty)

    @property
    def auto_score(self) -> float:
        return sum(mark.auto_score for mark in self.marks if not mark.question.is_written)

    @property
    def status(self) -> str:
        if not self.has_score:
            return Status.NEEDS_ATTENTION if self.is_current else Status.NOT_GRADED
        states = {
            Status.REPAIRED: self.repairs,
            Status.AWAITING_MARKS: self.awaits_marker,
            Status.AWAITING_TIME: self.lateness.needs_time,
        }
        return ", ".join(state for state, holds in states.items() if holds) or Status.GRADED

    @property
    def notes(self) -> list[str]:
        return [note for note in (self.problem, *self.repairs, self.lateness.note) if note]

    @property
    def doubts(self) -> list[str]:
        """Why answers that the machine would have scored are held. These are not for students."""
        held = [mark for mark in self.marks if mark.awaits_marker and mark.verdict.doubt]
        return [f"{mark.question.title}: {mark.verdict.doubt.strip()}" for mark in held]

    @property
    def label(self) -> str:
        return names.label(self.student, self.name)


def read_standings(
    course: Course, assignment: Assignment, students: Collection[str] | None = None
) -> list[Standing]:
    name = assignment.name
    with course.gradebook() as gradebook:
        kept = records.load(gradebook, name, students)
        marks = read_marks(gradebook, assignment, kept, assignment.questions, students)
        known_as = names.load(gradebook)
        policy = LatePolicy(course, gradebook, name, kept)
    standings, pending_sittings = [], list_pending_sittings(course, name)
    for student in students or course.students(name):
        record = kept.get(student, records.Record())
        standing = _standing(course, assignment, student, record)
        standing.pending_sittings = pending_sittings
        # Moodle can give a group the number that a student has in another assignment.
        own = standing.origin.name
        standing.name = own if " " in own else known_as.get(student, own)
        if not record.problem:
            standing.marks = marks.get(student, [])
            standing.is_current &= bool(standing.marks)
        if standing.marks:
            _add_lateness(standing, policy)
        standings.append(standing)
    return standings


def _standing(
    course: Course, assignment: Assignment, student: str, record: records.Record
) -> Standing:
    folder = course.folder("submitted", assignment.name, student)
    graded = course.folder("autograded", assignment.name, student)
    is_current = (
        record.fingerprint == assignment.fingerprint
        and record.work == work_fingerprint(folder)
        and all(record.problem or (graded / f"{n}.ipynb").is_file() for n in assignment.templates)
    )
    return Standing(
        student=student,
        origin=Origin.read(folder),
        work=record.work,
        is_current=is_current,
        was_cut_short=record.was_cut_short,
        problem=record.problem,
        repairs=[note for notes in record.notes.values() for note in notes],
    )


def _add_lateness(standing: Standing, policy: LatePolicy) -> None:
    scores: dict[str, float] = {}
    for mark in standing.marks:
        scores[mark.question.notebook] = scores.get(mark.question.notebook, 0) + mark.score
    try:
        standing.lateness = policy.assess(standing.student, standing.origin, scores)
    except ValueError, OverflowError:
        standing.problem = "timestamp.txt does not hold a date and time."
