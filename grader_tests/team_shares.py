import numpy as np
import pandas as pd

from grader_tests.cases import counted, example_pair, pairs, shown_long_pair
from labkit import expect, expect_figure, mistakes
from labkit.comparison import Comparison
from labkit.forms import InOrder
from labkit.verdict import Mistake
from labkit.work import Work

NOT_SHARES = Mistake("Wrong normalize", "These are counts. The teams asked for shares.", 5)
METRICS_SWAPPED = Mistake(
    "Metrics swapped", "Each team has the other's metric. The alert team's comes first.", 5
)
NO_KEEPDIMS = Mistake(
    "Totals along the wrong axis",
    "Dividing a matrix by a flat array divides its columns. For rows, keep the totals as a column.",
    5,
)


def check_normalize(work: Work) -> str:
    for name in ("alert_normalize", "slot_normalize"):
        if isinstance(value := work.value(name), bool):
            expect.wrong_form(f"`{name}` should be a word in quotes.", value)
        expect.word(value, ["true", "pred", "all"], f"`{name}`")
    return expect.FORM_ONLY


def test_normalize(work: Work) -> None:
    right = {"alert_normalize": "true", "slot_normalize": "pred"}
    expect.answers(work, right, options=["true", "pred", "all"], otherwise=mistakes.WRONG_NORMALIZE)


def shares(y_true: object, y_pred: object, *axes: int | None) -> list[np.ndarray]:
    """As scikit-learn gives them, with 0 where a total is 0."""
    matrix = counted(y_true, y_pred).matrix
    return [matrix / np.maximum(matrix.sum(axis, keepdims=True), 1) for axis in axes]


test_shares = Comparison(
    "share_matrices",
    lambda chance: pairs(chance, lambda c: c.has_both_classes and c.matrix.sum(axis=0).all()),
    lambda t, p: shares(t, p, 1, 0),
    InOrder(["the alert's matrix", "the slot's matrix"]),
    [
        (mistakes.WRONG_NORMALIZE, lambda t, p: shares(t, p, 0, 1)),
        (mistakes.WRONG_NORMALIZE, lambda t, p: shares(t, p, None, None)),
        (mistakes.TRANSPOSED, lambda t, p: shares(p, t, 1, 0)),
        (NOT_SHARES, lambda t, p: [counted(t, p).matrix] * 2),
        (
            NO_KEEPDIMS,
            lambda t, p: [counted(t, p).matrix / counted(t, p).matrix.sum(axis) for axis in (1, 0)],
        ),
    ],
    example=example_pair(9, 1, 3, 2),
    shown=4,
)

test_metrics = Comparison(
    "team_metrics",
    pairs,
    lambda t, p: (counted(t, p).recall, counted(t, p).precision),
    InOrder(["the alert's metric", "the slot's metric"]),
    [
        (METRICS_SWAPPED, lambda t, p: (counted(t, p).precision, counted(t, p).recall)),
        (mistakes.PRECISION_FOR_RECALL, lambda t, p: [counted(t, p).precision] * 2),
        (mistakes.RECALL_FOR_PRECISION, lambda t, p: [counted(t, p).recall] * 2),
    ],
    example=example_pair(9, 1, 3, 2),
)


def shown_figure(work: Work, rows: tuple, alert: list, slot: list) -> None:
    picture = work.draw("save_team_shares", *rows)
    panels = expect_figure.panels(picture, 2)
    teams = zip(
        panels, ["Seller alert", "Featured slot"], [alert, slot], [slot, alert], strict=True
    )
    for panel, team, want, other in teams:
        with work.part(f"the {team} panel", weight=5):
            shown = expect_figure.cells(panel)
            # Too few digits cost their own part.
            if not expect.same(shown, want, tolerance=0.0051):
                suspects = [
                    (mistakes.WRONG_NORMALIZE, other),
                    (mistakes.TRANSPOSED, np.transpose(other)),
                ]
                expect.matrix(shown.tolist(), want, suspects, f"the {team} panel")
            expect_figure.labels(panel)
        with work.part(f"the {team} panel's digits", counts_alone=False):
            expect_figure.cells(panel, decimals=3)
            if expect.same(shown, want, tolerance=0.0051):
                expect.matrix(shown.tolist(), want, what=f"the {team} panel")
        with work.part(f"the title {team}", counts_alone=False):
            expect_figure.title(panel, team)
    with work.part("the size", weight=2, counts_alone=False):
        expect_figure.size(picture, (10, 4))


def check_figure(work: Work) -> None:
    alert, slot = [[0.9, 0.1], [0.6, 0.4]], [[0.75, 1 / 3], [0.25, 2 / 3]]
    shown_figure(work, shown_long_pair(9, 1, 3, 2), alert, slot)


def test_figure(work: Work) -> None:
    # Drawing is slow, and one figure shows it all. One cell is empty, and one share is tiny.
    work.uses_generated_cases()
    rows = shown_long_pair(141, 3, 33, 0)
    alert, slot = shares(rows[0].value, rows[1].value, 1, 0)
    shown_figure(work, rows, alert.tolist(), slot.tolist())


def never_sold(y_true: pd.Series, axis: int | None = 0) -> list:
    return [*shares(y_true, np.zeros(len(y_true)), axis), np.nan]


test_empty = Comparison(
    "never_sold_for_slot",
    lambda chance: [
        (y_true,) for y_true, _ in pairs(chance, lambda c: c.has_both_classes and c.count(0) == 2)
    ],
    never_sold,
    InOrder(["the matrix", "the metric"]),
    [
        (mistakes.WRONG_NORMALIZE, lambda y_true: never_sold(y_true, axis=1)),
        (NOT_SHARES, lambda y_true: [counted(y_true, np.zeros(len(y_true))).matrix, np.nan]),
    ],
    example=(pd.Series([False, True, False, False], index=[8, 3, 5, 1]),),
    shown=3,
)
