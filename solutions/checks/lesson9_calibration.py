from labkit.practices import Choice
from labkit.practices import Number
from labkit.verdict import Mistake

check_umbrella = Number(
    "rain_threshold",
    0.1,
    "At 0.1, carrying it costs 0.9 on average, and so does leaving it.",
    {
        0.9: Mistake("Costs swapped", "Getting wet costs more, so the threshold should be low."),
        1 / 9: Mistake("Ratio of the costs", "Divide by the sum of the two costs."),
    },
)


check_halved = Choice(
    "halved_choice",
    "b",
    {
        "a": "The order of the rows is the same, so the AUC is too.",
        "b": "The probabilities are now too low, so they are further from the labels on average.",
        "c": "The Brier score does, but the AUC depends only on the order.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_brier = Examples(
    'brier',
    Whole(what='the result'),
    [
        (np.array([True, False]), np.array([0.25, 0.25])),
        (np.array([True, True]), np.array([0.0, 0.0])),
        (np.array([True, False]), np.array([0.9, 0.3])),
        (np.array([True, False, False]), np.array([0.75, 0.75, 1.0])),
        (np.array([True, True, False]), np.array([0.0, 0.0, 0.0])),
        (np.array([False, False, False]), np.array([0.0, 0.0, 0.0])),
    ],
    [0.3125, 1.0, 0.05, 0.5416666667, 0.6666666667, 0.0],
    lambda: [
        (Mistake(name='Gaps not squared', advice='Square each gap before you take the mean.', lesson=None), [0.5, 1.0, 0.2, 0.6666666667, 0.6666666667, 0.0]),
        (Mistake(name='Sum in place of mean', advice='Take the mean of the squared gaps, and not their sum.', lesson=None), [0.625, 2.0, 0.1, 1.625, 2.0, 0.0]),
    ],
    None,
)


QUESTIONS = {'brier': {'title': 'Practice 1',
           'lesson': 9,
           'praise': 'right.',
           'points': 1.0,
           'has_test': True,
           'section': ''},
 'umbrella': {'title': 'Practice 2',
              'lesson': 9,
              'praise': 'right.',
              'points': 1.0,
              'has_test': False,
              'section': ''},
 'halved': {'title': 'Practice 3',
            'lesson': 9,
            'praise': 'right.',
            'points': 1.0,
            'has_test': False,
            'section': ''}}
