"""Each section has a function that draws its numbers. A test reads them as attributes of `n`."""

import math
from random import Random
from types import SimpleNamespace
from typing import Any

from grader_tests.cases import derive_f1, derive_fraction, derive_precision, share
from grader_tests.exam_leaks import EXAM_STORIES, PRACTICE_STORIES, Leak, Story
from labkit import mistakes
from labkit.drawn import Counts, Drawn, Letters, Numbers, Ratios, id_given
from labkit.rounding import Derived
from labkit.verdict import Mistake
from labkit.work import Work

ORDER_MISREAD = Mistake("Order of the labels misread", "`labels` sets which class comes first.", 2)
PREDICTED_MAJORITY = Mistake(
    "Baseline from the predictions", "Count the true classes, and not the predicted ones.", 1
)
RATIOS_SWAPPED = Mistake("Precision and recall swapped", "Check each denominator.", 3)
MEAN_OF_DAYS = Mistake(
    "Mean of two ratios", "Add the counts of both days first, and then divide.", 3
)
FEWEST_ERRORS = Mistake("Costs ignored", "You chose the threshold with the fewest mistakes.", 6)
COST_RATIO = Mistake("Ratio of the costs", "Divide by the sum of the two costs.", 9)
SPECIFICITY = Mistake("Specificity in place of FPR", "Count the negatives that are flagged.", 7)
TIE_AS_WRONG = Mistake("Tie counted as wrong", "A tied pair counts as a half.", 7)
TIE_AS_RIGHT = Mistake("Tie counted as right", "A tied pair counts as only a half.", 7)
UPSIDE_DOWN = Mistake("Ranking upside down", "Count the pairs in which the positive is higher.", 7)
OF_EVERYONE = Mistake("FPR taken of everyone", "It is a share of the healthy people alone.", 10)
BASE_RATE_IGNORED = Mistake("Base rate ignored", "Far more people are healthy than ill.", 10)
LETTERS = "abcde"


def check_id(work: Work) -> str:
    return id_given(work)


def test_id(work: Work) -> None:
    id_given(work)


def draw_matrix(chance: Random) -> dict | None:
    tp, fp, fn = chance.sample(range(4, 40), 3)
    tn = chance.choice([200, 250, 400, 500]) - tp - fp - fn
    is_reversed = chance.random() < 0.5
    a, b, c, d = (tp, fn, fp, tn) if is_reversed else (tn, fp, fn, tp)
    return {
        "labels": "[True, False]" if is_reversed else "[False, True]",
        "a": a,
        "b": b,
        "c": c,
        "d": d,
    }


def cells(n: Any) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN."""
    return (n.a, n.c, n.b, n.d) if n.labels == "[True, False]" else (n.d, n.b, n.c, n.a)


test_cells = Drawn(
    Counts(["tp", "fp", "fn", "tn"]),
    cells,
    [
        (ORDER_MISREAD, lambda n: cells(n)[::-1]),
        (mistakes.ERRORS_SWAPPED, lambda n: (None, cells(n)[2], cells(n)[1], None)),
    ],
)


def compute_accuracies(n: Any) -> tuple[Derived, Derived]:
    """Return the accuracy of the model, and that of always predicting the negative class."""
    tp, fp, fn, tn = cells(n)
    return derive_fraction((tp, tn), (fp, fn)), derive_fraction((tn, fp), (tp, fn))


test_accuracy = Drawn(
    Ratios(["accuracy", "baseline"]),
    compute_accuracies,
    [(PREDICTED_MAJORITY, lambda n: (None, (cells(n)[3] + cells(n)[2]) / sum(cells(n))))],
    facts=lambda n: {"rows": sum(cells(n))},
)


def draw_ratios(chance: Random) -> dict | None:
    found = chance.randint(6, 45)
    flagged, faulty = found + chance.randint(2, 50), found + chance.randint(2, 50)
    # F1 must be clearly below the plain mean. The build would find that out, but more slowly.
    if (found / flagged + found / faulty) / 2 - 2 * found / (flagged + faulty) < 0.01:
        return None
    return {
        "parts": chance.choice([600, 800, 1000]),
        "faulty": faulty,
        "flagged": flagged,
        "found": found,
    }


def compute_ratios(n: Any) -> tuple[float, float, Derived]:
    precision, recall = n.found / n.flagged, n.found / n.faulty
    return precision, recall, derive_f1(2 * n.found / (n.flagged + n.faulty), precision, recall)


def compute_plain_mean(n: Any) -> tuple[None, None, Derived]:
    p, r = n.found / n.flagged, n.found / n.faulty
    return None, None, Derived((p + r) / 2, ["(p + r) / 2"], p=p, r=r)


test_ratios = Drawn(
    Ratios(["precision", "recall", "f1"]),
    compute_ratios,
    [
        (RATIOS_SWAPPED, lambda n: (n.found / n.faulty, n.found / n.flagged, None)),
        (mistakes.PLAIN_MEAN, compute_plain_mean),
    ],
)


def draw_undefined(chance: Random) -> dict | None:
    frauds, flagged = chance.sample([0, chance.randint(2, 12)], 2)
    found = chance.randint(3, 20)
    tuesday = {
        "frauds_2": found + chance.randint(1, 15),
        "flagged_2": found + chance.randint(1, 15),
    }
    return {"frauds_1": frauds, "flagged_1": flagged, "found_2": found, **tuesday}


def on_monday(n: Any, undefined: float | None, measured: float | None) -> list[float | None]:
    return [measured if whole else undefined for whole in (n.flagged_1, n.frauds_1)]


def mean_of_days(n: Any) -> list[float | None]:
    """Only the ratio that Monday defines has two values to average."""
    days = [(n.flagged_1, n.flagged_2), (n.frauds_1, n.frauds_2)]
    ratios = [n.found_2 / second if first else None for first, second in days]
    return [None, None, *(x and Derived(x / 2, ["x / 2"], x=x) for x in ratios)]


def pool_days(found: int, monday_total: int, tuesday_total: int) -> Derived:
    """Return both days' ratio. It is also Tuesday's ratio, weighted by Tuesday's denominator."""
    total = monday_total + tuesday_total
    formulas = ["ratio * tuesday / total", "ratio * (tuesday / total)"]
    inputs = {"ratio": found / tuesday_total, "tuesday": tuesday_total, "total": total}
    return Derived(found / total, formulas, **inputs)


test_undefined = Drawn(
    Ratios(["monday_precision", "monday_recall", "total_precision", "total_recall"]),
    lambda n: (
        share(0, n.flagged_1),
        share(0, n.frauds_1),
        pool_days(n.found_2, n.flagged_1, n.flagged_2),
        pool_days(n.found_2, n.frauds_1, n.frauds_2),
    ),
    [
        (mistakes.ZERO_FOR_NAN, lambda n: [*on_monday(n, 0, None), None, None]),
        (mistakes.NAN_FOR_ZERO, lambda n: [*on_monday(n, None, math.nan), None, None]),
        (MEAN_OF_DAYS, mean_of_days),
    ],
)


def draw_cost(chance: Random) -> dict | None:
    fn_cost, fp_cost = chance.sample(range(1, 16), 2)
    columns: dict[str, list] = {
        "t": [step / 20 for step in sorted(chance.sample(range(2, 19), 4))],
        "fp": sorted(chance.sample(range(1, 50), 4), reverse=True),
        "fn": sorted(chance.sample(range(1, 50), 4)),
    }
    fp, fn = columns["fp"], columns["fn"]
    totals = sorted(
        fp_cost * alarms + fn_cost * misses for alarms, misses in zip(fp, fn, strict=True)
    )
    rows = {f"{name}{row}": value for name in columns for row, value in enumerate(columns[name], 1)}
    return {"fn_cost": fn_cost, "fp_cost": fp_cost, **rows} if totals[0] < totals[1] else None


def totals(n: Any, fn_cost: int, fp_cost: int) -> dict[float, int]:
    own = vars(n)
    return {own[f"t{r}"]: fp_cost * own[f"fp{r}"] + fn_cost * own[f"fn{r}"] for r in range(1, 5)}


def cheapest(n: Any, fn_cost: int, fp_cost: int) -> tuple[float, int]:
    return min(totals(n, fn_cost, fp_cost).items(), key=lambda row: row[1])


def fewest_errors(n: Any) -> tuple[float, int]:
    threshold, _ = cheapest(n, 1, 1)
    return threshold, totals(n, n.fn_cost, n.fp_cost)[threshold]


test_cheapest = Drawn(
    Numbers(["best_threshold", "lowest_cost"]),
    lambda n: cheapest(n, n.fn_cost, n.fp_cost),
    [
        (mistakes.COSTS_SWAPPED, lambda n: cheapest(n, n.fp_cost, n.fn_cost)),
        (FEWEST_ERRORS, fewest_errors),
    ],
    facts=lambda n: {"totals": ", ".join(map(str, totals(n, n.fn_cost, n.fp_cost).values()))},
)


def compute_threshold(fn_cost: int, fp_cost: int) -> Derived:
    formulas = ["1 / (1 + ratio)", "odds / (1 + odds)"]
    inputs = {"ratio": fn_cost / fp_cost, "odds": fp_cost / fn_cost}
    return Derived(fp_cost / (fp_cost + fn_cost), formulas, **inputs)


test_implied = Drawn(
    Ratios(["implied_threshold"]),
    lambda n: [compute_threshold(n.fn_cost, n.fp_cost)],
    [
        (mistakes.COSTS_SWAPPED, lambda n: [compute_threshold(n.fp_cost, n.fn_cost)]),
        (COST_RATIO, lambda n: [n.fp_cost / n.fn_cost if n.fp_cost < n.fn_cost else None]),
    ],
)


def draw_roc(chance: Random) -> dict | None:
    """One positive ties with one negative, and the threshold is on a positive's score."""
    scores = [step / 20 for step in chance.sample(range(1, 20), 8)]
    positives, negatives = scores[:4], scores[3:]
    if sum(positives) / 4 <= sum(negatives) / 5:
        return None
    listed = [", ".join(map(str, sorted(own, reverse=True))) for own in (positives, negatives)]
    return {"positives": listed[0], "negatives": listed[1], "threshold": scores[0]}


def at_or_above(scores: str, threshold: float) -> int:
    return sum(float(score) >= threshold for score in scores.split(","))


def in_order(n: Any) -> int:
    return sum(5 - at_or_above(n.negatives, float(score)) for score in n.positives.split(","))


test_point = Drawn(
    Ratios(["tpr", "fpr"]),
    lambda n: (
        at_or_above(n.positives, n.threshold) / 4,
        at_or_above(n.negatives, n.threshold) / 5,
    ),
    [
        (
            mistakes.STRICTLY_ABOVE,
            lambda n: ((at_or_above(n.positives, n.threshold) - 1) / 4, None),
        ),
        (SPECIFICITY, lambda n: (None, 1 - at_or_above(n.negatives, n.threshold) / 5)),
    ],
    facts=lambda n: {
        "positives_above": at_or_above(n.positives, n.threshold),
        "negatives_above": at_or_above(n.negatives, n.threshold),
    },
)

test_auc = Drawn(
    Ratios(["auc"]),
    lambda n: [(in_order(n) + 0.5) / 20],
    [
        (TIE_AS_WRONG, lambda n: [in_order(n) / 20]),
        (TIE_AS_RIGHT, lambda n: [(in_order(n) + 1) / 20]),
        (UPSIDE_DOWN, lambda n: [(19.5 - in_order(n)) / 20]),
    ],
    facts=lambda n: {"in_order": in_order(n)},
)


def draw_base_rate(chance: Random) -> dict | None:
    """With these sizes, every expected count is a whole number."""
    numbers = {
        "people": 10_000 * chance.randint(1, 6),
        "ill_percent": chance.choice([1, 2, 3, 4, 5, 6, 8, 10]),
        "recall_percent": chance.randrange(60, 100),
        "fpr_percent": chance.randint(2, 15),
    }
    tp, fp = expected(SimpleNamespace(**numbers))
    # Rounding the small fractions can move the precision by 0.01, and it must not reach the recall.
    return numbers if abs(tp / (tp + fp) - numbers["recall_percent"] / 100) >= 0.02 else None


def expected(n: Any) -> tuple[int, int]:
    ill = n.people * n.ill_percent // 100
    return ill * n.recall_percent // 100, (n.people - ill) * n.fpr_percent // 100


test_expected = Drawn(
    Counts(["expected_tp", "expected_fp"]),
    expected,
    [(OF_EVERYONE, lambda n: (None, n.people * n.fpr_percent // 100))],
    facts=lambda n: {
        "ill": n.people * n.ill_percent // 100,
        "healthy": n.people * (100 - n.ill_percent) // 100,
    },
)


def compute_precision(n: Any) -> list[Derived]:
    rates = n.recall_percent / 100, n.fpr_percent / 100, n.ill_percent / 100
    return [derive_precision(expected(n)[0] / sum(expected(n)), *rates)]


test_flagged = Drawn(
    Ratios(["chance_ill"]),
    compute_precision,
    [
        (mistakes.RECALL_FOR_PRECISION, lambda n: [n.recall_percent / 100]),
        (BASE_RATE_IGNORED, lambda n: [n.recall_percent / (n.recall_percent + n.fpr_percent)]),
    ],
    facts=lambda n: {"balanced_precision": n.recall_percent / (n.recall_percent + n.fpr_percent)},
)


def steps_of(chance: Random, stories: list[Story]) -> dict:
    story = chance.choice(stories)
    steps = chance.sample([chance.choice(story.leaks).step, *chance.sample(story.sound, 4)], 5)
    return {"task": story.task} | {f"step_{letter}": steps.pop() for letter in LETTERS}


def draw_leak(chance: Random) -> dict | None:
    return steps_of(chance, EXAM_STORIES)


def practice_leak(chance: Random) -> dict | None:
    return steps_of(chance, PRACTICE_STORIES)


def the_leak(n: Any) -> tuple[str, Leak]:
    leaks = {leak.step: leak for story in EXAM_STORIES + PRACTICE_STORIES for leak in story.leaks}
    steps = {letter: vars(n)[f"step_{letter}"] for letter in LETTERS}
    return next((letter, leaks[step]) for letter, step in steps.items() if step in leaks)


test_leak = Drawn(
    Letters(["leaky_step"]),
    lambda n: [the_leak(n)[0]],
    facts=lambda n: {"why": the_leak(n)[1].why, "remedy": the_leak(n)[1].remedy},
)
