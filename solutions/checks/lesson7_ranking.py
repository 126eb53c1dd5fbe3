from labkit.practices import Choice
from labkit.practices import Number
from labkit.verdict import Mistake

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

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_top_k = Examples(
    'precision_at',
    Whole(what='the result'),
    [
        (np.array([True, False]), np.array([0.089, 0.597]), 1),
        (np.array([True, False]), np.array([0.089, 0.597]), 2),
        (np.array([True, True]), np.array([0.572, 0.371]), 1),
        (np.array([True, True]), np.array([0.572, 0.371]), 2),
        (np.array([False, False, True]), np.array([0.527, 0.454, 0.538]), 1),
        (np.array([False, False, True]), np.array([0.527, 0.454, 0.538]), 3),
        (np.array([True, True, False]), np.array([0.537, 0.833, 0.248]), 1),
        (np.array([True, True, False]), np.array([0.537, 0.833, 0.248]), 2),
        (np.array([False, False, False]), np.array([0.805, 0.267, 0.815]), 1),
        (np.array([False, False, False]), np.array([0.805, 0.267, 0.815]), 3),
        (np.array([False, True, True, False]), np.array([0.136, 0.524, 0.175, 0.839]), 1),
        (np.array([False, True, True, False]), np.array([0.136, 0.524, 0.175, 0.839]), 3),
        (np.array([False, False, True, True, False]), np.array([0.715, 0.587, 0.618, 0.907, 0.484]), 1),
        (np.array([False, False, True, True, False]), np.array([0.715, 0.587, 0.618, 0.907, 0.484]), 2),
        (np.array([True, False, True, True, True, False, True]), np.array([0.439, 0.28, 0.521, 0.912, 0.368, 0.185, 0.377]), 1),
        (np.array([True, False, True, True, True, False, True]), np.array([0.439, 0.28, 0.521, 0.912, 0.368, 0.185, 0.377]), 2),
        (np.array([True, True, False, True, False, False, False]), np.array([0.9996, 0.0004, 0.5004, 1.0, 0.4996, 0.0, 0.5]), 1),
        (np.array([True, True, False, True, False, False, False]), np.array([0.9996, 0.0004, 0.5004, 1.0, 0.4996, 0.0, 0.5]), 7),
    ],
    [0.0, 0.5, 1.0, 1.0, 1.0, 0.3333333333, 1.0, 1.0, 0.0, 0.0, 0.0, 0.6666666667, 1.0, 0.5, 1.0, 1.0, 1.0, 0.4285714286],
    lambda: [
        (Mistake(name='Lowest scores first', advice='You start from the lowest score. `np.argsort` sorts upwards, so reverse the order.', lesson=7), [1.0, 0.5, 1.0, 1.0, 0.0, 0.3333333333, 0.0, 0.5, 0.0, 0.0, 0.0, 0.6666666667, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4285714286]),
        (Mistake(name='Recall in place of precision', advice='Divide by `k`, and not by all the positives.', lesson=None), [0.0, 1.0, 0.5, 1.0, 1.0, 1.0, 0.5, 1.0, float("nan"), float("nan"), 0.0, 1.0, 0.5, 0.5, 0.2, 0.4, 0.3333333333, 1.0]),
    ],
    None,
)


QUESTIONS = {'top_k': {'title': 'Practice 1',
           'lesson': 7,
           'praise': 'right.',
           'points': 1.0,
           'has_test': True,
           'section': ''},
 'pairs': {'title': 'Practice 2',
           'lesson': 7,
           'praise': 'right.',
           'points': 1.0,
           'has_test': False,
           'section': ''},
 'meaning': {'title': 'Practice 3',
             'lesson': 7,
             'praise': 'right.',
             'points': 1.0,
             'has_test': False,
             'section': ''}}
