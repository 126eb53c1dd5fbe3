from collections.abc import Iterator
from random import Random
from typing import Literal

import numpy as np
import pandas as pd

from grader_tests.cases import (
    Counts,
    counted,
    derive_precision,
    draw_labels,
    list_boundary_values,
    pairs,
    share,
)
from grader_tests.rankings import rankings
from labkit import expect, expect_curve, mistakes, quantities
from labkit.axis_labels import grade_labelled_panel
from labkit.comparison import Comparison
from labkit.forms import Columns
from labkit.verdict import Mistake
from labkit.work import Work

EDGE_IN_NEXT_BIN = Mistake(
    "Edge in the wrong bin",
    "A probability on an edge, such as 0.2, belongs to the bin below it.",
    9,
)
ZERO_DROPPED = Mistake("Probability 0 left out", "A probability of 0 belongs to the first bin.", 9)
BIN_CENTRES = Mistake(
    "Middle of the bin in place of its mean", "Use the mean of the probabilities in each bin.", 9
)
OTHER_BINS = Mistake("Other bins", "Use five bins of equal width.", 9)
QUANTILE_BINS = Mistake(
    "Other bins",
    'Your bins hold equal numbers of loans. Use equal widths: `strategy="uniform"`.',
    9,
)
COSTS_SWAPPED = Mistake(
    "Costs swapped", "The more a false negative costs, the lower the threshold should be.", 9
)
COST_RATIO = Mistake(
    "Ratio of the costs", "The result must be a probability. Check the denominator.", 9
)
SAME_PRECISION = Mistake("Base rate ignored", "This is the precision on the given rows.", 10)
COUNTS_FOR_RATES = Mistake(
    "Counts in place of rates", "Divide each count by the size of its own class first.", 10
)
COSTS_IGNORED = Mistake(
    "Costs ignored", "Your rule makes the same decisions when the two costs are exchanged.", 9
)
TOO_FEW_REFUSED = Mistake(
    "Rule does not follow the costs", "Your rule refuses too few loans for these costs.", 9
)
TOO_MANY_REFUSED = Mistake(
    "Rule does not follow the costs", "Your rule refuses too many loans for these costs.", 9
)
WRONG_LOANS_REFUSED = Mistake(
    "Rule does not follow the risk",
    "Your rule refuses about the right number of loans, but not the riskiest ones.",
    9,
)
GRANTS_THE_BAD = Mistake(
    "Wrong positive class", "The loans that you grant are riskier than those that you refuse.", 7
)
EDGES = (0.2, 0.4, 0.6, 0.8)


def forecasts(chance: Random) -> Iterator[tuple]:
    """With empty bins, ties, a single class, and probabilities on and beside every edge."""
    yield np.array([True, False]), np.array([0.1, 0.0])
    yield np.array([True, False, False]), np.array([1.0, 0.4, 0.45])
    yield np.array([False, True, False, False]), np.array([0.7, 0.7, 0.65, 0.7])
    yield (
        draw_labels(chance, 9, 7),
        np.array(chance.sample(list_boundary_values([0, *EDGES, 1]), 16)),
    )
    yield from list(rankings(chance, has_ties=False, allow_single_class=True))[5:]


def table(
    y_true: np.ndarray, y_prob: np.ndarray, edges: tuple = EDGES, gap: float = 0
) -> pd.DataFrame:
    bins = np.array([sum(p + gap > edge for edge in edges) for p in y_prob])
    rows = [
        (sum(at), y_prob[at].mean(), y_true[at].mean())
        for at in (bins == n for n in sorted(set(bins)))
    ]
    return pd.DataFrame(rows, columns=["loans", "predicted", "observed"])


def with_centres(y_true: np.ndarray, y_prob: np.ndarray) -> pd.DataFrame:
    right = table(y_true, y_prob)
    return right.assign(predicted=np.searchsorted(EDGES, right["predicted"]) / 5 + 0.1)


test_table = Comparison(
    "reliability_table",
    forecasts,
    table,
    Columns(["loans", "predicted", "observed"]),
    [
        (EDGE_IN_NEXT_BIN, lambda t, p: table(t, p, gap=1e-9)),
        (ZERO_DROPPED, lambda t, p: table(t[p > 0], p[p > 0])),
        (BIN_CENTRES, with_centres),
    ],
    example=(np.array([False, True, True]), np.array([0.1, 0.2, 0.9])),
)


def shown_diagram(work: Work, labels: list, probabilities: list, points: list) -> None:
    y_true, y_prob = np.array(labels, dtype=bool), np.array(probabilities)
    picture = work.draw("save_reliability", y_true, y_prob)
    rows = pd.DataFrame({"x": y_prob, "y": y_true})

    def compute_points(edges: np.ndarray, side: Literal["left", "right"] = "left") -> pd.DataFrame:
        return rows.groupby(np.searchsorted(edges[1:-1], y_prob, side)).mean()

    suspects = {
        BIN_CENTRES: [(x // 0.2 / 5 + 0.1, y) for x, y in points],
        OTHER_BINS: compute_points(np.arange(11) / 10),
        QUANTILE_BINS: compute_points(np.quantile(y_prob, np.arange(6) / 5)),
        EDGE_IN_NEXT_BIN: compute_points(np.arange(6) / 5, "right"),
    }
    grade_labelled_panel(
        work,
        picture,
        lambda: expect_curve.curve(picture, points, suspects),
        quantities.MEAN_PROBABILITY,
        quantities.OBSERVED_SHARE,
        quantities.RELIABILITY_ALTERNATIVES,
    )


def check_figure(work: Work) -> None:
    points = [(0.12, 1 / 3), (0.46, 0.5), (0.87, 1)]
    shown_diagram(work, [0, 1, 0, 1, 0, 1], [0.03, 0.41, 0.51, 0.87, 0.13, 0.2], points)


def test_figure(work: Work) -> None:
    # Drawing is slow, so one case has an empty bin, a tie, both ends, and two edges.
    work.uses_generated_cases()
    labels = [0, 1, 0, 0, 1, 0, 1, 0, 1, 1, 0, 0]
    probabilities = [0.2, 0.23, 0.0, 0.25, 0.67, 0.33, 0.81, 0.8, 1.0, 0.83, 0.83, 0.04]
    points = table(np.array(labels), np.array(probabilities))[["predicted", "observed"]]
    shown_diagram(work, labels, probabilities, points.to_numpy().tolist())


def prices(chance: Random) -> Iterator[tuple]:
    """Whole and fractional, with each mistake the dearer in turn."""
    while True:
        yield from ((chance.randint(3, 9), 2), (2, chance.randint(3, 9)), (2.5, 0.75), (3, 3))


test_threshold = Comparison(
    "cost_threshold",
    lambda chance: [costs for costs, _ in zip(prices(chance), range(8), strict=False)],
    lambda fn, fp: 1 / (1 + fn / fp),
    mistakes=[
        (COSTS_SWAPPED, lambda fn, fp: fn / (fn + fp)),
        (COST_RATIO, lambda fn, fp: fp / fn),
    ],
    example=(3, 1),
    shown=2,
)


def decisions(chance: Random) -> Iterator[tuple]:
    for (y_true, y_pred), costs in zip(pairs(chance), prices(chance), strict=False):
        yield y_true.to_numpy(), y_pred, *costs


test_cost = Comparison(
    "total_cost",
    decisions,
    lambda t, p, fn, fp: fn * counted(t, p).fn + fp * counted(t, p).fp,
    mistakes=[
        (mistakes.COSTS_SWAPPED, lambda t, p, fn, fp: fp * counted(t, p).fn + fn * counted(t, p).fp)
    ],
)


def shown_make_loans(seed: int, bands: dict[float, float]) -> tuple[tuple, np.ndarray]:
    """Return (data_fit, y_fit, data_new), and the true probability of each new row.

    `bands` maps a probability to the fraction of loans near it. No band is near the optimal
    threshold, so the sampling error of a tuned threshold changes few decisions.
    """
    rng, fit_count, row_count = np.random.RandomState(seed), 3000, 4000
    centres = rng.choice(list(bands), row_count, p=list(bands.values()))
    log_odds = np.log(centres / (1 - centres)) + rng.uniform(-0.4, 0.4, row_count)
    income, years = rng.normal(size=(2, row_count))
    debt = (log_odds + 1.2 * income - 0.4 * years) / 1.6
    columns = {"debt": debt, "income": income, "years": years}
    data = pd.DataFrame(columns, index=rng.permutation(row_count))
    risk = 1 / (1 + np.exp(-log_odds))
    y_fit = rng.rand(fit_count) < risk[:fit_count]
    return (data.iloc[:fit_count], y_fit, data.iloc[fit_count:]), risk[fit_count:]


def shown_call_refuse(work: Work, loans: tuple, fn_cost: float, fp_cost: float) -> np.ndarray:
    result = work.call("refuse", *loans, fn_cost, fp_cost)
    refused = expect.as_numbers(result, (len(loans[2]),), "the result")
    if not set(refused) <= {0, 1}:
        advice = "Return `True` or `False` for each new row, and not a probability."
        expect.wrong_form(advice, result)
    return refused.astype(bool)


def shown_lending(work: Work, seed: int, bands: dict, fn_cost: float, fp_cost: float) -> None:
    """Judge a rule by its expected cost under the true probabilities, which has no label noise."""
    loans, risk = shown_make_loans(seed, bands)
    refused = shown_call_refuse(work, loans, fn_cost, fp_cost)

    def compute_cost(rule: np.ndarray) -> float:
        return float(np.where(rule, fp_cost * (1 - risk), fn_cost * risk).sum())

    ideal = fn_cost * risk > fp_cost * (1 - risk)
    simple_cost = min(compute_cost(risk >= threshold) for threshold in (0, 0.5, 2))
    if compute_cost(refused) <= (simple_cost + compute_cost(ideal)) / 2:
        return
    if 0 < refused.mean() < 1 and risk[~refused].mean() > risk[refused].mean() + 0.1:
        mistake = GRANTS_THE_BAD
    elif (refused == shown_call_refuse(work, loans, fp_cost, fn_cost)).all():
        mistake = COSTS_IGNORED
    elif abs(refused.mean() - ideal.mean()) < 0.03:
        mistake = WRONG_LOANS_REFUSED
    else:
        mistake = TOO_FEW_REFUSED if refused.mean() < ideal.mean() else TOO_MANY_REFUSED
    detail = (
        f"With costs of {fn_cost} and {fp_cost} on 1,000 made-up loans, yours costs "
        f"{compute_cost(refused):.0f}, the cheapest simple rule {simple_cost:.0f}, "
        f"and the best {compute_cost(ideal):.0f}."
    )
    expect.wrong_value(mistake, detail)


def check_refuse(work: Work) -> None:
    shown_lending(work, 1, {0.06: 0.5, 0.36: 0.38, 0.85: 0.12}, 5, 1)


def test_refuse(work: Work) -> None:
    cases = {
        "costs of 2 and 9": (2, {0.2: 0.3, 0.62: 0.35, 0.94: 0.35}, 2, 9),
        "rare bad loans, with costs of 0.9 and 0.1": (3, {0.03: 0.72, 0.33: 0.28}, 0.9, 0.1),
    }
    for case in work.each(cases):
        shown_lending(work, *case)


def screens(chance: Random) -> Iterator[tuple]:
    for y_true, y_pred in pairs(chance, lambda counts: counts.has_both_classes):
        yield y_true.to_numpy(), y_pred, chance.choice([0.01, 0.05, 0.2, 0.7])


def carried(counts: Counts, prevalence: float, by_rates: bool = True) -> float:
    positives, negatives = (counts.fn + counts.tp, counts.tn + counts.fp) if by_rates else (1, 1)
    tp, fp = counts.tp * prevalence / positives, counts.fp * (1 - prevalence) / negatives
    rates = counts.tp / positives, counts.fp / negatives
    return derive_precision(share(tp, tp + fp), *rates, prevalence)


test_carry = Comparison(
    "precision_elsewhere",
    screens,
    lambda t, p, prevalence: carried(counted(t, p), prevalence),
    mistakes=[
        (SAME_PRECISION, lambda t, p, prevalence: counted(t, p).precision),
        (COUNTS_FOR_RATES, lambda t, p, prevalence: carried(counted(t, p), prevalence, False)),
    ],
    shown=8,
)
