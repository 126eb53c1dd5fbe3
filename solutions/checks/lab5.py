from typing import Literal
import numpy as np
import pandas as pd
from labkit import expect
from labkit import expect_curve
from labkit import quantities
from labkit.axis_labels import grade_labelled_panel
from labkit.verdict import Mistake
from labkit.work import Work

EDGE_IN_NEXT_BIN = Mistake(
    "Edge in the wrong bin",
    "A probability on an edge, such as 0.2, belongs to the bin below it.",
    9,
)


BIN_CENTRES = Mistake(
    "Middle of the bin in place of its mean", "Use the mean of the probabilities in each bin.", 9
)

OTHER_BINS = Mistake("Other bins", "Use five bins of equal width.", 9)

QUANTILE_BINS = Mistake(
    "Other bins",
    'Your bins hold equal numbers of loans. Use equal widths: `strategy="uniform"`.',
    9,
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

from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_table = Examples(
    'reliability_table',
    Columns(columns=['loans', 'predicted', 'observed'], rows_by=None, copied=()),
    [
        (np.array([True, False]), np.array([0.1, 0.0])),
        (np.array([True, True]), np.array([0.437, 0.353])),
        (np.array([True, False, False]), np.array([1.0, 0.4, 0.45])),
        (np.array([False, False, False]), np.array([0.687, 0.45, 0.224])),
        (np.array([False, True, True]), np.array([0.1, 0.2, 0.9])),
        (np.array([False, True, False, False]), np.array([0.7, 0.7, 0.65, 0.7])),
    ],
    [pd.DataFrame({'loans': [2], 'predicted': [0.05], 'observed': [0.5]}), pd.DataFrame({'loans': [1, 1], 'predicted': [0.353, 0.437], 'observed': [1.0, 1.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.4, 0.45, 1.0], 'observed': [0.0, 0.0, 1.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.224, 0.45, 0.687], 'observed': [0.0, 0.0, 0.0]}), pd.DataFrame({'loans': [2, 1], 'predicted': [0.15, 0.9], 'observed': [0.5, 1.0]}), pd.DataFrame({'loans': [4], 'predicted': [0.6875], 'observed': [0.25]})],
    lambda: [
        (Mistake(name='Edge in the wrong bin', advice='A probability on an edge, such as 0.2, belongs to the bin below it.', lesson=9), [pd.DataFrame({'loans': [2], 'predicted': [0.05], 'observed': [0.5]}), pd.DataFrame({'loans': [1, 1], 'predicted': [0.353, 0.437], 'observed': [1.0, 1.0]}), pd.DataFrame({'loans': [2, 1], 'predicted': [0.425, 1.0], 'observed': [0.0, 1.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.224, 0.45, 0.687], 'observed': [0.0, 0.0, 0.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.1, 0.2, 0.9], 'observed': [0.0, 1.0, 1.0]}), pd.DataFrame({'loans': [4], 'predicted': [0.6875], 'observed': [0.25]})]),
        (Mistake(name='Probability 0 left out', advice='A probability of 0 belongs to the first bin.', lesson=9), [pd.DataFrame({'loans': [1], 'predicted': [0.1], 'observed': [1.0]}), pd.DataFrame({'loans': [1, 1], 'predicted': [0.353, 0.437], 'observed': [1.0, 1.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.4, 0.45, 1.0], 'observed': [0.0, 0.0, 1.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.224, 0.45, 0.687], 'observed': [0.0, 0.0, 0.0]}), pd.DataFrame({'loans': [2, 1], 'predicted': [0.15, 0.9], 'observed': [0.5, 1.0]}), pd.DataFrame({'loans': [4], 'predicted': [0.6875], 'observed': [0.25]})]),
        (Mistake(name='Middle of the bin in place of its mean', advice='Use the mean of the probabilities in each bin.', lesson=9), [pd.DataFrame({'loans': [2], 'predicted': [0.1], 'observed': [0.5]}), pd.DataFrame({'loans': [1, 1], 'predicted': [0.3, 0.5], 'observed': [1.0, 1.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.3, 0.5, 0.9], 'observed': [0.0, 0.0, 1.0]}), pd.DataFrame({'loans': [1, 1, 1], 'predicted': [0.3, 0.5, 0.7], 'observed': [0.0, 0.0, 0.0]}), pd.DataFrame({'loans': [2, 1], 'predicted': [0.1, 0.9], 'observed': [0.5, 1.0]}), pd.DataFrame({'loans': [4], 'predicted': [0.7], 'observed': [0.25]})]),
    ],
    None,
)


check_threshold = Examples(
    'cost_threshold',
    Whole(what='the result'),
    [
        (6, 2),
        (2, 6),
        (3, 1),
    ],
    [0.25, 0.75, 0.25],
    lambda: [
        (Mistake(name='Costs swapped', advice='The more a false negative costs, the lower the threshold should be.', lesson=9), [0.75, 0.25, 0.75]),
        (Mistake(name='Ratio of the costs', advice='The result must be a probability. Check the denominator.', lesson=9), [0.3333333333, 3.0, 0.3333333333]),
    ],
    None,
)


check_cost = Examples(
    'total_cost',
    Whole(what='the result'),
    [
        (np.array([False]), np.array([True]), 2.5, 0.75),
        (np.array([True, True]), np.array([False, False]), 7, 2),
        (np.array([True, True, True]), np.array([True, False, True]), 2, 5),
        (np.array([True, False, True]), np.array([True, True, True]), 3, 3),
        (np.array([True, False, False]), np.array([False, True, True]), 7, 2),
        (np.array([False, True, False]), np.array([False, True, False]), 2.5, 0.75),
    ],
    [0.75, 14, 2, 3, 11, 0.0],
    lambda: [
        (Mistake(name='Costs swapped', advice="Each kind of error is charged the other's cost. Pair each count with its own cost.", lesson=6), [2.5, 4, 5, 3, 16, 0.0]),
    ],
    None,
)


check_carry = Examples(
    'precision_elsewhere',
    Whole(what='the result'),
    [
        (np.array([True, True, False]), np.array([True, True, True]), 0.2),
        (np.array([False, True, False]), np.array([True, False, True]), 0.2),
        (np.array([False, True, True]), np.array([False, True, True]), 0.01),
        (np.array([True, False, False]), np.array([False, False, False]), 0.7),
        (np.array([False, True, True, True, False, True]), np.array([True, False, False, False, True, True]), 0.01),
        (np.array([True, False, True, True, True, True]), np.array([True, False, False, True, False, True]), 0.7),
        (np.array([False, True, False, False, False, False]), np.array([True, True, False, False, True, False]), 0.05),
        (np.array([False, False, False, False, False, True]), np.array([True, False, False, True, True, False]), 0.2),
    ],
    [Approximate(0.2, 0.001), Approximate(0.0, 0.001), Approximate(1.0, 0.001), float("nan"), Approximate(0.002518891688, 0.001505301861), Approximate(1.0, 0.001), Approximate(0.1162790698, 0.001), Approximate(0.0, 0.001)],
    lambda: [
        (Mistake(name='Base rate ignored', advice='This is the precision on the given rows.', lesson=10), [0.6666666667, 0.0, 1.0, float("nan"), 0.3333333333, 1.0, 0.3333333333, 0.0]),
        (Mistake(name='Counts in place of rates', advice='Divide each count by the size of its own class first.', lesson=10), [0.3333333333, 0.0, 1.0, float("nan"), 0.005025125628, 1.0, 0.02564102564, 0.0]),
    ],
    None,
)


QUESTIONS = {'table': {'title': 'Question 1',
           'lesson': 9,
           'praise': 'passes this check. The grader tries more.',
           'points': 3.0,
           'has_test': True,
           'section': ''},
 'figure': {'title': 'Question 2',
            'lesson': 9,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''},
 'threshold': {'title': 'Question 3',
               'lesson': 9,
               'praise': 'passes this check. The grader tries more.',
               'points': 2.0,
               'has_test': True,
               'section': ''},
 'cost': {'title': 'Question 4',
          'lesson': 6,
          'praise': 'passes this check. The grader tries more.',
          'points': 1.0,
          'has_test': True,
          'section': ''},
 'refuse': {'title': 'Question 5',
            'lesson': 9,
            'praise': 'passes this check. The grader tries more.',
            'points': 4.0,
            'has_test': True,
            'section': ''},
 'carry': {'title': 'Question 6',
           'lesson': 10,
           'praise': 'passes this check. The grader tries more.',
           'points': 3.0,
           'has_test': True,
           'section': ''}}
