from labkit import mistakes
from labkit.practices import Choice
from labkit.practices import Number

check_middle_class = Number(
    "middle_precision",
    0.4,
    "The middle column holds 30 predictions, and 12 of them are right.",
    {0.6: mistakes.RECALL_FOR_PRECISION},
)


check_which_average = Choice(
    "average_choice",
    "a",
    {
        "a": "Each kind of bird then counts equally.",
        "b": "The two common kinds would make up 90% of the score.",
        "c": "That is the accuracy, which is mostly about the two common kinds.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_macro = Examples(
    'macro_recall',
    Whole(what='the result'),
    [
        (np.array([[8, 2], [2, 9]]),),
        (np.array([[50, 1, 0], [2, 0, 0], [0, 3, 9]]),),
        (np.array([[3, 4, 6], [8, 14, 4], [3, 1, 23]]),),
        (np.array([[9, 1, 0], [2, 2, 0], [0, 3, 2]]),),
    ],
    [0.8090909091, 0.5767973856, 0.5403608737, 0.6],
    lambda: [
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [0.8090909091, 0.6538461538, 0.5493658388, 0.7171717172]),
        (Mistake(name='Accuracy in place of a macro average', advice='Give each class the same weight, whatever its size.', lesson=None), [0.8095238095, 0.9076923077, 0.6060606061, 0.6842105263]),
    ],
    None,
)


QUESTIONS = {'macro': {'title': 'Practice 1',
           'lesson': 12,
           'praise': 'right.',
           'points': 1.0,
           'has_test': True,
           'section': ''},
 'middle_class': {'title': 'Practice 2',
                  'lesson': 12,
                  'praise': 'right.',
                  'points': 1.0,
                  'has_test': False,
                  'section': ''},
 'which_average': {'title': 'Practice 3',
                   'lesson': 12,
                   'praise': 'right.',
                   'points': 1.0,
                   'has_test': False,
                   'section': ''}}
