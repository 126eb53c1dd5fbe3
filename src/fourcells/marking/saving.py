"""Write a marker's changes to the gradebook, and refuse any that rest on something stale."""

from collections import defaultdict
from dataclasses import dataclass, field

from nbgrader.api import Gradebook

from fourcells.errors import Refusal
from fourcells.marking.changes import (
    Change,
    Decision,
    ItemChange,
    MarkChange,
    answer_version,
    compute_change_keys,
)
from fourcells.marking.queue import open_question, read_answers
from fourcells.model import applied_changes, marks, records, rubric
from fourcells.model.assignment import Assignment, Question
from fourcells.model.course import Course
from fourcells.model.records import Reasons, Record
from fourcells.model.rubric import Item, Rubric
from fourcells.results.mark import Mark
from fourcells.results.pages import points


@dataclass
class Refused:
    question: str
    heading: str
    # Empty for a change to the rubric.
    student: str
    why: str
    # Whether it disagrees with another person's work. Otherwise its answer or question changed.
    is_conflict: bool = False


@dataclass
class Saved:
    # The students whose marks changed, by assignment.
    students: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    marks: int = 0
    items: list[str] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)


def save(course: Course, changes: list[Change], overwrite: bool = False) -> Saved:
    """Call with the course locked. A change that comes twice is applied once."""
    by_question, saved = defaultdict(list), Saved()
    for change in changes:
        by_question[change.question].append(change)
    with course.gradebook() as gradebook:
        for name, own in by_question.items():
            try:
                assignment, question = open_question(course, name)
            except Refusal as refusal:
                saved.refused.append(Refused(name, name, "", refusal.message))
            else:
                _Writer(course, gradebook, assignment, question, overwrite, saved).write(own)
    return saved


def _describe_item(item: Item) -> str:
    return f"“{item.text}” at {points(item.points)}"


@dataclass
class _Writer:
    course: Course
    gradebook: Gradebook
    assignment: Assignment
    question: Question
    overwrite: bool
    saved: Saved
    # The keys of the changes that earlier calls applied, and of those that this one applies.
    applied_keys: set[str] = field(default_factory=set)
    new_keys: set[str] = field(default_factory=set)
    # The rubric items whose changes were refused.
    refused_item_ids: set[str] = field(default_factory=set)

    def write(self, changes: list[Change]) -> None:
        self.applied_keys = applied_changes.load_keys(self.gradebook, changes[0].question)
        old = rubric.load(self.gradebook, self.assignment)[self.question.key]
        new = self._changed_rubric(old, [c for c in changes if isinstance(c, ItemChange)])
        histories: dict[str, list[MarkChange]] = defaultdict(list)
        for change in (change for change in changes if isinstance(change, MarkChange)):
            for student in change.students:
                histories[student].append(change)
        students = None if new != old else list(histories)
        kept, now = read_answers(
            self.course, self.gradebook, self.assignment, self.question, students
        )
        wanted = {}
        if new != old:
            # Earlier marks follow the rubric. Ticks that a typed score has replaced are dropped.
            ticked = [s for s in now if kept[s].reasons.get(self.question.key, Reasons()).ticks]
            wanted = {s: Decision.of(now[s]).under(new, now[s]) for s in ticked}
            self._rescore_set_aside(kept, old, new)
        for student, history in histories.items():
            pending, refusal_count = self._select_pending(history, student), len(self.saved.refused)
            if not pending:
                continue
            if decision := self._accepted(student, [*pending.values()], now.get(student), new):
                wanted[student] = decision
                self.saved.marks += 1
            if len(self.saved.refused) == refusal_count:
                self.new_keys.update(pending)
        self._write_rows(wanted, kept, new)
        records.save(self.gradebook, self.assignment.name, kept)
        rubric.save(self.gradebook, self.assignment.name, self.question, new)
        applied_changes.add_keys(self.gradebook, changes[0].question, self.new_keys)
        self.gradebook.db.commit()
        self.saved.students[self.assignment.name] |= set(now) if new != old else set(wanted)

    def _select_pending[C: Change](self, history: list[C], student: str = "") -> dict[str, C]:
        """Return the changes of `history` that have not been applied, by key and in order."""
        keyed = zip(compute_change_keys(history, student), history, strict=True)
        return {key: change for key, change in keyed if key not in self.applied_keys}

    def _changed_rubric(self, old: Rubric, history: list[ItemChange]) -> Rubric:
        """Apply all of a marker's changes to the rubric, or none: half gives a score of neither."""
        pending, items = self._select_pending(history), {item.id: item for item in old.items}
        before = {change.now.id: change.was for change in reversed(pending.values())}
        after = {change.now.id: change.now for change in pending.values()}
        after = {item_id: item for item_id, item in after.items() if item != before[item_id]}
        refusal_count = len(self.saved.refused)
        if changed := [item for item in after.values() if item != items.get(item.id)]:
            for item in after.values():
                self._check_item(item, before[item.id], items.get(item.id), old.most)
        if len(self.saved.refused) > refusal_count:
            self.refused_item_ids = set(after)
            return old
        self.new_keys.update(pending)
        heading = f"{self.assignment.name}, {self.question.title}"
        self.saved.items += [f"{heading}: {_describe_item(item)}" for item in changed]
        return Rubric(old.most, list((items | after).values()))

    def _check_item(self, item: Item, seen: Item | None, stored: Item | None, most: float) -> None:
        text = _describe_item(item)
        if not item.text.strip() or not abs(item.points) <= most:
            self._refuse("", f"The item {text} needs a text, and no more than the maximum.")
        elif stored and stored != seen and not self.overwrite:
            conflict = f"The rubric now has {_describe_item(stored)}, so {text} was not saved"
            self._refuse("", f"{conflict}, nor any other change to this rubric.", True)

    def _accepted(
        self, student: str, history: list[MarkChange], mark: Mark | None, rubric: Rubric
    ) -> Decision | None:
        last = history[-1]
        if mark is None or answer_version(mark) != last.version:
            self._refuse(student, "The answer, or its grading, has changed since it was read.")
            return None
        ticked = {item_id for item_id, is_ticked in last.now.ticks.items() if is_ticked}
        if ticked & self.refused_item_ids or ticked - {item.id for item in rubric.items}:
            self._refuse(student, "The mark needs a change to the rubric that was not saved.", True)
            return None
        first = next(change for change in history if change.version == last.version)
        there, wanted = Decision.of(mark).under(rubric, mark), last.now.under(rubric, mark)
        seen = first.was.under(rubric, mark)
        if wanted in (there, seen):
            return None
        if there != seen and not self.overwrite:
            theirs, ours = there.describe(rubric, mark), wanted.describe(rubric, mark)
            self._refuse(student, f"It now has {theirs}, so {ours} was not saved.", True)
        # An undo may put back a mark from Formgrader, which has looser rules.
        elif not last.is_undo and (fault := wanted.fault(rubric, mark)):
            self._refuse(student, fault)
        else:
            return wanted
        return None

    def _rescore_set_aside(self, kept: dict[str, Record], old: Rubric, new: Rubric) -> None:
        for record in kept.values():
            for mark in record.set_aside.get(self.question.key, []):
                if mark.basis.points != new.most:
                    continue
                ticks = mark.reasons.ticks = old.explaining(mark.score, mark.reasons.ticks)
                if ticks:
                    mark.score = new.score(ticks)
                    mark.is_settled &= not new.needs_second_look(ticks)

    def _write_rows(
        self, wanted: dict[str, Decision], kept: dict[str, Record], rubric: Rubric
    ) -> None:
        names = marks.cell_names(self.gradebook)
        submissions = marks.load_submissions(self.gradebook, self.assignment.name, wanted)
        for student, decision in wanted.items():
            (rows,) = marks.rows_of(submissions[student], [self.question], names)
            rows.grade.manual_score = decision.manual_score(rubric)
            rows.grade.extra_credit = decision.extra or None
            rows.grade.needs_manual_grade = decision.is_open
            comment = decision.comment
            for row in reversed(rows.comments.values()):
                row.manual_comment, comment = comment or None, ""
            kept[student].reasons[self.question.key] = Reasons(decision.ticks, comment)

    def _refuse(self, student: str, why: str, is_conflict: bool = False) -> None:
        name = self.assignment.name
        place = f"{name}/{self.question.key}", f"{name}, {self.question.title}"
        self.saved.refused.append(Refused(*place, student, why, is_conflict))
