"""Name the common mistake that turns the expected values into the actual ones.

These diagnoses see only values, on any topic. So their advice states only what the values show,
and they leave the lesson to the question.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from labkit import mistakes
from labkit.equality import NUMBER, Equality, align_labels
from labkit.rounding import MIN_DECIMALS, to_float
from labkit.verdict import Mistake

Transform = Callable[[np.ndarray], np.ndarray]
UNDEFINED_VALUE_MISTAKES: list[tuple[Mistake, Transform]] = [
    (mistakes.ZERO_FOR_NAN, lambda expected: np.where(np.isnan(expected), 0, expected)),
    (mistakes.ONE_FOR_NAN, lambda expected: np.where(np.isnan(expected), 1, expected)),
    (mistakes.UNEXPECTED_NAN, lambda expected: np.where(expected == 0, np.nan, expected)),
]
MATRIX_MISTAKES: list[tuple[Mistake, Transform]] = [
    (mistakes.TRANSPOSED, np.transpose),
    (mistakes.REVERSED_LABELS, np.flip),
]


def as_array(value: Any) -> np.ndarray | None:
    """The value as floats, if it holds only numbers. A dict gives its values."""
    try:
        array = np.asarray(list(value.values()) if isinstance(value, dict) else value, dtype=object)
    except ValueError:  # Arrays of different shapes.
        return None
    if not all(isinstance(item, NUMBER) for item in array.flat):
        return None
    return np.reshape([to_float(item) for item in array.flat], array.shape)


def find_common_mistakes(
    actual: Sequence[Any], expected: Sequence[Any], equality: Equality
) -> list[Mistake]:
    """Return the mistakes that turn every value in `expected` into its counterpart in `actual`."""
    pairs = []
    for actual_value, expected_value in zip(actual, expected, strict=True):
        if (pair := _pair_arrays(actual_value, expected_value, equality)) is None:
            return []
        pairs.append(pair)
    actuals, expecteds = (np.concatenate([pair[i].ravel() for pair in pairs]) for i in (0, 1))
    if equality.are_arrays_close(actuals, expecteds):
        return []
    transforms = list(UNDEFINED_VALUE_MISTAKES)
    is_unlabelled = not any(isinstance(value, dict | pd.DataFrame) for value in expected)
    if is_unlabelled and all(array.shape == (2, 2) for _, array in pairs):
        transforms += MATRIX_MISTAKES
    found = [
        mistake
        for mistake, transform in transforms
        if all(equality.are_arrays_close(one, transform(other)) for one, other in pairs)
    ]
    sizes = abs(expecteds[~np.isnan(expecteds)])
    are_fractions = (sizes <= 1).all() and (sizes % 1).any()
    if are_fractions and equality.are_arrays_close(actuals / 100, expecteds):
        found.append(mistakes.PERCENT)
    if _is_rounded_too_far(actuals, expecteds, equality):
        found.append(mistakes.ROUNDED)
    return [replace(mistake, lesson=None) for mistake in found]


def is_class_lost(actual: Any, expected: Any) -> bool:
    """Return whether `actual` is 1 by 1, and holds the only nonzero cell of `expected`."""
    actual, expected = as_array(actual), as_array(expected)
    if actual is None or expected is None or (actual.shape, expected.shape) != ((1, 1), (2, 2)):
        return False
    return bool(np.count_nonzero(expected) == 1 and 0 != expected.trace() == actual.item())


def only(candidates: Sequence[Mistake]) -> Mistake | None:
    """The mistake, if the evidence singles one out."""
    return candidates[0] if len({mistake.name for mistake in candidates}) == 1 else None


def _pair_arrays(
    actual: Any, expected: Any, equality: Equality
) -> tuple[np.ndarray, np.ndarray] | None:
    """Return both values as float arrays in the same order, or None if they do not pair up."""
    actual_array, expected_array = as_array(actual), as_array(expected)
    if actual_array is None or expected_array is None or actual_array.shape != expected_array.shape:
        return None
    if isinstance(expected, dict) and not isinstance(actual, dict | pd.Series):
        return None
    axes = zip(_list_axes(actual), _list_axes(expected), strict=False)
    for axis, (actual_labels, expected_labels) in enumerate(axes):
        if axis or isinstance(expected, dict) or not equality.by_position:
            if (positions := align_labels(actual_labels, expected_labels)) is None:
                return None
            actual_array = actual_array.take(positions, axis)
    return actual_array, expected_array


def _list_axes(value: Any) -> list[Any]:
    if isinstance(value, pd.Series | pd.DataFrame):
        return value.axes
    return [list(value)] if isinstance(value, dict) else []


def _is_rounded_too_far(actual: np.ndarray, expected: np.ndarray, equality: Equality) -> bool:
    """It is named only where `MIN_DECIMALS` decimals would have passed, as its advice says."""
    for decimals in range(1, MIN_DECIMALS):
        is_rounded = Equality(1e-9).are_arrays_close(actual, actual.round(decimals))
        is_nearest = Equality(0.5001 / 10**decimals).are_arrays_close(actual, expected)
        # One value alone can look rounded by chance, and all zeros can be a constant.
        changed_count = (~np.isclose(actual, expected, rtol=0, atol=1e-9, equal_nan=True)).sum()
        if is_rounded and is_nearest and changed_count > 1 and np.nan_to_num(actual).any():
            return equality.are_arrays_close(expected.round(MIN_DECIMALS), expected)
    return False
