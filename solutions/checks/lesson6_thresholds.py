from labkit.practices import Choice

check_raise_it = Choice(
    "raise_choice",
    "b",
    {
        "a": "It often does, but not always. On the ten messages it is 0.667 at both.",
        "b": "A higher threshold can only take flags away, so it cannot add a true positive.",
        "c": "That depends on the costs. If false negatives cost more, the total can go up.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_flag = Examples(
    'flag',
    Whole(what='the result'),
    [
        ([1.0], 1.0),
        ([1.0], 0.33),
        ([1.0], 0),
        ([1.0], 1),
        ([0.5, 0.5], 0.5),
        ([0.5, 0.5], 0.33),
        ([0.5, 0.5], 0),
        ([0.5, 0.5], 1),
        ([0.5, 0.5004, 0.4996], 0.5),
        ([0.5, 0.5, 0.5], 0.5),
        ([0.2, 0.6, 0.9], 0.6),
    ],
    [[True], [True], [True], [True], [True, True], [True, True], [True, True], [False, False], [True, True, False], [True, True, True], [False, True, True]],
    lambda: [
        (Mistake(name='Score on the threshold not flagged', advice='A score exactly on the threshold was left out. The rule flags at or above it.', lesson=6), [[False], [True], [True], [False], [False, False], [True, True], [True, True], [False, False], [False, True, False], [False, False, False], [False, False, True]]),
    ],
    None,
)


QUESTIONS = {'flag': {'title': 'Practice 1',
          'lesson': 6,
          'praise': 'right.',
          'points': 1.0,
          'has_test': True,
          'section': ''},
 'raise_it': {'title': 'Practice 2',
              'lesson': 6,
              'praise': 'right.',
              'points': 1.0,
              'has_test': False,
              'section': ''}}
