from labkit.practices import Choice
from labkit.practices import Number
from labkit.verdict import Mistake

check_more_rows = Number(
    "positives_needed",
    200,
    "The width goes with 1 over the square root of the count, so half needs four times as many.",
    {100: Mistake("Width taken as 1 over n", "Twice as many narrows it by only about 30%.")},
)


check_winner = Choice(
    "winner_choice",
    "b",
    {
        "a": "Each score was fair alone. But the folds also chose the winner.",
        "b": "The winner was probably lucky on these folds, and its luck will not come again.",
        "c": "It can happen, but picking the highest of many scores makes it unlikely.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_middle = Examples(
    'accuracy_interval',
    Whole(what='the result'),
    [
        (np.array([False, True]), np.array([[0, 0], [0, 1], [0, 1], [0, 1], [0, 0], [1, 0]])),
        (np.array([False, True, False]), np.array([[1, 1, 2], [0, 0, 0], [0, 1, 0], [1, 0, 0]])),
        (np.array([False, True, True]), np.array([[2, 1, 0], [0, 2, 2], [2, 2, 0], [0, 2, 0]])),
        (np.array([False, False, False]), np.array([[2, 2, 1], [0, 1, 0], [2, 2, 0], [1, 1, 0]])),
        (np.array([True, True]), np.array([[0, 0], [0, 1], [0, 1], [0, 0], [0, 1], [0, 0], [1, 0]])),
        (np.array([False, False, True, False, True]), np.array([[3, 2, 4, 1, 4], [4, 0, 4, 1, 4], [1, 4, 4, 1, 4], [4, 4, 0, 0, 1]])),
        (np.array([False, True, True, False]), np.array([[0, 3, 2, 3], [3, 3, 3, 0], [0, 3, 3, 3], [2, 0, 0, 1], [0, 2, 1, 2], [3, 0, 0, 0]])),
        (np.array([False, True, True, True, False, False, False, False, False]), np.array([[8, 5, 0, 8, 3, 0, 0, 3, 6], [4, 0, 3, 0, 4, 4, 7, 8, 4], [7, 0, 6, 4, 5, 1, 7, 7, 7], [8, 4, 0, 6, 3, 5, 5, 1, 1]])),
        (np.array([True, False, True, True, True, False, True]), np.array([[0, 5, 6, 5, 1, 4, 1], [1, 0, 3, 3, 4, 1, 2], [0, 3, 1, 3, 1, 0, 1], [6, 0, 5, 2, 2, 0, 4], [5, 2, 1, 0, 3, 4, 0], [6, 2, 0, 0, 5, 1, 6]])),
    ],
    [[0.0, 0.5], [0.025, 0.6416666667], [0.3583333333, 0.6666666667], [0.0, 0.0], [1.0, 1.0], [0.415, 0.6], [0.0, 0.71875], [0.1111111111, 0.325], [0.4464285714, 0.8392857143]],
    lambda: [
        (Mistake(name='Wrong percentiles', advice='The middle 95% runs from 2.5 to 97.5. `np.percentile` counts from 0 to 100.', lesson=8), [[0.0, 0.5], [0.05, 0.6166666667], [0.3833333333, 0.6666666667], [0.0, 0.0], [1.0, 1.0], [0.43, 0.6], [0.0, 0.6875], [0.1111111111, 0.3166666667], [0.4642857143, 0.8214285714]]),
        (Mistake(name='Wrong percentiles', advice='The middle 95% runs from 2.5 to 97.5. `np.percentile` counts from 0 to 100.', lesson=8), [[0.0, 0.0], [0.00025, 0.00975], [0.3335833333, 0.3430833333], [0.0, 0.0], [1.0, 1.0], [0.40015, 0.40585], [0.0, 0.0], [0.1111111111, 0.1111111111], [0.42875, 0.4355357143]]),
    ],
    None,
)


QUESTIONS = {'middle': {'title': 'Practice 1',
            'lesson': 8,
            'praise': 'right.',
            'points': 1.0,
            'has_test': True,
            'section': ''},
 'more_rows': {'title': 'Practice 2',
               'lesson': 8,
               'praise': 'right.',
               'points': 1.0,
               'has_test': False,
               'section': ''},
 'winner': {'title': 'Practice 3',
            'lesson': 8,
            'praise': 'right.',
            'points': 1.0,
            'has_test': False,
            'section': ''}}
