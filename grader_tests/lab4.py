import itertools
from collections.abc import Iterator
from random import Random

import numpy as np

from grader_tests.cases import (
    counted,
    draw_labels,
    draw_tied_scores,
    share,
)
from grader_tests.rankings import best_first, rankings, resamples_of, share_in_order
from labkit import expect, expect_curve, expect_figure, mistakes, quantities
from labkit.axis_labels import grade_labelled_panel
from labkit.comparison import Comparison
from labkit.figure_reading import Panel, Picture
from labkit.forms import Whole, Within
from labkit.verdict import Mistake
from labkit.work import Work

RATES_SWAPPED = Mistake("Rates swapped", "Return the false positive rates first.", 7)
NO_ORIGIN = Mistake(
    "First point missing", "The curve starts at (0, 0), where nothing is flagged.", 7
)
TIES_SPLIT = Mistake(
    "Tied scores taken one at a time",
    "Rows with the same score are flagged together, so they give one point between them.",
    7,
)
STAIRS = Mistake(
    "Steps in place of slopes", "Join the points with straight lines. Tied scores give a slope.", 7
)
FROM_PREDICTIONS = Mistake(
    "Predictions in place of scores", "The curve has one corner. Pass the scores themselves.", 7
)
NOT_JOINED = Mistake("Points not joined", "Join the points with straight lines.", 7)
EQUAL_WIDTHS = Mistake(
    "Widths ignored", "The points are not evenly spaced. Use each strip's own width.", 7
)
PRECISION_AT_K = Mistake(
    "Precision in place of recall", "Divide by all the buyers, and not by `k`.", 7
)
WHOLE_TIE_TAKEN = Mistake(
    "More than k people phoned", "You take everyone who ties at the cut. Take exactly `k`.", 7
)
TIES_SORTED_BY_LABEL = Mistake(
    "Ties ordered by the labels",
    "Among tied scores you put the buyers first, but the bank does not know who will buy. "
    "Sort by the score alone.",
    7,
)
ONE_TOO_FEW = Mistake(
    "Off by one",
    "Position 0 of a running total stands for one person. Put a 0 first, for phoning nobody.",
    7,
)
NEVER_NOBODY = Mistake("Phoning nobody not tried", "If every choice loses money, phone nobody.", 7)
FREE_SALES = Mistake("Cost left out for buyers", "A call costs the same when the person buys.", 7)
PROFIT_RETURNED = Mistake("Profit in place of a count", "Return the number of people.", 7)
OLD_MINUS_NEW = Mistake("Wrong sign", "Take the old AUC away from the new one.", 8)
NOT_PAIRED = Mistake(
    "Not paired", "Take the difference within each resample first, and the percentiles last.", 8
)
LARGE_TIE_SIZE = 30
EXAMPLE = (np.array([True, True, False, False]), np.array([0.9, 0.5, 0.5, 0.1]))


def rates(y_true: np.ndarray, y_score: np.ndarray, gap: float = 0) -> tuple[list, list]:
    cuts = [np.inf, *sorted(set(y_score.tolist()), reverse=True)]
    counts = [counted(y_true, y_score >= cut + gap) for cut in cuts]
    return [share(c.fp, c.fp + c.tn) for c in counts], [c.recall for c in counts]


def row_by_row(y_true: np.ndarray, y_score: np.ndarray, step: int) -> tuple[list, list]:
    return rates(y_true, y_score + step * 1e-6 * np.arange(len(y_true)))


def shown_both_rates(result: object) -> dict:
    """Both must be right, or they are no curve."""
    names = ["the false positive rates", "the true positive rates"]
    lists = [
        expect.as_numbers(part, None, "each rate").tolist() for part in expect.parts(result, names)
    ]
    return {"the two lists": dict(zip(["fpr", "tpr"], lists, strict=True))}


def rankings_to_trace(chance: Random) -> Iterator[tuple]:
    yield from rankings(chance, has_ties=True)
    yield from list(rankings(chance, has_ties=False))[3::3]
    # Each straight run of points must be kept.
    for labels in ([True, True, False, False], [False, False, True, True]):
        yield np.array(labels), np.array([0.8, 0.6, 0.3, 0.2])


test_points = Comparison(
    "roc_points",
    rankings_to_trace,
    rates,
    shown_both_rates,
    [
        (RATES_SWAPPED, lambda t, s: rates(t, s)[::-1]),
        (NO_ORIGIN, lambda t, s: [rate[1:] for rate in rates(t, s)]),
        (mistakes.STRICTLY_ABOVE, lambda t, s: rates(t, s, 1e-9)),
        (TIES_SPLIT, lambda t, s: row_by_row(t, s, 1)),
        (TIES_SPLIT, lambda t, s: row_by_row(t, s, -1)),
    ],
    example=EXAMPLE,
    without="sklearn",
)


def curves(chance: Random) -> Iterator[tuple]:
    for ranking in rankings(chance, has_ties=True):
        yield tuple(np.round(rates(*ranking), 2))


def area(fpr: np.ndarray, tpr: np.ndarray, right_share: float = 0.5) -> float:
    strips = itertools.pairwise(zip(fpr, tpr, strict=True))
    return sum((x2 - x1) * (y1 + right_share * (y2 - y1)) for (x1, y1), (x2, y2) in strips)


test_area = Comparison(
    "area_under",
    curves,
    area,
    mistakes=[
        (STAIRS, lambda fpr, tpr: area(fpr, tpr, 0)),
        (STAIRS, lambda fpr, tpr: area(fpr, tpr, 1)),
        (expect_curve.AXES_SWAPPED, lambda fpr, tpr: area(tpr, fpr)),
        (EQUAL_WIDTHS, lambda fpr, tpr: tpr.mean()),
    ],
    example=(np.array([0, 0, 0.5, 1]), np.array([0, 0.5, 1, 1])),
    shown=4,
    without="sklearn",
    # A curve has up to 11 strips, and the area of each may be rounded.
    rounded_terms=11,
)


def shown_find_roc_panel(picture: Picture, points: list, suspects: dict) -> Panel:
    panel = expect_curve.curve(picture, points, suspects, is_path=True)
    segments = [line for line in panel["lines"] if line["is_joined"] and line["x"] != line["y"]]
    if not any(len(line["x"]) > 2 for line in segments):
        if segments or panel["has_shapes"]:
            expect_figure.cannot_read("Its points are right, but no single line joins them.")
        expect.wrong_value(NOT_JOINED)
    return panel


def shown_roc(work: Work, labels: list, scores: list, points: list, at_a_half: tuple) -> None:
    picture = work.draw("save_roc", np.array(labels, dtype=bool), np.array(scores))
    twice = np.repeat(points, 2, axis=0)
    suspects = {
        STAIRS: np.column_stack([twice[1:, 0], twice[:-1, 1]]),
        NO_ORIGIN: points[1:],
        FROM_PREDICTIONS: [(0, 0), at_a_half, (1, 1)],
    }
    grade_labelled_panel(
        work,
        picture,
        lambda: shown_find_roc_panel(picture, points, suspects),
        quantities.FALSE_POSITIVE_RATE,
        quantities.TRUE_POSITIVE_RATE,
        quantities.ROC_ALTERNATIVES,
    )


def check_figure(work: Work) -> None:
    points = [(0, 0), (0, 1 / 3), (0.5, 2 / 3), (0.5, 1), (1, 1)]
    shown_roc(work, [1, 0, 1, 0, 1], [0.4, 0.6, 0.9, 0.1, 0.6], points, (0.5, 2 / 3))


def test_figure(work: Work) -> None:
    work.uses_generated_cases()
    # Drawing is slow, so one case has scores of 0 and 1, and ties with the labels in each order.
    labels, scores = [0, 1, 0, 1, 0, 1, 0, 0, 1], [0.3, 0.7, 0.7, 1.0, 0.0, 0.3, 0.55, 0.2, 0.8]
    points = list(zip(*rates(np.array(labels, dtype=bool), np.array(scores)), strict=True))
    shown_roc(work, labels, scores, points, (0.4, 0.75))


def count_buyers(y_true: np.ndarray, y_score: np.ndarray, k: int) -> set[int]:
    """Return the lowest and highest number of buyers in the top `k`, over the orders of ties."""
    return {sum(best_first(y_true, y_score, is_first)[:k]) for is_first in (False, True)}


def find_recall_range(y_true: np.ndarray, y_score: np.ndarray, k: int) -> Within:
    recalls = [count / y_true.sum() for count in count_buyers(y_true, y_score, k)]
    return Within([(float(min(recalls)) - 0.001, float(max(recalls)) + 0.001)])


def cuts(chance: Random) -> Iterator[tuple]:
    """Ties lie above, at and below the cut, but the result never depends on their order."""
    for k in (2, 3):
        yield np.array([True, False, True, True]), np.array([0.5, 0.7, 0.5, 0.5]), k
    for has_ties in (False, True):
        for y_true, y_score in rankings(chance, has_ties):
            sizes = range(1, len(y_true) + 1)
            k = chance.choice([k for k in sizes if len(count_buyers(y_true, y_score, k)) == 1])
            yield y_true, y_score, k
    for k in (1, 4):
        yield np.array([False, True, True, False]), np.array([0.2, 0.9, 0.0, 0.2]), k


test_reached = Comparison(
    "buyers_reached",
    cuts,
    lambda t, s, k: sum(best_first(t, s)[:k]) / sum(t),
    mistakes=[
        (mistakes.LOWEST_FIRST, lambda t, s, k: find_recall_range(t, -s, k)),
        (PRECISION_AT_K, lambda t, s, k: sum(best_first(t, s)[:k]) / k),
        (WHOLE_TIE_TAKEN, lambda t, s, k: t[s >= np.sort(s)[-k]].sum() / t.sum()),
    ],
    shown=8,
)


def campaigns(chance: Random) -> Iterator[tuple]:
    """The best number is in turn nobody, everybody, and one that comes after a loss."""
    for labels, gain, cost in (
        ("01", 3.5, 2),
        ("10", 2.5, 2),
        ("01", 9, 2),
        ("001", 3, 2),
        ("1001100", 4, 1.5),
        ("10010", 5, 2),
        ("110", 1, 2),
        ("1010", 4, 2),
    ):
        yield (
            np.array([mark == "1" for mark in labels[::-1]]),
            np.arange(1, len(labels) + 1) / 10,
            gain,
            cost,
        )
    for y_true, y_score in rankings(chance, has_ties=False):
        yield y_true, y_score, chance.choice([3, 4.5, 7]), chance.choice([1, 1.5, 2])
    for y_true, y_score in rankings(chance, has_ties=True):
        case = y_true, y_score, chance.choice([3, 4.5, 7]), chance.choice([1, 1.5, 2])
        if find_optimum(*case) == find_optimum(*case, buyers_first=True):
            yield case
    # One tie holds 15 buyers in 30 rows, and it pays to phone until the last buyer. Only 1 order in
    # 155 million puts all the buyers first, so an answer that stops at 15 has used the labels.
    yield draw_labels(chance, 15, 15), np.full(LARGE_TIE_SIZE, 0.5), 80, 1


def find_optimum(
    y_true: np.ndarray,
    y_score: np.ndarray,
    gain: float,
    cost: float,
    buyers_first: bool = False,
    min_count: int = 0,
) -> tuple[float, list[int]]:
    """Return the highest profit from `min_count` calls or more, and each count that gives it."""
    buyer_counts = np.cumsum([0, *best_first(y_true, y_score, buyers_first)]).tolist()
    profits = {n: gain * buyer_counts[n] - cost * n for n in range(min_count, len(buyer_counts))}
    highest = max(profits.values())
    return highest, [count for count, profit in profits.items() if profit == highest]


def accept_counts(counts: list[int]) -> Within:
    return Within([(count - 1e-6, count) for count in counts])


def find_best_counts(
    y_true: np.ndarray,
    y_score: np.ndarray,
    gain: float,
    cost: float,
    min_count: int = 0,
    offset: int = 0,
) -> Within:
    """Return the optimal counts plus `offset`, unless they need the buyers first in a large tie."""
    buyers_last, buyers_first = (
        [n + offset for n in find_optimum(y_true, y_score, gain, cost, is_first, min_count)[1]]
        for is_first in (False, True)
    )
    if len(y_score) >= LARGE_TIE_SIZE and len(set(y_score)) == 1:
        return Within([(max(buyers_first), max(buyers_last))])
    counts = buyers_last + buyers_first
    is_unique = buyers_last == buyers_first
    return accept_counts(buyers_last) if is_unique else Within([(min(counts) - 1, max(counts))])


def find_profit_range(y_true: np.ndarray, y_score: np.ndarray, gain: float, cost: float) -> Within:
    low, high = (find_optimum(y_true, y_score, gain, cost, first)[0] for first in (False, True))
    return Within([(low - 1e-6, high)])


test_how_many = Comparison(
    "how_many_to_phone",
    campaigns,
    find_best_counts,
    Whole("the number of people"),
    [
        (ONE_TOO_FEW, lambda *case: find_best_counts(*case, min_count=1, offset=-1)),
        (NEVER_NOBODY, lambda *case: find_best_counts(*case, min_count=1)),
        (mistakes.LOWEST_FIRST, lambda t, s, gain, cost: find_best_counts(t, -s, gain, cost)),
        (FREE_SALES, lambda t, s, gain, cost: find_best_counts(t, s, gain + cost, cost)),
        (TIES_SORTED_BY_LABEL, lambda t, s, g, c: accept_counts(find_optimum(t, s, g, c, True)[1])),
        (PROFIT_RETURNED, find_profit_range),
    ],
    example=(
        np.array([True, False, True, False, False]),
        np.array([0.9, 0.7, 0.6, 0.4, 0.2]),
        5,
        2,
    ),
)


def contests(chance: Random) -> Iterator[tuple]:
    for y_true, old in list(rankings(chance, has_ties=True))[4:9]:
        new = draw_tied_scores(chance, len(y_true))
        yield y_true, old, new, resamples_of(chance, y_true, chance.randint(4, 6))


def aucs(y_true: np.ndarray, y_score: np.ndarray, resamples: np.ndarray) -> np.ndarray:
    return np.array([share_in_order(y_true[rows], y_score[rows]) for rows in resamples])


def lead(
    y_true: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    rows: np.ndarray,
    ends: tuple = (2.5, 97.5),
) -> list[float]:
    return np.percentile(aucs(y_true, new, rows) - aucs(y_true, old, rows), ends).tolist()


def unpaired(y_true: np.ndarray, old: np.ndarray, new: np.ndarray, rows: np.ndarray) -> np.ndarray:
    before, after = (np.percentile(aucs(y_true, s, rows), [2.5, 97.5]) for s in (old, new))
    return after - before


test_interval = Comparison(
    "paired_interval",
    contests,
    lead,
    Whole("the interval"),
    [
        (OLD_MINUS_NEW, lambda t, old, new, rows: lead(t, new, old, rows)),
        (NOT_PAIRED, unpaired),
        (mistakes.WRONG_PERCENTILES, lambda *given: lead(*given, ends=(5, 95))),
        (mistakes.WRONG_PERCENTILES, lambda *given: lead(*given, ends=(0.025, 0.975))),
    ],
    shown=3,
)
