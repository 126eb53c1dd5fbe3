"""The rounding rule holds for every exam draw and every numeric question of the course."""

import functools
import importlib
import itertools
import json
import math
import subprocess
import tarfile
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from random import Random
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from fourcells.authoring.draws import Section
from fourcells.model.sitting import POOL_SIZE
from grader_tests import assessment, capstone, exam
from grader_tests.cases import counted
from grader_tests.rankings import share_in_order
from labkit import expect, folder
from labkit.answers import Reply, Responder
from labkit.as_code import as_code
from labkit.comparison import CHECK_IMPORTS, Comparison
from labkit.equality import Within
from labkit.practices import Number
from labkit.rounding import Derived, Match, list_accepted_ranges, match_number
from labkit.work import Work
from tests.helpers import ROOT

SECTIONS = {
    "matrix": ["cells", "accuracy"],
    "ratios": ["ratios"],
    "undefined": ["undefined"],
    "cost": ["cheapest", "implied"],
    "roc": ["point", "auc"],
    "base_rate": ["expected", "flagged"],
}


def quantize(value, decimals, mode):
    if not isinstance(value, float) or not math.isfinite(value):
        return value
    return float(Decimal(f"{value:.12f}").quantize(Decimal(10) ** -decimals, mode))


def keep_exact(value):
    return float(value) if isinstance(value, float) else value


def round_3(value):
    return round(value, 3)


def round_4(value):
    return round(value, 4)


def round_twice(value):
    return quantize(quantize(value, 4, ROUND_HALF_UP), 3, ROUND_HALF_UP)


def truncate_3(value):
    return quantize(value, 3, ROUND_DOWN)


ROUNDERS = [keep_exact, round_3, round_4, round_twice]
SHORTENERS = [*ROUNDERS, truncate_3]


def grade(test, namespace, numbers=None):
    """Return the failures of `test` for the functions, or the numbers, in `namespace`."""
    has_functions = any(map(callable, namespace.values()))
    work = Work(
        Responder(namespace).respond
        if has_functions
        else lambda requests: [Reply(namespace[request.name]) for request in requests]
    )
    work.own_numbers = lambda: numbers
    test(work)
    return [part.failure for part in work.parts if part.failure]


def solve_by_hand(question, n, shorten):
    """Return a student's answers to a question that combines values that `shorten` changed."""
    if question == "ratios":
        p, r = shorten(n.found / n.flagged), shorten(n.found / n.faulty)
        return [p, r, 2 * p * r / (p + r)]
    if question == "accuracy":
        tp, fp, fn, tn = (shorten(count / (n.a + n.b + n.c + n.d)) for count in exam.cells(n))
        return [tp + tn, 1 - tp - fn]
    if question == "implied":
        return [1 / (1 + shorten(n.fn_cost / n.fp_cost))]
    if question == "flagged":
        tp = shorten(n.recall_percent * n.ill_percent / 10_000)
        fp = shorten(n.fpr_percent * (100 - n.ill_percent) / 10_000)
        return [tp / (tp + fp)]
    return None


@functools.cache
def read_stored_pools():
    with tarfile.open(ROOT / "tests/fixtures/format2.tar.xz") as archive:
        return json.load(archive.extractfile("course/exams/exam.json"))["pools"]


@functools.cache
def load_pool(origin, section):
    if origin == "0.2.0":
        return read_stored_pools()[section]
    draw = getattr(exam, f"draw_{section}")
    tests = {question: getattr(exam, f"test_{question}") for question in SECTIONS[section]}
    return Section(section, draw, draw, tests).pool("property", POOL_SIZE)


def select_distinct_draws(test, pool):
    """Draws with the same right and wrong answers are judged alike, so one stands for them."""
    return {repr((test.answers(n), test.slips(n))): n for n in pool}.values()


@pytest.mark.parametrize("origin", ["0.2.0", "current"])
@pytest.mark.parametrize("section", SECTIONS)
def test_every_exam_draw_passes_right_methods_and_fails_mistakes(origin, section):
    pool, rng, review_count = load_pool(origin, section), Random(0), 0
    assert len(pool) == POOL_SIZE
    for question in SECTIONS[section]:
        test = getattr(exam, f"test_{question}")
        for numbers in select_distinct_draws(test, pool):
            key = {"right": test.answers(numbers), "suspects": test.suspects(numbers)}
            check = functools.partial(expect.answers, **key)

            def grade_values(values, shorten, test=test, check=check):
                return grade(check, dict(zip(test.form.names, map(shorten, values), strict=True)))

            for shorten in (keep_exact, round_3, round_twice, truncate_3):
                assert not grade_values(key["right"].values(), shorten), (numbers, shorten)
            for first, last in (round_3, round_3), rng.choices(SHORTENERS, k=2):
                if values := solve_by_hand(question, SimpleNamespace(**numbers), first):
                    failures = grade_values(values, last)
                    # In a stored pool, a right method and a mistake can give the very same number.
                    assert all(failure.doubt for failure in failures), (numbers, first, last)
                    review_count += bool(failures)
            for mistake, values in key["suspects"]:
                failures = grade_values(values, rng.choice(SHORTENERS))
                assert failures, (numbers, mistake)
                assert all(f.doubt or f.mistake.name == mistake.name for f in failures), numbers
                review_count += any(failure.doubt for failure in failures)
    assert review_count <= (0.02 * POOL_SIZE if origin == "0.2.0" else 0)


@pytest.mark.parametrize("origin", ["0.2.0", "current"])
def test_f1_and_plain_mean_of_rounded_ratios_are_told_apart(origin):
    for numbers in select_distinct_draws(exam.test_ratios, load_pool(origin, "ratios")):
        p, r, f1 = solve_by_hand("ratios", SimpleNamespace(**numbers), round_3)
        for shorten in (keep_exact, round_3):
            ratios = {"precision": p, "recall": r}
            assert not grade(exam.test_ratios, ratios | {"f1": shorten(f1)}, numbers), numbers
            assert grade(exam.test_ratios, ratios | {"f1": shorten((p + r) / 2)}, numbers), numbers


@pytest.mark.parametrize(
    ("f1", "is_right"),
    [(2 * 0.534 * 0.795 / (0.534 + 0.795), True), (0.849 / 1.329, True), (0.639, True), (2 / (1.873 + 1.258), True),
     (0.642, False), (0.636, False), (0.6645, False)],
)  # fmt: skip
def test_f1_accepts_only_what_rounding_can_give(f1, is_right):
    numbers = {"parts": 600, "found": 31, "flagged": 58, "faulty": 39}
    typed = {"precision": 0.534, "recall": 0.795, "f1": f1}
    assert (not grade(exam.test_ratios, typed, numbers)) is is_right


@pytest.mark.parametrize(
    ("actual", "expected", "is_right"),
    [(0.5344, 31 / 58, True), (0.666, 2 / 3, True), (-0.666, -2 / 3, True), (0.535, 31 / 58, True),
     (0.0123457, 0.0123456789, True), (float(np.float32(0.667)), 2 / 3, True), (1 - 0.333, 2 / 3, True),
     (0.665, 2 / 3, False), (0.668, 2 / 3, False), (0.67, 2 / 3, False), (0.6668, 2 / 3, False), (0.289, 0.29, False),
     (0.445, 4 / 9, False), (0.001, 0.0019, False), (2.999, 3, False)],
)  # fmt: skip
def test_a_result_may_be_rounded_twice_or_truncated(actual, expected, is_right):
    assert expect.same(actual, expected) is is_right


def test_a_formula_that_gives_another_value_is_refused():
    with pytest.raises(ValueError, match="gives 3.0"):
        Derived(2, ["a + b"], a=1, b=2)
    with pytest.raises(ValueError, match="may hold only"):
        Derived(2, ["max(a, b)"], a=1, b=2)


@pytest.mark.parametrize(("first", "last"), list(itertools.product(ROUNDERS, SHORTENERS)))
def test_assessment_accepts_combined_ratios(first, last):
    f1s = {"parcel_f1": 2 / (4 + first(4 / 3)), "always_late_f1": 2 / (first(1 / 0.06) + 1)}
    assert not grade(assessment.test_f1, {name: last(value) for name, value in f1s.items()})
    printed = {
        "printed_precision": 1 - first(125 / 597),
        "printed_recall": 1 - first(2 / 474),
        "printed_accuracy": first(472 / 600) + first(1 / 600),
    }
    failures = grade(assessment.test_script, {n: last(value) for n, value in printed.items()})
    # 0.790 is the precision truncated, and also the known mistake 474 / 600.
    assert bool(failures) is (last(printed["printed_precision"]) == 0.79)
    assert all(failure.doubt for failure in failures)


def list_course_tests(kind):
    paths = sorted((ROOT / "grader_tests").glob("*.py"))
    modules = [importlib.import_module(f"grader_tests.{path.stem}") for path in paths]
    return {
        f"{module.__name__.removeprefix('grader_tests.')}.{name}": test
        for module in modules
        for name, test in vars(module).items()
        if isinstance(test, kind)
    }


COMPARISONS, NUMBERS = list_course_tests(Comparison), list_course_tests(Number)
# These return booleans, labels or text.
NOT_NUMERIC = {"lab1.test_frame", "lab2.test_fit", "lab2.test_report"}


@pytest.mark.parametrize("name", NUMBERS)
def test_lesson_numbers_pass_shortened_and_their_mistakes_fail(name):
    check = NUMBERS[name]
    for shorten in SHORTENERS:
        assert not grade(check, {check.variable: shorten(check.right)})
        for value, mistake in check.wrong.items():
            (failure,) = grade(check, {check.variable: shorten(value)})
            assert failure.mistake.name == mistake.name


def shorten_result(value, shorten):
    if isinstance(value, Within):
        low, high = value.ranges[0]
        return math.nextafter(low, high) if math.isfinite(low) else high
    if isinstance(value, dict):
        return {key: shorten_result(item, shorten) for key, item in value.items()}
    if isinstance(value, pd.Series | pd.DataFrame):
        return value.map(lambda item: shorten_result(item, shorten))
    if isinstance(value, list | tuple | np.ndarray):
        return [shorten_result(item, shorten) for item in value]
    return shorten(float(value)) if isinstance(value, float) else value


def grade_function(comparison, function):
    """Return the failures of `function` in the hidden test and in the generated check."""
    namespace = {comparison.function: function}
    return grade(comparison, namespace), grade(load_check(comparison.as_check()), namespace)


@functools.cache
def load_check(code):
    names = {
        name: value
        for test in COMPARISONS.values()
        if (name := getattr(value := test.form, "__name__", ""))
    }
    exec(CHECK_IMPORTS, names)
    return eval(code, names)


@pytest.mark.parametrize("name", sorted(COMPARISONS.keys() - NOT_NUMERIC))
def test_functions_may_shorten_their_results_and_mistakes_still_fail(name, monkeypatch):
    monkeypatch.setattr(folder, "path", ROOT)
    comparison = COMPARISONS[name]

    def grade_shortened(solve, shorten):
        function = lambda *arguments: shorten_result(solve(*arguments), shorten)  # noqa: E731
        return grade(comparison, {comparison.function: function})

    for shorten in SHORTENERS:
        assert not grade_shortened(comparison.right, shorten), shorten
    for (mistake, solve), shorten in itertools.product(comparison.mistakes, SHORTENERS[:2]):
        assert grade_shortened(solve, shorten), (mistake, shorten)


def compute_f1(p, r, shorten):
    return shorten(2 * p * r) / shorten(p + r) if p * r else 0


def score_calls(shorten, y_true, y_pred):
    counts = counted(y_true, y_pred)
    p, r = shorten(counts.precision), shorten(counts.recall)
    f1 = compute_f1(p, r, shorten) if counts.tp else 0
    return {"calls": counts.tp + counts.fp, "precision": p, "recall": r, "f1": f1}


def compute_precision_elsewhere(shorten, y_true, y_pred, prevalence):
    tp = shorten(shorten(y_pred[y_true].mean()) * prevalence)
    fp = shorten(shorten(y_pred[~y_true].mean()) * (1 - prevalence))
    return tp / (tp + fp) if y_pred.any() else math.nan


def compute_paired_interval(shorten, y_true, old, new, resamples):
    aucs = [[shorten(share_in_order(y_true[i], s[i])) for i in resamples] for s in (new, old)]
    return np.percentile(np.subtract(*aucs), [2.5, 97.5])


# Right methods that round on the way. Each takes the rounding function, and then the arguments.
ROUNDING_METHODS = {
    "lesson1_accuracy.test_gain": lambda s, t, p: s((t == p).mean()) - s((~t).mean()),
    "lesson4_f1.test_merge": lambda s, p, r: compute_f1(p, r, s),
    "lesson8_uncertainty.test_middle": lambda s, t, rows: np.percentile([s(t[i].mean()) for i in rows], [2.5, 97.5]),
    "lesson9_calibration.test_brier": lambda s, t, p: np.mean([s(gap**2) for gap in p - t]),
    "lesson12_multiclass.test_macro": lambda s, m: np.mean([s(x) for x in m.diagonal() / m.sum(axis=1)]),
    "lesson13_groups.test_gap": lambda s, t, p, g: s(p[t & g].mean()) - s(p[t & ~g].mean()),
    "lab2.test_scores": score_calls,
    "lab4.test_area": lambda s, x, y: sum(map(s, np.diff(x) * (y[1:] + y[:-1]) / 2)),
    "lab4.test_interval": compute_paired_interval,
    "lab5.test_threshold": lambda s, fn, fp: 1 / (1 + s(fn / fp)),
    "lab5.test_carry": compute_precision_elsewhere,
}  # fmt: skip


@pytest.mark.parametrize("name", ROUNDING_METHODS)
def test_functions_may_combine_rounded_values(name):
    def grade_method(first, last):
        def function(*arguments):
            result = ROUNDING_METHODS[name](lambda value: first(float(value)), *arguments)
            return shorten_result(result, last)

        return grade_function(COMPARISONS[name], function)

    for first, last in itertools.product(ROUNDERS, (keep_exact, round_3)):
        assert grade_method(first, last) == ([], []), (first, last)
    assert grade_method(keep_exact, lambda value: round(value, 2))[0]


@pytest.mark.parametrize(
    "grid",
    [None, np.arange(1, 100) / 100, np.arange(0.01, 1, 0.01), np.arange(0, 1, 0.005),
     *(np.linspace(0, 1, size) for size in (101, 200, 201, 300, 500, 1000, 1001))],
)  # fmt: skip
@pytest.mark.parametrize("tie_index", [0, -1])
def test_capstone_threshold_passes_from_any_search_even_if_rounded(grid, tie_index):
    def choose_threshold(study, miss_cost, alarm_cost, shorten):
        scores, y_true = study["validation_scores"], study["validation_truth"].to_numpy()
        candidates = np.sort(scores) if grid is None else grid
        flagged = scores >= candidates[:, None]
        costs = miss_cost * (~flagged & y_true).sum(1) + alarm_cost * (flagged & ~y_true).sum(1)
        return shorten(float(candidates[costs == costs.min()][tie_index]))

    for shorten in (keep_exact, round_3):
        function = functools.partial(choose_threshold, shorten=shorten)
        assert not grade(capstone.test_threshold, {"choose_threshold": function})


def test_the_site_accepts_what_python_accepts():
    values = [check.right for check in NUMBERS.values()] + [2 / 3, 31 / 58, -1 / 9, 0.0625, 1e-4]
    cases = []
    for expected in values:
        offsets = (0, 1e-5, -1e-5, 4e-4, -4e-4, 1e-3, -1e-3, 1e-2)
        typed = {f"{expected + offset:.{d}f}" for offset in offsets for d in range(1, 10)}
        typed |= {f"{100 * expected:.1f}%", f"{expected:.3e}"}
        answers = [{"ranges": list_accepted_ranges(expected)}]
        cases += [(text, expected, answers) for text in sorted(typed)]
    source = (ROOT / "src/fourcells/authoring/site_files/_static/practice.js").read_text()
    script = f"""const addEventListener = () => {{}};\n{source}
        const cases = {json.dumps(cases)};
        const indices = cases.map(([text, , answers]) => findAnswerIndex(answers, readNumber(text)));
        console.log(JSON.stringify(indices));"""
    driver = pytest.importorskip("playwright._impl._driver").compute_driver_executable()[0]
    output = subprocess.run([driver], input=script, text=True, capture_output=True, check=True)
    for (text, expected, _), index in zip(cases, json.loads(output.stdout), strict=True):
        number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        assert (index == 0) is (match_number(number, expected) is not Match.NONE), (text, expected)


def test_a_generated_check_holds_no_formula():
    code = as_code([Derived(0.4, ["2 / (1 / p + 1 / r)"], p=1, r=0.25)], 4, with_margins=True)
    assert code == "[Approximate(0.4, 0.001)]"
