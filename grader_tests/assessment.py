"""These answers are single values, so the visible checks look at form alone."""

import math

from grader_tests.cases import derive_f1, derive_fraction
from labkit import expect, mistakes
from labkit.verdict import Mistake
from labkit.work import Work

BASELINE_FROM_PREDICTIONS = Mistake(
    "Baseline counted from the wrong cells",
    "The simple rule is right about a whole true class, which is a whole row of the matrix.",
    1,
)
SWAP_IGNORED = Mistake(
    "Swap ignored", "Swapping the arguments changes which total is divided by.", 3
)
BASELINE_FOR_PRECISION = Mistake(
    "Baseline in place of precision",
    "This is 474 of 600, the share of slow sales. Follow the script's arithmetic.",
    2,
)
NAMES_TRUSTED = Mistake(
    "Reversed labels",
    "These are the values that the script means to print. Follow what `labels` does to the order.",
    2,
)


def check_cells(work: Work) -> str:
    expect.counts(work, ["true_negatives", "false_positives", "false_negatives", "true_positives"])
    return expect.FORM_ONLY


def test_cells(work: Work) -> None:
    right = {
        "true_negatives": 161,
        "false_positives": 27,
        "false_negatives": 3,
        "true_positives": 9,
    }
    suspects = [
        (mistakes.ERRORS_SWAPPED, [161, 3, 27, 9]),
        (mistakes.REVERSED_LABELS, [9, 3, 27, 161]),
        (mistakes.REVERSED_LABELS, [9, 27, 3, 161]),
    ]
    expect.answers(work, right, suspects)


def check_baseline(work: Work) -> str:
    expect.counts(work, ["model_right", "majority_right"])
    return expect.FORM_ONLY


def test_baseline(work: Work) -> None:
    suspects = [(BASELINE_FROM_PREDICTIONS, [170, wrong]) for wrong in (161, 164)]
    expect.answers(work, {"model_right": 170, "majority_right": 188}, suspects)


def check_ratios(work: Work) -> str:
    expect.ratios(work, ["parcel_precision", "parcel_recall", "swapped_precision"])
    return expect.FORM_ONLY


def test_ratios(work: Work) -> None:
    right = {"parcel_precision": 0.25, "parcel_recall": 0.75, "swapped_precision": 0.75}
    suspects = [
        (mistakes.RECALL_FOR_PRECISION, [0.75, 0.25, 0.25]),
        (mistakes.RECALL_FOR_PRECISION, [0.75, 0.75, 0.75]),
        (mistakes.PRECISION_FOR_RECALL, [0.25, 0.25, 0.75]),
        (SWAP_IGNORED, [0.25, 0.75, 0.25]),
    ]
    expect.answers(work, right, suspects)


def check_undefined(work: Work) -> str:
    expect.ratios(work, ["silent_precision", "silent_recall"])
    return expect.FORM_ONLY


def test_undefined(work: Work) -> None:
    suspects: list[tuple[Mistake, list[float]]] = [
        (mistakes.ZERO_FOR_NAN, [0, 0]),
        (mistakes.ONE_FOR_NAN, [1, 0]),
        (mistakes.NAN_FOR_ZERO, [math.nan, math.nan]),
    ]
    expect.answers(work, {"silent_precision": math.nan, "silent_recall": 0}, suspects)


def check_f1(work: Work) -> str:
    expect.ratios(work, ["parcel_f1", "always_late_f1"])
    return expect.FORM_ONLY


def test_f1(work: Work) -> None:
    parcel, always_late = derive_f1(0.375, 0.25, 0.75), derive_f1(6 / 53, 0.06, 1)
    means = [(0.5, 0.53), (0.5, always_late), (parcel, 0.53)]
    suspects = [(mistakes.PLAIN_MEAN, values) for values in means]
    expect.answers(work, {"parcel_f1": parcel, "always_late_f1": always_late}, suspects)


def check_teams(work: Work) -> str:
    for name in ("refunds_metric", "medicines_metric"):
        expect.word(work.value(name), expect.METRICS, f"`{name}`")
    return expect.FORM_ONLY


def test_teams(work: Work) -> None:
    right = {"refunds_metric": "precision", "medicines_metric": "recall"}
    expect.answers(work, right, options=expect.METRICS, otherwise=mistakes.WRONG_METRIC)


def check_script(work: Work) -> str:
    expect.ratios(work, ["printed_precision", "printed_recall", "printed_accuracy"])
    return expect.FORM_ONLY


def test_script(work: Work) -> None:
    precision, recall = 472 / 597, 472 / 474
    accuracy = derive_fraction((472, 1), (2, 125))
    right = {"printed_precision": precision, "printed_recall": recall, "printed_accuracy": accuracy}
    suspects: list[tuple[Mistake, list[float]]] = [
        (NAMES_TRUSTED, [1 / 3, 1 / 126, accuracy]),
        (mistakes.ERRORS_SWAPPED, [recall, precision, accuracy]),
        (BASELINE_FOR_PRECISION, [474 / 600, recall, accuracy]),
    ]
    expect.answers(work, right, suspects)


def check_claims(work: Work) -> str:
    for claim in ("precision", "recall", "accuracy"):
        value = work.value(f"{claim}_claim_holds")
        if not isinstance(value, int) or value not in (0, 1):
            expect.wrong_form(
                f"`{claim}_claim_holds` should be True or False, with no quotes.", value
            )
    return expect.FORM_ONLY


def test_claims(work: Work) -> None:
    right = {"precision_claim_holds": 0, "recall_claim_holds": 0, "accuracy_claim_holds": 1}
    expect.answers(work, right)
