from labkit.practices import Choice

def shown_score(result: object) -> dict:
    """Over the budget, 0 passes as well as nan, so the two compare as equal."""
    return {
        "the result": float("nan") if isinstance(result, int | float) and not result else result
    }


check_bridges = Choice(
    "bridge_choice",
    "a",
    {
        "a": "Recall tracks the missed cracks, and the limit rules out flagging every bridge.",
        "b": "Flagging the one most obvious bridge gives perfect precision and misses the rest.",
        "c": "Flagging every bridge gives perfect recall, and tells the inspector nothing.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_within_budget = Examples(
    'alert_score',
    shown_score,
    [
        (pd.Series([True, True, False], index=[2, 8, 7], name='sold_in_30_days'), np.array([True, True, True]), 0),
        (pd.Series([True, True, False], index=[2, 8, 7], name='sold_in_30_days'), np.array([True, True, True]), 1),
        (pd.Series([True, True, False], index=[2, 8, 7], name='sold_in_30_days'), np.array([True, True, True]), 3),
        (pd.Series([True, False, False], index=[12, 7, 5], name='sold_in_30_days'), np.array([False, True, True]), 1),
        (pd.Series([True, False, False], index=[12, 7, 5], name='sold_in_30_days'), np.array([False, True, True]), 2),
        (pd.Series([True, False, False], index=[12, 7, 5], name='sold_in_30_days'), np.array([False, True, True]), 4),
        (pd.Series([True, False, True], index=[1, 5, 9], name='sold_in_30_days'), np.array([True, False, True]), 0),
        (pd.Series([True, False, True], index=[1, 5, 9], name='sold_in_30_days'), np.array([True, False, True]), 2),
        (pd.Series([False, True, True], index=[2, 3, 5], name='sold_in_30_days'), np.array([False, False, False]), 0),
        (pd.Series([False, True, True], index=[2, 3, 5], name='sold_in_30_days'), np.array([False, False, False]), 2),
        (pd.Series([False, True, True, False, True, True], index=[6, 4, 3, 9, 12, 14], name='sold_in_30_days'), np.array([True, True, True, True, False, True]), 1),
        (pd.Series([False, True, True, False, True, True], index=[6, 4, 3, 9, 12, 14], name='sold_in_30_days'), np.array([True, True, True, True, False, True]), 2),
        (pd.Series([False, True, True, False, True, True], index=[6, 4, 3, 9, 12, 14], name='sold_in_30_days'), np.array([True, True, True, True, False, True]), 4),
        (pd.Series([True, False, True, True, True, True], index=[17, 12, 13, 4, 10, 14], name='sold_in_30_days'), np.array([False, False, False, False, True, True]), 0),
        (pd.Series([True, False, True, True, True, True], index=[17, 12, 13, 4, 10, 14], name='sold_in_30_days'), np.array([False, False, False, False, True, True]), 2),
        (pd.Series([True, False, False, True, False, False], index=[10, 18, 5, 20, 14, 17], name='sold_in_30_days'), np.array([True, True, True, True, False, True]), 2),
        (pd.Series([True, True, False, True, False, False, False, False, True, True], index=[23, 14, 9, 10, 5, 25, 4, 20, 26, 32], name='sold_in_30_days'), np.array([False, True, False, False, False, True, False, False, True, False]), 1),
    ],
    [float("nan"), 1.0, 1.0, float("nan"), 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, float("nan"), 0.75, 0.75, 0.4, 0.4, float("nan"), 0.4],
    lambda: [
        (Mistake(name='Budget misread', advice='The budget may be met exactly. Compare with `<=`.', lesson=None), [float("nan"), float("nan"), 1.0, float("nan"), float("nan"), 0.0, float("nan"), 1.0, float("nan"), 0.0, float("nan"), float("nan"), 0.75, float("nan"), 0.4, float("nan"), float("nan")]),
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [float("nan"), 0.6666666667, 0.6666666667, float("nan"), 0.0, 0.0, 1.0, 1.0, float("nan"), float("nan"), float("nan"), 0.6, 0.6, 1.0, 1.0, float("nan"), 0.6666666667]),
    ],
    None,
)


QUESTIONS = {'within_budget': {'title': 'Practice 1',
                   'lesson': 5,
                   'praise': 'right.',
                   'points': 1.0,
                   'has_test': True,
                   'section': ''},
 'bridges': {'title': 'Practice 2',
             'lesson': 5,
             'praise': 'right.',
             'points': 1.0,
             'has_test': False,
             'section': ''}}
