import re
from collections import Counter
import numpy as np
import pandas as pd
from labkit import expect
from labkit.verdict import Mistake
from labkit.work import Work

ROWS_CHANGED = Mistake(
    "Rows changed", "Return the same rows, in the same order and with the same values.", 11
)


ROWS_LOST = Mistake(
    "Rows lost or repeated", "Each row must go into exactly one part, unchanged.", 11
)


WRONG_SIZES = Mistake(
    "Wrong size of test set", "The second frame should hold about a quarter of the rows.", 11
)


NOT_BALANCED = Mistake(
    "Classes not balanced", "The rows to fit on need equally many of each class.", 10
)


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

from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_classes = Examples(
    'class_table',
    Columns(columns=['support', 'recall', 'precision'], rows_by='class', copied=()),
    [
        (np.array(['suspect', 'suspect']), np.array(['suspect', 'suspect'])),
        (np.array(['normal', 'suspect', 'normal']), np.array(['suspect', 'normal', 'normal'])),
        (np.array(['unclear', 'normal', 'normal']), np.array(['normal', 'normal', 'normal'])),
        (np.array(['normal', 'unclear', 'normal']), np.array(['normal', 'normal', 'normal'])),
        (np.array(['pathological', 'suspect', 'unclear', 'unclear', 'unclear']), np.array(['pathological', 'suspect', 'suspect', 'suspect', 'suspect'])),
    ],
    [pd.DataFrame({'support': [2.0], 'recall': [1.0], 'precision': [1.0]}, index=['suspect']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [0.5, 0.0], 'precision': [0.5, 0.0]}, index=['normal', 'suspect']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [1.0, 0.0], 'precision': [0.6666666667, float("nan")]}, index=['normal', 'unclear']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [1.0, 0.0], 'precision': [0.6666666667, float("nan")]}, index=['normal', 'unclear']), pd.DataFrame({'support': [1.0, 1.0, 3.0], 'recall': [1.0, 1.0, 0.0], 'precision': [1.0, 0.25, float("nan")]}, index=['pathological', 'suspect', 'unclear'])],
    lambda: [
        (Mistake(name='Arguments swapped', advice='Precision and recall have changed places.', lesson=12), [pd.DataFrame({'support': [2.0], 'precision': [1.0], 'recall': [1.0]}, index=['suspect']), pd.DataFrame({'support': [2.0, 1.0], 'precision': [0.5, 0.0], 'recall': [0.5, 0.0]}, index=['normal', 'suspect']), pd.DataFrame({'support': [2.0, 1.0], 'precision': [1.0, 0.0], 'recall': [0.6666666667, float("nan")]}, index=['normal', 'unclear']), pd.DataFrame({'support': [2.0, 1.0], 'precision': [1.0, 0.0], 'recall': [0.6666666667, float("nan")]}, index=['normal', 'unclear']), pd.DataFrame({'support': [1.0, 1.0, 3.0], 'precision': [1.0, 1.0, 0.0], 'recall': [1.0, 0.25, float("nan")]}, index=['pathological', 'suspect', 'unclear'])]),
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [pd.DataFrame({'support': [2.0], 'recall': [1.0], 'precision': [1.0]}, index=['suspect']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [0.5, 0.0], 'precision': [0.5, 0.0]}, index=['normal', 'suspect']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [0.6666666667, float("nan")], 'precision': [0.6666666667, float("nan")]}, index=['normal', 'unclear']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [0.6666666667, float("nan")], 'precision': [0.6666666667, float("nan")]}, index=['normal', 'unclear']), pd.DataFrame({'support': [1.0, 1.0, 3.0], 'recall': [1.0, 0.25, float("nan")], 'precision': [1.0, 0.25, float("nan")]}, index=['pathological', 'suspect', 'unclear'])]),
        (Mistake(name='Recall in place of precision', advice='You report recall where precision was asked for. Check the denominator, and the order of the arguments.', lesson=3), [pd.DataFrame({'support': [2.0], 'recall': [1.0], 'precision': [1.0]}, index=['suspect']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [0.5, 0.0], 'precision': [0.5, 0.0]}, index=['normal', 'suspect']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [1.0, 0.0], 'precision': [1.0, 0.0]}, index=['normal', 'unclear']), pd.DataFrame({'support': [2.0, 1.0], 'recall': [1.0, 0.0], 'precision': [1.0, 0.0]}, index=['normal', 'unclear']), pd.DataFrame({'support': [1.0, 1.0, 3.0], 'recall': [1.0, 1.0, 0.0], 'precision': [1.0, 1.0, 0.0]}, index=['pathological', 'suspect', 'unclear'])]),
    ],
    None,
)


check_groups = Examples(
    'group_table',
    Columns(columns=['positives', 'recall', 'fpr'], rows_by='group', copied=()),
    [
        (np.array([True, True]), np.array([False, True]), np.array(['east', 'north'])),
        (np.array([False, True]), np.array([False, False]), np.array(['north', 'east'])),
        (np.array([False, True, False]), np.array([True, False, True]), np.array(['east', 'east', 'east'])),
        (np.array([True, False, False]), np.array([True, True, False]), np.array(['west', 'east', 'east'])),
        (np.array([True, True, False, True]), np.array([True, True, False, False]), np.array(['east', 'east', 'north', 'east'])),
    ],
    [pd.DataFrame({'positives': [1.0, 1.0], 'recall': [0.0, 1.0], 'fpr': [float("nan"), float("nan")]}, index=['east', 'north']), pd.DataFrame({'positives': [1.0, 0.0], 'recall': [0.0, float("nan")], 'fpr': [float("nan"), 0.0]}, index=['east', 'north']), pd.DataFrame({'positives': [1.0], 'recall': [0.0], 'fpr': [1.0]}, index=['east']), pd.DataFrame({'positives': [0.0, 1.0], 'recall': [float("nan"), 1.0], 'fpr': [0.5, float("nan")]}, index=['east', 'west']), pd.DataFrame({'positives': [3.0, 0.0], 'recall': [0.6666666667, float("nan")], 'fpr': [float("nan"), 0.0]}, index=['east', 'north'])],
    lambda: [
        (Mistake(name='FPR taken of everyone', advice='Divide the false positives by the negatives alone.', lesson=13), [pd.DataFrame({'positives': [1.0, 1.0], 'recall': [0.0, 1.0], 'fpr': [0.0, 0.0]}, index=['east', 'north']), pd.DataFrame({'positives': [1.0, 0.0], 'recall': [0.0, float("nan")], 'fpr': [0.0, 0.0]}, index=['east', 'north']), pd.DataFrame({'positives': [1.0], 'recall': [0.0], 'fpr': [0.6666666667]}, index=['east']), pd.DataFrame({'positives': [0.0, 1.0], 'recall': [float("nan"), 1.0], 'fpr': [0.5, 0.0]}, index=['east', 'west']), pd.DataFrame({'positives': [3.0, 0.0], 'recall': [0.6666666667, float("nan")], 'fpr': [0.0, 0.0]}, index=['east', 'north'])]),
    ],
    None,
)


QUESTIONS = {'faults': {'title': 'Question 1',
            'lesson': 11,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''},
 'features': {'title': 'Question 2',
              'lesson': 11,
              'praise': 'passes this check. The grader tries more.',
              'points': 2.0,
              'has_test': True,
              'section': ''},
 'split': {'title': 'Question 3',
           'lesson': 11,
           'praise': 'passes this check. The grader tries more.',
           'points': 3.0,
           'has_test': True,
           'section': ''},
 'balance': {'title': 'Question 4',
             'lesson': 10,
             'praise': 'passes this check. The grader tries more.',
             'points': 2.0,
             'has_test': True,
             'section': ''},
 'classes': {'title': 'Question 5',
             'lesson': 12,
             'praise': 'passes this check. The grader tries more.',
             'points': 3.0,
             'has_test': True,
             'section': ''},
 'groups': {'title': 'Question 6',
            'lesson': 13,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''}}
