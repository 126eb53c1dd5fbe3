"""Compare an answer with what is expected: form first, then value, then the likely cause."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from labkit import diagnosis, mistakes
from labkit.as_code import as_code
from labkit.equality import NUMBER, Equality, Within, align_labels, to_builtin
from labkit.rounding import Match, match_number, to_float
from labkit.verdict import CheckFailed, Mistake, Outcome
from labkit.words import find_option, list_right_options, select_items
from labkit.work import Work

# What each known mistake would give in place of the right value.
Suspects = Mapping[Mistake, Any] | Sequence[tuple[Mistake, Any]]

METRICS = ("accuracy", "precision", "recall", "f1")
MAX_VALUE_CHARACTERS = 400
FORM_ONLY = "the form is right. The grader will judge the answer itself."


def same(got: Any, want: Any, tolerance: float | None = None) -> bool:
    """Whether numbers agree by position: within `tolerance`, or else by `labkit.rounding`."""
    return Equality(tolerance).are_arrays_close(got, want)


def equal(
    got: Any,
    want: Any,
    what: str = "the result",
    tolerance: float | None = None,
    by_position: bool = False,
) -> None:
    """Any plain data: text, None, dates, numbers, and lists, dicts, series or frames of them.

    The rows of series and frames are paired by label, or in order if `by_position` is set.
    """
    if not Equality(tolerance, by_position=by_position).are_values_equal(got, want):
        wrong_value(f"Look again at {what}.", describe_difference(got, want, what))


def describe_difference(actual: Any, expected: Any, what: str) -> str:
    """Show both values, with as many significant digits as it takes to tell them apart."""
    digits = next((n for n in (4, 7, 17) if _format(actual, n) != _format(expected, n)), 4)
    return f"For {what}, expected {_format(expected, digits)}, but got {_format(actual, digits)}."


def wrong_form(advice: str, got: Any) -> NoReturn:
    raise CheckFailed(Outcome.WRONG_FORM, Mistake("Wrong form", advice), f"Got {_format(got)}")


def wrong_value(problem: Mistake | str, detail: str = "") -> NoReturn:
    raise CheckFailed(Outcome.WRONG_VALUE, problem, detail)


def as_numbers(got: Any, shape: tuple[int, ...] | None, what: str) -> np.ndarray:
    """The answer as floats of this shape; None allows a flat sequence of any length."""
    array = np.asarray(got, dtype=object)
    fits = array.ndim == 1 if shape is None else array.shape == shape
    if not fits or not all(isinstance(item, NUMBER) for item in array.flat):
        kind: dict[Any, str] = {
            (): "one number",
            (2, 2): "two rows of two numbers",
            None: "a list of numbers",
        }
        wanted = kind.get(shape) or f"{math.prod(shape or ())} numbers in a list or an array"
        advice = f"{what[0].upper()}{what[1:]} should be {wanted}."
        if any(
            item is None or (isinstance(item, str) and item.lower() == "nan") for item in array.flat
        ):
            advice += ' Write an undefined value as float("nan").'
        elif shape == () and isinstance(got, str):
            advice += " Leave out the quotes, and write 25% as 0.25."
        elif shape == () and array.shape == (2,) and all(type(item) is int for item in array):
            advice += " A comma makes two numbers: write 0.5 and 2280, and not 0,5 or 2,280."
        if shape is None and array.ndim == 2:
            advice += " You have a table: take one of its columns."
        wrong_form(advice, got)
    return np.asarray(diagnosis.as_array(array))


def numbers(
    got: Any,
    want: Any,
    suspects: Suspects = (),
    what: str = "the result",
    tolerance: float | None = None,
    by_position: bool = False,
) -> None:
    """One number, or a list, tuple, array, series or frame of them. Booleans count as 0 and 1.

    If `want` is a series or a frame, rows are paired by label unless `by_position` is set.
    """
    as_numbers(got, np.shape(want), what)
    equality = Equality(tolerance, by_position=by_position)

    def is_equal(expected: Any) -> bool:
        if isinstance(expected, pd.DataFrame) and not isinstance(got, pd.DataFrame):
            expected = expected.to_numpy()
        return equality.are_values_equal(got, expected)

    if is_equal(want):
        return
    has_default_index = isinstance(got, pd.Series) and got.index.equals(pd.RangeIndex(len(got)))
    if has_default_index and equality.are_values_equal(got.tolist(), want):
        failure = CheckFailed(Outcome.WRONG_VALUE, f"Keep the index of the rows in {what}.")
        failure.doubt = (
            f"The values of {what} are right by position, but its index is 0, 1, 2 and so on. "
            "If the question allows that, its test needs by_position=True."
        )
        raise failure
    likely = [mistake for mistake, value in _pairs(suspects) if is_equal(value)]
    mistake = diagnosis.only(likely or diagnosis.find_common_mistakes([got], [want], equality))
    wrong_value(mistake or f"Look again at {what}.", describe_difference(got, want, what))


def matrix(got: Any, want: Any, suspects: Suspects = (), what: str = "the matrix") -> None:
    """A 2 by 2 matrix in scikit-learn's layout."""
    if diagnosis.is_class_lost(got, want):
        raise CheckFailed(Outcome.WRONG_FORM, mistakes.LOST_CLASS)
    want = np.asarray(want)
    turned = [(mistakes.TRANSPOSED, want.T), (mistakes.REVERSED_LABELS, want[::-1, ::-1])]
    numbers(got, want, turned + _pairs(suspects), what)


def parts(got: Any, names: Sequence[str]) -> list[Any]:
    """The parts of a result that is a tuple or list in this order."""
    if isinstance(got, pd.Series | np.ndarray):
        got = got.tolist()
    if not isinstance(got, list | tuple) or len(got) != len(names):
        wrong_form(f"Return {len(names)} things, in this order: {', '.join(names)}.", got)
    return list(got)


def require_mapping(actual: Any, keys: Sequence[Any]) -> None:
    if not isinstance(actual, dict | pd.Series):
        wrong_form(f"Give a dict with the keys {', '.join(map(str, keys))}.", actual)


def record(got: Any, keys: Sequence[Any]) -> dict[Any, Any]:
    """A dict or series with at least these keys, in any letter case. Others are in lower case."""
    require_mapping(got, keys)
    selected = select_items(got.items(), keys)
    if missing := [key for key in keys if key not in selected]:
        wrong_form(f"The dict has no key {missing[0]!r}.", got)
    return {str(key).lower(): value for key, value in got.items()} | selected


def table(got: Any, columns: Sequence[str], key: str | None = None) -> pd.DataFrame:
    """A frame with at least these columns, indexed by `key` if it holds that as a column."""
    if not isinstance(got, pd.DataFrame) or not got.columns.is_unique:
        wrong_form("Return a DataFrame, with each column once.", got)
    if missing := [column for column in columns if column not in got]:
        wrong_form(f"The frame has no column {missing[0]!r}.", list(got.columns))
    return got.set_index(key) if key in got.columns else got


def rows(got: pd.DataFrame, names: Sequence[Any]) -> pd.DataFrame:
    """The frame's rows in this order. It must have each of them once, and no others."""
    if (positions := align_labels(got.index, names)) is None:
        advice = "The frame should have one row for each group that it was given, under its name."
        wrong_value(advice, f"Expected the rows {list(names)} but got {_format(list(got.index))}")
    return got.iloc[positions]


def word(got: Any, options: Sequence[str], what: str = "the answer") -> str:
    """The option that `got` stands for, as `words.find_option` matches it."""
    if isinstance(got, str | bool) and (option := find_option(str(got), options)) is not None:
        return option
    listed = ", ".join(f'"{option}"' for option in options)
    return wrong_form(f"For {what}, give one of {listed}, in quotes.", got)


def variables(work: Work, names: Sequence[str]) -> list[float]:
    """The values of variables that must each hold one number."""
    return [float(as_numbers(work.value(name), (), f"`{name}`")) for name in names]


def counts(work: Work, names: Sequence[str]) -> None:
    """Variables that must each hold a whole number."""
    for name, value in zip(names, variables(work, names), strict=True):
        is_whole = math.isclose(value, np.round(value), rel_tol=1e-14, abs_tol=1e-9)
        if not (0 <= value < math.inf and is_whole):
            wrong_form(f"`{name}` should be a count: a whole number.", value)


def ratios(work: Work, names: Sequence[str]) -> None:
    """Variables that must each hold a number from 0 to 1, or nan."""
    work.ratios += names
    for name, value in zip(names, variables(work, names), strict=True):
        if value < 0 or value > 1:
            wrong_form(f"`{name}` should be a ratio from 0 to 1, and not a percentage.", value)


def answers(
    work: Work,
    right: Mapping[str, float | str],
    suspects: Sequence[tuple[Mistake, Sequence[float | str]]] = (),
    options: Sequence[str] = (),
    otherwise: Mistake | None = None,
) -> None:
    """Variables with fixed answers, each a part of the marks. A suspect gives a value for each.

    With `options`, the answers are words from that list. `otherwise` names any other fault.
    """
    actual: dict[str, float | str] = {}
    failures: dict[str, CheckFailed] = {}
    for name in right:
        try:
            actual[name] = _read_answer(work, name, options)
        except CheckFailed as failure:
            failures[name] = failure
    work.given = {n: v if isinstance(v, str) else to_float(v) for n, v in actual.items()}
    matches = {name: _match_answer(value, right[name]) for name, value in actual.items()}
    wrong_names, likely = {name for name in actual if matches[name] is Match.NONE}, []
    for suspect, values in suspects if any(matches.values()) else ():
        predicted = dict(zip(right, values, strict=True))
        if explained := _find_explained_names(actual, right, predicted, matches):
            wrong_names |= explained
            likely.append(suspect)
    if wrong_names and not likely and not failures:
        likely = diagnosis.find_common_mistakes([*actual.values()], [*right.values()], Equality())
    mistake = diagnosis.only(likely) or otherwise
    # The same value for every variable is a guess.
    is_guess = not failures and len(set(map(str, work.given.values()))) == 1
    for name in right:
        with work.part(f"`{name}`", counts_alone=not is_guess):
            if name in failures:
                raise failures[name]
            if name in wrong_names:
                raise _make_failure(name, mistake, is_ambiguous=matches[name] is not Match.NONE)


def _read_answer(work: Work, name: str, options: Sequence[str]) -> float | str:
    value = work.value(name)
    if options:
        return word(value, options, f"`{name}`")
    as_numbers(value, (), f"`{name}`")
    return value


def _match_answer(actual: float | str, expected: float | str, limit: Match = Match.STEPS) -> Match:
    if isinstance(actual, str) or isinstance(expected, str):
        return Match.RESULT if actual == expected else Match.NONE
    return match_number(actual, to_builtin(expected), limit)


def _find_explained_names(
    actual: Mapping[str, float | str],
    expected: Mapping[str, float | str],
    predicted: Mapping[str, float | str],
    matches: Mapping[str, Match],
) -> set[str]:
    """Return the variables that are closer to a mistake's `predicted` values than to `expected`.

    The set is empty unless the whole prediction holds, since half of an exchange is no exchange.
    """
    names = set()
    for name, value in predicted.items():
        if _match_answer(value, expected[name], Match.RESULT) is Match.RESULT:
            if matches.get(name) is Match.NONE:
                return set()
        elif name not in actual or (match := _match_answer(actual[name], value)) is Match.NONE:
            return set()
        elif match < matches[name]:
            names.add(name)
    return names


def _make_failure(name: str, mistake: Mistake | None, is_ambiguous: bool) -> CheckFailed:
    if is_ambiguous:
        advice = f"`{name}` is close, but a known mistake gives it too. Keep more decimals."
        failure = CheckFailed(Outcome.WRONG_VALUE, advice)
        failure.doubt = (
            f"`{name}` is the result of a known mistake{f' ({mistake.name})' if mistake else ''}. "
            "A right method gives it too, if a value is rounded or truncated."
        )
        return failure
    advice = f"`{name}` is not right. {mistake.advice if mistake else ''}".strip()
    return CheckFailed(Outcome.WRONG_VALUE, replace(mistake, advice=advice) if mistake else advice)


def choice(got: Any, right: str | Sequence[str], reasons: Mapping[str, str]) -> str:
    """A practice's multiple choice. Once it is right, the reason for every option is returned."""
    right = list_right_options(right, list(reasons))
    chosen = word(got, list(reasons))
    if chosen not in right:
        wrong_value(Mistake(f"Chose option {chosen}", f"Not ({chosen}). {reasons[chosen]}"))
    others = [
        f"({option}) passes too. {why}" if option in right else f"Not ({option}). {why}"
        for option, why in reasons.items()
        if option != chosen
    ]
    return "\n".join([f"({chosen}) is right. {reasons[chosen]}", *others])


def _pairs(suspects: Suspects) -> list[tuple[Mistake, Any]]:
    return list(suspects.items() if isinstance(suspects, Mapping) else suspects)


def _format(value: Any, digits: int = 4) -> str:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    text = str(value) if isinstance(value, Within) else as_code(value, digits)
    text = text.replace('float("nan")', "nan")
    return text if len(text) <= MAX_VALUE_CHARACTERS else f"{text[:MAX_VALUE_CHARACTERS]}…"
