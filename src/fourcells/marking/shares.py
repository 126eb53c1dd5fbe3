"""Deal an assignment's unmarked answers out to assistants, as one page each."""

import itertools
import secrets
from dataclasses import dataclass
from pathlib import Path

from fourcells import files
from fourcells.marking import queue, showing
from fourcells.model import rubric
from fourcells.model.assignment import Assignment, Question
from fourcells.model.course import Course
from fourcells.results.standing import Standing
from labkit.notebook.cells import Json


@dataclass
class Share:
    path: Path
    answers: int


@dataclass
class _Group:
    """Identical answers, which one person marks at once."""

    question: Question
    about: Json
    answers: list[Json]


def write_shares(
    course: Course, assignment: Assignment, standings: list[Standing], markers: list[str]
) -> list[Share]:
    """Call with the course locked. Each gets a stretch of the queue, and so few questions."""
    waiting = {mark.question for s in standings for mark in s.marks if mark.awaits_marker}
    questions = [question for question in assignment.questions if question in waiting]
    groups = [group for q in questions for group in _open_groups(course, assignment, q)]
    with course.gradebook() as gradebook:
        rubrics = rubric.load(gradebook, assignment)
        for question in questions:
            rubric.save(gradebook, assignment.name, question, rubrics[question.key])
        gradebook.db.commit()
    cuts = [-(-len(groups) * n // len(markers)) for n in range(len(markers) + 1)]
    shares = []
    for marker, (start, end) in zip(markers, itertools.pairwise(cuts), strict=True):
        if own := groups[start:end]:
            path = course.results(assignment.name) / "shares" / f"{assignment.name}-{marker}.html"
            files.write(path, _page(course, assignment, path.stem, own))
            shares.append(Share(path, sum(len(group.answers) for group in own)))
    return shares


def _open_groups(course: Course, assignment: Assignment, question: Question) -> list[_Group]:
    about = queue.read_question(course, assignment, question)
    waiting = (answer for answer in about["answers"] if answer["decision"]["isOpen"])
    alike = itertools.groupby(waiting, lambda answer: answer["group"])
    return [_Group(question, about, list(answers)) for _, answers in alike]


def _page(course: Course, assignment: Assignment, name: str, groups: list[_Group]) -> str:
    questions = []
    for question, same in itertools.groupby(groups, lambda group: group.question):
        own = list(same)
        answers = [answer for group in own for answer in group.answers]
        firsts = [group.answers[0]["student"] for group in own]
        bodies = showing.read_bodies(course, assignment, question, firsts)
        questions.append({**own[0].about, "answers": answers, "bodies": bodies})
    share = {"name": name, "assignment": assignment.name, "questions": questions}
    return showing.page({"id": secrets.token_hex(8), "share": share})
