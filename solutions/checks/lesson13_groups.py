from labkit.practices import Choice
from labkit.practices import Number
from labkit.verdict import Mistake

check_selected = Number(
    "selection_rate",
    0.2,
    "40 of the 200 are predicted positive.",
    {
        0.25: Mistake("Base rate in place of selection rate", "That counts the actual positives."),
        0.15: Mistake("False positives left out", "False positives are selected too."),
    },
)


check_criterion = Choice(
    "criterion_choice",
    "c",
    {
        "a": "That asks for the same share of each group to be flagged, ill or not.",
        "b": "That asks for a flag to be right equally often in each group.",
        "c": "It asks for the same recall in each group.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_gap = Examples(
    'recall_gap',
    Whole(what='the result'),
    [
        (np.array([True, True, True, True, False]), np.array([True, True, True, True, True]), np.array([True, True, False, False, False])),
        (np.array([False, True, True, False, True]), np.array([False, True, True, False, True]), np.array([True, True, False, True, False])),
        (np.array([True, True, True, True, True, True]), np.array([False, False, False, True, True, False]), np.array([True, False, False, False, True, True])),
        (np.array([True, True, True, True, True, False, True, True]), np.array([False, True, True, False, False, False, False, False]), np.array([False, False, False, False, True, False, False, True])),
        (np.array([True, True, True, True, False, True, True, True]), np.array([False, True, True, False, False, False, False, False]), np.array([True, True, True, True, True, True, False, False])),
        (np.array([False, False, False, False, True, True, True, True, True]), np.array([True, False, True, False, False, False, False, False, False]), np.array([False, True, True, True, True, False, True, False, True])),
        (np.array([False, True, True, True, False, True, True, True, True, False, False, False]), np.array([True, False, False, True, False, True, True, False, False, True, True, False]), np.array([True, False, True, True, False, True, True, False, False, False, True, False])),
        (np.array([False, True, False, False, False, True, True, True, True, True, True, False]), np.array([False, True, False, True, True, True, True, True, False, True, True, True]), np.array([True, True, True, False, False, False, True, True, False, False, False, True])),
        (np.array([False, False, True, False, False, False, True, False, True, True, True, False, True, False, False, False, False, True, True, False]), np.array([True, False, True, True, False, False, False, False, True, True, True, False, True, False, True, False, False, False, True, True]), np.array([True, False, True, False, False, False, False, True, True, True, False, False, False, True, False, True, True, True, False, True])),
        (np.array([True, True, False, False, False, False, False, False, False, False, False, False, False, True, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, True, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, True, False, False, False, False, False, False, False, False, False, False, False, False, False]), np.array([False, False, False, False, False, False, False, False, False, False, False, False, True, False, False, False, False, False, False, False, True, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, True, False, True, False, False, False, False, False, True, False, False, False, True, False]), np.array([False, False, False, False, False, False, False, False, False, False, False, False, True, True, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, True, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False, False])),
    ],
    [0.0, 0.0, 0.0, -0.4, 0.4, 0.0, 0.75, 0.25, 0.0, -0.3333333333],
    lambda: [
        (Mistake(name='Wrong sign', advice="Take the others' recall away from the group's, and keep the sign.", lesson=None), [-0.0, -0.0, -0.0, 0.4, -0.4, -0.0, -0.75, -0.25, -0.0, 0.3333333333]),
        (Mistake(name='Wrong sign', advice="Take the others' recall away from the group's, and keep the sign.", lesson=None), [0.0, 0.0, 0.0, 0.4, 0.4, 0.0, 0.75, 0.25, 0.0, 0.3333333333]),
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [0.3333333333, 0.0, 0.0, float("nan"), float("nan"), 0.0, 0.6, 0.15, 0.0, -0.2]),
    ],
    None,
)


QUESTIONS = {'gap': {'title': 'Practice 1',
         'lesson': 13,
         'praise': 'right.',
         'points': 1.0,
         'has_test': True,
         'section': ''},
 'selected': {'title': 'Practice 2',
              'lesson': 13,
              'praise': 'right.',
              'points': 1.0,
              'has_test': False,
              'section': ''},
 'criterion': {'title': 'Practice 3',
               'lesson': 13,
               'praise': 'right.',
               'points': 1.0,
               'has_test': False,
               'section': ''}}
