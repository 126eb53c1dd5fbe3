"""Tie an exam's answers to the numbers that they were given for."""

import dataclasses

from fourcells import files
from fourcells.grading.judge import Attempt
from fourcells.model.assignment import Question, Template
from fourcells.model.verdict import Answer, Verdict
from labkit import own_numbers
from labkit.notebook.identity import Identity, identify
from labkit.notebook.saved import SavedCell
from labkit.verdict import Outcome

# Fewer unexplained wrong answers than this do not suggest that the numbers were another id's.
MIN_UNEXPLAINED_ANSWERS = 3


def read_identity(saved: list[SavedCell], template: Template) -> Identity | None:
    if not any(question.section for question in template.questions):
        return None
    return identify(saved, own_numbers.read_exam(template.name)["set"], template.name)


def add_numbers(
    template: Template,
    identity: Identity,
    attempts: dict[Question, Attempt],
    answers: dict[str, Answer],
) -> None:
    is_begun = any(a.verdict.outcome is not Outcome.NO_ANSWER for a in answers.values())
    for question in template.questions:
        answer = answers[question.key]
        for other, attempt in attempts.items():
            answer.fields |= attempt.fields if other.section == question.section else {}
        answer.given = attempts[question].given if question in attempts else {}
        if question.asks_for_id:
            answer.given = {own_numbers.ID_NAME: identity.student_id}
        is_lost = answer.verdict.outcome not in (Outcome.PASSED, Outcome.NO_ANSWER)
        if identity.doubt and is_begun and (question.asks_for_id or is_lost):
            answer.verdict.doubt = identity.doubt
        rests_on = [answer.basis.context or "", identity.student_id, identity.doubt]
        answer.basis = dataclasses.replace(answer.basis, context=files.digest(rests_on))
    if not identity.doubt:
        drawn = {q: answers[q.key].verdict for q in attempts if q.section}
        for question in (q for q in template.questions if q.asks_for_id):
            verdict = answers[question.key].verdict
            verdict.doubt = verdict.doubt or _find_sign_of_other_numbers(identity, drawn)


def _find_sign_of_other_numbers(identity: Identity, verdicts: dict[Question, Verdict]) -> str:
    """Return a review reason if lost points may come from numbers that are no longer shown."""
    judged = {
        q: v for q, v in verdicts.items() if v.outcome in (Outcome.PASSED, Outcome.WRONG_VALUE)
    }
    if identity.earlier_id and any(v.earned < q.points for q, v in judged.items()):
        return (
            f"The id was {identity.earlier_id!r} before, so wrong answers may be right for its "
            "numbers."
        )
    unexplained_count = sum(2 * v.earned < q.points and not v.mistake for q, v in judged.items())
    min_count = MIN_UNEXPLAINED_ANSWERS if identity.has_set else 1
    if unexplained_count >= min_count and 2 * unexplained_count > len(judged):
        return (
            f"{unexplained_count} of {len(judged)} answers are wrong for the numbers of "
            f"{identity.student_id!r}, and fit no known mistake. Check the id and the exam."
        )
    return ""
