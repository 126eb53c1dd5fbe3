"""A made-up class, drawn from the known answers."""

import random
from collections.abc import Iterator

from fourcells.errors import Refusal
from fourcells.model.assignment import Assignment, Template
from fourcells.model.course import Course
from fourcells.model.loading import load_assignment, open_assignment
from fourcells.model.sources import Sources
from fourcells.model.stamp import Stamp
from fourcells.proof.known import Known, hand_in, known_answers, reference
from fourcells.results.regrade import regrade
from fourcells.results.standing import Standing

SIZE = 20
PREFIX = "sample-"


def draw_answers(template: Template, known: list[Known], seed: int) -> dict[str, str]:
    """One student's answers: mostly right, in any of the known ways, and some blank."""
    chance = random.Random(f"{template.name} {seed}")
    skill = chance.uniform(0.45, 1)
    answers = {}
    for cell, solution in reference(template).items():
        own = [answer for answer in known if answer.cell == cell]
        right = [solution, *(answer.code for answer in own if answer.is_right)]
        wrong = [answer.code for answer in own if not answer.is_right]
        if chance.random() < 0.04:
            continue
        if wrong and chance.random() > skill:
            # A question's commonest mistakes are listed first.
            answers[cell] = chance.choices(wrong, [2**-rank for rank in range(len(wrong))])[0]
        else:
            answers[cell] = chance.choice(right)
    return answers


def submit_class(course: Course, name: str, size: int) -> None:
    """Every notebook differs from every other, if only in a comment."""
    sources = Sources.find(Stamp.read(course.root).sources)
    for template in load_assignment(course, name).templates.values():
        known = known_answers(sources, template)
        for number in range(1, size + 1):
            student = f"{PREFIX}{number:0{max(2, len(str(size)))}}"
            answers = draw_answers(template, known, number)
            signed = {
                c.id: f"{answers[c.id]}\n# {student}"
                for c in template.cells
                if c.is_code and c.id in answers
            }
            hand_in(course.folder("submitted", name, student), template, answers | signed)


def grade_sample(course: Course, is_confined: bool) -> Iterator[tuple[Assignment, list[Standing]]]:
    """Each assignment of one notebook, as it is graded. Known answers suit no exam's numbers."""
    names = course.assignments()
    if any(not student.startswith(PREFIX) for name in names for student in course.students(name)):
        raise Refusal(f"{course.root} has real students. Build another course for the sample.")
    for assignment in (open_assignment(course, name) for name in names):
        is_exam = any(question.section for question in assignment.questions)
        if list(assignment.templates) == [assignment.name] and not is_exam:
            submit_class(course, assignment.name, SIZE)
            yield assignment, regrade(course, assignment, is_confined).standings
