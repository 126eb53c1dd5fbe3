import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_outcomes = Examples(
    'count_outcomes',
    InOrder(names=['the spam caught', 'the false alarms', 'the spam missed']),
    [
        ([(0.2, 0)], 0.4),
        ([(0.2, 1)], 0.4),
        ([(0.4, 0)], 0.4),
        ([(0.4, 1)], 0.4),
        ([(0.7, 0)], 0.4),
        ([(0.7, 1)], 0.4),
        ([(0.8, 1), (1.0, 1)], 0.8),
        ([(0.8, 1), (1.0, 1)], 0.951),
        ([(0.8, 1), (1.0, 1)], 0),
        ([(0.8, 1), (1.0, 1)], 1),
        ([(0.7, 0), (0.1, 0), (0.7, 0)], 0.7),
        ([(0.7, 1), (0.1, 1), (0.7, 1)], 0.7),
        ([(0.9, 1), (0.6, 0), (0.7, 0)], 0.6),
    ],
    [(0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), (0, 1, 0), (1, 0, 0), (2, 0, 0), (1, 0, 1), (2, 0, 0), (1, 0, 1), (0, 2, 0), (2, 0, 1), (1, 2, 0)],
    lambda: [
        (Mistake(name='Score on the threshold not flagged', advice='A score exactly on the threshold was left out. The rule flags at or above it.', lesson=6), [(0, 0, 0), (0, 0, 1), (0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), (1, 0, 1), (1, 0, 1), (2, 0, 0), (0, 0, 2), (0, 0, 0), (0, 0, 3), (1, 1, 0)]),
        (Mistake(name='False positives and false negatives swapped', advice='The last two counts have changed places. A false positive is good mail that is flagged.', lesson=0), [[0, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 0, 1], [1, 0, 0], [2, 0, 0], [1, 1, 0], [2, 0, 0], [1, 1, 0], [0, 0, 2], [2, 1, 0], [1, 0, 2]]),
        (Mistake(name='Same count for both errors', advice='Your last two counts are always equal. A false positive is good mail that is flagged, and a false negative is spam that is not.', lesson=0), [[0, 0, 0], [0, 0, 0], [0, 1, 1], [1, 0, 0], [0, 1, 1], [1, 0, 0], [2, 0, 0], [1, 0, 0], [2, 0, 0], [1, 0, 0], [0, 2, 2], [2, 0, 0], [1, 2, 2]]),
        (Mistake(name='Same count for both errors', advice='Your last two counts are always equal. A false positive is good mail that is flagged, and a false negative is spam that is not.', lesson=0), [[0, 0, 0], [0, 1, 1], [0, 0, 0], [1, 0, 0], [0, 0, 0], [1, 0, 0], [2, 0, 0], [1, 1, 1], [2, 0, 0], [1, 1, 1], [0, 0, 0], [2, 1, 1], [1, 0, 0]]),
        (Mistake(name='Good mail counted as missed', advice='Count only the spam that is not flagged, and no good mail.', lesson=0), [(0, 0, 1), (0, 0, 1), (0, 1, 0), (1, 0, 0), (0, 1, 0), (1, 0, 0), (2, 0, 0), (1, 0, 1), (2, 0, 0), (1, 0, 1), (0, 2, 1), (2, 0, 1), (1, 2, 0)]),
    ],
    None,
)


check_ratios = Examples(
    'precision_and_recall',
    InOrder(names=['the precision', 'the recall']),
    [
        (0, 0, 0),
        (0, 0, 3),
        (0, 2, 0),
        (0, 1, 5),
        (3, 0, 0),
        (1, 0, 4),
        (5, 1, 0),
        (5, 1, 4),
        (3, 1, 2),
    ],
    [(float("nan"), float("nan")), (float("nan"), 0.0), (0.0, float("nan")), (0.0, 0.0), (1.0, 1.0), (1.0, 0.2), (0.8333333333, 1.0), (0.8333333333, 0.5555555556), (0.75, 0.6)],
    lambda: [
        (Mistake(name='Precision in place of recall', advice='Precision and recall have changed places. Check each denominator.', lesson=0), [(float("nan"), float("nan")), (0.0, float("nan")), (float("nan"), 0.0), (0.0, 0.0), (1.0, 1.0), (0.2, 1.0), (1.0, 0.8333333333), (0.5555555556, 0.8333333333), (0.6, 0.75)]),
        (Mistake(name='Same ratio twice', advice='Your two ratios are always equal. Each has its own denominator.', lesson=0), [(float("nan"), float("nan")), (float("nan"), float("nan")), (0.0, 0.0), (0.0, 0.0), (1.0, 1.0), (1.0, 1.0), (0.8333333333, 0.8333333333), (0.8333333333, 0.8333333333), (0.75, 0.75)]),
        (Mistake(name='Same ratio twice', advice='Your two ratios are always equal. Each has its own denominator.', lesson=0), [(float("nan"), float("nan")), (0.0, 0.0), (float("nan"), float("nan")), (0.0, 0.0), (1.0, 1.0), (0.2, 0.2), (1.0, 1.0), (0.5555555556, 0.5555555556), (0.6, 0.6)]),
        (Mistake(name='0.0 in place of nan', advice='If the denominator is 0, the ratio is undefined. Report `nan`, not 0.', lesson=0), [(0, 0), (0, 0.0), (0.0, 0), (0.0, 0.0), (1.0, 1.0), (1.0, 0.2), (0.8333333333, 1.0), (0.8333333333, 0.5555555556), (0.75, 0.6)]),
        (Mistake(name='1.0 in place of nan', advice='If the denominator is 0, the ratio is undefined. Report `nan`, not 1.', lesson=0), [(1, 1), (1, 0.0), (0.0, 1), (0.0, 0.0), (1.0, 1.0), (1.0, 0.2), (0.8333333333, 1.0), (0.8333333333, 0.5555555556), (0.75, 0.6)]),
        (Mistake(name='nan in place of a measured 0.0', advice='Each ratio has its own denominator, and is undefined only when that one is 0.', lesson=0), [[float("nan"), float("nan")], [float("nan"), float("nan")], [float("nan"), float("nan")], [float("nan"), float("nan")], (1.0, 1.0), (1.0, 0.2), (0.8333333333, 1.0), (0.8333333333, 0.5555555556), (0.75, 0.6)]),
        (Mistake(name='nan in place of a measured 0.0', advice='Each ratio has its own denominator, and is undefined only when that one is 0.', lesson=0), [[float("nan"), float("nan")], [float("nan"), float("nan")], [float("nan"), float("nan")], (0.0, 0.0), (1.0, 1.0), (1.0, 0.2), (0.8333333333, 1.0), (0.8333333333, 0.5555555556), (0.75, 0.6)]),
    ],
    None,
)


check_minutes = Examples(
    'minutes_lost',
    Whole(what='the result'),
    [
        (1, 0, 11, 2),
        (0, 1, 2, 6),
        (2, 3, 10, 1),
    ],
    [11, 6, 23],
    lambda: [
        (Mistake(name='Costs swapped', advice="Each kind of error is charged the other's cost. Pair each count with its own cost.", lesson=6), [2, 2, 32]),
    ],
    None,
)


check_cheapest = Examples(
    'cheapest_thresholds',
    AnyOrder(),
    [
        ([0.1], [2]),
        ([0.3], [5]),
        ([0.8, 0.7], [2, 2]),
        ([0.6, 0.5], [2, 5]),
        ([0.8, 0.6], [5, 2]),
        ([0.8, 0.7], [5, 5]),
        ([0.2, 0.4, 0.6], [7, 3, 3]),
    ],
    [[0.1], [0.3], [0.8, 0.7], [0.6], [0.6], [0.8, 0.7], [0.4, 0.6]],
    lambda: [
        (Mistake(name='Tie not reported', advice='Several thresholds share the lowest cost, and you left some out.', lesson=6), [[0.1], [0.3], [0.8], [0.6], [0.6], [0.8], [0.4]]),
        (Mistake(name='Tie not reported', advice='Several thresholds share the lowest cost, and you left some out.', lesson=6), [[0.1], [0.3], [0.7], [0.6], [0.6], [0.7], [0.6]]),
        (Mistake(name='Cost in place of threshold', advice='Return the thresholds, and not their costs.', lesson=6), [[2], [5], [2, 2], [2], [2], [5, 5], [3, 3]]),
        (Mistake(name='Cost in place of threshold', advice='Return the thresholds, and not their costs.', lesson=6), [[2], [5], [2], [2], [2], [5], [3]]),
    ],
    None,
)


QUESTIONS = {'outcomes': {'title': 'Question 1',
              'lesson': 6,
              'praise': 'passes this check. The grader tries more.',
              'points': 3.0,
              'has_test': True,
              'section': ''},
 'ratios': {'title': 'Question 2',
            'lesson': 0,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''},
 'minutes': {'title': 'Question 3',
             'lesson': 6,
             'praise': 'passes this check. The grader tries more.',
             'points': 2.0,
             'has_test': True,
             'section': ''},
 'cheapest': {'title': 'Question 4',
              'lesson': 6,
              'praise': 'passes this check. The grader tries more.',
              'points': 2.0,
              'has_test': True,
              'section': ''}}
