"""Draw an exam's numbers, and reject any that would be unfair or unkind."""

import itertools
import json
import math
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from fourcells.errors import Refusal
from labkit.drawn import Drawn, Values
from labkit.rounding import MAX_TRUNCATION_ERROR

# Computing a margin is slow, so values this far apart are taken as distinct. If rounding does
# bridge such a gap, the test holds the answer for review.
DISTINCT_GAP = 0.01
SMALLEST, LARGEST, LARGEST_DENOMINATOR = 0.01, 100_000, 1000
MOST_TRIES = 1000
# One set of numbers in this many is kept for practice, and is never in an exam.
PRACTICE_SHARE = 5


@dataclass
class Section:
    name: str
    # Each returns the numbers, or None to be asked again.
    draw: Callable[[Random], Values | None]
    practice_draw: Callable[[Random], Values | None]
    tests: dict[str, Drawn]

    def pool(self, seed: str, size: int, is_practice: bool = False) -> list[Values]:
        return list(itertools.islice(self._accepted(seed, is_practice), size))

    def fault(self, numbers: Values) -> str:
        faults = (_fault(test, numbers) for test in self.tests.values())
        return next(
            (f"{q}: {fault}" for q, fault in zip(self.tests, faults, strict=True) if fault), ""
        )

    def fields(self, numbers: Values) -> Values:
        return {k: v for test in self.tests.values() for k, v in test.fields(numbers).items()}

    def _accepted(self, seed: str, is_practice: bool) -> Iterator[Values]:
        chance, tries, reason = Random(f"{seed} {self.name}"), 0, "it returns None"
        # Practice with questions of its own needs no share of the exam's.
        is_shared = self.draw is self.practice_draw
        while tries < MOST_TRIES:
            tries += 1
            numbers = (self.practice_draw if is_practice else self.draw)(chance)
            if numbers is None or (is_shared and _is_for_practice(numbers) != is_practice):
                continue
            if not (reason := self.fault(numbers)):
                tries = 0
                yield numbers
        raise Refusal(f"draw_{self.name} was rejected {MOST_TRIES} times in a row. Last, {reason}.")


def _is_for_practice(numbers: Values) -> bool:
    return zlib.crc32(json.dumps(numbers, sort_keys=True).encode()) % PRACTICE_SHARE == 0


def _fault(test: Drawn, numbers: Values) -> str:
    right, slips = test.answers(numbers), test.slips(numbers)
    if unkind := [name for name, value in right.items() if not _is_kind(value)]:
        return f"the arithmetic of `{unkind[0]}` is unkind"
    for mistake, changed in slips:
        if any(_alike(value, right[name]) for name, value in changed.items()):
            return f"{mistake.name!r} gives a right answer"
    for (one, made), (other, also) in itertools.combinations(slips, 2):
        first, second = right | made, right | also
        if one.name != other.name and all(_alike(first[name], second[name]) for name in right):
            return f"{one.name!r} and {other.name!r} give the same answer"
    return ""


def _alike(one: Any, other: Any) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    if math.isnan(one) or math.isnan(other):
        return math.isnan(one) and math.isnan(other)
    gap = abs(one - other)
    return gap < DISTINCT_GAP and gap < _get_margin(one) + _get_margin(other)


def _get_margin(value: float) -> float:
    """Return how far an answer that is accepted for `value` can be from it."""
    return getattr(value, "margin", MAX_TRUNCATION_ERROR)


def _is_kind(value: Any) -> bool:
    """A simple fraction, which three decimals show well."""
    if isinstance(value, str) or value == 0 or math.isnan(value):
        return True
    return SMALLEST <= abs(value) <= LARGEST and abs(as_fraction(value) - value) < 1e-9


def as_fraction(value: float) -> Fraction:
    return Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
