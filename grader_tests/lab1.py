from collections.abc import Callable, Iterator
from random import Random

import numpy as np
import pandas as pd

from grader_tests.cases import (
    LABEL,
    RARE_CLASS_COUNTS,
    Counts,
    counted,
    labels_and_predictions,
    shown_long_pair,
    shuffled_index,
    some_counts,
)
from labkit import expect_figure, mistakes
from labkit.comparison import Comparison
from labkit.forms import Columns, Keys, Whole
from labkit.verdict import Mistake
from labkit.work import Work

MISALIGNED = Mistake(
    "Rows misaligned",
    "pandas lined up columns that have different indexes. Leave the arrays as arrays.",
)
HITS_AS_RIGHT = Mistake(
    "Only true positives counted as right", "A prediction of `False` can be right too.", 1
)
BASELINE_ASSUMED = Mistake(
    "Baseline assumed never to predict positive",
    "Work from the baseline's own predictions: they are not always `False`.",
    1,
)
COUNTED_ROWS = Mistake(
    "Rows counted in place of True values",
    "This counts every row. To count the `True` values, add the column up.",
    1,
)
WHOLE_MARKET = Mistake(
    "Scoring on the wrong rows", "Your matrix counts every listing, and not one neighborhood's.", 2
)
WRONG_DIAGONAL_CELL = Mistake(
    "Wrong cell of the diagonal", "You give the same cell for `tn` and for `tp`.", 2
)
HITS_ONLY = Mistake(
    "Accuracy from one cell",
    "Accuracy counts both kinds of right prediction: the whole diagonal.",
    2,
)


def right_frame(
    names: pd.Series, truth: pd.Series, model: np.ndarray, baseline: np.ndarray
) -> pd.DataFrame:
    actual = truth.to_numpy()
    columns = {"neighborhood": names, "truth": truth, "model": model, "baseline": baseline}
    return pd.DataFrame(
        columns | {"model_right": model == actual, "baseline_right": baseline == actual}
    )


def listings(chance: Random, groups: dict[str, Counts]) -> tuple:
    """The arguments of question 1, with the neighborhoods mixed."""
    rows = [
        (name, *row)
        for name, counts in groups.items()
        for row in zip(*labels_and_predictions(chance, counts), strict=True)
    ]
    chance.shuffle(rows)
    names, truth, model = map(list, zip(*rows, strict=True))
    index = shuffled_index(chance, len(rows))
    baseline = np.arange(len(rows)) % 3 == 0
    return (
        pd.Series(names, index, name="neighborhood"),
        pd.Series(truth, index, name=LABEL),
        np.array(model),
        baseline,
    )


def markets(chance: Random) -> Iterator[tuple]:
    """The last has a neighborhood for every pattern of empty cells, so one call tries them all."""
    yield listings(chance, {"Docks": Counts(1, 1, 0, 0), "Old Town": Counts(0, 0, 1, 0)})
    yield listings(chance, {"Quay": Counts(1, 0, 1, 2), "Abbey": Counts(0, 2, 0, 1)})
    every = some_counts(chance, lambda counts: True)
    yield listings(chance, {f"Ward {20 - n}": counts for n, counts in enumerate(every)})


def misaligned(*columns: str) -> Callable:
    def build(*given: pd.Series) -> pd.DataFrame:
        frame = right_frame(*given)
        return frame.assign(**{name: pd.Series(frame[name].to_numpy()) for name in columns})

    return build


test_frame = Comparison(
    "results_frame",
    markets,
    right_frame,
    Columns(
        ["model_right", "baseline_right"], copied=("neighborhood", "truth", "model", "baseline")
    ),
    [
        (
            HITS_AS_RIGHT,
            lambda n, t, m, b: right_frame(n, t, m, b).assign(
                model_right=t & m, baseline_right=t & b
            ),
        ),
        (BASELINE_ASSUMED, lambda n, t, m, b: right_frame(n, t, m, b).assign(baseline_right=~t)),
        (MISALIGNED, misaligned("model", "baseline")),
        (MISALIGNED, misaligned("model")),
    ],
    shown=2,
)


def right_table(results: pd.DataFrame) -> pd.DataFrame:
    rows = {}
    for name in sorted(set(results["neighborhood"])):
        own = results[results["neighborhood"] == name]
        model, baseline = counted(own.truth, own.model), counted(own.truth, own.baseline)
        rows[name] = {
            "listings": len(own),
            "fast_sales": model.fn + model.tp,
            "share_sold": (model.fn + model.tp) / len(own),
            "calls": model.fp + model.tp,
            "model_accuracy": model.accuracy,
            "baseline_accuracy": baseline.accuracy,
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def table_with(**columns: Callable) -> Callable:
    return lambda results: right_table(results).assign(**columns)


test_table = Comparison(
    "neighborhood_table",
    lambda chance: [(right_frame(*given),) for given in markets(chance)],
    right_table,
    Columns(
        ["listings", "fast_sales", "share_sold", "calls", "model_accuracy", "baseline_accuracy"],
        "neighborhood",
    ),
    [
        (COUNTED_ROWS, table_with(calls=lambda t: t.listings, fast_sales=lambda t: t.listings)),
        (BASELINE_ASSUMED, table_with(baseline_accuracy=lambda t: 1 - t.share_sold)),
    ],
    shown=2,
)


def neighborhoods(chance: Random) -> Iterator[tuple]:
    """One name is part of another."""
    for own in (
        Counts(2, 0, 0, 0),
        Counts(0, 0, 0, 2),
        Counts(0, 1, 2, 0),
        Counts(0, 3, 0, 0),
        Counts(*chance.sample(range(3, 12), 4)),
        RARE_CLASS_COUNTS,
    ):
        yield right_frame(*listings(chance, {"Quay": own, "Quayside": Counts(0, 1, 0, 0)})), "Quay"
    yield (
        right_frame(
            *listings(chance, {"Abbey": Counts(1, 0, 0, 0), "St Mary's": Counts(3, 0, 1, 0)})
        ),
        "St Mary's",
    )


def right_matrix(results: pd.DataFrame, name: str) -> np.ndarray:
    own = results[results["neighborhood"] == name]
    return counted(own.truth, own.model).matrix


test_matrix = Comparison(
    "neighborhood_matrix",
    neighborhoods,
    right_matrix,
    Whole("the matrix"),
    [(WHOLE_MARKET, lambda results, name: counted(results.truth, results.model).matrix)],
    shown=4,
)


def right_cells(matrix: np.ndarray) -> dict:
    counts = Counts(*matrix.ravel().tolist())
    return counts._asdict() | {"accuracy": counts.accuracy}


test_cells = Comparison(
    "name_cells",
    lambda chance: [(counts.matrix,) for counts in some_counts(chance, lambda counts: True)],
    right_cells,
    Keys(["tn", "fp", "fn", "tp", "accuracy"]),
    [
        (mistakes.ERRORS_SWAPPED, lambda matrix: right_cells(matrix.T)),
        (mistakes.REVERSED_LABELS, lambda matrix: right_cells(np.flip(matrix))),
        (mistakes.REVERSED_LABELS, lambda matrix: right_cells(np.flip(matrix).T)),
        (WRONG_DIAGONAL_CELL, lambda matrix: right_cells(matrix) | {"tn": matrix[1, 1]}),
        (WRONG_DIAGONAL_CELL, lambda matrix: right_cells(matrix) | {"tp": matrix[0, 0]}),
        (HITS_ONLY, lambda matrix: right_cells(matrix) | {"accuracy": matrix[1, 1] / matrix.sum()}),
    ],
    example=(np.array([[4, 1], [3, 2]]),),
)


def shown_figure(work: Work, rows: tuple, matrix: list, title: str) -> None:
    picture = work.draw("save_confusion", *rows, title)
    with work.part("the matrix", weight=2):
        expect_figure.counts(picture, matrix)
    with work.part("the title", counts_alone=False):
        expect_figure.titled_anywhere(picture, title)


def check_figure(work: Work) -> None:
    shown_figure(work, shown_long_pair(104, 1, 3, 2), [[104, 1], [3, 2]], "Docks")


def test_figure(work: Work) -> None:
    # Drawing is slow, and one figure shows it all: four unlike counts, one of them large, one 0.
    work.uses_generated_cases()
    shown_figure(work, shown_long_pair(141, 17, 26, 0), [[141, 17], [26, 0]], "Quay")
