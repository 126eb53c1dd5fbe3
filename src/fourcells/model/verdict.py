"""What the grader found for one question, and what a marker's decision on it rests on."""

from dataclasses import dataclass, field

from labkit.faults import Fault
from labkit.verdict import Outcome


@dataclass
class Verdict:
    outcome: Outcome
    # For the student.
    message: str = ""
    earned: float = 0
    mistake: str = ""
    lesson: int | None = None
    advice: str = ""
    # For the marker: why the lost points are not shown to be the student's fault.
    doubt: str = ""
    # For the author: the answer's error, and the function and line of the test that stopped.
    fault: Fault | None = None
    test_line: tuple[str, str] | None = None


@dataclass(frozen=True)
class Basis:
    """What a mark is given for. None is a part that was not recorded, and fits any."""

    answer: str
    # A fingerprint of what else the answer rests on: helpers, and text that could be it.
    context: str | None = None
    outcome: Outcome | None = None
    earned: float | None = None
    points: float | None = None

    def fits(self, now: Basis) -> bool:
        return all(part in (None, vars(now)[name]) for name, part in vars(self).items())


@dataclass
class Answer:
    verdict: Verdict
    basis: Basis
    # The student's words or code, less any pictures.
    text: str = ""
    # A fingerprint of the student's own results that a marker sees beside it.
    results: str = ""
    # In an exam: the student's own numbers with all that follows from them, and what was typed.
    fields: dict[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)
