from labkit.practices import Choice

check_never_looks = Choice(
    "junk_choice",
    "cd",
    {
        "a": "Accuracy mixes lost mail with missed spam, and is swamped by the easy cases.",
        "b": "Recall looks only at the spam. Flagging everything would make it perfect.",
        "c": "Each lost message lowers precision. But more spam raises it, so (d) is better.",
        "d": "The false positive rate is exactly the share of your good mail that is lost.",
    },
)

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_lost_mail = Examples(
    'lost_mail',
    Whole(what='the result'),
    [
        ([True], [False]),
        ([False], [False]),
        ([True, True], [True, True]),
        ([False, False], [True, True]),
        ([True, True, True], [True, False, True]),
        ([True, False, True], [True, True, True]),
        ([True, True, False], [False, False, True]),
        ([False, True, False], [False, True, False]),
        ([True, True, False], [False, False, False]),
        ([False, False, False], [True, True, False]),
        ([True, False, False, True], [True, True, True, False]),
        ([True, True, True, False, True, True], [True, True, True, True, False, False]),
    ],
    [0, 0, 0, 2, 0, 1, 1, 0, 0, 2, 2, 1],
    lambda: [
        (Mistake(name='False positives and false negatives swapped', advice='You counted spam that got through, not good mail that was lost.', lesson=None), [1, 0, 0, 0, 1, 0, 2, 0, 2, 0, 1, 2]),
        (Mistake(name='Both mistakes counted', advice='You counted every wrong decision. Only one kind loses good mail.', lesson=None), [1, 0, 0, 2, 1, 1, 3, 0, 2, 2, 3, 3]),
        (Mistake(name='Loop ends early', advice='Your loop stops too soon. A `return` inside a loop ends it at once.', lesson=None), [0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0]),
    ],
    None,
)


QUESTIONS = {'lost_mail': {'title': 'Practice 1',
               'lesson': 0,
               'praise': 'right.',
               'points': 1.0,
               'has_test': True,
               'section': ''},
 'never_looks': {'title': 'Practice 2',
                 'lesson': 0,
                 'praise': 'right.',
                 'points': 1.0,
                 'has_test': False,
                 'section': ''}}
