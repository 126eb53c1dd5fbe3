"""Compare a student's function with the right one, on generated inputs."""

import functools
import inspect
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from labkit import forms
from labkit.as_code import Expression, as_code, value_of
from labkit.examples import ROUNDED_TERMS, Examples
from labkit.verdict import Mistake
from labkit.work import Work

CHECK_IMPORTS = """import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake
"""
# Results are written with these, so that the last bits of a float change no file.
DIGITS = 10


@dataclass
class Comparison:
    """A whole hidden test. The build makes the visible check from its smallest cases."""

    function: str
    # Given a seeded source of chance, it yields the arguments of each case.
    inputs: Callable[[random.Random], Iterable[tuple]]
    right: Callable[..., Any]
    form: forms.Form = forms.Whole()
    # What each known mistake returns in place of the right result.
    mistakes: Sequence[tuple[Mistake, Callable[..., Any]]] = ()
    # The arguments of the question's own example, which the check tries too.
    example: tuple | None = None
    shown: int = 6
    tolerance: float | None = None
    # A package that the function may not call.
    without: str = ""
    # Whether the rows of series and frames are paired in order, whatever their labels.
    by_position: bool = False
    # How many rounded values a result may add up. With 0, only the result itself may be rounded.
    rounded_terms: int = ROUNDED_TERMS

    def __call__(self, work: Work) -> None:
        self._examples(work)

    @functools.cached_property
    def _cases(self) -> list[tuple]:
        made = [*self.inputs(random.Random(self.function)), *filter(None, [self.example])]
        return sorted({as_code(case): case for case in made}.values(), key=_size)

    @functools.cached_property
    def _shown_cases(self) -> list[tuple]:
        smallest = self._cases[: self.shown]
        return smallest + [case for case in self._cases[self.shown :] if case is self.example]

    @functools.cached_property
    def _examples(self) -> Examples:
        shown = {id(case) for case in self._shown_cases}
        return Examples(
            self.function,
            self.form,
            self._cases,
            self._results(self.right, self._cases),
            functools.cache(lambda: self._wrong_results(self._cases)),
            self.tolerance,
            visible={number for number, case in enumerate(self._cases) if id(case) in shown},
            without=self.without,
            by_position=self.by_position,
            rounded_terms=self.rounded_terms,
        )

    def as_check(self) -> str:
        """The check's code. It holds inputs and results, and nothing that works them out."""
        cases = self._shown_cases
        form = self.form.__name__ if inspect.isfunction(self.form) else repr(self.form)
        lines = [f"{self.function!r},", f"{form},"]
        lines += ["[", *(f"    {as_code(case)}," for case in cases), "],"]
        lines += [f"{as_code(self._results(self.right, cases), DIGITS, with_margins=True)},"]
        wrong = [f"    {as_code(pair, DIGITS)}," for pair in self._wrong_results(cases)]
        lines += ["lambda: [", *wrong, "],", f"{self.tolerance},"]
        for option in ("without", "by_position", "rounded_terms"):
            if (value := getattr(self, option)) != getattr(Examples, option):
                lines.append(f"{option}={value!r},")
        return "\n".join(["Examples(", *(f"    {line}" for line in lines), ")"])

    def _results(self, function: Callable[..., Any], cases: list[tuple]) -> list[Any]:
        return [function(*map(value_of, case)) for case in cases]

    def _wrong_results(self, cases: list[tuple]) -> list[tuple[Mistake, list[Any]]]:
        return [(mistake, self._results(function, cases)) for mistake, function in self.mistakes]


def _size(case: tuple) -> int:
    """Roughly how many values the arguments hold."""

    def count(value: Any) -> int:
        if isinstance(value, Expression):
            return count(value.value)
        if isinstance(value, dict):
            return sum(map(count, value.values()))
        if isinstance(value, list | tuple):
            return sum(map(count, value))
        return int(getattr(value, "size", 1))

    return count(case)
