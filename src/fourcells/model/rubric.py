"""A question's rubric. Once marking starts, the gradebook keeps the copy that marks refer to."""

import re
from dataclasses import dataclass

import msgspec
from nbgrader.api import Gradebook
from sqlalchemy import JSON, Column, MetaData, String, Table, inspect

from fourcells import files
from fourcells.model.assignment import Assignment, Question

HEADING = "**Rubric.**"
BULLET = re.compile(r"^[-*] (-?\d+(?:\.\d+)?) points?: (.*(?:\n +\S.*)*)\n?", re.M)
TABLE = Table(
    "fourcells_rubric",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    # With its maximum, so that a rubric is set aside and comes back along with its marks.
    Column("question", String(300), primary_key=True),
    Column("items", JSON, nullable=False),
)
# Whether an answer meets each item that its marker saw, by the item's id.
Ticks = dict[str, bool]


@dataclass(frozen=True)
class Item:
    id: str
    text: str
    # Below zero for a deduction.
    points: float


@dataclass
class Rubric:
    most: float
    items: list[Item]

    def score(self, ticks: Ticks) -> float:
        total = sum(item.points for item in self.items if ticks.get(item.id))
        return round(min(max(total, 0), self.most), 4)

    def explaining(self, score: float | None, ticks: Ticks) -> Ticks:
        """The ticks, unless a score that was typed since has taken their place."""
        return self.known(ticks) if score == self.score(ticks) else {}

    def known(self, ticks: Ticks) -> Ticks:
        return {item.id: ticks[item.id] for item in self.items if item.id in ticks}

    def needs_second_look(self, ticks: Ticks) -> bool:
        """Whether points have moved to an item that the marker did not see."""
        credits = [item for item in self.items if item.points > 0]
        within_reach = self.score({item.id: item.id in ticks for item in credits})
        return bool(ticks) and within_reach < self.score({item.id: True for item in credits})


def split_solution(solution: str) -> tuple[str, str, list[Item]]:
    """The model answer, the advice for its marker, and the rubric's items."""
    model, _, rubric = solution.partition(HEADING)
    texts = [(" ".join(text.split()), float(points)) for points, text in BULLET.findall(rubric)]
    items = [Item(files.digest([text, str(n)])[:8], text, p) for n, (text, p) in enumerate(texts)]
    return model.strip(), BULLET.sub("", rubric).strip(), items


def load(gradebook: Gradebook, assignment: Assignment) -> dict[str, Rubric]:
    """By `Question.key`."""
    stored = {}
    if inspect(gradebook.db.connection()).has_table(TABLE.name):
        rows = gradebook.db.execute(TABLE.select().where(TABLE.c.assignment == assignment.name))
        stored = {name: msgspec.convert(items, list[Item]) for _, name, items in rows}
    rubrics = {}
    for question in assignment.questions:
        solution = assignment.templates[question.notebook].full_source[question.cell]
        items = stored.get(_stored_name(question), split_solution(solution)[2])
        rubrics[question.key] = Rubric(question.points, items)
    return rubrics


def save(gradebook: Gradebook, assignment: str, question: Question, rubric: Rubric) -> None:
    """The caller commits."""
    TABLE.create(gradebook.db.connection(), checkfirst=True)
    place = {"assignment": assignment, "question": _stored_name(question)}
    gradebook.db.execute(TABLE.delete().filter_by(**place))
    gradebook.db.execute(TABLE.insert(), {**place, "items": msgspec.to_builtins(rubric.items)})


def _stored_name(question: Question) -> str:
    return f"{question.key} of {question.points:g}"
