from labkit.practices import Choice
from labkit.practices import Number
from labkit.verdict import Mistake

check_test_result = Number(
    "chance_ill",
    0.5,
    "Of 10,000 people, 99 who are ill are flagged, and so are 99 who are healthy.",
    {0.99: Mistake("Base rate ignored", "That is the TPR. Count the false positives too.")},
)


check_weights = Choice(
    "weights_choice",
    "a",
    {
        "a": "If it does, the weights only moved the threshold.",
        "b": "With a rare class, accuracy usually falls as recall rises. That settles nothing.",
        "c": "A balanced test set makes any model's precision look higher than it will be.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_expected = Examples(
    'expected_counts',
    InOrder(names=['the true positives', 'the false positives']),
    [
        (0.5, 0.2, 0.06, 10),
        (0.8, 0.2, 0.31, 250),
        (0.9, 0.1, 0.02, 1000),
    ],
    [(0.3, 1.88), (62.0, 34.5), (18.0, 98.0)],
    lambda: [
        (Mistake(name='FPR taken of everyone', advice='The false positive rate is a share of the negatives alone.', lesson=None), [(0.3, 2.0), (62.0, 50.0), (18.0, 100.0)]),
    ],
    None,
)


QUESTIONS = {'expected': {'title': 'Practice 1',
              'lesson': 10,
              'praise': 'right.',
              'points': 1.0,
              'has_test': True,
              'section': ''},
 'test_result': {'title': 'Practice 2',
                 'lesson': 10,
                 'praise': 'right.',
                 'points': 1.0,
                 'has_test': False,
                 'section': ''},
 'weights': {'title': 'Practice 3',
             'lesson': 10,
             'praise': 'right.',
             'points': 1.0,
             'has_test': False,
             'section': ''}}
