"""Comparisons and generic diagnoses are right on any topic."""

import datetime
import enum
import functools
import json
import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from grader_tests import assessment, team_shares
from grader_tests.cases import counted
from labkit import expect, expect_curve, figures, mistakes, plain
from labkit.answers import Responder
from labkit.comparison import CHECK_IMPORTS, Comparison
from labkit.forms import AnyOrder, InOrder, Keys, Whole
from labkit.verdict import CheckFailed, Mistake
from labkit.work import Work

SERIES = pd.Series({"a": 1.0, "b": 2.0})
FRAME = pd.DataFrame({"x": [1, 2], "y": [3.5, 4.5]}, index=["a", "b"])
BINS = pd.Series([3, 4], pd.IntervalIndex.from_breaks([0, 1, 2]))
MONTHS = pd.Series([3, 4], pd.period_range("2027-01", periods=2, freq="M"))
NESTED = pd.Series([3, 4], pd.MultiIndex.from_tuples([("a", 1), ("a", 2)]))
Color = enum.Enum("Color", "RED BLUE")


def transfer(value):
    """Return `value` as a test receives it from the student's process."""
    return plain.decode(json.loads(json.dumps(plain.encode(value, []))), lambda *handle: handle)


def find_failure(compare, actual, *arguments, **options):
    try:
        compare(transfer(actual), *arguments, **options)
    except CheckFailed as failure:
        return failure
    return None


def grade(test, **namespace):
    work = Work(Responder(namespace).respond)
    test(work)
    return [part.failure for part in work.parts if part.failure]


def swap_labels(value):
    return value.set_axis(value.index[::-1])


@pytest.mark.parametrize("compare", [expect.equal, expect.numbers])
@pytest.mark.parametrize("value", [SERIES, FRAME, BINS, MONTHS, NESTED, pd.Series([5, 6])])
def test_labels_count_unless_the_author_asks_for_position(compare, value):
    assert not find_failure(compare, value.iloc[::-1], value)
    assert find_failure(compare, swap_labels(value), value)
    assert find_failure(compare, value.set_axis(["p", "q"]), value)
    assert not find_failure(compare, swap_labels(value), value, by_position=True)
    assert find_failure(compare, value.iloc[::-1], value, by_position=True)


def test_right_values_under_the_default_index_need_review():
    expected = pd.Series([5, 6, 7], index=[2, 0, 1])
    assert "by_position" in find_failure(expect.numbers, pd.Series([5, 6, 7]), expected).doubt
    assert not find_failure(expect.numbers, pd.Series([5, 6, 8]), expected).doubt


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        (10**12, 10**12 + 1, 10**12),
        (1e12, 1e12 + 1, np.int64(10**12)),
        ([2**64], [2**64 + 1], [2**64]),
        (10**400, 10**400 + 1, 10**400),
        (np.array([2**60]), np.array([2**60 + 1]), np.array([2**60])),
        (pd.Series([2**60]), pd.Series([2**60 + 1]), pd.Series([2**60])),
        (0.94 * 200, 188.01, 188),
        (1e12 + 0.0001, 1e12 + 1, 1e12),
        (math.nextafter(6.022e23, 0), 6.023e23, 6.022e23),
        (1.6e-19 * (1 + 1e-9), 0, 1.6e-19),
        (1e-13, 2e-13, 1e-13),
        (1.4e-9, 1e-9, 1.4e-9),
        (0, 1e-9, 0.1 + 0.2 - 0.3),
        (math.inf, -math.inf, math.inf),
        (1 / 3, 0.3, Fraction(1, 3)),
        (1j * 1j, 1j, -1 + 0j),
        ({"b": 2, "a": 1}, [1, 2], SERIES),
        (FRAME[["y", "x"]], FRAME.rename(columns={"x": "y", "y": "x"}), FRAME),
        (pd.Series([3, 1, 2], list("baa")), pd.Series([1, 3, 2], list("baa")), pd.Series([1, 2, 3], list("aab"))),
        ({(1, "a"), (2, "b")}, {(1, "b"), (2, "a")}, {(2, "b"), (1, "a")}),
        ({1.0, 0.333}, {1.0, 0.3}, {np.int64(1), 1 / 3}),
        ({frozenset("ab"): 1}, {frozenset("ac"): 1}, {frozenset("ba"): 1}),
        ({Color.RED: 1}, {Color.BLUE: 1}, {Color.RED: 1}),
        ({float("nan"): 1, 2: 3}, {0: 1, 2: 3}, {float("nan"): 1, 2: 3}),
        ({pd.Timestamp("2027-01-02"): 1}, {pd.Timestamp("2027-01-03"): 1}, {datetime.date(2027, 1, 2): 1}),
        ([[1], [2, 3]], [[1, 2], [3]], [np.array([1]), np.array([2, 3])]),
        (b"ab", b"ac", b"ab"),
        ([], "", []),
    ],
)  # fmt: skip
def test_equal_values_pass_and_their_neighbours_fail(right, wrong, expected):
    assert not find_failure(expect.equal, right, expected)
    detail = find_failure(expect.equal, wrong, expected).detail
    shown_expected, shown_actual = detail.split("expected ")[1].rstrip(".").split(", but got ")
    assert shown_expected != shown_actual or "…" in detail


def test_integers_are_exact_in_every_comparison():
    assert find_failure(expect.numbers, 2**60 + 1, 2**60)
    assert grade(lambda work: expect.answers(work, {"n": 2**60}), n=2**60 + 1)
    comparison = Comparison("f", lambda rng: [(60,), (61,)], lambda n: [2**n, 1], AnyOrder())
    assert not grade(comparison, f=lambda n: {1, 2**n})
    assert grade(comparison, f=lambda n: {1, 2**n + 1})


@pytest.mark.parametrize("expected", [SERIES, FRAME, BINS, MONTHS, NESTED])
@pytest.mark.parametrize("by_position", [False, True])
def test_a_generated_check_treats_labels_as_its_test_does(expected, by_position):
    comparison = Comparison(
        "f", lambda rng: [(1,), (2,)], lambda n: expected * n, by_position=by_position
    )
    exec(CHECK_IMPORTS, names := {})
    for test in (comparison, eval(comparison.as_check(), names)):
        assert bool(grade(test, f=lambda n: (expected * n).iloc[::-1])) is by_position
        assert bool(grade(test, f=lambda n: swap_labels(expected * n))) is not by_position


def test_small_results_get_no_margin_and_an_author_can_turn_it_off():
    small = Comparison("f", lambda rng: [(3,), (7,)], lambda n: 0.01 / n)
    assert grade(small, f=lambda n: 0.011 / n)
    strict = Comparison("f", lambda rng: [(3,), (7,)], lambda n: 1 / n, rounded_terms=0)
    assert grade(strict, f=lambda n: 1 / n + 0.0002)


def test_a_known_mistake_fails_inside_the_margin():
    smoothing = Mistake("Smoothing", "")
    comparison = Comparison(
        "f", lambda rng: [(3,), (7,)], lambda n: 1 / n, mistakes=[(smoothing, lambda n: 1 / (n + 0.01))]
    )  # fmt: skip
    (failure,) = grade(comparison, f=lambda n: 1 / (n + 0.01))
    assert failure.mistake == smoothing


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [("-1", ["+1", "-1"], "-1"), ("−1", ["1", "-1"], "-1"), ("-1", ["1", "2"], None), (" < ", [">", "<", "<="], "<"),
     ("Z score", ["z-score", "z"], "z-score"), ("z", ["z-score", "t-score"], None), ("score", ["score", ""], "score"),
     ("1.5", ["15", "2"], None), ("1-2", ["12", "3"], None), ("c++", ["C", "C++", "C#"], "C++"), ("C++", ["C", "Go"], None),
     ("n!", ["n", "n!"], "n!"), ("(0, 1]", ["[0,1)", "(0,1]"], "(0,1]"), ("(B).", list("abc"), "b"), ("yes", ["Yes.", "No."], "Yes."),
     ("F1-Score", expect.METRICS, "f1"), ("recall_score", expect.METRICS, "recall"), ("ÉTÉ", ["été", "hiver"], "été"), ("?", ["<", ">"], None)],
)  # fmt: skip
def test_a_word_matches_the_closest_option(text, options, expected):
    if expected is None:
        assert find_failure(expect.word, text, options)
    else:
        assert expect.word(text, options) == expected


@pytest.mark.parametrize("options", [["No", "no"], ["z-score", "z score"], ["a", "a"]])
def test_colliding_options_are_an_authors_error(options):
    with pytest.raises(ValueError, match="differ only in"):
        expect.word(options[0], options)


def test_a_choice_is_not_right_by_being_part_of_the_right_one():
    reasons = {"yes": "", "no": "", "not sure": ""}
    assert find_failure(expect.choice, "no", "not sure", reasons)
    assert not find_failure(expect.choice, "Not sure", "not sure", reasons)
    assert not find_failure(expect.choice, "no", ["no", "not sure"], reasons)
    with pytest.raises(ValueError, match="right='maybe'"):
        expect.choice("no", "maybe", reasons)


@pytest.mark.parametrize(
    ("keys", "actual"),
    [(["RMSE"], {"RMSE": 0}), (["RMSE"], {"rmse": 0}), (["n", "N"], {"N": 1, "n": 0}), ([1, (2, 3)], {(2, 3): 1, 1: 0})],
)  # fmt: skip
def test_any_key_is_found(keys, actual):
    assert list(Keys(keys)(transfer(actual)).values()) == list(range(len(keys)))
    assert [expect.record(transfer(actual), keys)[key] for key in keys] == list(range(len(keys)))


def test_rows_may_have_any_labels():
    assert expect.rows(pd.DataFrame({"x": [5, 6]}, [10, 9]), [9, 10])["x"].tolist() == [6, 5]


@pytest.mark.parametrize(
    ("package", "code", "is_forbidden"),
    [("math", "import math\ndef f(x): return math.sqrt(x)", True), ("math", "from math import sqrt as f", True),
     ("math", "def f(x):\n from math import sqrt\n return sqrt(x)", True), ("math", "import math\ndef f(x): return [*map(math.sqrt, [x])]", True),
     ("math", "import math\ndef f(x): return x ** 0.5 + math.pi", False), ("math", "import statistics\ndef f(x): return statistics.stdev([x, 1])", False),
     ("numpy", "import numpy\ndef f(x): return numpy.sqrt(x)", True), ("heapq", "import heapq\ndef f(x): heapq.heapify([x])", True),
     ("itertools", "import itertools\ndef f(x): return itertools.repeat(x, 2)", True), ("operator", "from operator import neg\ndef f(x): return neg(x)", True),
     ("random", "import random\ndef f(x): return random.random()", True), ("statistics", "import math\ndef f(x): return math.sqrt(x)", False),
     ("numpy.linalg", "import numpy\ndef f(x): return numpy.linalg.norm([x])", True), ("numpy.linalg", "import numpy\ndef f(x): return numpy.sqrt(x)", False),
     ("os.path", "import os\ndef f(x): return os.path.join('a', 'b')", True),
     ("statistics", "import statistics\ndef f(x): return max([[x]], key=statistics.mean)", True)],
)  # fmt: skip
def test_without_detects_any_package(package, code, is_forbidden):
    exec(code, namespace := {"In": []})
    comparison = Comparison("f", lambda rng: [(4,), (9,)], lambda x: "other", without=package)
    (failure,) = grade(comparison, f=namespace["f"])
    assert (failure.mistake.name == "Library not allowed here") is is_forbidden


@pytest.fixture
def draw_curve(tmp_path):
    def draw(points):
        figures.watch_saving()
        figure = Figure(figsize=(3, 2))
        figure.subplots().plot(*np.transpose(points))
        figure.savefig(tmp_path / "curve.png")
        return figures.describe(tmp_path / "curve.png")

    return draw


@pytest.mark.parametrize(
    "points",
    [[(0, 20), (5, 35), (10, 90)], [(1990, -3), (2000, -1), (2010, -4)], [(1e-9, 1e-7), (2e-9, 9e-7), (4e-9, 3e-7)],
     [(1e15, 0.5), (2e15, 0.1), (4e15, 0.9)], [(0, 0), (2, 2), (3, 3)], [(1, 5), (2, 7)]],
)  # fmt: skip
def test_a_curve_may_have_any_range(points, draw_curve):
    picture, wrong = draw_curve(points), np.multiply(points, (1, 1.5))
    for is_path in (False, True):
        expect_curve.curve(picture, points, {}, is_path)
        with pytest.raises(CheckFailed):
            expect_curve.curve(picture, wrong, {}, is_path)


def test_only_fractions_may_be_drawn_as_percentages(draw_curve):
    points = np.array([(0, 0.002), (0.5, 0.01), (1, 0.012)])
    expect_curve.curve(draw_curve(100 * points), points, {})
    with pytest.raises(CheckFailed):
        expect_curve.curve(draw_curve(100 * (points + 2)), points + 2, {})


@pytest.mark.parametrize(
    ("actual", "expected", "name"),
    [(53.4, 31 / 58, mistakes.PERCENT.name), (20_000, 200, ""), (100, 1, ""), ([0.33, 0.67], [1 / 3, 2 / 3], mistakes.ROUNDED.name),
     ([0, 0], [0.0002, 0.0004], ""), ([math.nan, 1], [0, 1], "nan in place of 0"), ([[1, 3], [2, 4]], [[1, 2], [3, 4]], mistakes.TRANSPOSED.name),
     (pd.Series({"b": 0.0, "a": 1.0}), pd.Series({"a": 1, "b": math.nan}), mistakes.ZERO_FOR_NAN.name),
     (pd.Series({"b": 1.0, "a": 0.0}), pd.Series({"a": 1, "b": math.nan}), "")],
)  # fmt: skip
def test_a_generic_mistake_is_named_only_if_the_values_show_it(actual, expected, name):
    mistake = find_failure(expect.numbers, actual, expected).mistake
    assert (mistake.name, mistake.lesson) == (name, None)


def test_three_decimals_are_not_advised_where_they_would_fail():
    assert not find_failure(expect.numbers, [0.33, 0.67], [1 / 3, 2 / 3], tolerance=1e-9).mistake.name  # fmt: skip


def test_a_lost_class_is_named_only_for_a_single_class():
    assert find_failure(expect.matrix, [[5]], [[0, 0], [0, 5]]).mistake == mistakes.LOST_CLASS
    assert find_failure(expect.matrix, [[5]], [[5, 1], [2, 3]]).mistake.name == "Wrong form"


def test_an_empty_column_left_as_nan_is_not_told_that_its_denominator_is_nonzero():
    def divide_by_columns(y_true):
        matrix = counted(y_true, np.zeros(len(y_true))).matrix
        return matrix / matrix.sum(axis=0), math.nan

    (failure,) = grade(team_shares.test_empty, never_sold_for_slot=divide_by_columns)
    assert "not 0" not in failure.mistake.advice and "measured" not in failure.mistake.name


def test_half_of_an_exchange_is_not_named_as_one():
    grade_cells = functools.partial(grade, assessment.test_cells, true_negatives=161, true_positives=9)  # fmt: skip
    assert {f.mistake.name for f in grade_cells(false_positives=3, false_negatives=3)} == {""}
    assert grade_cells(false_positives=3, false_negatives=27)[0].mistake.name
    swapped = [(Mistake("Swapped", ""), lambda n: (-n, n))]
    comparison = Comparison("f", lambda rng: [(1,), (2,)], lambda n: (n, -n), InOrder(["a", "b"]), swapped)  # fmt: skip
    assert grade(comparison, f=lambda n: (n, n))[0].mistake.name == ""
    assert grade(comparison, f=lambda n: (-n, n))[0].mistake.name == "Swapped"


def test_a_dict_of_two_pairs_is_no_transposed_matrix():
    comparison = Comparison("f", lambda rng: [(1,)], lambda n: {"x": [1, 2], "y": [3, 4]}, Whole())
    assert grade(comparison, f=lambda n: {"x": [1, 3], "y": [2, 4]})[0].mistake.name == ""
