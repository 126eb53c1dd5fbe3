from collections.abc import Iterator
from random import Random

import numpy as np

from labkit.comparison import Comparison
from labkit.practices import Choice
from labkit.verdict import Mistake

GROUPS_COUNTED = Mistake(
    "Groups counted in place of rows", "Count each test row, and not each group once."
)
OTHER_WAY = Mistake("Arguments swapped", "You give the share of the training rows.")


def splits(chance: Random) -> Iterator[tuple]:
    # No test row is seen, and then every one is.
    yield np.array([4, 4]), np.array([0, 9])
    yield np.array([7, 0, 7]), np.array([0, 0])
    for size in (1, 2, 3, 5, 8, 30):
        yield tuple(np.array(chance.choices(range(size + 1), k=k)) for k in (size, size + 2))


def seen(train: np.ndarray, test: np.ndarray) -> float:
    return sum(group in train for group in test) / len(test)


test_overlap = Comparison(
    "seen_share",
    splits,
    seen,
    mistakes=[
        (GROUPS_COUNTED, lambda train, test: seen(train, np.unique(test))),
        (OTHER_WAY, lambda train, test: seen(test, train)),
    ],
    example=(np.array([1, 2]), np.array([2, 2, 2, 3])),
)

check_future = Choice(
    "future_choice",
    "c",
    {
        "a": "It is strongly linked to infection, but it is known on arrival, so it is no leak.",
        "b": "That is in the past, so the hospital has it on arrival.",
        "c": "Antibiotics are given later, and because of the infection.",
    },
)

check_which_split = Choice(
    "split_choice",
    "b",
    {
        "a": "Almost every speaker would be on both sides, and the model could learn their voices.",
        "b": "Each test fold then holds only new speakers, as in real use.",
        "c": "That tests the model on speakers that it has already heard.",
    },
)
