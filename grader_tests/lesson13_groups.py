from collections.abc import Iterator
from random import Random

import numpy as np

from grader_tests.cases import (
    counted,
    labels_and_predictions,
    some_counts,
)
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.practices import Choice, Number
from labkit.verdict import Mistake

SIGN_LOST = Mistake(
    "Wrong sign", "Take the others' recall away from the group's, and keep the sign."
)


def two_groups(chance: Random) -> Iterator[tuple]:
    counts = list(some_counts(chance, lambda counts: counts.fn + counts.tp))
    for inside, outside in zip(counts, chance.sample(counts, len(counts)), strict=True):
        parts = [labels_and_predictions(chance, each) for each in (inside, outside)]
        y_true, y_pred = (np.concatenate(column) for column in zip(*parts, strict=True))
        order = np.array(chance.sample(range(len(y_true)), len(y_true)))
        yield y_true[order], y_pred[order], order < sum(inside)


def gap(y_true: np.ndarray, y_pred: np.ndarray, inside: np.ndarray) -> float:
    own, other = (counted(y_true[rows], y_pred[rows]).recall for rows in (inside, ~inside))
    return own - other


test_gap = Comparison(
    "recall_gap",
    two_groups,
    gap,
    mistakes=[
        (SIGN_LOST, lambda *given: -gap(*given)),
        (SIGN_LOST, lambda *given: abs(gap(*given))),
        (mistakes.PRECISION_FOR_RECALL, lambda t, p, inside: gap(p, t, inside)),
    ],
    shown=10,
)

check_selected = Number(
    "selection_rate",
    0.2,
    "40 of the 200 are predicted positive.",
    {
        0.25: Mistake("Base rate in place of selection rate", "That counts the actual positives."),
        0.15: Mistake("False positives left out", "False positives are selected too."),
    },
)

check_criterion = Choice(
    "criterion_choice",
    "c",
    {
        "a": "That asks for the same share of each group to be flagged, ill or not.",
        "b": "That asks for a flag to be right equally often in each group.",
        "c": "It asks for the same recall in each group.",
    },
)
