from collections.abc import Iterator
from random import Random

import numpy as np

from labkit import mistakes
from labkit.comparison import Comparison
from labkit.practices import Choice, Number
from labkit.verdict import Mistake

WEIGHTED = Mistake(
    "Accuracy in place of a macro average", "Give each class the same weight, whatever its size."
)


def matrices(chance: Random) -> Iterator[tuple]:
    # The middle class is rare, and has a recall of 0.
    yield (np.array([[50, 1, 0], [2, 0, 0], [0, 3, 9]]),)
    for size in (2, 3, 3, 4):
        yield (np.array([chance.sample(range(1, 10 * (row + 1)), size) for row in range(size)]),)


def mean_recall(matrix: np.ndarray) -> float:
    return sum(row[at] / sum(row) for at, row in enumerate(matrix)) / len(matrix)


test_macro = Comparison(
    "macro_recall",
    matrices,
    mean_recall,
    mistakes=[
        (mistakes.PRECISION_FOR_RECALL, lambda matrix: mean_recall(matrix.T)),
        (WEIGHTED, lambda matrix: matrix.trace() / matrix.sum()),
    ],
    example=(np.array([[9, 1, 0], [2, 2, 0], [0, 3, 2]]),),
    shown=3,
)

check_middle_class = Number(
    "middle_precision",
    0.4,
    "The middle column holds 30 predictions, and 12 of them are right.",
    {0.6: mistakes.RECALL_FOR_PRECISION},
)

check_which_average = Choice(
    "average_choice",
    "a",
    {
        "a": "Each kind of bird then counts equally.",
        "b": "The two common kinds would make up 90% of the score.",
        "c": "That is the accuracy, which is mostly about the two common kinds.",
    },
)
