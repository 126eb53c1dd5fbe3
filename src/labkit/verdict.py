"""What a check says when it fails."""

import textwrap
from dataclasses import dataclass
from enum import Enum

from labkit.faults import Fault

NO_INPUT = "The grader cannot answer input(). Remove that line."
TICK, CROSS, UNSURE = "✓", "✗", "?"


class Outcome(Enum):
    """Gradebooks store these values."""

    PASSED = "passed"
    NO_ANSWER = "no answer yet"
    WRONG_FORM = "wrong form"
    WRONG_VALUE = "wrong value"
    ERROR = "stopped by an error"
    WRITTEN = "for a marker to read"


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong. The name heads a row of the instructor's report."""

    name: str
    advice: str
    lesson: int | None = None


class ShortError(Exception):
    """An error that Jupyter shows as its message alone, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class CheckFailed(ShortError):
    def __init__(
        self, outcome: Outcome, problem: Mistake | str, detail: str = "", fault: Fault | None = None
    ) -> None:
        self.outcome = outcome
        self.mistake = problem if isinstance(problem, Mistake) else Mistake("", problem)
        self.fault = fault
        # These two may hold fixed answers or hidden data, and are then cleared.
        self.detail = detail
        self.call = ""
        self.title = "This question"
        self.case = ""
        # Whether the student's own check fails too.
        self.is_visible = False
        # Why a marker must decide.
        self.doubt = ""
        # The share of the points that other parts of the answer earn, and those that fail too.
        self.share = 0.0
        self.others: list[CheckFailed] = []

    @property
    def is_explained(self) -> bool:
        """No difference between machines turns a right value into exactly a known mistake's."""
        return self.outcome is Outcome.WRONG_VALUE and bool(self.mistake.name)

    def __str__(self) -> str:
        if self.outcome is Outcome.NO_ANSWER and not self.share:
            return f"{self.title} has no answer yet. {self.mistake.advice}".strip()
        case = f" on {self.case}" if self.case else ""
        what = "partly answered" if self.outcome is Outcome.NO_ANSWER else self.outcome.value
        lines = [f"{CROSS} {self.title}: {what}{case}."]
        call = advice = ""
        for failure in [self, *self.others]:
            if failure.call and failure.call != call:
                lines += ["Try this:", textwrap.indent(failure.call, "    ")]
            lines += [
                failure.detail,
                "" if failure.mistake.advice == advice else failure.mistake.advice,
            ]
            call, advice = failure.call, failure.mistake.advice
        if self.mistake.lesson is not None:
            lines.append(f"See lesson {self.mistake.lesson}.")
        return "\n".join(line for line in lines if line)
