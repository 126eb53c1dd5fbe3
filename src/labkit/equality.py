"""Compare plain data. Numbers follow `labkit.rounding`, and labels count."""

import cmath
import numbers
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from labkit.as_code import as_code
from labkit.plain import normalize_label
from labkit.rounding import Match, match_number, to_float

# The concrete types come first, because a check against an abstract class is slow.
NUMBER: tuple[type, ...] = (int, float, np.bool_, numbers.Real, Decimal)
ARRAY: tuple[type, ...] = (Sequence, ValuesView, np.ndarray, pd.Series, pd.Index, ExtensionArray)


@dataclass(frozen=True)
class Within:
    """Any number is right that is above the first end of one of these, and up to its second."""

    ranges: list[tuple[float, float]]

    def __contains__(self, number: Any) -> bool:
        return any(low < number <= high for low, high in self.ranges)

    def __str__(self) -> str:
        return " or ".join(
            f"{high:g}" if _is_point(low, high) else f"above {low:g} and up to {high:g}"
            for low, high in self.ranges
        )

    def __repr__(self) -> str:
        return f"Within({as_code(self.ranges)})"


@dataclass(frozen=True)
class Equality:
    # An absolute tolerance that replaces the rounding rule.
    tolerance: float | None = None
    # An absolute error that is accepted besides, where the expected value is not a whole number.
    margin: float = 0
    # Whether the rows of series and frames are paired in order, whatever their labels.
    by_position: bool = False

    def are_values_equal(self, actual: Any, expected: Any) -> bool:
        """Compare text, None, dates, numbers, and lists, sets, dicts, series or frames of them."""
        if isinstance(expected, Within):
            return isinstance(actual, NUMBER) and actual in expected
        if isinstance(expected, NUMBER) and not isinstance(expected, np.timedelta64):
            return isinstance(actual, NUMBER) and self._are_numbers_close(actual, expected)
        if isinstance(expected, pd.DataFrame):
            return isinstance(actual, pd.DataFrame) and self._are_frames_equal(actual, expected)
        if isinstance(expected, Mapping) or self._has_labels(actual, expected):
            return self._are_labelled_values_equal(actual, expected)
        if isinstance(expected, Set):
            return isinstance(actual, list | Set) and self._are_sets_equal(actual, expected)
        if isinstance(expected, ARRAY) and not isinstance(expected, str):
            return self._are_sequences_equal(actual, expected)
        return self._are_scalars_equal(actual, expected)

    def are_arrays_close(self, actual: Any, expected: Any) -> bool:
        """Compare two numbers, or two arrays of numbers by shape and position."""
        actual, expected = np.asarray(actual, dtype=object), np.asarray(expected, dtype=object)
        return actual.shape == expected.shape and all(
            map(self._are_numbers_close, actual.flat, expected.flat)
        )

    def _are_numbers_close(self, actual: Any, expected: Any) -> bool:
        actual, expected = to_builtin(actual), to_builtin(expected)
        if actual == expected or (actual != actual and expected != expected):
            return True
        are_integers = isinstance(actual, int) and isinstance(expected, int)
        error = abs(actual - expected if are_integers else to_float(actual) - to_float(expected))
        if self.tolerance is not None:
            return error <= self.tolerance
        if error <= self.margin and not expected.is_integer():
            return True
        return match_number(actual, expected) is not Match.NONE

    def _has_labels(self, actual: Any, expected: Any) -> bool:
        """An answer without labels is compared by position if the expected labels are integers."""
        if not isinstance(expected, pd.Series) or self.by_position:
            return False
        is_numbered = expected.empty or expected.index.inferred_type == "integer"
        return isinstance(actual, dict | pd.Series) or not is_numbered

    def _are_labelled_values_equal(self, actual: Any, expected: Any) -> bool:
        if not isinstance(actual, dict | pd.Series):
            return False
        positions = align_labels(actual.keys(), expected.keys())
        actual_values = [value for _, value in actual.items()]
        return positions is not None and all(
            self.are_values_equal(actual_values[position], value)
            for position, (_, value) in zip(positions, expected.items(), strict=True)
        )

    def _are_frames_equal(self, actual: pd.DataFrame, expected: pd.DataFrame) -> bool:
        columns = align_labels(actual.columns, expected.columns)
        rows = (
            range(len(actual)) if self.by_position else align_labels(actual.index, expected.index)
        )
        if columns is None or rows is None or len(rows) != len(expected):
            return False
        pairs = zip(actual.iloc[list(rows), columns].items(), expected.items(), strict=True)
        return all(self._are_sequences_equal(one, other) for (_, one), (_, other) in pairs)

    def _are_sets_equal(self, actual: Any, expected: Set) -> bool:
        if align_labels(actual, expected) is not None:
            return True
        # Floats that differ by rounding have different hashes.
        actual, members = sorted(actual, key=_get_sort_key), sorted(expected, key=_get_sort_key)
        return self._are_sequences_equal(actual, members)

    def _are_sequences_equal(self, actual: Any, expected: Any) -> bool:
        if isinstance(expected, np.ndarray) and expected.dtype.kind not in "mM":
            expected = expected.tolist()
            if not isinstance(expected, list):
                return self.are_values_equal(actual, expected)
        if isinstance(actual, pd.DataFrame):
            actual = actual.to_numpy(dtype=object)
        is_array = isinstance(actual, ARRAY) and not isinstance(actual, str)
        has_length = is_array and len(actual) == len(expected)
        return has_length and all(map(self.are_values_equal, actual, expected))

    def _are_scalars_equal(self, actual: Any, expected: Any) -> bool:
        if expected is None or expected is pd.NaT:
            return actual is None or actual is pd.NaT
        if expected is pd.NA:
            return isinstance(actual, float) and actual != actual
        if isinstance(expected, date | np.datetime64):
            return isinstance(actual, date) and pd.Timestamp(actual) == pd.Timestamp(expected)
        if isinstance(expected, complex | np.complexfloating):
            return isinstance(actual, complex | float | int) and (
                cmath.isclose(actual, complex(expected))
                or self.are_arrays_close([actual.real, actual.imag], [expected.real, expected.imag])
            )
        return isinstance(actual, str | timedelta) and bool(actual == expected)


def align_labels(actual: Iterable[Any], expected: Iterable[Any]) -> list[int] | None:
    """Return the position in `actual` of each label in `expected`, or None if the labels differ.

    The occurrences of a repeated label are paired in order.
    """
    actual, expected = list(actual), list(expected)
    if len(actual) != len(expected):
        return None
    positions = defaultdict(list)
    for position in reversed(range(len(actual))):
        positions[normalize_label(actual[position])].append(position)
    try:
        return [positions[normalize_label(label)].pop() for label in expected]
    except IndexError:
        return None


def to_builtin(number: Any) -> float:
    """Convert `number` to an int or a float. Subclasses of float, but for NumPy's, are kept."""
    if isinstance(number, np.generic):
        number = number.item()
    if isinstance(number, int | float):
        return number
    return np.nan if number is None else float(number)


def _is_point(low: float, high: float) -> bool:
    return high - low < (1e-5 if high == 0 else 1e-5 * min(1, abs(high)))


def _get_sort_key(value: Any) -> tuple:
    if isinstance(value, list | tuple):
        return 2, [_get_sort_key(item) for item in value]
    return (0, value) if isinstance(value, NUMBER) else (1, str(value))
