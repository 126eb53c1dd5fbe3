"""Exam questions whose numbers are drawn. The forms go to students, and a `Drawn` never does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, ClassVar

from labkit import expect
from labkit.own_numbers import ID_NAME, plain_id
from labkit.rounding import encode_expected
from labkit.verdict import CheckFailed, Mistake, Outcome
from labkit.work import Work

Values = dict[str, Any]
# Given a section's numbers as attributes, it returns a value for each variable.
Solver = Callable[[Any], Sequence[Any]]


@dataclass
class Numbers:
    """The variables that a question asks for. Calling it checks their form alone."""

    names: list[str]
    options: ClassVar[Sequence[str]] = ()

    def __call__(self, work: Work) -> str:
        self.check(work)
        return expect.FORM_ONLY

    def check(self, work: Work) -> None:
        expect.variables(work, self.names)


class Counts(Numbers):
    def check(self, work: Work) -> None:
        expect.counts(work, self.names)


class Ratios(Numbers):
    def check(self, work: Work) -> None:
        expect.ratios(work, self.names)


class Letters(Numbers):
    options = tuple("abcdef")

    def check(self, work: Work) -> None:
        for name in self.names:
            expect.word(work.value(name), self.options, f"`{name}`")


def id_given(work: Work) -> str:
    """The check for the question that asks for the student's id."""
    if not (student_id := plain_id(work.value(ID_NAME))):
        expect.wrong_form("Type your id between quotes.", work.value(ID_NAME))
    return f"your id is read as {student_id}. Now run all the cells, to see your own numbers."


@dataclass
class Drawn:
    """A whole hidden test. It works the answers out from the student's own numbers."""

    form: Numbers
    right: Solver
    # Each gives None for a variable that the mistake leaves right.
    mistakes: Sequence[tuple[Mistake, Solver]] = ()
    # Further fields for the model answers and rubrics.
    facts: Callable[[Any], Values] = lambda numbers: {}

    def __call__(self, work: Work) -> None:
        if (numbers := work.own_numbers()) is None:
            self.form.check(work)
            failure = CheckFailed(Outcome.WRONG_FORM, "Without an id, a marker must look at this.")
            failure.doubt = "There is no id, so the student's numbers are not known."
            raise failure
        work.fields = self.fields(numbers)
        expect.answers(work, self.answers(numbers), self.suspects(numbers), self.form.options)

    def answers(self, numbers: Mapping[str, Any]) -> Values:
        return dict(zip(self.form.names, self.right(SimpleNamespace(**numbers)), strict=True))

    def slips(self, numbers: Mapping[str, Any]) -> list[tuple[Mistake, Values]]:
        """Each mistake, with the variables that it changes."""
        found = []
        for mistake, solve in self.mistakes:
            made = zip(self.form.names, solve(SimpleNamespace(**numbers)), strict=True)
            if changed := {name: value for name, value in made if value is not None}:
                found.append((mistake, changed))
        return found

    def suspects(self, numbers: Mapping[str, Any]) -> list[tuple[Mistake, list[Any]]]:
        right = self.answers(numbers)
        return [
            (mistake, [*(right | changed).values()]) for mistake, changed in self.slips(numbers)
        ]

    def encode_key(self, numbers: Mapping[str, Any]) -> Values:
        """Return the right values and each mistake's as JSON data, for the practice notebook."""
        return {
            "expected": list(map(encode_expected, self.answers(numbers).values())),
            "suspects": [
                ((mistake.name, mistake.advice), list(map(encode_expected, values)))
                for mistake, values in self.suspects(numbers)
            ],
        }

    def fields(self, numbers: Mapping[str, Any]) -> Values:
        return {**numbers, **self.answers(numbers), **self.facts(SimpleNamespace(**numbers))}
