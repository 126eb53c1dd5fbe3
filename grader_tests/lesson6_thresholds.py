from collections.abc import Iterator
from random import Random

from grader_tests.cases import draw_tied_scores, list_boundary_values
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.practices import Choice


def scores_and_thresholds(chance: Random) -> Iterator[tuple]:
    yield list_boundary_values([0.5]), 0.5
    for size in (1, 2, 3, 5, 12):
        scores = draw_tied_scores(chance, size).tolist()
        yield from ((scores, threshold) for threshold in (chance.choice(scores), 0.33, 0, 1))


test_flag = Comparison(
    "flag",
    scores_and_thresholds,
    lambda scores, threshold: [score >= threshold for score in scores],
    mistakes=[(mistakes.STRICTLY_ABOVE, lambda scores, t: [score > t for score in scores])],
    example=([0.2, 0.6, 0.9], 0.6),
    shown=10,
)


check_raise_it = Choice(
    "raise_choice",
    "b",
    {
        "a": "It often does, but not always. On the ten messages it is 0.667 at both.",
        "b": "A higher threshold can only take flags away, so it cannot add a true positive.",
        "c": "That depends on the costs. If false negatives cost more, the total can go up.",
    },
)
