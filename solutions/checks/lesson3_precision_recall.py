from labkit.practices import Choice

check_quiet_week = Choice(
    "quiet_choice",
    "c",
    {
        "a": "That describes a week with fast sales and no predicted positives.",
        "b": "Recall would be 0 of 0 fast sales. With nothing to find, nothing is measured.",
        "c": "Precision is a measured 0 of 4, and recall is 0 of 0 fast sales.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_both_ratios = Examples(
    'both_ratios',
    InOrder(names=['the precision', 'the recall']),
    [
        (pd.Series([False], index=[7], name='sold_in_30_days'), np.array([True])),
        (pd.Series([True, True], index=[8, 10], name='sold_in_30_days'), np.array([False, False])),
        (pd.Series([True, True, True], index=[8, 7, 13], name='sold_in_30_days'), np.array([True, False, False])),
        (pd.Series([False, False, True], index=[9, 3, 10], name='sold_in_30_days'), np.array([True, True, True])),
        (pd.Series([False, True, False], index=[1, 5, 13], name='sold_in_30_days'), np.array([True, False, True])),
        (pd.Series([False, True, True], index=[1, 9, 4], name='sold_in_30_days'), np.array([False, True, True])),
        (pd.Series([True, False, True], index=[10, 11, 13], name='sold_in_30_days'), np.array([False, False, False])),
        (pd.Series([False, False, False], index=[9, 3, 13], name='sold_in_30_days'), np.array([False, True, False])),
        (pd.Series([False, False, True, True, True, True], index=[22, 10, 17, 15, 16, 14], name='sold_in_30_days'), np.array([True, True, False, False, False, True])),
        (pd.Series([False, True, True, True, True, True], index=[11, 18, 17, 14, 9, 6], name='sold_in_30_days'), np.array([False, True, True, False, False, False])),
        (pd.Series([True, True, False, True, False, False, False, False, True, True], index=[23, 14, 9, 10, 5, 25, 4, 20, 26, 32], name='sold_in_30_days'), np.array([False, True, False, False, False, True, False, False, True, False])),
    ],
    [(0.0, float("nan")), (float("nan"), 0.0), (1.0, 0.3333333333), (0.3333333333, 1.0), (0.0, 0.0), (1.0, 1.0), (float("nan"), 0.0), (0.0, float("nan")), (0.3333333333, 0.25), (1.0, 0.4), (0.6666666667, 0.4)],
    lambda: [
        (Mistake(name='Recall in place of precision', advice='You report recall where precision was asked for. Check the denominator, and the order of the arguments.', lesson=3), [[float("nan"), float("nan")], [0.0, 0.0], [0.3333333333, 0.3333333333], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 0.0], [float("nan"), float("nan")], [0.25, 0.25], [0.4, 0.4], [0.4, 0.4]]),
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [[0.0, 0.0], [float("nan"), float("nan")], [1.0, 1.0], [0.3333333333, 0.3333333333], [0.0, 0.0], [1.0, 1.0], [float("nan"), float("nan")], [0.0, 0.0], [0.3333333333, 0.3333333333], [1.0, 1.0], [0.6666666667, 0.6666666667]]),
    ],
    None,
)


QUESTIONS = {'both_ratios': {'title': 'Practice 1',
                 'lesson': 3,
                 'praise': 'right.',
                 'points': 1.0,
                 'has_test': True,
                 'section': ''},
 'quiet_week': {'title': 'Practice 2',
                'lesson': 3,
                'praise': 'right.',
                'points': 1.0,
                'has_test': False,
                'section': ''}}
