from collections.abc import Iterator
from random import Random

from grader_tests.cases import share
from grader_tests.rankings import best_first, rankings
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.practices import Choice, Number
from labkit.verdict import Mistake

RECALL_AT_K = Mistake(
    "Recall in place of precision", "Divide by `k`, and not by all the positives."
)


def cuts(chance: Random) -> Iterator[tuple]:
    for y_true, y_score in rankings(chance, has_ties=False, allow_single_class=True):
        yield from ((y_true, y_score, k) for k in (1, chance.randint(2, len(y_true))))


test_top_k = Comparison(
    "precision_at",
    cuts,
    lambda t, s, k: sum(best_first(t, s)[:k]) / k,
    mistakes=[
        (mistakes.LOWEST_FIRST, lambda t, s, k: sum(best_first(t, -s)[:k]) / k),
        (RECALL_AT_K, lambda t, s, k: share(sum(best_first(t, s)[:k]), t.sum())),
    ],
    shown=18,
)

check_pairs = Number(
    "small_auc",
    0.875,
    "Three pairs are in order and one is tied: 3.5 of 4.",
    {
        0.75: Mistake("Tie counted as wrong", "The tied pair counts as a half."),
        1: Mistake("Tie left out or counted as right", "Count the tied pair, as a half."),
    },
)

check_meaning = Choice(
    "auc_choice",
    "c",
    {
        "a": "That is accuracy, which needs a threshold.",
        "b": "That is precision, which depends on the threshold and on the prevalence.",
        "c": "AUC is the share of the pairs that are in the right order.",
    },
)
