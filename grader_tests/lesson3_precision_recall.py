from grader_tests.cases import counted, example_pair, pairs
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.forms import InOrder
from labkit.practices import Choice

test_both_ratios = Comparison(
    "both_ratios",
    pairs,
    lambda t, p: (counted(t, p).precision, counted(t, p).recall),
    InOrder(["the precision", "the recall"]),
    [
        (mistakes.RECALL_FOR_PRECISION, lambda t, p: [counted(t, p).recall] * 2),
        (mistakes.PRECISION_FOR_RECALL, lambda t, p: [counted(t, p).precision] * 2),
    ],
    example=example_pair(4, 1, 3, 2),
    shown=10,
)


check_quiet_week = Choice(
    "quiet_choice",
    "c",
    {
        "a": "That describes a week with fast sales and no predicted positives.",
        "b": "Recall would be 0 of 0 fast sales. With nothing to find, nothing is measured.",
        "c": "Precision is a measured 0 of 4, and recall is 0 of 0 fast sales.",
    },
)
