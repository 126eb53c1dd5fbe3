"""Try a function on cases whose results are known, and show the smallest that it gets wrong."""

import functools
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from labkit import diagnosis, expect, mistakes
from labkit.answers import Action, Request
from labkit.as_code import as_code, call_as_code, value_of
from labkit.equality import Equality, Within
from labkit.forms import Form, Lacking, Parts
from labkit.rounding import MAX_ROUNDING_ERROR, MAX_TRUNCATION_ERROR
from labkit.verdict import CheckFailed, Mistake, Outcome
from labkit.work import Work

# A difference, a mean, a percentile or a harmonic mean has at most the error of two rounded values.
ROUNDED_TERMS = 2
# If all of a part's results are smaller than this, three decimals are too few to compute with.
MIN_SCALE_FOR_MARGIN = 0.05
# For each case, the parts of the student's result, or why it has none.
Results = list[Parts | CheckFailed]


@dataclass
class Examples:
    function: str
    form: Form
    # The arguments of each case, smallest first, and its right result.
    cases: list[tuple]
    right: list[Any]
    # Each known mistake's results. They are worked out only for a wrong answer.
    wrong: Callable[[], list[tuple[Mistake, list[Any]]]] = list
    tolerance: float | None = None
    # The cases that the visible check has too. None stands for all.
    visible: Collection[int] | None = None
    # A package that the function may not call.
    without: str = ""
    by_position: bool = False
    # How many rounded values a result may add up.
    rounded_terms: int = ROUNDED_TERMS

    def __call__(self, work: Work) -> None:
        work.uses_generated_cases()
        results = self._results(work)
        failures = {name: self._failures(name, results) for name in self._wanted[0]}
        by_size = sorted(failures, key=lambda name: min(failures[name], default=0))
        for name in by_size:
            with work.part(name, counts_alone=self._varies(name)):
                if failures[name]:
                    raise self._explained(name, failures[name], results)

    @functools.cached_property
    def _wanted(self) -> list[Parts]:
        return [self.form(result) for result in self.right]

    def _varies(self, name: str) -> bool:
        """A part that is always the same can be pasted in."""
        return any(as_code(want[name]) != as_code(self._wanted[0][name]) for want in self._wanted)

    def _results(self, work: Work) -> Results:
        requests = [
            Request(Action.CALL, self.function, tuple(map(value_of, case)), without=self.without)
            for case in self.cases
        ]
        results: Results = []
        for request, reply in zip(requests, work.ask(requests), strict=True):
            try:
                if (value := work.read(request, reply)) is None and self.right[
                    len(results)
                ] is not None:
                    raise CheckFailed(Outcome.WRONG_FORM, mistakes.NO_RETURN)
                results.append(self.form(value))
            except CheckFailed as failure:
                results.append(failure)
        return results

    @property
    def _strict_equality(self) -> Equality:
        return Equality(self.tolerance, by_position=self.by_position)

    def _make_equality(self, name: str) -> Equality:
        """Return the equality for the part `name` that allows for rounding inside the function."""
        arrays = (diagnosis.as_array(parts[name]) for parts in self._wanted)
        if self.rounded_terms and any(
            array is not None and (abs(array) >= MIN_SCALE_FOR_MARGIN).any() for array in arrays
        ):
            margin = self.rounded_terms * MAX_ROUNDING_ERROR + MAX_TRUNCATION_ERROR
            return replace(self._strict_equality, margin=margin)
        return self._strict_equality

    def _failures(self, name: str, results: Results) -> dict[int, CheckFailed]:
        """Errors within the margin count only if a mistake explains the results exactly."""
        strict = self._compare_cases(name, results, self._strict_equality, range(len(results)))
        if not strict:
            return {}
        if failures := self._compare_cases(name, results, self._make_equality(name), strict):
            return failures
        return strict if self._find_mistakes(name, results, self._strict_equality) else {}

    def _compare_cases(
        self, name: str, results: Results, equality: Equality, indices: Iterable[int]
    ) -> dict[int, CheckFailed]:
        failures = {}
        for index in indices:
            try:
                if isinstance(parts := results[index], CheckFailed):
                    raise parts
                _compare_part(parts[name], self._wanted[index][name], name, equality)
            except CheckFailed as failure:
                failures[index] = failure
        return failures

    def _explained(
        self, name: str, failures: dict[int, CheckFailed], results: Results
    ) -> CheckFailed:
        """The smallest failure, unless the answer's only failures may not be its own."""
        own = [
            n for n, failure in failures.items() if not failure.fault or failure.fault.is_own_logic
        ]
        number = min(own or failures)
        failure = failures[number]
        if not isinstance(parts := results[number], CheckFailed) and not failure.mistake.name:
            failure.detail = expect.describe_difference(
                parts[name], self._wanted[number][name], name
            )
        failure.call = call_as_code(self.function, self.cases[number])
        failure.is_visible = self.visible is None or any(n in self.visible for n in failures)
        if failure.outcome is Outcome.WRONG_VALUE and not failure.mistake.name:
            candidates = self._find_mistakes(name, results, self._strict_equality)
            candidates = candidates or self._find_mistakes(name, results, self._make_equality(name))
            failure.mistake = diagnosis.only(candidates) or failure.mistake
        return failure

    @functools.cached_property
    def _predictions(self) -> list[tuple[Mistake, list[Parts]]]:
        return [(mistake, list(map(self.form, values))) for mistake, values in self.wrong()]

    def _find_mistakes(self, name: str, results: Results, equality: Equality) -> list[Mistake]:
        """Return the mistakes that explain the part `name` in every case."""
        actual = [parts for parts in results if not isinstance(parts, CheckFailed)]
        if len(actual) < len(results):
            return []

        def are_equal(one: list[Parts], key: str, other: list[Parts], other_key: str) -> bool:
            pairs = zip(one, other, strict=True)
            return all(equality.are_values_equal(a[key], b[other_key]) for a, b in pairs)

        complete, partial = [], []
        others = [other for other in self._wanted[0] if other != name]
        for mistake, predicted in self._predictions:
            if not are_equal(actual, name, predicted, name):
                continue
            unexplained = [key for key in others if not are_equal(actual, key, predicted, key)]
            if not unexplained:
                complete.append(mistake)
            # Half of an exchange of two parts is no exchange.
            elif not any(
                are_equal(predicted, name, self._wanted, key)
                and are_equal(predicted, key, self._wanted, name)
                for key in unexplained
            ):
                partial.append(mistake)
        values, expected = ([parts[name] for parts in cases] for cases in (actual, self._wanted))
        return complete or partial or diagnosis.find_common_mistakes(values, expected, equality)


def _compare_part(actual: Any, expected: Any, name: str, equality: Equality) -> None:
    if isinstance(actual, Lacking):
        raise CheckFailed(Outcome.WRONG_FORM, Mistake("Wrong form", actual.advice))
    if equality.are_values_equal(actual, expected):
        return
    if isinstance(expected, Within):
        expect.as_numbers(actual, (), name)
    elif (numbers := diagnosis.as_array(expected)) is not None and not isinstance(expected, dict):
        if diagnosis.is_class_lost(actual, expected):
            raise CheckFailed(Outcome.WRONG_FORM, mistakes.LOST_CLASS)
        expect.as_numbers(actual, None if numbers.ndim == 1 else numbers.shape, name)
    raise CheckFailed(Outcome.WRONG_VALUE, "")
