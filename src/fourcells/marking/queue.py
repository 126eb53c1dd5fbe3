"""One question and its answers, as the page receives them."""

import re
from collections import defaultdict
from collections.abc import Collection

import msgspec
from nbgrader import api

from fourcells import files
from fourcells.authoring.clearing import without_markers
from fourcells.errors import Refusal
from fourcells.marking.changes import Decision, answer_version, needs_reason
from fourcells.marking.order import similar_together
from fourcells.model import names, records, rubric
from fourcells.model.assignment import Assignment, Question
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.model.records import Record
from fourcells.results.mark import UNRECORDED, Mark, read_marks
from fourcells.safe_html import safe_markdown
from labkit.notebook.cells import Json


def open_question(course: Course, name: str) -> tuple[Assignment, Question]:
    assignment = open_assignment(course, name.partition("/")[0])
    for question in assignment.questions:
        if question.key == name.partition("/")[2]:
            return assignment, question
    raise Refusal(f"The course has no question {name} now.")


def read_answers(
    course: Course,
    gradebook: api.Gradebook,
    assignment: Assignment,
    question: Question,
    students: Collection[str] | None = None,
) -> tuple[dict[str, Record], dict[str, Mark]]:
    """The students' records, and the marks of those whose answer has been graded."""
    kept = records.load(gradebook, assignment.name, students)
    return kept, {
        student: mark
        for student, (mark,) in read_marks(
            gradebook, assignment, kept, [question], students
        ).items()
        if mark.answer is not UNRECORDED
        if course.folder("submitted", assignment.name, student).is_dir()
    }


def read_question(course: Course, assignment: Assignment, question: Question) -> Json:
    """The question with all its answers, less their text."""
    with course.gradebook() as gradebook:
        kept, marks = read_answers(course, gradebook, assignment, question)
        items = rubric.load(gradebook, assignment)[question.key].items
        known_as = names.load(gradebook)
    alike = defaultdict(list)
    for student, mark in marks.items():
        alike[_sameness(mark, kept[student])].append(student)
    groups = list(alike.values())
    order = similar_together([marks[group[0]].answer.text for group in groups])
    order.sort(key=lambda number: needs_reason(marks[groups[number][0]]))
    answers = [
        {
            "student": student,
            "label": names.label(student, known_as.get(student, "")),
            "group": number,
            "version": answer_version(marks[student]),
            "auto": marks[student].auto_score,
            "fields": marks[student].answer.fields,
            "needsReason": needs_reason(marks[student]),
            "decision": msgspec.to_builtins(Decision.of(marks[student])),
        }
        for number in order
        for student in groups[number]
    ]
    return {
        "id": f"{assignment.name}/{question.key}",
        "heading": f"{assignment.name}, {question.heading}",
        "points": question.points,
        "isWritten": question.is_written,
        "items": msgspec.to_builtins(items),
        "itemHtml": [[item.text, safe_markdown(item.text)] for item in items],
        "answers": answers,
        **_texts(assignment, question),
    }


def _sameness(mark: Mark, record: Record) -> str:
    """Equal for two answers only if their marker would be shown the same."""
    earlier = [vars(kept) for kept in record.set_aside.get(mark.question.key, [])[-1:]]
    shown = [mark.answer.basis, mark.answer.results, mark.verdict.doubt, earlier]
    return files.digest([msgspec.json.encode(shown)])


def _texts(assignment: Assignment, question: Question) -> dict[str, str]:
    template = assignment.templates[question.notebook]
    own = [cell for cell in template.cells if cell.id in (*question.answer_cells, question.cell)]
    above = [c for c in template.cells[: template.cells.index(own[0])] if not c.is_code]
    # A task states itself.
    prompt = own[0] if own[0].grading.get("task") or not above else above[-1]
    model, advice = [], ""
    for cell in own:
        if not cell.is_code:
            answer, advice, _ = rubric.split_solution(template.full_source[cell.id])
            model.append(answer)
        elif cell.is_students and question.section:
            working = re.findall(r"(?m)^# (.*)", template.full_source[cell.id])
            values = [f"- `{name}` is {{{{{name}}}}}" for name in sorted(question.names)]
            model += ["\n".join(values), "\n".join(working)]
        elif cell.is_students or not question.is_compiled:
            model.append(f"````\n{without_markers(template.full_source[cell.id])}\n````")
    return {
        "prompt": safe_markdown(own[-1].asked or prompt.source.partition("<details>")[0]),
        "model": safe_markdown("\n\n".join(model)),
        "advice": safe_markdown(advice),
    }
