"""Many models are right, so each step is tried on inputs that the test supplies."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import roc_auc_score

from grader_tests.cases import (
    Counts,
    counted,
    labels_and_predictions,
    pairs,
    shown_long_pair,
    shuffled_index,
    some_counts,
)
from labkit import expect, expect_figure, mistakes
from labkit.as_code import Expression
from labkit.comparison import Comparison
from labkit.forms import InOrder, Keys, Whole, Within
from labkit.verdict import CheckFailed, Mistake, Outcome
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
CHOSEN_ON_TEST = Mistake(
    "Threshold chosen on the test rows",
    "Your threshold suits the test rows. They must play no part in choosing.",
    6,
)
COST_RETURNED = Mistake("Cost in place of threshold", "Return the threshold, and not its cost.", 6)
RULES_SWAPPED = Mistake(
    "Baselines in the wrong order", "Give the cost of flagging nobody first.", 6
)


def codes(chance: Random) -> Iterator[tuple]:
    for values in ([0], [1], [1, 0], [0, 0, 1], [1, 1, 0], chance.choices((0, 1), k=20)):
        yield (pd.Series(values, shuffled_index(chance, len(values)), name="target"),)


def shown_booleans(result: object) -> dict:
    expect.as_numbers(result, None, "the result")
    if np.asarray(result).dtype != bool:
        expect.wrong_form("Give booleans, and not the numbers 0 and 1.", result)
    return {"the result": result}


test_positive = Comparison(
    "is_positive",
    codes,
    lambda target: target == 0,
    shown_booleans,
    [(WRONG_POSITIVE, lambda target: target == 1)],
    shown=4,
)


def check_metric(work: Work) -> str:
    expect.word(work.value("screening_metric"), expect.METRICS, "`screening_metric`")
    return expect.FORM_ONLY


def test_metric(work: Work) -> None:
    if expect.word(work.value("screening_metric"), expect.METRICS) != "recall":
        expect.wrong_value(mistakes.WRONG_METRIC)


def costs(chance: Random) -> Iterator[tuple]:
    """Whole and fractional, with each mistake the dearer in turn."""
    while True:
        yield from ((chance.randint(3, 9), 2), (2, chance.randint(3, 9)), (2.5, 0.75), (3, 3))


def truths_and_costs(chance: Random) -> Iterator[tuple]:
    for (y_true, _), prices in zip(
        pairs(chance, lambda c: c.has_both_classes), costs(chance), strict=False
    ):
        yield y_true.rename("target"), *prices


def baselines(y_true: pd.Series, miss_cost: float, alarm_cost: float) -> tuple:
    return miss_cost * sum(y_true), alarm_cost * (len(y_true) - sum(y_true))


test_baselines = Comparison(
    "baseline_costs",
    truths_and_costs,
    baselines,
    InOrder(["the cost of flagging nobody", "the cost of flagging everybody"]),
    [
        (mistakes.COSTS_SWAPPED, lambda y_true, miss, alarm: baselines(y_true, alarm, miss)),
        (RULES_SWAPPED, lambda *given: baselines(*given)[::-1]),
        (WRONG_POSITIVE, lambda y_true, miss, alarm: baselines(~y_true, miss, alarm)),
    ],
    example=(pd.Series([True, False, False, True, False], index=[4, 9, 2, 7, 5]), 5, 1),
    shown=4,
)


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


def test_model(work: Work) -> None:
    """The labels are inverted: as easy to learn, but only from the rows that are given."""
    samples, is_malignant = shown_samples()

    def fit_and_score(data: pd.DataFrame, truth: pd.Series) -> np.ndarray:
        got = work.call("malignant_scores", data[:350], truth[:350], data[350:])
        return expect.as_numbers(got, (219,), "the result")

    work.case = "other samples with other labels"
    # One of three splits is enough, so that no model fails by its seed.
    for split_seed in (5, 6, 7):
        data = samples.sample(frac=1, random_state=split_seed)
        truth = ~is_malignant[data.index]
        scores = fit_and_score(data, truth)
        if roc_auc_score(truth[350:], scores) >= 0.55:
            return
    advice = "The scores do not follow the rows and labels given to fit on."
    failure = CheckFailed(Outcome.WRONG_VALUE, advice)
    if not np.allclose(scores, fit_and_score(data, ~truth)):
        failure.doubt = "The scores change with the labels. The fit may be unlucky in its seed."
    raise failure


def study_of(chance: Random, validation: tuple, test: tuple) -> dict:
    """Each set of rows is given as its labels and its scores."""
    study = {}
    for part, (labels, scores) in {"validation": validation, "test": test}.items():
        index = shuffled_index(chance, len(labels))
        study[f"{part}_truth"] = pd.Series([bool(label) for label in labels], index)
        study[f"{part}_scores"] = np.array(scores)
    return study


def cheapest(study: dict, miss_cost: float, alarm_cost: float, part: str = "validation") -> Within:
    y_true, scores = study[f"{part}_truth"], study[f"{part}_scores"]
    ends = [-np.inf, *sorted(set(scores.tolist())), np.inf]
    totals = {}
    for low, high in itertools.pairwise(ends):
        counts = counted(y_true, scores >= high)
        totals[low, high] = miss_cost * counts.fn + alarm_cost * counts.fp
    return Within([span for span, total in totals.items() if total == min(totals.values())])


def place_scores(hundredths: Iterable[int]) -> list[float]:
    """Return a score just above the middle of each of these hundredths.

    Rounding a grid's threshold or a score to three decimals then moves it past no other score.
    """
    return [round(hundredth / 100 + 0.005499, 6) for hundredth in hundredths]


def studies(chance: Random) -> Iterator[tuple]:
    """Unequal scores are a hundredth or more apart, so both searches find the same cost."""
    other = ([0, 1, 0], place_scores([74, 80, 65]))
    for labels, hundredths, *prices in (
        ([0, 1], [0, 1], 5, 1),
        ([1, 0], [99, 98], 5, 1),
        # A grid that is only a little coarser than hundredths has no threshold between these.
        ([0, 1], [54, 55], 5, 1),
        ([0, 1, 0], [22, 23, 10], 5, 1),
        # Two ranges tie, and all that lies between them costs more.
        ([1, 0, 0, 1], [20, 79, 10, 89], 1, 1),
        # Samples with the same score are flagged together, whichever class is listed first.
        ([1, 0, 0, 1], [40, 40, 40, 70], 1, 1),
        ([0, 0, 1, 1], [40, 40, 40, 70], 1, 1),
        ([0, 1, 0, 0, 1], [30, 30, 30, 10, 60], 5, 1),
    ):
        yield study_of(chance, (labels, place_scores(hundredths)), other), *prices
    # Scores of exactly 0 and 1. Then a case in which flagging everybody is the only optimum.
    yield study_of(chance, ([0, 1, 0, 1], [0.0, 1.0, *place_scores([45, 55])]), other), 5, 1
    yield study_of(chance, ([1, 0, 1, 0], place_scores([3, 20, 50, 90])), other), 5, 1
    # One malignant sample in 40.
    rare = ([index == 36 for index in range(40)], place_scores(range(10, 90, 2)))
    yield study_of(chance, rare, other), 5, 1
    # Either class may be the larger, so that rates and counts lead to different thresholds.
    shapes = itertools.product((5, 8, 12, 60), (0.5, 0.8, 0.2))
    for (size, middle), (miss_cost, alarm_cost) in zip(shapes, costs(chance), strict=False):
        scores = place_scores(chance.choices(range(3, 97), k=size - 2))
        labels = [score + chance.gauss(0, 0.3) > middle for score in scores]
        # The highest is malignant, so flagging nobody is never the only cheapest choice.
        validation = [True, *labels, False], [*place_scores([97]), *scores, *place_scores([2])]
        yield study_of(chance, validation, other), miss_cost, alarm_cost


def lowest_cost(study: dict, miss_cost: float, alarm_cost: float) -> float:
    threshold = cheapest(study, miss_cost, alarm_cost).ranges[0][1]
    counts = counted(study["validation_truth"], study["validation_scores"] >= threshold)
    return miss_cost * counts.fn + alarm_cost * counts.fp


def strictly_above(study: dict, miss_cost: float, alarm_cost: float) -> Within:
    ranges = cheapest(study, miss_cost, alarm_cost).ranges
    return Within([(low - 1e-9, high - 1e-9) for low, high in ranges])


test_threshold = Comparison(
    "choose_threshold",
    studies,
    cheapest,
    Whole("the threshold"),
    [
        (CHOSEN_ON_TEST, lambda *given: cheapest(*given, part="test")),
        (mistakes.COSTS_SWAPPED, lambda study, miss, alarm: cheapest(study, alarm, miss)),
        (COST_RETURNED, lowest_cost),
        (mistakes.STRICTLY_ABOVE, strictly_above),
    ],
    example=(study_of(Random(0), ([0, 1, 0], [0.6, 0.8, 0.9]), ([0, 1], [0.4, 0.5])), 5, 1),
    shown=6,
)


def final_study(chance: Random, counts: Counts, threshold: float) -> dict:
    """The first flagged score is exactly on the threshold."""
    y_true, flagged = labels_and_predictions(chance, counts)
    gaps = [chance.choice([0.002, 0.05, 0.2]) for _ in flagged]
    scores = np.round(np.where(flagged, np.add(threshold, gaps), np.subtract(threshold, gaps)), 3)
    scores[np.flatnonzero(flagged)[:1]] = threshold
    return study_of(chance, ([0, 1, 1], [0.9, 0.95, 0.1]), (y_true, scores))


def final_inputs(chance: Random) -> Iterator[tuple]:
    for counts, prices in zip(
        some_counts(chance, lambda c: c.has_both_classes), costs(chance), strict=False
    ):
        threshold = chance.randint(25, 75) / 100
        yield final_study(chance, counts, threshold), threshold, *prices
    # Both ends of the range, and a threshold between two hundredths.
    test = ([0, 1, 1, 0, 1, 0, 1], [0.0, 0.0, 1.0, 1.0, 0.4, 0.7, 0.2])
    for threshold in (0.0, 1.0, 0.403):
        yield study_of(chance, ([0, 1, 1], [0.9, 0.95, 0.1]), test), threshold, 5, 1


def final(
    study: dict, threshold: float, miss_cost: float, alarm_cost: float, part: str = "test"
) -> dict:
    counts = counted(study[f"{part}_truth"], study[f"{part}_scores"] >= threshold)
    cost = miss_cost * counts.fn + alarm_cost * counts.fp
    return {"recall": counts.recall, "precision": counts.precision, "cost": cost}


def final_with_nan(*arguments: Any) -> dict:
    """Return the scores of an answer that gives nan for every precision of 0."""
    scores = final(*arguments)
    return scores | {"precision": scores["precision"] or np.nan}


test_final = Comparison(
    "final_score",
    final_inputs,
    final,
    Keys(["recall", "precision", "cost"]),
    [
        (mistakes.NAN_FOR_ZERO, final_with_nan),
        (mistakes.WRONG_ROWS, lambda *given: final(*given, part="validation")),
        (
            mistakes.STRICTLY_ABOVE,
            lambda study, t, miss, alarm: final(study, t + 1e-9, miss, alarm),
        ),
        (mistakes.COSTS_SWAPPED, lambda study, t, miss, alarm: final(study, t, alarm, miss)),
        (
            mistakes.PRECISION_FOR_RECALL,
            lambda *given: final(*given) | {"recall": final(*given)["precision"]},
        ),
        (
            mistakes.RECALL_FOR_PRECISION,
            lambda *given: final(*given) | {"precision": final(*given)["recall"]},
        ),
    ],
    example=(final_study(Random(0), Counts(4, 1, 3, 2), 0.5), 0.5, 5, 1),
    shown=4,
)


def check_figure(work: Work) -> None:
    picture = work.draw("save_screening", *shown_long_pair(104, 1, 3, 2, scores=(0.1, 0.3)), 0.3)
    expect_figure.counts(picture, [[104, 1], [3, 2]], {mistakes.STRICTLY_ABOVE: [[105, 0], [5, 0]]})


def test_figure(work: Work) -> None:
    # Drawing is slow, and one figure shows it all. Some flagged scores are above the threshold.
    work.uses_generated_cases()
    y_true, _ = shown_long_pair(141, 17, 0, 9)
    scores = Expression("np.repeat([0.7, 1.0, 0.698, 0.7, 0.9], [4, 5, 141, 10, 7])")
    picture = work.draw("save_screening", y_true, scores, 0.7)
    expect_figure.counts(
        picture, [[141, 17], [0, 9]], {mistakes.STRICTLY_ABOVE: [[151, 7], [4, 5]]}
    )
