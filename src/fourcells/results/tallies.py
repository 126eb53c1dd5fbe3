"""What a class got wrong, counted."""

import math
from collections import Counter
from dataclasses import dataclass, field

from fourcells.model.assignment import Question
from fourcells.model.rubric import Item
from fourcells.results.standing import Standing

MOST_BANDS = 7


@dataclass
class CommonMistake:
    name: str
    lesson: int | None
    # Each student, and a question where they made it.
    students: dict[str, tuple[Standing, Question]] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)


@dataclass
class Rate:
    """Each student counts in one of the four."""

    question: Question
    full: int = 0
    short: int = 0
    blank: int = 0
    waiting: int = 0


@dataclass
class MissedItem:
    question: Question
    item: Item
    judged: int = 0
    students: list[Standing] = field(default_factory=list)


def ranked_mistakes(standings: list[Standing]) -> list[CommonMistake]:
    found: dict[tuple[str, int | None], CommonMistake] = {}
    for standing in standings:
        for mark in standing.marks:
            if mark.question.is_written or mark.is_blank or mark.earned >= mark.question.points:
                continue
            is_markers = mark.earned < mark.auto_score and not mark.verdict.mistake
            unnamed = "Points taken off by a marker" if is_markers else "Another wrong value"
            key = (mark.verdict.mistake or unnamed, mark.verdict.lesson)
            mistake = found.setdefault(key, CommonMistake(*key))
            mistake.students.setdefault(standing.student, (standing, mark.question))
            mistake.questions[mark.question.key] = mark.question
    return sorted(found.values(), key=lambda mistake: (-len(mistake.students), mistake.name))


def rates(questions: list[Question], standings: list[Standing]) -> list[Rate]:
    found = [Rate(question) for question in questions]
    for standing in standings:
        for rate, mark in zip(found, standing.marks, strict=True):
            if mark.awaits_marker:
                rate.waiting += 1
            elif mark.is_blank:
                rate.blank += 1
            elif mark.earned >= mark.question.points:
                rate.full += 1
            else:
                rate.short += 1
    return found


def missed_items(standings: list[Standing]) -> list[MissedItem]:
    """A deduction is missed when it is ticked."""
    found: dict[tuple[str, str], MissedItem] = {}
    for standing in standings:
        for mark in (mark for mark in standing.marks if not mark.awaits_marker):
            for item in (item for item in mark.rubric.items if item.id in mark.ticks):
                row = found.setdefault(
                    (mark.question.key, item.id), MissedItem(mark.question, item)
                )
                row.judged += 1
                if item.points and mark.ticks[item.id] == (item.points < 0):
                    row.students.append(standing)
    return sorted((row for row in found.values() if row.students), key=lambda r: -len(r.students))


def bands(standings: list[Standing], most: float) -> list[tuple[str, int]]:
    """From the top. The first takes in any extra credit."""
    width = max(1, math.ceil(most / MOST_BANDS))
    top = int(most // width)
    counts = Counter(min(int(round(standing.score, 4) // width), top) for standing in standings)
    lower = [(f"{n * width} to under {(n + 1) * width}", counts[n]) for n in reversed(range(top))]
    return [(f"{top * width} or more", counts[top]), *lower]
