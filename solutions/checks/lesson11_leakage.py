from labkit.practices import Choice

check_future = Choice(
    "future_choice",
    "c",
    {
        "a": "It is strongly linked to infection, but it is known on arrival, so it is no leak.",
        "b": "That is in the past, so the hospital has it on arrival.",
        "c": "Antibiotics are given later, and because of the infection.",
    },
)


check_which_split = Choice(
    "split_choice",
    "b",
    {
        "a": "Almost every speaker would be on both sides, and the model could learn their voices.",
        "b": "Each test fold then holds only new speakers, as in real use.",
        "c": "That tests the model on speakers that it has already heard.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_overlap = Examples(
    'seen_share',
    Whole(what='the result'),
    [
        (np.array([4, 4]), np.array([0, 9])),
        (np.array([1]), np.array([0, 0, 0])),
        (np.array([7, 0, 7]), np.array([0, 0])),
        (np.array([2, 0]), np.array([1, 0, 1, 1])),
        (np.array([1, 2]), np.array([2, 2, 2, 3])),
        (np.array([3, 1, 0]), np.array([1, 3, 2, 3, 0])),
    ],
    [0.0, 0.0, 1.0, 0.25, 0.75, 0.8],
    lambda: [
        (Mistake(name='Groups counted in place of rows', advice='Count each test row, and not each group once.', lesson=None), [0.0, 0.0, 1.0, 0.5, 0.5, 0.75]),
        (Mistake(name='Arguments swapped', advice='You give the share of the training rows.', lesson=None), [0.0, 0.0, 0.3333333333, 0.5, 0.5, 1.0]),
    ],
    None,
)


QUESTIONS = {'overlap': {'title': 'Practice 1',
             'lesson': 11,
             'praise': 'right.',
             'points': 1.0,
             'has_test': True,
             'section': ''},
 'future': {'title': 'Practice 2',
            'lesson': 11,
            'praise': 'right.',
            'points': 1.0,
            'has_test': False,
            'section': ''},
 'which_split': {'title': 'Practice 3',
                 'lesson': 11,
                 'praise': 'right.',
                 'points': 1.0,
                 'has_test': False,
                 'section': ''}}
