import re
from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np
import pandas as pd

from grader_tests.cases import (
    RARE_CLASS_COUNTS,
    counted,
    labels_and_predictions,
    share,
    some_counts,
)
from labkit import expect, mistakes
from labkit.comparison import Comparison
from labkit.forms import Columns
from labkit.verdict import Mistake
from labkit.work import Work

HARMLESS_CHOICE = Mistake(
    "Harmless choice taken for a fault",
    "Look for what the model knows in the test and not in use.",
    11,
)
LEAK_KEPT = Mistake("Target leakage", "One of your columns is known only after the label.", 11)
LABEL_KEPT = Mistake("Label among the features", "The model must not read the label.", 11)
ID_KEPT = Mistake("Id among the features", "`recording` only names the patient.", 11)
MEASUREMENT_LOST = Mistake("Measurement dropped", "Keep all 21 measurements.", 11)
COLUMN_ADDED = Mistake("Column added", "Your frame has a column that is not in `rows`.", 11)
ROWS_CHANGED = Mistake(
    "Rows changed", "Return the same rows, in the same order and with the same values.", 11
)
PATIENT_ON_BOTH_SIDES = Mistake("Split by row", "Some recordings are in both parts.", 11)
ROWS_LOST = Mistake(
    "Rows lost or repeated", "Each row must go into exactly one part, unchanged.", 11
)
WRONG_SIZES = Mistake(
    "Wrong size of test set", "The second frame should hold about a quarter of the rows.", 11
)
TEST_RESAMPLED = Mistake("Test rows changed", "The test rows must stay just as they are.", 10)
NOT_BALANCED = Mistake(
    "Classes not balanced", "The rows to fit on need equally many of each class.", 10
)
TEST_IN_TRAINING = Mistake("Test rows in training", "Some rows to fit on come from `test`.", 10)
ROWS_INVENTED = Mistake(
    "Training rows changed", "Every row to fit on must be an unchanged row of `train`.", 10
)
ARGUMENTS_SWAPPED = Mistake("Arguments swapped", "Precision and recall have changed places.", 12)
OF_ALL_ROWS = Mistake(
    "FPR taken of everyone", "Divide the false positives by the negatives alone.", 13
)
STATES = ["normal", "suspect", "pathological"]


def shown_letters(work: Work) -> set[str]:
    got = work.value("faults")
    items = re.findall(r"[a-zA-Z]", got) if isinstance(got, str) else got
    if not isinstance(items, list | tuple):
        expect.wrong_form("Give a list of three letters, each in quotes.", got)
    letters = {expect.word(item, list("abcdefgh"), "each fault") for item in items}
    if len(letters) != 3:
        expect.wrong_form("Give three different letters.", got)
    return letters


def check_faults(work: Work) -> str:
    shown_letters(work)
    return expect.FORM_ONLY


def test_faults(work: Work) -> None:
    letters = shown_letters(work)
    for fault in "bdg":
        with work.part(f"fault {fault}"):
            if fault not in letters:
                expect.wrong_value(HARMLESS_CHOICE)


def shown_segments(seed: int) -> pd.DataFrame:
    """Return 240 renumbered recordings, with shuffled rows and index, and one duplicate row."""
    rng = np.random.RandomState(seed)
    rows = pd.read_csv("data/segments.csv.gz")
    recordings = rng.choice(rows["recording"].unique(), 240, replace=False)
    numbers = pd.Series(range(1001, 1241), index=recordings)
    rows = rows[rows["recording"].isin(recordings)]
    rows = rows.iloc[rng.permutation([0, *range(len(rows))])]
    rows = rows.assign(recording=rows["recording"].map(numbers))
    return rows.set_axis(rng.permutation(2 * len(rows))[: len(rows)])


def shown_count_rows(frame: pd.DataFrame, columns: pd.Index) -> Counter:
    """Count each distinct row of `frame[columns]`, whatever the order and the index."""
    return Counter(zip(*(frame[column].tolist() for column in columns), strict=True))


def shown_two_frames(result: object, names: list[str], columns: pd.Index) -> list[pd.DataFrame]:
    return [expect.table(part, list(columns)) for part in expect.parts(result, names)]


def check_features(work: Work) -> str:
    rows = shown_segments(0)
    if len(expect.table(work.call("features_of", rows), [])) != len(rows):
        expect.wrong_value(ROWS_CHANGED)
    return "returns a frame. The grader will judge which columns it has."


def test_features(work: Work) -> None:
    # A row and its index label repeat, as they do after `rebalance`.
    rows = shown_segments(1).iloc[[*range(200), 7]]
    actual = expect.table(work.call("features_of", rows), [])
    forbidden = {"state": LABEL_KEPT, "checks": LEAK_KEPT, "recording": ID_KEPT}
    for column, mistake in forbidden.items():
        if column in actual:
            expect.wrong_value(mistake)
    expected = rows.drop(columns=list(forbidden))
    if set(actual) - set(expected):
        expect.wrong_value(COLUMN_ADDED)
    if set(expected) - set(actual):
        expect.wrong_value(MEASUREMENT_LOST)
    if not np.array_equal(actual[list(expected)], expected):
        expect.wrong_value(ROWS_CHANGED)


def shown_split(work: Work, seed: int) -> list[pd.DataFrame]:
    rows = shown_segments(seed)
    result = work.call("honest_split", rows)
    train, test = shown_two_frames(result, ["the training rows", "the test rows"], rows.columns)
    actual = shown_count_rows(train, rows.columns) + shown_count_rows(test, rows.columns)
    if actual != shown_count_rows(rows, rows.columns):
        expect.wrong_value(ROWS_LOST)
    # Recordings differ in length, so a fixed fraction of them gives a random fraction of the rows.
    test_recordings = set(test["recording"]) - set(train["recording"])
    fractions = len(test) / len(rows), len(test_recordings) / rows["recording"].nunique()
    # The margin of 0.01 allows for rounding to whole recordings.
    if not any(0.09 <= fraction <= 0.51 for fraction in fractions):
        expect.wrong_value(
            WRONG_SIZES,
            f"This check gave your function {len(rows)} rows, and it held out {len(test)}.",
        )
    return [train, test]


def check_split(work: Work) -> str:
    shown_split(work, 0)
    return "uses each row once. The grader will judge whether the split is honest."


def test_split(work: Work) -> None:
    # In one frame, a cut by position can fall between two recordings by chance.
    for seed in (1, 2):
        train, test = shown_split(work, seed)
        if set(train["recording"]) & set(test["recording"]):
            expect.wrong_value(PATIENT_ON_BOTH_SIDES)


def shown_balance(work: Work, rows: pd.DataFrame) -> list[pd.DataFrame]:
    """Return `train`, `test`, and the two frames that `rebalance` makes of them."""
    is_test = rows["recording"] % 2 == 0
    train, test = rows[~is_test], rows[is_test]
    result = work.call("rebalance", train, test)
    parts = shown_two_frames(result, ["the rows to fit on", "the rows to score on"], rows.columns)
    sizes = Counter(parts[0]["state"])
    if set(sizes) != set(train["state"]) or len(set(sizes.values())) != 1:
        expect.wrong_value(NOT_BALANCED, f"It has {dict(sizes)}.")
    return [train, test, *parts]


def check_balance(work: Work) -> str:
    shown_balance(work, shown_segments(0))
    return "balances the classes. The grader will judge whether it is honest."


def test_balance(work: Work) -> None:
    # The check has the real order of class sizes. Here "normal" is the rare class.
    rows = shown_segments(2)
    rows["state"] = rows["state"].map(dict(zip(STATES, reversed(STATES), strict=True)))
    train, test, fit_rows, score_rows = (
        shown_count_rows(frame, rows.columns) for frame in shown_balance(work, rows)
    )
    if score_rows != test:
        expect.wrong_value(TEST_RESAMPLED)
    if foreign_rows := fit_rows.keys() - train.keys():
        expect.wrong_value(TEST_IN_TRAINING if foreign_rows & test.keys() else ROWS_INVENTED)


def diagnoses(chance: Random) -> Iterator[tuple]:
    """One to four classes, one of which may be rare, never predicted, or have a recall of 0."""
    yield np.array(["suspect", "suspect"]), np.array(["suspect", "suspect"])
    rare_class_pair = labels_and_predictions(chance, RARE_CLASS_COUNTS)
    yield tuple(np.where(labels, "pathological", "suspect") for labels in rare_class_pair)
    yield np.array(["normal", "suspect", "normal"]), np.array(["suspect", "normal", "normal"])
    for classes, size, predicted in (
        (2, 3, 2),
        (2, 3, 1),
        (3, 5, 2),
        (3, 8, 3),
        (4, 12, 3),
        (3, 60, 3),
    ):
        names = chance.sample([*STATES, "unclear"], classes)
        y_true = [*names, *chance.choices(names, k=size - classes)]
        y_pred = [
            name
            if chance.random() < 0.5 and name in names[:predicted]
            else chance.choice(names[:predicted])
            for name in y_true
        ]
        yield np.array(y_true), np.array(y_pred)


def by_class(y_true: np.ndarray, y_pred: np.ndarray) -> pd.DataFrame:
    counts = {
        name: counted(y_true == name, y_pred == name) for name in sorted(set(y_true.tolist()))
    }
    rows = {name: (c.fn + c.tp, c.recall, c.precision) for name, c in counts.items()}
    return pd.DataFrame(rows, index=["support", "recall", "precision"]).T


test_classes = Comparison(
    "class_table",
    diagnoses,
    by_class,
    Columns(["support", "recall", "precision"], rows_by="class"),
    [
        (
            ARGUMENTS_SWAPPED,
            lambda t, p: by_class(t, p).rename(
                columns={"recall": "precision", "precision": "recall"}
            ),
        ),
        (
            mistakes.PRECISION_FOR_RECALL,
            lambda t, p: by_class(t, p).assign(recall=lambda table: table["precision"]),
        ),
        (
            mistakes.RECALL_FOR_PRECISION,
            lambda t, p: by_class(t, p).assign(precision=lambda table: table["recall"]),
        ),
    ],
    shown=5,
)


def grouped(chance: Random) -> Iterator[tuple]:
    """The largest case has a group for every pattern of empty cells, and one with a rare class."""
    counts = list(some_counts(chance, lambda counts: True))
    names = ["east", "north", "northeast", "west", *(f"ward {n}" for n in range(4, len(counts)))]
    for size in (1, 2, 2, 2, 3, len(counts)):
        candidates = counts if size == len(counts) else [c for c in counts if sum(c) <= 10]
        own = dict(zip(names, chance.sample(candidates, size), strict=False))
        rows = [
            (cell > 1, cell % 2 == 1, name)
            for name, c in own.items()
            for cell in np.repeat(range(4), c)
        ]
        yield tuple(map(np.array, zip(*chance.sample(rows, len(rows)), strict=True)))
    yield (
        np.array([True, False, False]),
        np.array([True, True, False]),
        np.array(["west", "east", "east"]),
    )


def by_group(
    y_true: np.ndarray, y_pred: np.ndarray, group: np.ndarray, of_all: bool = False
) -> pd.DataFrame:
    counts = {
        name: counted(y_true[group == name], y_pred[group == name])
        for name in sorted(set(group.tolist()))
    }
    rows = {
        name: (c.fn + c.tp, c.recall, share(c.fp, sum(c) if of_all else c.tn + c.fp))
        for name, c in counts.items()
    }
    return pd.DataFrame(rows, index=["positives", "recall", "fpr"]).T


test_groups = Comparison(
    "group_table",
    grouped,
    by_group,
    Columns(["positives", "recall", "fpr"], rows_by="group"),
    [(OF_ALL_ROWS, lambda *given: by_group(*given, of_all=True))],
    shown=5,
)
