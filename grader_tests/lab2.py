import re
from collections.abc import Iterator
from random import Random

import numpy as np
import pandas as pd
from sklearn.metrics import classification_report, f1_score
from sklearn.pipeline import Pipeline

from grader_tests.cases import counted, derive_f1, example_pair, pairs, share
from labkit import expect, housing, mistakes
from labkit.as_code import Expression
from labkit.comparison import Comparison
from labkit.forms import Keys, Whole
from labkit.verdict import Mistake
from labkit.work import Work

OTHER_ROWS = Mistake(
    "Scoring on the wrong rows",
    "There should be one prediction for each row of the `data_validation` argument.",
    1,
)
PROBABILITIES = Mistake(
    "Probabilities in place of predictions",
    "Return `True` or `False` for each row, not a probability.",
    1,
)
COUNTED_ROWS = Mistake(
    "Rows counted in place of True values",
    "This counts every prediction. Count only those that are `True`.",
    1,
)
AVERAGED_F1 = Mistake(
    "Averaged F1", "Your F1 averages both classes. Give the F1 of the fast sales alone.", 4
)
NAN_IN_F1 = Mistake(
    "nan in place of a measured 0.0",
    "With mistakes and no true positives, F1 is 0. A formula with `nan` in it gives `nan`.",
    4,
)
WRONG_DIGITS = Mistake("Default number format", "The report should show three digits.", 4)
SWAPPED = Mistake(
    "Arguments swapped", "Precision and recall have changed places. The true labels come first.", 3
)


def check_metrics(work: Work) -> str:
    for name in ("alert_metric", "slot_metric"):
        expect.word(work.value(name), expect.METRICS, f"`{name}`")
    return expect.FORM_ONLY


def test_metrics(work: Work) -> None:
    right = {"alert_metric": "recall", "slot_metric": "precision"}
    expect.answers(work, right, options=expect.METRICS, otherwise=mistakes.WRONG_METRIC)


def fitting_rows(chance: Random) -> Iterator[tuple]:
    """Labels that follow the price, one way or the other, so that each argument matters."""
    for columns, size in ((["price"], 60), (["rooms", "distance_km"], 200), (["price"], 90)):
        start, new = chance.randrange(1000), chance.randrange(1300, 2000)
        rows = f"housing.load().data_train.iloc[{start}:{start + size}]"
        codes = [
            rows,
            f"{rows}['price'] {'<' if size == 90 else '>'} 300_000",
            f"housing.load().data_train.iloc[{new}:{new + size // 3}]",
        ]
        yield columns, *(Expression(code, "from labkit import housing") for code in codes)


def fitted(numeric: list, data_fit: pd.DataFrame, target_fit: pd.Series) -> Pipeline:
    return housing.make_model(numeric).fit(data_fit, target_fit)


test_fit = Comparison(
    "validation_calls",
    fitting_rows,
    lambda numeric, data, target, new: fitted(numeric, data, target).predict(new),
    Whole("the predictions"),
    [
        (
            OTHER_ROWS,
            lambda numeric, data, target, new: fitted(numeric, data, target).predict(data),
        ),
        (
            PROBABILITIES,
            lambda numeric, data, target, new: fitted(numeric, data, target).predict_proba(new)[
                :, 1
            ],
        ),
    ],
    shown=1,
)


def right_scores(y_true: pd.Series, y_pred: np.ndarray) -> dict:
    c = counted(y_true, y_pred)
    f1 = derive_f1(c.f1, c.precision, c.recall)
    return {"calls": c.fp + c.tp, "precision": c.precision, "recall": c.recall, "f1": f1}


def with_f1_from_ratios(y_true: pd.Series, y_pred: np.ndarray, undefined: float) -> dict:
    c = counted(y_true, y_pred)
    f1 = share(2 * c.precision * c.recall, c.precision + c.recall, undefined)
    return right_scores(y_true, y_pred) | {"f1": f1}


def with_plain_mean(y_true: pd.Series, y_pred: np.ndarray) -> dict:
    c = counted(y_true, y_pred)
    return right_scores(y_true, y_pred) | {"f1": np.nan_to_num([c.precision, c.recall]).mean()}


test_scores = Comparison(
    "score_calls",
    pairs,
    right_scores,
    Keys(["calls", "precision", "recall", "f1"]),
    [
        (COUNTED_ROWS, lambda t, p: right_scores(t, p) | {"calls": len(t)}),
        (
            mistakes.RECALL_FOR_PRECISION,
            lambda t, p: right_scores(t, p) | {"precision": counted(t, p).recall},
        ),
        (
            mistakes.PRECISION_FOR_RECALL,
            lambda t, p: right_scores(t, p) | {"recall": counted(t, p).precision},
        ),
        (SWAPPED, lambda t, p: right_scores(p, t) | {"calls": p.sum()}),
        (mistakes.PLAIN_MEAN, with_plain_mean),
        (NAN_IN_F1, lambda t, p: with_f1_from_ratios(t, p, 0)),
        (NAN_IN_F1, lambda t, p: with_f1_from_ratios(t, p, np.nan)),
        (AVERAGED_F1, lambda t, p: right_scores(t, p) | {"f1": f1_score(t, p, average="macro")}),
        (AVERAGED_F1, lambda t, p: right_scores(t, p) | {"f1": f1_score(t, p, average="weighted")}),
    ],
    example=example_pair(4, 1, 3, 2),
    shown=8,
)


def shown_ratios(report: object) -> dict:
    """In the usual order, whichever class the report lists first."""
    ratios = re.findall(r"\bnan\b|\d\.\d\d+", report) if isinstance(report, str) else []
    if len(ratios) != 13:
        expect.wrong_form("Return the text that `classification_report` gives.", report)
    if any(ratio != "nan" and len(ratio) != 5 for ratio in ratios):
        expect.wrong_value(WRONG_DIGITS)
    if str(report).split()[4] == "True":
        ratios = ratios[3:6] + ratios[:3] + ratios[6:]
    return {"the report's ratios, row by row": [float(ratio) for ratio in ratios]}


def report(y_true: object, y_pred: object, undefined: float = np.nan) -> str:
    return classification_report(y_true, y_pred, digits=3, zero_division=undefined)


test_report = Comparison(
    "honest_report",
    lambda chance: pairs(
        chance, lambda counts: counts.has_both_labels and counts.count(0) in (0, 2)
    ),
    report,
    shown_ratios,
    [
        (SWAPPED, lambda t, p: report(p, t)),
        (mistakes.ZERO_FOR_NAN, lambda t, p: report(t, p, 0)),
        (mistakes.ONE_FOR_NAN, lambda t, p: report(t, p, 1)),
    ],
    example=example_pair(4, 1, 3, 2),
    shown=4,
)
