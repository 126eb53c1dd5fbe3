"""A mark belongs to the answer, verdict and maximum that it was given for.

When those change it is set aside, and when they come back so does the mark.
"""

import dataclasses
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from nbgrader import api
from sqlalchemy.orm import Query, selectinload

from fourcells.model.assignment import Question
from fourcells.model.records import Reasons, Record, SetAside
from fourcells.model.verdict import Answer, Basis


@dataclass
class Rows:
    """One student's rows in nbgrader's tables for one question."""

    question: Question
    grade: api.Grade
    comments: dict[str, api.Comment]


def load_submissions(
    gradebook: api.Gradebook, assignment: str, students: Collection[str] | None = None
) -> dict[str, api.SubmittedAssignment]:
    notebooks = selectinload(api.SubmittedAssignment.notebooks)
    query = (
        gradebook.db.query(api.SubmittedAssignment)
        .filter_by(assignment_id=gradebook.find_assignment(assignment).id)
        .options(notebooks.selectinload(api.SubmittedNotebook.grades))
        .options(notebooks.selectinload(api.SubmittedNotebook.comments))
    )
    if students is not None:
        query = query.filter(api.SubmittedAssignment.student_id.in_(students))
    return {submission.student_id: submission for submission in query}


def query_rows(gradebook: api.Gradebook, table: Any, *columns: Any) -> Query:
    """Grades or comments, joined to their cell, notebook, submission and assignment."""
    submission, entry = api.SubmittedAssignment, api.SubmittedNotebook
    return (
        gradebook.db.query(*columns)
        .select_from(table)
        .join(api.BaseCell, table.cell_id == api.BaseCell.id)
        .join(entry, table.notebook_id == entry.id)
        .join(api.Notebook, entry.notebook_id == api.Notebook.id)
        .join(submission, entry.assignment_id == submission.id)
        .join(api.Assignment, submission.assignment_id == api.Assignment.id)
    )


def cell_names(gradebook: api.Gradebook) -> dict[str, str]:
    return dict(gradebook.db.query(api.BaseCell.id, api.BaseCell.name).all())


def rows_of(
    submission: api.SubmittedAssignment, questions: list[Question], names: dict[str, str]
) -> list[Rows]:
    """The rows of each of the questions that the gradebook knows."""
    found = []
    for notebook in submission.notebooks:
        grades = {names[grade.cell_id]: grade for grade in notebook.grades}
        comments = {names[comment.cell_id]: comment for comment in notebook.comments}
        for question in questions:
            if question.notebook == notebook.notebook.name and question.cell in grades:
                own = {cell: comments[cell] for cell in question.answer_cells if cell in comments}
                found.append(Rows(question, grades[question.cell], own))
    return found


def replace_answer(record: Record, rows: Rows, answer: Answer, auto_score: float | None) -> None:
    """Put a newly graded answer in place of the last one."""
    grade, earlier = rows.grade, record.answers.get(rows.question.key)
    if earlier and not earlier.basis.fits(answer.basis):
        set_aside(record, rows)
        earlier = None
    is_restored = earlier is None and _bring_back(record, rows, answer.basis)
    if auto_score is not None and grade.manual_score is None and not answer.verdict.doubt:
        answer.verdict.doubt = _find_undone_override(record, rows.question, auto_score)
    is_open = auto_score is None or bool(answer.verdict.doubt)
    if earlier is None:
        is_settled = is_restored or grade.manual_score is not None
        grade.needs_manual_grade = is_open and not is_settled
    elif grade.manual_score is None:
        grade.needs_manual_grade = is_open and not (
            auto_score is not None and _is_confirmed(rows, earlier)
        )
    grade.auto_score = auto_score
    record.answers[rows.question.key] = answer


def _find_undone_override(record: Record, question: Question, auto_score: float) -> str:
    """Return a review reason if `auto_score` would undo the last suspended mark of a test."""
    suspended = record.set_aside.get(question.key)
    if question.is_written or not suspended:
        return ""
    mark, earlier_auto_score = suspended[-1], suspended[-1].basis.earned
    if mark.extra_credit:
        return f"A marker gave extra credit of {mark.extra_credit:g}, and the answer has changed."
    if mark.score is None or mark.score in (auto_score, earlier_auto_score):
        return ""
    # The marker raised the score, and now the test gives at least as much.
    if earlier_auto_score is not None and earlier_auto_score < mark.score <= auto_score:
        return ""
    return f"A marker gave {mark.score:g}, and the answer or its grading has changed since."


def set_aside(record: Record, rows: Rows, points: float | None = None) -> bool:
    """Take the answer out of the record and its marks out of the score. Whether there were any."""
    grade, key = rows.grade, rows.question.key
    answer, reasons = record.answers.pop(key, None), record.reasons.pop(key, Reasons())
    comments = {
        cell: row.manual_comment for cell, row in rows.comments.items() if row.manual_comment
    }
    has_mark = grade.manual_score is not None
    is_confirmed = bool(answer and _is_confirmed(rows, answer))
    was_marked = bool(has_mark or is_confirmed or grade.extra_credit or comments or reasons.comment)
    if was_marked:
        basis, text = (answer.basis, answer.text) if answer else (Basis(""), "")
        if points is not None:
            basis = dataclasses.replace(basis, points=points)
        is_settled = (has_mark or is_confirmed) and not grade.needs_manual_grade
        kept = SetAside(
            basis, text, grade.manual_score, grade.extra_credit, comments, is_settled, reasons
        )
        record.set_aside.setdefault(key, []).append(kept)
    grade.auto_score = grade.manual_score = grade.extra_credit = None
    grade.needs_manual_grade = True
    for row in rows.comments.values():
        row.manual_comment = None
    return was_marked


def _is_confirmed(rows: Rows, answer: Answer) -> bool:
    """Formgrader's Resolve accepts a doubted score without typing one."""
    return bool(answer.verdict.doubt) and not rows.grade.needs_manual_grade


def _bring_back(record: Record, rows: Rows, basis: Basis) -> bool:
    """Whether a mark came back that settles the question."""
    waiting = record.set_aside.get(rows.question.key, [])
    kept = next((kept for kept in reversed(waiting) if kept.basis.fits(basis)), None)
    if kept is None or rows.grade.manual_score is not None:
        return False
    waiting.remove(kept)
    rows.grade.manual_score, rows.grade.extra_credit = kept.score, kept.extra_credit
    record.reasons[rows.question.key] = kept.reasons
    for cell, text in kept.comments.items():
        if cell in rows.comments:
            rows.comments[cell].manual_comment = text
    return kept.is_settled
