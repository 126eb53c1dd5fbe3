from labkit.practices import Choice

check_same_f1 = Choice(
    "f1_choice",
    "b",
    {
        "a": "F1 gives precision and recall the same weight, so it favours neither.",
        "b": "Both score 0.45, yet A has many false negatives and B many false positives.",
        "c": "The scores are equal, but B is far better when false negatives are costly.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_merge = Examples(
    'f1_from',
    Whole(what='the result'),
    [
        (0.0, 0.0),
        (0.0, 0.5),
        (0.5, 0.0),
        (1.0, 1.0),
        (0.5, 0.5),
        (0.002, 0.006),
        (0.52, 0.93),
        (0.23, 0.32),
        (1.0, 0.25),
    ],
    [Approximate(0.0, 0.001), Approximate(0.0, 0.001), Approximate(0.0, 0.001), Approximate(1.0, 0.001), Approximate(0.5, 0.001), Approximate(0.003, 0.004), Approximate(0.6670344828, 0.001965517241), Approximate(0.2676363636, 0.003363636364), Approximate(0.4, 0.001)],
    lambda: [
        (Mistake(name='Plain mean in place of F1', advice='You took the ordinary average of precision and recall. F1 is a different kind of mean.', lesson=4), [0.0, 0.25, 0.25, 1.0, 0.5, 0.004, 0.725, 0.275, 0.625]),
    ],
    None,
)


QUESTIONS = {'merge': {'title': 'Practice 1',
           'lesson': 4,
           'praise': 'right.',
           'points': 1.0,
           'has_test': True,
           'section': ''},
 'same_f1': {'title': 'Practice 2',
             'lesson': 4,
             'praise': 'right.',
             'points': 1.0,
             'has_test': False,
             'section': ''}}
