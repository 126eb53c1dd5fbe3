import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_balanced = Examples(
    'balanced_from',
    Whole(what='the result'),
    [
        (0, 2, 0, 1),
        (0, 1, 2, 0),
        (0, 1, 2, 3),
        (1, 0, 0, 2),
        (2, 0, 1, 0),
        (2, 0, 1, 3),
        (1, 2, 0, 3),
        (2, 1, 3, 0),
        (3, 4, 2, 1),
        (8, 2, 3, 2),
    ],
    [0.5, 0.0, 0.3, 1.0, 0.5, 0.875, 0.6666666667, 0.3333333333, 0.380952381, 0.6],
    lambda: [
        (Mistake(name='Plain accuracy in place of balanced', advice='That is the ordinary accuracy. Score each class apart first.', lesson=None), [0.3333333333, 0.0, 0.5, 1.0, 0.6666666667, 0.8333333333, 0.6666666667, 0.3333333333, 0.4, 0.6666666667]),
    ],
    None,
)


QUESTIONS = {'balanced': {'title': 'Practice 1',
              'lesson': 3,
              'praise': 'right.',
              'points': 1.0,
              'has_test': True,
              'section': ''}}
