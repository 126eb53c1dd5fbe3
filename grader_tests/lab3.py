import itertools
from collections.abc import Iterator
from random import Random

from grader_tests.cases import list_boundary_values, share
from labkit import mistakes
from labkit.comparison import Comparison
from labkit.forms import AnyOrder, InOrder
from labkit.verdict import Mistake

# This lab's students may have seen lessons 0 and 6 alone, so its advice points only to those.
COUNTS_SWAPPED = Mistake(
    "False positives and false negatives swapped",
    "The last two counts have changed places. A false positive is good mail that is flagged.",
    0,
)
COUNT_REPEATED = Mistake(
    "Same count for both errors",
    "Your last two counts are always equal. A false positive is good mail that is flagged, and a "
    "false negative is spam that is not.",
    0,
)
ALL_UNFLAGGED = Mistake(
    "Good mail counted as missed", "Count only the spam that is not flagged, and no good mail.", 0
)
RATIOS_SWAPPED = Mistake(
    "Precision in place of recall",
    "Precision and recall have changed places. Check each denominator.",
    0,
)
RATIO_REPEATED = Mistake(
    "Same ratio twice", "Your two ratios are always equal. Each has its own denominator.", 0
)
ZERO_FOR_NAN = Mistake(
    "0.0 in place of nan",
    "If the denominator is 0, the ratio is undefined. Report `nan`, not 0.",
    0,
)
ONE_FOR_NAN = Mistake(
    "1.0 in place of nan",
    "If the denominator is 0, the ratio is undefined. Report `nan`, not 1.",
    0,
)
NAN_FOR_ZERO = Mistake(
    "nan in place of a measured 0.0",
    "Each ratio has its own denominator, and is undefined only when that one is 0.",
    0,
)
TIE_BROKEN = Mistake(
    "Tie not reported", "Several thresholds share the lowest cost, and you left some out.", 6
)
COST_RETURNED = Mistake(
    "Cost in place of threshold", "Return the thresholds, and not their costs.", 6
)


def mailboxes(chance: Random) -> Iterator[tuple]:
    """In no order, with repeated scores, a single class, and scores on and beside the threshold."""
    for score, spam in itertools.product((0.2, 0.4, 0.7), (0, 1)):
        yield [(score, spam)], 0.4
    yield list(itertools.product(list_boundary_values([0.4]), (0, 1))), 0.4
    for spam in (0, 1):
        yield [(0.7, spam), (0.1, spam), (0.7, spam)], 0.7
    for size in (2, 3, 4, 6, 9, 15, 40, 80):
        messages = [(chance.randrange(21) / 20, chance.randrange(2)) for _ in range(size)]
        for threshold in (chance.choice(messages)[0], chance.randrange(1, 1000) / 1000, 0, 1):
            yield messages, threshold


def outcomes(messages: list, threshold: float) -> tuple:
    cells = [(score >= threshold, spam) for score, spam in messages]
    return cells.count((True, 1)), cells.count((True, 0)), cells.count((False, 1))


test_outcomes = Comparison(
    "count_outcomes",
    mailboxes,
    outcomes,
    InOrder(["the spam caught", "the false alarms", "the spam missed"]),
    [
        (mistakes.STRICTLY_ABOVE, lambda messages, threshold: outcomes(messages, threshold + 1e-9)),
        (COUNTS_SWAPPED, lambda *given: [outcomes(*given)[n] for n in (0, 2, 1)]),
        (COUNT_REPEATED, lambda *given: [outcomes(*given)[n] for n in (0, 1, 1)]),
        (COUNT_REPEATED, lambda *given: [outcomes(*given)[n] for n in (0, 2, 2)]),
        (
            ALL_UNFLAGGED,
            lambda messages, t: (
                *outcomes(messages, t)[:2],
                sum(score < t for score, _ in messages),
            ),
        ),
    ],
    example=([(0.9, 1), (0.6, 0), (0.7, 0)], 0.6),
    shown=12,
)


def three_counts(chance: Random) -> Iterator[tuple]:
    for filled in itertools.product((0, 1), repeat=3):
        yield tuple(
            count * n for count, n in zip(filled, chance.sample(range(1, 6), 3), strict=True)
        )
    for _ in range(6):
        yield tuple(chance.sample(range(1, 200), 3))


def ratios(caught: int, alarms: int, missed: int, undefined: float = float("nan")) -> tuple:
    return share(caught, caught + alarms, undefined), share(caught, caught + missed, undefined)


test_ratios = Comparison(
    "precision_and_recall",
    three_counts,
    ratios,
    InOrder(["the precision", "the recall"]),
    [
        (RATIOS_SWAPPED, lambda *counts: ratios(*counts)[::-1]),
        (RATIO_REPEATED, lambda *counts: ratios(*counts)[:1] * 2),
        (RATIO_REPEATED, lambda *counts: ratios(*counts)[1:] * 2),
        (ZERO_FOR_NAN, lambda c, a, m: ratios(c, a, m, 0)),
        (ONE_FOR_NAN, lambda c, a, m: ratios(c, a, m, 1)),
        (NAN_FOR_ZERO, lambda c, a, m: ratios(c, a, m) if c else [float("nan")] * 2),
        (NAN_FOR_ZERO, lambda c, a, m: ratios(c, a, m) if c + a and c + m else [float("nan")] * 2),
    ],
    example=(3, 1, 2),
    shown=8,
)


def counts_and_minutes(chance: Random) -> Iterator[tuple]:
    for alarms, missed in ((1, 0), (0, 1), (0, 0), (7, 4), (31, 58)):
        yield alarms, missed, *chance.sample(range(2, 12), 2)
    yield 3, 5, 0.5, 2.25
    yield 3, 5, 0, 2


test_minutes = Comparison(
    "minutes_lost",
    counts_and_minutes,
    lambda alarms, missed, per_alarm, per_miss: alarms * per_alarm + missed * per_miss,
    mistakes=[(mistakes.COSTS_SWAPPED, lambda alarms, missed, a, m: alarms * m + missed * a)],
    example=(2, 3, 10, 1),
    shown=2,
)


def thresholds_and_costs(chance: Random) -> Iterator[tuple]:
    """Ties in every position, thresholds in any order, and costs of 0, fractional or large."""
    for size in (1, 2, 3):
        for costs in itertools.product((2, 5), repeat=size):
            yield [n / 10 for n in chance.sample(range(1, 10), size)], list(costs)
    for choices in ([0, 1, 4], [1500.25, 1500.375, 9000], [2e6, 2e6 + 100, 3e6], [9, 10, 100]):
        tied = [*choices, choices[0], *chance.choices(choices, k=3)]
        yield [n / 20 for n in chance.sample(range(21), 7)], chance.sample(tied, 7)


def cheapest(thresholds: list, costs: list) -> list:
    return [t for t, cost in zip(thresholds, costs, strict=True) if cost == min(costs)]


test_cheapest = Comparison(
    "cheapest_thresholds",
    thresholds_and_costs,
    cheapest,
    AnyOrder(),
    [
        (TIE_BROKEN, lambda *given: cheapest(*given)[:1]),
        (TIE_BROKEN, lambda *given: cheapest(*given)[-1:]),
        (COST_RETURNED, lambda thresholds, costs: cheapest(costs, costs)),
        (COST_RETURNED, lambda thresholds, costs: [min(costs)]),
    ],
    example=([0.2, 0.4, 0.6], [7, 3, 3]),
)
