"""What the page sends to the server, or saves in a file of marks.

Each change says what its marker saw, so that it never overwrites something else unnoticed.
"""

import json
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Struct

from fourcells import files
from fourcells.errors import Refusal
from fourcells.model.rubric import Item, Rubric, Ticks
from fourcells.model.storage_format import require_supported_format
from fourcells.results.mark import Mark
from fourcells.results.pages import points
from labkit.verdict import Outcome

LONGEST_COMMENT = 10_000
MARKS_FILE_FORMAT = 1


class Decision(Struct, rename="camel"):
    """A score comes from the ticks, or is typed, or with neither is the grader's."""

    ticks: Ticks = {}
    score: float | None = None
    extra: float = 0
    comment: str = ""
    is_open: bool = False

    @classmethod
    def of(cls, mark: Mark) -> Decision:
        score = None if mark.ticks else mark.manual_score
        return cls(mark.ticks, score, mark.extra_credit, mark.comment, mark.awaits_marker)

    def under(self, rubric: Rubric, mark: Mark) -> Decision:
        """As it stands under this rubric, which may not be the one that its marker saw."""
        ticks = rubric.known(self.ticks)
        score = None if self.ticks else self.score
        needs_score = bool(self.ticks) or mark.verdict.outcome is Outcome.WRITTEN
        lacks_score = needs_score and not ticks and score is None
        is_open = self.is_open or lacks_score or rubric.needs_second_look(ticks)
        return Decision(ticks, score, self.extra, self.comment.strip(), is_open)

    def manual_score(self, rubric: Rubric) -> float | None:
        return rubric.score(self.ticks) if self.ticks else self.score

    def fault(self, rubric: Rubric, mark: Mark) -> str:
        if not 0 <= (self.score or 0) <= rubric.most or not 0 <= self.extra < 1000:
            return f"A score is from 0 to {points(rubric.most)}, and extra credit from 0 to 999."
        if len(self.comment) > LONGEST_COMMENT:
            return f"A comment is at most {LONGEST_COMMENT:,} characters."
        if self.score not in (None, mark.auto_score) and needs_reason(mark) and not self.comment:
            return "Changing the grader's score needs a reason."
        return ""

    def describe(self, rubric: Rubric, mark: Mark) -> str:
        if self.is_open:
            return "no mark"
        score = self.manual_score(rubric)
        text = f"{points(mark.auto_score if score is None else score)} of {points(rubric.most)}"
        met = [str(n) for n, item in enumerate(rubric.items, 1) if self.ticks.get(item.id)]
        parts = [
            f"items {', '.join(met)}" if met else "",
            f"{points(self.extra)} extra" if self.extra else "",
            f"“{self.comment}”" if self.comment else "",
        ]
        return f"{text} ({'; '.join(filter(None, parts))})" if any(parts) else text


class MarkChange(Struct, tag="mark", rename="camel"):
    # ASSIGNMENT/NOTEBOOK/CELL
    question: str
    students: list[str]
    version: str
    was: Decision
    now: Decision
    is_undo: bool = False
    # Random, so that making the same change again is a new change. Shares of 0.2.0 give none.
    id: str = ""


class ItemChange(Struct, tag="item"):
    question: str
    was: Item | None
    now: Item
    id: str = ""


Change = MarkChange | ItemChange


class MarksFile(Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]
    changes: msgspec.Raw


def read_changes(content: bytes, name: str) -> list[Change]:
    try:
        # A comment can hold half an emoji, which no database takes.
        whole = files.as_bytes(json.dumps(json.loads(content), ensure_ascii=False))
        marks_file = msgspec.json.decode(whole, type=MarksFile)
        require_supported_format(marks_file.format, name, MARKS_FILE_FORMAT)
        return msgspec.json.decode(marks_file.changes, type=list[Change])
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f"{name} is not a whole file of marks ({error}). It should be the .json file that "
            "the page's button “Save marks to a file” gives."
        ) from error


def compute_change_keys(history: Sequence[Change], student: str = "") -> list[str]:
    """Return a stable key for each change in one student's, or one rubric's, `history`.

    A change with no id is identified by the changes before it.
    """
    keys: list[str] = []
    for change in history:
        content = msgspec.json.encode(change, order="deterministic")
        keys.append(files.digest([student, content, *([] if change.id else keys[-1:])])[:32])
    return keys


def answer_version(mark: Mark) -> str:
    return files.digest([msgspec.json.encode(mark.answer.basis)])[:16]


def needs_reason(mark: Mark) -> bool:
    """Whether a marker's score would override one that the grader was sure of."""
    return mark.verdict.outcome is not Outcome.WRITTEN and not mark.verdict.doubt
