import numpy as np

from grader_tests.rankings import rankings
from labkit.comparison import Comparison
from labkit.practices import Choice, Number
from labkit.verdict import Mistake

NOT_SQUARED = Mistake("Gaps not squared", "Square each gap before you take the mean.")
SUMMED = Mistake("Sum in place of mean", "Take the mean of the squared gaps, and not their sum.")

test_brier = Comparison(
    "brier",
    lambda chance: rankings(chance, has_ties=True, allow_single_class=True),
    lambda t, p: np.where(t, 1 - p, p) @ np.where(t, 1 - p, p) / len(t),
    mistakes=[
        (NOT_SQUARED, lambda t, p: abs(p - t).mean()),
        (SUMMED, lambda t, p: ((p - t) ** 2).sum()),
    ],
    example=(np.array([True, False]), np.array([0.9, 0.3])),
)

check_umbrella = Number(
    "rain_threshold",
    0.1,
    "At 0.1, carrying it costs 0.9 on average, and so does leaving it.",
    {
        0.9: Mistake("Costs swapped", "Getting wet costs more, so the threshold should be low."),
        1 / 9: Mistake("Ratio of the costs", "Divide by the sum of the two costs."),
    },
)

check_halved = Choice(
    "halved_choice",
    "b",
    {
        "a": "The order of the rows is the same, so the AUC is too.",
        "b": "The probabilities are now too low, so they are further from the labels on average.",
        "c": "The Brier score does, but the AUC depends only on the order.",
    },
)
