from collections.abc import Iterator
from random import Random

from labkit.comparison import Comparison
from labkit.forms import InOrder
from labkit.practices import Choice, Number
from labkit.verdict import Mistake

OF_EVERYONE = Mistake(
    "FPR taken of everyone", "The false positive rate is a share of the negatives alone."
)


def screens(chance: Random) -> Iterator[tuple]:
    for people in (10, 250, 1000, 35_000):
        yield (
            chance.randint(5, 9) / 10,
            chance.randint(1, 4) / 10,
            chance.randint(1, 70) / 100,
            people,
        )
    yield from [(1.0, 0.0, 0.3, 15), (0.95, 0.05, 0.001, 2500), (0.8, 0.25, 0.0, 10)]


test_expected = Comparison(
    "expected_counts",
    screens,
    lambda tpr, fpr, ill, n: (n * ill * tpr, (n - n * ill) * fpr),
    InOrder(["the true positives", "the false positives"]),
    [(OF_EVERYONE, lambda tpr, fpr, ill, n: (n * ill * tpr, n * fpr))],
    example=(0.9, 0.1, 0.02, 1000),
    shown=2,
)

check_test_result = Number(
    "chance_ill",
    0.5,
    "Of 10,000 people, 99 who are ill are flagged, and so are 99 who are healthy.",
    {0.99: Mistake("Base rate ignored", "That is the TPR. Count the false positives too.")},
)

check_weights = Choice(
    "weights_choice",
    "a",
    {
        "a": "If it does, the weights only moved the threshold.",
        "b": "With a rare class, accuracy usually falls as recall rises. That settles nothing.",
        "c": "A balanced test set makes any model's precision look higher than it will be.",
    },
)
