"""A lesson's short questions. They hold their answers, so that a web page can mark them too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from labkit import expect
from labkit.verdict import Mistake
from labkit.work import Work


@dataclass
class Choice:
    variable: str
    # The option that passes, a list of them, or a string of their letters.
    right: str | Sequence[str]
    reasons: Mapping[str, str]

    def __call__(self, work: Work) -> str:
        return expect.choice(work.value(self.variable), self.right, self.reasons)


@dataclass
class Number:
    variable: str
    right: float
    reason: str
    # What each likely wrong number comes from.
    wrong: Mapping[float, Mistake] = field(default_factory=dict)

    def __call__(self, work: Work) -> str:
        suspects = [(mistake, [number]) for number, mistake in self.wrong.items()]
        expect.answers(work, {self.variable: self.right}, suspects)
        return f"right. {self.reason}"
