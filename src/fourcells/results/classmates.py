"""What only the whole class shows about an exam: a shared id, or a classmate's answers."""

import dataclasses
from collections import Counter, defaultdict

from fourcells.model import marks, records
from fourcells.model.assignment import Assignment, Question
from fourcells.model.course import Course
from fourcells.model.verdict import Answer
from labkit.own_numbers import ID_NAME
from labkit.verdict import Outcome

# Anyone can come to these by chance.
COMMON = {"0", "1", "0.5", "nan"}
LEAST_VALUES = 2
# What this adds to the id's answer starts here, so that it can be taken off again.
MARKER = "\nIn this class: "
Answers = dict[str, dict[str, Answer]]


def cross_check(course: Course, assignment: Assignment) -> bool:
    """Call with the course locked. It holds the id's question, and says if anything changed."""
    if not (asks := next((q for q in assignment.questions if q.asks_for_id), None)):
        return False
    with course.gradebook() as gradebook:
        kept = records.load(gradebook, assignment.name, course.students(assignment.name))
        answers = {s: record.answers for s, record in kept.items() if asks.key in record.answers}
        found = _shared_ids(answers, asks), _classmates_answers(answers, assignment.questions)
        wanted = {
            student: _with_doubt(own[asks.key], " ".join(f[student] for f in found if student in f))
            for student, own in answers.items()
        }
        changed = [student for student in wanted if wanted[student] != answers[student][asks.key]]
        names = marks.cell_names(gradebook)
        for student, submission in marks.load_submissions(
            gradebook, assignment.name, changed
        ).items():
            for rows in marks.rows_of(submission, [asks], names):
                marks.replace_answer(kept[student], rows, wanted[student], 0)
        records.save(gradebook, assignment.name, {student: kept[student] for student in changed})
        gradebook.db.commit()
    return bool(changed)


def _with_doubt(answer: Answer, doubt: str) -> Answer:
    def replaced(text: str | None) -> str:
        return (text or "").partition(MARKER)[0] + (MARKER + doubt if doubt else "")

    verdict = dataclasses.replace(answer.verdict, doubt=replaced(answer.verdict.doubt))
    basis = dataclasses.replace(answer.basis, context=replaced(answer.basis.context))
    return dataclasses.replace(answer, verdict=verdict, basis=basis)


def _shared_ids(answers: Answers, asks: Question) -> dict[str, str]:
    users = defaultdict(list)
    for student, own in sorted(answers.items()):
        users[own[asks.key].given.get(ID_NAME)].append(student)
    return {
        student: f"the id {typed!r} is also used by {_listed(same[:6], student)}."
        for typed, same in users.items()
        for student in same
        if typed and len(same) > 1
    }


def _classmates_answers(answers: Answers, questions: list[Question]) -> dict[str, str]:
    """Wrong answers that no known mistake explains, and that are wholly right for another."""
    values: dict[str, Counter[str]] = defaultdict(Counter)
    titles = defaultdict(list)
    for question in (q for q in questions if q.section and not q.is_written):
        names, right_for = sorted(question.names), defaultdict(list)
        own = {
            student: each[question.key] for student, each in answers.items() if question.key in each
        }
        for student, answer in own.items():
            right_for[tuple(answer.fields.get(name) for name in names)].append(student)
        for student, answer in own.items():
            if answer.verdict.outcome is not Outcome.WRONG_VALUE or answer.verdict.mistake:
                continue
            given = [answer.given.get(name, "") for name in names]
            telling = [v for n, v in zip(names, given, strict=True) if v != answer.fields.get(n)]
            for other in right_for.get(tuple(given), []):
                values[student][other] += sum(not v.isalpha() and v not in COMMON for v in telling)
                titles[student, other].append(question.title)
    found = {}
    for student, counts in values.items():
        ((other, count),) = counts.most_common(1)
        if count >= LEAST_VALUES:
            found[student] = (
                f"the answers to {', '.join(titles[student, other])} are wrong for this student's "
                f"numbers, and right for those of {other}. That can also happen by chance."
            )
    return found


def _listed(students: list[str], own: str) -> str:
    return ", ".join(student for student in students if student != own)
