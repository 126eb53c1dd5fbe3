from collections.abc import Iterator
from random import Random

import numpy as np

from grader_tests.cases import generate_labels
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.practices import Choice, Number
from labkit.verdict import Mistake


def outcomes(chance: Random) -> Iterator[tuple]:
    for is_right in generate_labels(chance, allow_single_class=True):
        positions, count = range(len(is_right)), chance.randint(4, 7)
        yield (
            is_right,
            np.array([chance.choices(positions, k=len(positions)) for _ in range(count)]),
        )


def percentiles(is_right: np.ndarray, resamples: np.ndarray, ends: tuple = (2.5, 97.5)) -> list:
    return np.percentile(is_right[resamples].mean(axis=1), ends).tolist()


test_middle = Comparison(
    "accuracy_interval",
    outcomes,
    percentiles,
    mistakes=[
        (mistakes.WRONG_PERCENTILES, lambda *given: percentiles(*given, ends=(5, 95))),
        (mistakes.WRONG_PERCENTILES, lambda *given: percentiles(*given, ends=(0.025, 0.975))),
    ],
    shown=9,
)

check_more_rows = Number(
    "positives_needed",
    200,
    "The width goes with 1 over the square root of the count, so half needs four times as many.",
    {100: Mistake("Width taken as 1 over n", "Twice as many narrows it by only about 30%.")},
)

check_winner = Choice(
    "winner_choice",
    "b",
    {
        "a": "Each score was fair alone. But the folds also chose the winner.",
        "b": "The winner was probably lucky on these folds, and its luck will not come again.",
        "c": "It can happen, but picking the highest of many scores makes it unlikely.",
    },
)
