import functools
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import roc_auc_score
from labkit.as_code import Expression

def shown_long_pair(*counts: int, scores: tuple = (False, True)) -> tuple[Expression, Expression]:
    """Too many rows to spell out. `scores` are what the two kinds of prediction hold."""
    repeats = [*counts[2:], *counts[:2]]
    index = f"range({2 * sum(counts)}, 0, -2)"
    return (
        Expression(f"pd.Series(np.repeat([True, True, False, False], {repeats}), index={index})"),
        Expression(f"np.repeat({list(scores) * 2}, {repeats})"),
    )

from labkit import expect
from labkit import expect_figure
from labkit import mistakes
from labkit.verdict import CheckFailed
from labkit.verdict import Mistake
from labkit.verdict import Outcome
from labkit.work import Work

WRONG_POSITIVE = Mistake(
    "Wrong positive class",
    "You treat benign as the positive class. The screen looks for malignant.",
    2,
)


NOT_PROBABILITIES = Mistake(
    "Predictions in place of probabilities",
    "A threshold needs probabilities that lie between 0 and 1. `predict` gives only the two ends, "
    "and so does a decision tree with no `max_depth`.",
    5,
)


OUT_OF_RANGE = Mistake(
    "Scores are not probabilities", "Each score must be from 0 to 1. Use `predict_proba`.", 5
)


ALL_AT_ONE_END = Mistake(
    "Probabilities all at one end",
    "Every sample gets almost the same extreme probability. The new rows must be prepared just as "
    "the fit rows were, which a pipeline does for you.",
    1,
)


OTHER_ROWS = Mistake(
    "Scoring on the wrong rows", "There should be one score for each row of `data_new`.", 6
)


WEAK_MODEL = Mistake(
    "Model does not rank",
    "These scores hardly put malignant samples above benign ones. Try a simpler model.",
    5,
)


def shown_booleans(result: object) -> dict:
    expect.as_numbers(result, None, "the result")
    if np.asarray(result).dtype != bool:
        expect.wrong_form("Give booleans, and not the numbers 0 and 1.", result)
    return {"the result": result}


def check_metric(work: Work) -> str:
    expect.word(work.value("screening_metric"), expect.METRICS, "`screening_metric`")
    return expect.FORM_ONLY


@functools.cache
def shown_samples() -> tuple[pd.DataFrame, pd.Series]:
    cancer = load_breast_cancer(as_frame=True)
    data = cancer.data[["mean texture", "mean smoothness", "mean symmetry"]]
    return data, cancer.target.map(dict(enumerate(cancer.target_names))) == "malignant"


def check_model(work: Work) -> None:
    """A fit can be unlucky in its seed, so a failure is retried with the rows in another order."""
    for order_seed in (1, 2, 3):
        try:
            return shown_check_fit(work, order_seed)
        except CheckFailed as failure:
            if failure.outcome is not Outcome.WRONG_VALUE:
                raise
    return shown_check_fit(work, 0)


def shown_check_fit(work: Work, order_seed: int) -> None:
    data, truth = shown_samples()
    is_new = data.index % 3 == 0
    data_fit = data[~is_new].sample(frac=1, random_state=order_seed)
    got = work.call("malignant_scores", data_fit, truth[data_fit.index], data[is_new])
    scores = expect.as_numbers(got, None, "the result")
    if len(scores) != is_new.sum():
        expect.wrong_value(OTHER_ROWS)
    detail = f"They run from {scores.min():.3f} to {scores.max():.3f}."
    if not ((scores >= 0) & (scores <= 1)).all():
        expect.wrong_value(OUT_OF_RANGE, detail)
    if scores.min() > 0.95 or scores.max() < 0.05:
        expect.wrong_value(ALL_AT_ONE_END, detail)
    if set(scores) <= {0, 1}:
        expect.wrong_value(NOT_PROBABILITIES)
    ordered = roc_auc_score(truth[is_new], scores)
    if ordered < 0.62:
        # The wrong class reverses the ranking for inverted labels too. A failed fit does not.
        control = work.call("malignant_scores", data_fit, ~truth[data_fit.index], data[is_new])
        control_auc = roc_auc_score(~truth[is_new], expect.as_numbers(control, None, "the result"))
        problem = WRONG_POSITIVE if max(ordered, control_auc) < 0.38 else WEAK_MODEL
        expect.wrong_value(problem, f"It orders {ordered:.0%} of the pairs rightly.")


def check_figure(work: Work) -> None:
    picture = work.draw("save_screening", *shown_long_pair(104, 1, 3, 2, scores=(0.1, 0.3)), 0.3)
    expect_figure.counts(picture, [[104, 1], [3, 2]], {mistakes.STRICTLY_ABOVE: [[105, 0], [5, 0]]})

from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_positive = Examples(
    'is_positive',
    shown_booleans,
    [
        (pd.Series([0], index=[7], name='target'),),
        (pd.Series([1], index=[3], name='target'),),
        (pd.Series([1, 0], index=[9, 1], name='target'),),
        (pd.Series([0, 0, 1], index=[11, 13, 4], name='target'),),
    ],
    [pd.Series([True], index=[7], name='target'), pd.Series([False], index=[3], name='target'), pd.Series([False, True], index=[9, 1], name='target'), pd.Series([True, True, False], index=[11, 13, 4], name='target')],
    lambda: [
        (Mistake(name='Wrong positive class', advice='You treat benign as the positive class. The screen looks for malignant.', lesson=2), [pd.Series([False], index=[7], name='target'), pd.Series([True], index=[3], name='target'), pd.Series([True, False], index=[9, 1], name='target'), pd.Series([False, False, True], index=[11, 13, 4], name='target')]),
    ],
    None,
)


check_baselines = Examples(
    'baseline_costs',
    InOrder(names=['the cost of flagging nobody', 'the cost of flagging everybody']),
    [
        (pd.Series([True, True, False], index=[8, 1, 11], name='target'), 7, 2),
        (pd.Series([False, False, True], index=[9, 7, 6], name='target'), 2, 8),
        (pd.Series([True, True, False], index=[12, 9, 2], name='target'), 3, 3),
        (pd.Series([True, False, False], index=[10, 9, 13], name='target'), 4, 2),
        (pd.Series([True, False, False, True, False], index=[4, 9, 2, 7, 5]), 5, 1),
    ],
    [(14, 2), (2, 16), (6, 3), (4, 4), (10, 3)],
    lambda: [
        (Mistake(name='Costs swapped', advice="Each kind of error is charged the other's cost. Pair each count with its own cost.", lesson=6), [(4, 7), (8, 4), (6, 3), (2, 8), (2, 15)]),
        (Mistake(name='Baselines in the wrong order', advice='Give the cost of flagging nobody first.', lesson=6), [(2, 14), (16, 2), (3, 6), (4, 4), (3, 10)]),
        (Mistake(name='Wrong positive class', advice='You treat benign as the positive class. The screen looks for malignant.', lesson=2), [(7, 4), (4, 8), (3, 6), (8, 2), (15, 2)]),
    ],
    None,
)


check_threshold = Examples(
    'choose_threshold',
    Whole(what='the threshold'),
    [
        ({'validation_truth': pd.Series([False, True], index=[1, 2]), 'validation_scores': np.array([0.005499, 0.015499]), 'test_truth': pd.Series([False, True, False], index=[2, 5, 10]), 'test_scores': np.array([0.745499, 0.805499, 0.655499])}, 5, 1),
        ({'validation_truth': pd.Series([True, False], index=[9, 5]), 'validation_scores': np.array([0.995499, 0.985499]), 'test_truth': pd.Series([False, True, False], index=[8, 4, 1]), 'test_scores': np.array([0.745499, 0.805499, 0.655499])}, 5, 1),
        ({'validation_truth': pd.Series([False, True], index=[4, 8]), 'validation_scores': np.array([0.545499, 0.555499]), 'test_truth': pd.Series([False, True, False], index=[2, 9, 11]), 'test_scores': np.array([0.745499, 0.805499, 0.655499])}, 5, 1),
        ({'validation_truth': pd.Series([False, True, False], index=[7, 13, 1]), 'validation_scores': np.array([0.6, 0.8, 0.9]), 'test_truth': pd.Series([False, True], index=[5, 9]), 'test_scores': np.array([0.4, 0.5])}, 5, 1),
        ({'validation_truth': pd.Series([False, True, False], index=[11, 3, 12]), 'validation_scores': np.array([0.225499, 0.235499, 0.105499]), 'test_truth': pd.Series([False, True, False], index=[5, 12, 7]), 'test_scores': np.array([0.745499, 0.805499, 0.655499])}, 5, 1),
        ({'validation_truth': pd.Series([True, False, False, True], index=[15, 2, 1, 5]), 'validation_scores': np.array([0.205499, 0.795499, 0.105499, 0.895499]), 'test_truth': pd.Series([False, True, False], index=[9, 13, 2]), 'test_scores': np.array([0.745499, 0.805499, 0.655499])}, 1, 1),
    ],
    [Within([(0.005499, 0.015499)]), Within([(0.985499, 0.995499)]), Within([(0.545499, 0.555499)]), Within([(0.6, 0.8)]), Within([(0.225499, 0.235499)]), Within([(0.105499, 0.205499), (0.795499, 0.895499)])],
    lambda: [
        (Mistake(name='Threshold chosen on the test rows', advice='Your threshold suits the test rows. They must play no part in choosing.', lesson=6), [Within([(0.745499, 0.805499)]), Within([(0.745499, 0.805499)]), Within([(0.745499, 0.805499)]), Within([(0.4, 0.5)]), Within([(0.745499, 0.805499)]), Within([(0.745499, 0.805499)])]),
        (Mistake(name='Costs swapped', advice="Each kind of error is charged the other's cost. Pair each count with its own cost.", lesson=6), [Within([(0.005499, 0.015499)]), Within([(0.985499, 0.995499)]), Within([(0.545499, 0.555499)]), Within([(0.9, float("inf"))]), Within([(0.225499, 0.235499)]), Within([(0.105499, 0.205499), (0.795499, 0.895499)])]),
        (Mistake(name='Cost in place of threshold', advice='Return the threshold, and not its cost.', lesson=6), [0, 0, 0, 1, 0, 1]),
        (Mistake(name='Score on the threshold not flagged', advice='A score exactly on the threshold was left out. The rule flags at or above it.', lesson=6), [Within([(0.005498999, 0.015498999000000001)]), Within([(0.985498999, 0.995498999)]), Within([(0.545498999, 0.555498999)]), Within([(0.599999999, 0.7999999990000001)]), Within([(0.225498999, 0.23549899900000001)]), Within([(0.105498999, 0.205498999), (0.795498999, 0.8954989990000001)])]),
    ],
    None,
)


check_final = Examples(
    'final_score',
    Keys(keys=['recall', 'precision', 'cost']),
    [
        ({'validation_truth': pd.Series([False, True, True], index=[12, 1, 2]), 'validation_scores': np.array([0.9, 0.95, 0.1]), 'test_truth': pd.Series([False, True, False], index=[3, 1, 5]), 'test_scores': np.array([0.44, 0.64, 0.64])}, 0.44, 4, 2),
        ({'validation_truth': pd.Series([False, True, True], index=[7, 4, 8]), 'validation_scores': np.array([0.9, 0.95, 0.1]), 'test_truth': pd.Series([False, False, True], index=[10, 2, 12]), 'test_scores': np.array([0.25, 0.45, 0.05])}, 0.25, 2, 8),
        ({'validation_truth': pd.Series([False, True, True], index=[13, 6, 9]), 'validation_scores': np.array([0.9, 0.95, 0.1]), 'test_truth': pd.Series([True, True, False], index=[4, 5, 7]), 'test_scores': np.array([0.66, 0.86, 0.46])}, 0.66, 3, 3),
        ({'validation_truth': pd.Series([False, True, True], index=[8, 1, 3]), 'validation_scores': np.array([0.9, 0.95, 0.1]), 'test_truth': pd.Series([True, False, True], index=[7, 5, 9]), 'test_scores': np.array([0.66, 0.66, 0.66])}, 0.71, 4, 2),
        ({'validation_truth': pd.Series([False, True, True], index=[8, 9, 2]), 'validation_scores': np.array([0.9, 0.95, 0.1]), 'test_truth': pd.Series([True, True, False, True, False, False, False, False, True, True], index=[23, 28, 21, 20, 32, 7, 18, 16, 15, 17]), 'test_scores': np.array([0.3, 0.5, 0.3, 0.498, 0.45, 0.502, 0.3, 0.498, 0.7, 0.45])}, 0.5, 5, 1),
    ],
    [{'recall': 1.0, 'precision': 0.3333333333, 'cost': 4}, {'recall': 0.0, 'precision': 0.0, 'cost': 18}, {'recall': 1.0, 'precision': 1.0, 'cost': 0}, {'recall': 0.0, 'precision': float("nan"), 'cost': 8}, {'recall': 0.4, 'precision': 0.6666666667, 'cost': 16}],
    lambda: [
        (Mistake(name='nan in place of a measured 0.0', advice='You report nan, but the denominator is not 0 here, so the ratio is a real 0.', lesson=3), [{'recall': 1.0, 'precision': 0.3333333333, 'cost': 4}, {'recall': 0.0, 'precision': float("nan"), 'cost': 18}, {'recall': 1.0, 'precision': 1.0, 'cost': 0}, {'recall': 0.0, 'precision': float("nan"), 'cost': 8}, {'recall': 0.4, 'precision': 0.6666666667, 'cost': 16}]),
        (Mistake(name='Scoring on the wrong rows', advice='The result comes from other rows than the question names. Check which rows you pass on.', lesson=6), [{'recall': 0.5, 'precision': 0.5, 'cost': 6}, {'recall': 0.5, 'precision': 0.5, 'cost': 10}, {'recall': 0.5, 'precision': 0.5, 'cost': 6}, {'recall': 0.5, 'precision': 0.5, 'cost': 6}, {'recall': 0.5, 'precision': 0.5, 'cost': 6}]),
        (Mistake(name='Score on the threshold not flagged', advice='A score exactly on the threshold was left out. The rule flags at or above it.', lesson=6), [{'recall': 1.0, 'precision': 0.5, 'cost': 2}, {'recall': 0.0, 'precision': 0.0, 'cost': 10}, {'recall': 0.5, 'precision': 1.0, 'cost': 3}, {'recall': 0.0, 'precision': float("nan"), 'cost': 8}, {'recall': 0.2, 'precision': 0.5, 'cost': 21}]),
        (Mistake(name='Costs swapped', advice="Each kind of error is charged the other's cost. Pair each count with its own cost.", lesson=6), [{'recall': 1.0, 'precision': 0.3333333333, 'cost': 8}, {'recall': 0.0, 'precision': 0.0, 'cost': 12}, {'recall': 1.0, 'precision': 1.0, 'cost': 0}, {'recall': 0.0, 'precision': float("nan"), 'cost': 4}, {'recall': 0.4, 'precision': 0.6666666667, 'cost': 8}]),
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [{'recall': 0.3333333333, 'precision': 0.3333333333, 'cost': 4}, {'recall': 0.0, 'precision': 0.0, 'cost': 18}, {'recall': 1.0, 'precision': 1.0, 'cost': 0}, {'recall': float("nan"), 'precision': float("nan"), 'cost': 8}, {'recall': 0.6666666667, 'precision': 0.6666666667, 'cost': 16}]),
        (Mistake(name='Recall in place of precision', advice='You report recall where precision was asked for. Check the denominator, and the order of the arguments.', lesson=3), [{'recall': 1.0, 'precision': 1.0, 'cost': 4}, {'recall': 0.0, 'precision': 0.0, 'cost': 18}, {'recall': 1.0, 'precision': 1.0, 'cost': 0}, {'recall': 0.0, 'precision': 0.0, 'cost': 8}, {'recall': 0.4, 'precision': 0.4, 'cost': 16}]),
    ],
    None,
)


QUESTIONS = {'positive': {'title': 'Question 1',
              'lesson': 2,
              'praise': 'passes this check. The grader tries more.',
              'points': 2.0,
              'has_test': True,
              'section': ''},
 'metric': {'title': 'Question 2',
            'lesson': 5,
            'praise': 'passes this check. The grader tries more.',
            'points': 1.0,
            'has_test': True,
            'section': ''},
 'baselines': {'title': 'Question 3',
               'lesson': 6,
               'praise': 'passes this check. The grader tries more.',
               'points': 2.0,
               'has_test': True,
               'section': ''},
 'model': {'title': 'Question 4',
           'lesson': 5,
           'praise': 'passes this check. The grader tries more.',
           'points': 3.0,
           'has_test': True,
           'section': ''},
 'threshold': {'title': 'Question 5',
               'lesson': 6,
               'praise': 'passes this check. The grader tries more.',
               'points': 4.0,
               'has_test': True,
               'section': ''},
 'final': {'title': 'Question 6',
           'lesson': 6,
           'praise': 'passes this check. The grader tries more.',
           'points': 3.0,
           'has_test': True,
           'section': ''},
 'figure': {'title': 'Question 7',
            'lesson': 2,
            'praise': 'passes this check. The grader tries more.',
            'points': 2.0,
            'has_test': True,
            'section': ''}}
