"""The rule for numeric answers.

An answer is right if a right method gives it when any value, intermediate or final, is kept
exact or is rounded to `MIN_DECIMALS` decimals or more, in one step or several. The inputs of a
formula and the answer itself may also be truncated. "Shortened" means rounded or truncated.
Whole numbers are never shortened, and no answer is shortened to 0.
"""

import ast
import functools
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from types import CodeType
from typing import Any, Self

import numpy as np

MIN_DECIMALS, MAX_DECIMALS = 3, 12
# Up to this many decimals, the number of significant digits that remain does not matter.
MAX_FIXED_DECIMALS = 6
# Rounding in steps can carry a remainder of 0.4445 up: 0.445, 0.45, 0.5, 1.
MIN_ROUND_UP_REMAINDER = 0.4445
# Added to a value, in units of its last decimal, before the rest is cut off. A tie rounds either
# way. Truncation's offset keeps 0.29 * 1000 = 289.99999999999994 from becoming 289.
ROUNDING = np.array([0.5 - 1e-7, 1 - MIN_ROUND_UP_REMAINDER])
SHORTENING = np.array([1e-7, 1 - MIN_ROUND_UP_REMAINDER])
MAX_ROUNDING_ERROR = (1 - MIN_ROUND_UP_REMAINDER) / 10**MIN_DECIMALS
MAX_TRUNCATION_ERROR = 1 / 10**MIN_DECIMALS
# These keep a very small value from losing its leading digits.
MAX_RELATIVE_TRUNCATION_ERROR, MAX_RELATIVE_LONG_ERROR = 0.1, 0.01
# No rounding error is larger than this fraction of the value, or of 1 if the value is smaller.
MAX_RELATIVE_DERIVED_ERROR = 0.1
# Floating-point error. That of float32 is capped, so that it never changes the third decimal.
FLOAT32_RTOL, FLOAT32_MAX_ERROR, FLOAT64_RTOL, ZERO_ATOL = 1e-6, 5e-4, 1e-14, 1e-12
OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


class Match(IntEnum):
    """What must be shortened to turn an expected value into an answer. Lower is more direct."""

    RESULT = 0
    # Only the result, but by more than rounding does.
    TRUNCATED = 1
    INPUTS = 2
    STEPS = 3
    NONE = 4


FORMULA_MATCHES = (Match.INPUTS, Match.STEPS)


class Approximate(float):
    """An expected value that accepts every answer within the absolute `margin`."""

    margin: float

    def __new__(cls, value: float, margin: float = 0) -> Self:
        number = super().__new__(cls, value)
        number.margin = margin
        return number


class Derived(float):
    """An expected value that a student may compute from shortened values.

    Each of `formulas` is a right method: a few of `+ - * / **` on the names in `inputs`.
    Raises ValueError if a formula does not give `value`. One that divides by 0 is left out.
    """

    formulas: tuple[str, ...]
    inputs: Mapping[str, float]

    def __new__(cls, value: float, formulas: Sequence[str] = (), **inputs: float) -> Self:
        number = super().__new__(cls, value)
        number.inputs = inputs
        number.formulas = tuple(f for f in formulas if _validate_formula(f, inputs, value))
        return number

    @functools.cached_property
    def margin(self) -> float:
        """An upper bound on the absolute error of an accepted answer."""
        return float(abs(self.list_results() - self).max()) + MAX_TRUNCATION_ERROR

    def list_results(self) -> np.ndarray:
        """Return every result that `formulas` can give, before it is itself shortened."""
        results = [array for match in FORMULA_MATCHES for array in self.generate_results(match)]
        return np.concatenate([[float(self)], *results])

    def generate_results(self, match: Match) -> Iterator[np.ndarray]:
        """Yield each formula's results when the values that `match` names are shortened."""
        for formula in self.formulas:
            yield _list_results(formula, tuple(self.inputs.items()), match)


def match_number(actual: float, expected: float, limit: Match = Match.STEPS) -> Match:
    """Return the most direct way in which the rule turns `expected` into `actual`.

    Formulas are evaluated only for the matches up to `limit`.
    """
    if actual == expected or (actual != actual and expected != expected):
        return Match.RESULT
    if isinstance(expected, int) and (isinstance(actual, int) or actual.is_integer()):
        return Match.NONE
    actual, value = to_float(actual), to_float(expected)
    if not (math.isfinite(actual) and math.isfinite(value)):
        return Match.NONE
    error = abs(actual - value)
    if error <= compute_float_error(value):
        return Match.RESULT
    if error <= MAX_TRUNCATION_ERROR and _is_shortened(actual, np.array([value])):
        return Match.RESULT if error <= MAX_ROUNDING_ERROR else Match.TRUNCATED
    if isinstance(expected, Approximate) and error <= expected.margin:
        return Match.STEPS
    if isinstance(expected, Derived) and error <= MAX_RELATIVE_DERIVED_ERROR * max(1, abs(value)):
        # Intermediate values with more than MAX_FIXED_DECIMALS decimals are not listed.
        atol = min(1, 10 * abs(value)) / 10**MAX_FIXED_DECIMALS
        for match in (match for match in FORMULA_MATCHES if match <= limit):
            for results in expected.generate_results(match):
                if (abs(results - actual) <= atol).any() or _is_shortened(actual, results):
                    return match
    return Match.NONE


def list_accepted_ranges(expected: float) -> list[tuple[float, float]]:
    """Return the closed ranges of answers that `match_number` accepts, for use outside Python."""
    values = np.array([float(expected)])
    if isinstance(expected, Derived):
        values = expected.list_results()
    shortened = [_shorten_answers(values, d) for d in range(MIN_DECIMALS, MAX_DECIMALS + 1)]
    error = expected.margin if isinstance(expected, Approximate) else compute_float_error(expected)
    ranges = [(value - error, value + error) for value in np.unique(values).tolist()]
    points = np.unique(np.concatenate(shortened)).tolist()
    return ranges + [(point, point) for point in points if abs(point - expected) > error]


def encode_expected(value: Any) -> Any:
    """Return `value` in a form that keeps a `Derived`'s formulas through JSON."""
    if isinstance(value, Derived):
        return {"value": float(value), "formulas": value.formulas, "inputs": value.inputs}
    return value


def decode_expected(value: Any) -> Any:
    if isinstance(value, dict):
        return Derived(value["value"], value["formulas"], **value["inputs"])
    return value


def compute_float_error(expected: float) -> float:
    """Return the absolute error that floating-point arithmetic alone can cause in `expected`."""
    size = abs(expected)
    # Cancellation, as in 0.1 + 0.2 - 0.3, leaves a small multiple of a power of 2 in place of 0.
    if size < FLOAT64_RTOL and float(size * 2**64).is_integer():
        return ZERO_ATOL
    return min(FLOAT32_RTOL * size, FLOAT32_MAX_ERROR) + FLOAT64_RTOL * size


def to_float(number: float) -> float:
    """Convert `number` to a float. An integer beyond the range of floats becomes infinite."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _is_shortened(actual: float, values: np.ndarray) -> bool:
    """Return whether `actual` is a permitted shortening of one of `values`."""
    nearby = values[abs(values - actual) <= MAX_TRUNCATION_ERROR]
    for decimals in range(MIN_DECIMALS, MAX_DECIMALS + 1) if nearby.size else ():
        # The answer may be stored as a float32, or be the complement of a shortened value.
        atol = min(compute_float_error(actual) / 10, 0.01 / 10**decimals)
        if abs(actual - round(actual, decimals)) <= atol:
            return bool((abs(_shorten_answers(nearby, decimals) - actual) <= 2 * atol).any())
    return False


def _shorten_answers(values: np.ndarray, decimals: int) -> np.ndarray:
    """Return the shortenings of `values` that keep enough digits to be a final answer."""
    shortened = _shorten(values, decimals)
    errors, sizes = abs(shortened - values), abs(values)
    if decimals > MAX_FIXED_DECIMALS:
        return shortened[errors <= MAX_RELATIVE_LONG_ERROR * sizes]
    limits = np.maximum(0.5001 / 10**decimals, MAX_RELATIVE_TRUNCATION_ERROR * sizes)
    return shortened[(errors <= limits) & (shortened != 0)]


def _shorten(values: np.ndarray, decimals: Any, offsets: np.ndarray = SHORTENING) -> np.ndarray:
    """Return `values` cut to `decimals` after adding each of `offsets`, along a new first axis."""
    scale = 10.0**decimals
    units = np.floor(np.add.outer(offsets, abs(values) * scale))
    return np.copysign(units / scale, values)


@functools.lru_cache(maxsize=64)
def _list_results(formula: str, inputs: tuple[tuple[str, float], ...], match: Match) -> np.ndarray:
    decimals = np.arange(MIN_DECIMALS, MAX_FIXED_DECIMALS + 1)[:, None]
    offsets = ROUNDING if match is Match.STEPS else SHORTENING

    def evaluate_operand(node: ast.expr) -> np.ndarray:
        values = evaluate(node)
        if isinstance(node, ast.Name) or (isinstance(node, ast.BinOp) and match is Match.STEPS):
            return np.unique(np.append(values, _shorten(values, decimals, offsets)))
        return values

    def evaluate(node: ast.expr) -> np.ndarray:
        if isinstance(node, ast.BinOp):
            left, right = evaluate_operand(node.left), evaluate_operand(node.right)
            results = OPERATORS[type(node.op)](left[:, None], right).ravel()
            return results[np.isfinite(results)]
        value = dict(inputs)[node.id] if isinstance(node, ast.Name) else ast.literal_eval(node)
        return np.array([value], dtype=float)

    with np.errstate(all="ignore"):
        return evaluate(_parse_formula(formula)[0])


def _validate_formula(formula: str, inputs: Mapping[str, float], value: float) -> bool:
    """Return whether `formula` is defined for `inputs`. Raise ValueError if it is not `value`."""
    try:
        result = eval(_parse_formula(formula)[1], {name: float(v) for name, v in inputs.items()})
    except ZeroDivisionError:
        return False
    if math.isnan(result) or math.isnan(value):
        return False
    if not math.isclose(result, value, abs_tol=ZERO_ATOL):
        raise ValueError(f"formula {formula!r} gives {result} for {inputs}, but value is {value}.")
    return True


@functools.cache
def _parse_formula(formula: str) -> tuple[ast.expr, CodeType]:
    tree = ast.parse(formula, mode="eval")
    for node in ast.walk(tree.body):
        if not isinstance(node, (ast.BinOp, ast.Name, ast.Load, ast.Constant, *OPERATORS)):
            raise ValueError(f"formula {formula!r} may hold only names, numbers and + - * / **.")
    return tree.body, compile(tree, "<formula>", "eval")
