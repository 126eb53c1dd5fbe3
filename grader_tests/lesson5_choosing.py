from collections.abc import Iterator
from random import Random

from grader_tests.cases import Counts, counted, example_pair, pairs
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.practices import Choice
from labkit.verdict import Mistake

TOO_STRICT = Mistake("Budget misread", "The budget may be met exactly. Compare with `<=`.")


def budgets(chance: Random) -> Iterator[tuple]:
    for t, p in pairs(chance, lambda counts: counts.has_both_classes):
        alarms = counted(t, p).fp
        yield from ((t, p, budget) for budget in (alarms - 1, alarms, alarms + 2) if budget >= 0)


def shown_score(result: object) -> dict:
    """Over the budget, 0 passes as well as nan, so the two compare as equal."""
    return {
        "the result": float("nan") if isinstance(result, int | float) and not result else result
    }


def score(counts: Counts, is_within: bool) -> float:
    return counts.recall if is_within else float("nan")


test_within_budget = Comparison(
    "alert_score",
    budgets,
    lambda t, p, budget: score(counted(t, p), counted(t, p).fp <= budget),
    shown_score,
    mistakes=[
        (TOO_STRICT, lambda t, p, budget: score(counted(t, p), counted(t, p).fp < budget)),
        (
            mistakes.PRECISION_FOR_RECALL,
            lambda t, p, budget: score(counted(p, t), counted(t, p).fp <= budget),
        ),
    ],
    example=(*example_pair(4, 1, 3, 2), 1),
    shown=16,
)


check_bridges = Choice(
    "bridge_choice",
    "a",
    {
        "a": "Recall tracks the missed cracks, and the limit rules out flagging every bridge.",
        "b": "Flagging the one most obvious bridge gives perfect precision and misses the rest.",
        "c": "Flagging every bridge gives perfect recall, and tells the inspector nothing.",
    },
)
