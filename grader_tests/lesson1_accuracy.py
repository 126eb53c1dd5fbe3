from grader_tests.cases import counted, example_pair, pairs
from labkit.comparison import Comparison
from labkit.practices import Choice
from labkit.verdict import Mistake

NO_BASELINE = Mistake(
    "Baseline left out", "That is the accuracy alone. Subtract the simple rule's."
)
WRONG_BASELINE = Mistake(
    "Wrong baseline",
    "You subtracted the share of fast sales. Always predicting slow is right on the slow ones.",
)

test_gain = Comparison(
    "gain_over_never",
    lambda chance: pairs(chance, lambda counts: True),
    lambda t, p: (counted(t, p).tp - counted(t, p).fp) / len(t),
    mistakes=[
        (NO_BASELINE, lambda t, p: counted(t, p).accuracy),
        (WRONG_BASELINE, lambda t, p: counted(t, p).accuracy - t.mean()),
    ],
    example=example_pair(5, 1, 2, 2),
    shown=10,
)


check_fraud = Choice(
    "fraud_choice",
    "b",
    {
        "a": "Accuracy is about all the payments. It could be 98% with no fraud caught at all.",
        "b": "Never reporting fraud is 99% accurate, so the detector is wrong twice as often.",
        "c": "It may catch every fraud at the price of some false positives. Accuracy cannot say.",
    },
)
