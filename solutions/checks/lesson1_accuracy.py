from labkit.practices import Choice

check_fraud = Choice(
    "fraud_choice",
    "b",
    {
        "a": "Accuracy is about all the payments. It could be 98% with no fraud caught at all.",
        "b": "Never reporting fraud is 99% accurate, so the detector is wrong twice as often.",
        "c": "It may catch every fraud at the price of some false positives. Accuracy cannot say.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_gain = Examples(
    'gain_over_never',
    Whole(what='the result'),
    [
        (pd.Series([False], index=[2], name='sold_in_30_days'), np.array([True])),
        (pd.Series([True, True], index=[2, 6], name='sold_in_30_days'), np.array([True, True])),
        (pd.Series([True, True], index=[8, 10], name='sold_in_30_days'), np.array([False, False])),
        (pd.Series([False, False], index=[1, 9], name='sold_in_30_days'), np.array([False, False])),
        (pd.Series([True, True, True], index=[10, 8, 3], name='sold_in_30_days'), np.array([False, True, True])),
        (pd.Series([False, True, False], index=[11, 10, 12], name='sold_in_30_days'), np.array([True, True, True])),
        (pd.Series([True, False, False], index=[3, 7, 5], name='sold_in_30_days'), np.array([False, True, True])),
        (pd.Series([False, True, False], index=[3, 4, 8], name='sold_in_30_days'), np.array([False, True, False])),
        (pd.Series([False, True, True], index=[4, 3, 12], name='sold_in_30_days'), np.array([False, False, False])),
        (pd.Series([False, False, False], index=[4, 13, 7], name='sold_in_30_days'), np.array([False, False, True])),
        (pd.Series([True, True, False, False, False, False, False, False, True, True], index=[23, 14, 9, 10, 5, 25, 4, 20, 26, 32], name='sold_in_30_days'), np.array([False, True, False, True, False, False, False, False, True, False])),
    ],
    [-1.0, 1.0, 0.0, 0.0, 0.6666666667, -0.3333333333, -0.6666666667, 0.3333333333, 0.0, -0.3333333333, 0.1],
    lambda: [
        (Mistake(name='Baseline left out', advice="That is the accuracy alone. Subtract the simple rule's.", lesson=None), [0.0, 1.0, 0.0, 1.0, 0.6666666667, 0.3333333333, 0.0, 1.0, 0.3333333333, 0.6666666667, 0.7]),
        (Mistake(name='Wrong baseline', advice='You subtracted the share of fast sales. Always predicting slow is right on the slow ones.', lesson=None), [0.0, 0.0, -1.0, 1.0, -0.3333333333, 0.0, -0.3333333333, 0.6666666667, -0.3333333333, 0.6666666667, 0.3]),
    ],
    None,
)


QUESTIONS = {'gain': {'title': 'Practice 1',
          'lesson': 1,
          'praise': 'right.',
          'points': 1.0,
          'has_test': True,
          'section': ''},
 'fraud': {'title': 'Practice 2',
           'lesson': 1,
           'praise': 'right.',
           'points': 1.0,
           'has_test': False,
           'section': ''}}
