from collections.abc import Iterator
from random import Random

from grader_tests.cases import derive_f1, share
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.practices import Choice


def ratios(chance: Random) -> Iterator[tuple]:
    yield from [(0.0, 0.0), (0.0, 0.5), (0.5, 0.0), (1.0, 1.0), (0.5, 0.5), (0.002, 0.006)]
    for _ in range(8):
        yield chance.randint(1, 100) / 100, chance.randint(1, 100) / 100


test_merge = Comparison(
    "f1_from",
    ratios,
    lambda p, r: derive_f1(share(2 * p * r, p + r, 0), p, r),
    mistakes=[(mistakes.PLAIN_MEAN, lambda p, r: (p + r) / 2)],
    example=(1.0, 0.25),
    shown=8,
)


check_same_f1 = Choice(
    "f1_choice",
    "b",
    {
        "a": "F1 gives precision and recall the same weight, so it favours neither.",
        "b": "Both score 0.45, yet A has many false negatives and B many false positives.",
        "c": "The scores are equal, but B is far better when false negatives are costly.",
    },
)
