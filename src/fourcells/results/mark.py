"""Each student's mark for each question, read from the gradebook in a few queries."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from nbgrader import api

from fourcells.model import rubric
from fourcells.model.assignment import Assignment, Question
from fourcells.model.marks import query_rows
from fourcells.model.records import Reasons, Record
from fourcells.model.rubric import Rubric, Ticks
from fourcells.model.verdict import Answer, Basis, Verdict
from labkit.verdict import Outcome

UNRECORDED = Answer(Verdict(Outcome.WRITTEN), Basis(""))


@dataclass
class Mark:
    question: Question
    answer: Answer
    rubric: Rubric
    ticks: Ticks
    auto_score: float
    manual_score: float | None
    extra_credit: float
    awaits_marker: bool
    comment: str

    @property
    def verdict(self) -> Verdict:
        return self.answer.verdict

    @property
    def earned(self) -> float:
        """The score before any extra credit."""
        is_machines = self.awaits_marker or self.manual_score is None
        return self.auto_score if is_machines else self.manual_score or 0

    @property
    def score(self) -> float:
        return self.earned + (0 if self.awaits_marker else self.extra_credit)

    @property
    def is_blank(self) -> bool:
        """Whether no answer was found, by the grader or by a marker."""
        return self.verdict.outcome is Outcome.NO_ANSWER and self.earned == self.auto_score

    @property
    def is_overridden(self) -> bool:
        return self.verdict.outcome is not Outcome.WRITTEN and self.earned != self.auto_score


def read_marks(
    gradebook: api.Gradebook,
    assignment: Assignment,
    kept: dict[str, Record],
    questions: list[Question],
    students: Collection[str] | None = None,
) -> dict[str, list[Mark]]:
    """A mark for each question, for the students who have them all."""
    grade, cells = api.Grade, {c for q in questions for c in (q.cell, *q.answer_cells)}
    scores = (grade.auto_score, grade.manual_score, grade.extra_credit, grade.needs_manual_grade)
    grades = _rows(gradebook, assignment.name, cells, students, scores)
    comments = _rows(gradebook, assignment.name, cells, students, [api.Comment.manual_comment])
    rubrics = rubric.load(gradebook, assignment)

    def mark(student: str, question: Question) -> Mark:
        auto, manual, extra, awaits = grades[student, question.notebook, question.cell]
        record = kept.get(student) or Record()
        reasons = record.reasons.get(question.key) or Reasons()
        places = [(student, question.notebook, cell) for cell in question.answer_cells]
        texts = [*(comments[place][0] for place in places if place in comments), reasons.comment]
        return Mark(
            question=question,
            answer=record.answers.get(question.key, UNRECORDED),
            rubric=rubrics[question.key],
            ticks=rubrics[question.key].explaining(manual, reasons.ticks),
            auto_score=auto or 0,
            manual_score=manual,
            extra_credit=extra or 0,
            awaits_marker=bool(awaits),
            comment="\n\n".join(filter(None, texts)),
        )

    return {
        student: [mark(student, question) for question in questions]
        for student in sorted({student for student, _, _ in grades})
        if all((student, question.notebook, question.cell) in grades for question in questions)
    }


def _rows(
    gradebook: api.Gradebook,
    assignment: str,
    cells: Collection[str],
    students: Collection[str] | None,
    columns: Any,
) -> dict[tuple[str, str, str], Any]:
    """By student, notebook and cell."""
    student = api.SubmittedAssignment.student_id
    places = (student, api.Notebook.name, api.BaseCell.name)
    rows = query_rows(gradebook, columns[0].class_, *places, *columns)
    rows = rows.filter(api.Assignment.name == assignment, api.BaseCell.name.in_(cells))
    if students is not None:
        rows = rows.filter(student.in_(students))
    return {tuple(row[:3]): row[3:] for row in rows}
