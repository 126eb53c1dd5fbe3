import re
from labkit import expect
from labkit.verdict import Mistake
from labkit.work import Work
WRONG_DIGITS = Mistake("Default number format", "The report should show three digits.", 4)

def check_metrics(work: Work) -> str:
    for name in ("alert_metric", "slot_metric"):
        expect.word(work.value(name), expect.METRICS, f"`{name}`")
    return expect.FORM_ONLY


def shown_ratios(report: object) -> dict:
    """In the usual order, whichever class the report lists first."""
    ratios = re.findall(r"\bnan\b|\d\.\d\d+", report) if isinstance(report, str) else []
    if len(ratios) != 13:
        expect.wrong_form("Return the text that `classification_report` gives.", report)
    if any(ratio != "nan" and len(ratio) != 5 for ratio in ratios):
        expect.wrong_value(WRONG_DIGITS)
    if str(report).split()[4] == "True":
        ratios = ratios[3:6] + ratios[:3] + ratios[6:]
    return {"the report's ratios, row by row": [float(ratio) for ratio in ratios]}

import numpy as np
import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_fit = Examples(
    'validation_calls',
    Whole(what='the predictions'),
    [
        (['price'], Expression(code='housing.load().data_train.iloc[85:145]', imports='from labkit import housing'), Expression(code="housing.load().data_train.iloc[85:145]['price'] > 300_000", imports='from labkit import housing'), Expression(code='housing.load().data_train.iloc[1776:1796]', imports='from labkit import housing')),
    ],
    [np.array([True, True, False, True, False, True, False, True, False, False, True, True, False, False, False, False, True, True, False, False])],
    lambda: [
        (Mistake(name='Scoring on the wrong rows', advice='There should be one prediction for each row of the `data_validation` argument.', lesson=1), [np.array([True, False, True, False, False, False, False, False, False, False, True, True, True, False, True, True, False, False, True, True, True, False, True, False, True, True, True, True, True, True, True, True, True, False, False, False, True, False, False, False, False, False, False, False, False, True, False, False, False, False, True, True, True, True, False, True, True, False, True, True])]),
        (Mistake(name='Probabilities in place of predictions', advice='Return `True` or `False` for each row, not a probability.', lesson=1), [np.array([0.9396355281, 0.8225664608, 0.2495467607, 0.5877497048, 0.02927279867, 0.9989986943, 0.3874161284, 0.9856814802, 0.1598121736, 0.06043035487, 0.9250011903, 0.9993907367, 0.08728358201, 0.3800539083, 0.04938245363, 0.1716207168, 0.9985953269, 0.5541843759, 0.1126030479, 0.1224036285])]),
    ],
    None,
)


check_scores = Examples(
    'score_calls',
    Keys(keys=['calls', 'precision', 'recall', 'f1']),
    [
        (pd.Series([True, True], index=[4, 5], name='sold_in_30_days'), np.array([False, False])),
        (pd.Series([False, False], index=[8, 10], name='sold_in_30_days'), np.array([True, True])),
        (pd.Series([True, True, True], index=[10, 3, 11], name='sold_in_30_days'), np.array([True, False, True])),
        (pd.Series([False, True, True], index=[9, 4, 3], name='sold_in_30_days'), np.array([True, True, True])),
        (pd.Series([True, False, True], index=[9, 2, 13], name='sold_in_30_days'), np.array([False, True, False])),
        (pd.Series([False, True, True], index=[7, 13, 5], name='sold_in_30_days'), np.array([False, True, True])),
        (pd.Series([False, False, True], index=[7, 5, 11], name='sold_in_30_days'), np.array([False, False, False])),
        (pd.Series([False, False, False], index=[10, 2, 12], name='sold_in_30_days'), np.array([True, False, True])),
        (pd.Series([True, True, False, True, False, False, False, False, True, True], index=[23, 14, 9, 10, 5, 25, 4, 20, 26, 32], name='sold_in_30_days'), np.array([False, True, False, False, False, True, False, False, True, False])),
    ],
    [{'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': Approximate(0.0, 0.001)}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': Approximate(0.0, 0.001)}, {'calls': 2, 'precision': 1.0, 'recall': 0.6666666667, 'f1': Approximate(0.8, 0.001959808038)}, {'calls': 3, 'precision': 0.6666666667, 'recall': 1.0, 'f1': Approximate(0.8, 0.001959808038)}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': Approximate(0.0, 0.001)}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': Approximate(1.0, 0.001)}, {'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': Approximate(0.0, 0.001)}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': Approximate(0.0, 0.001)}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.4, 'f1': Approximate(0.5, 0.001656044986)}],
    lambda: [
        (Mistake(name='Rows counted in place of True values', advice='This counts every prediction. Count only those that are `True`.', lesson=1), [{'calls': 2, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 3, 'precision': 1.0, 'recall': 0.6666666667, 'f1': 0.8}, {'calls': 3, 'precision': 0.6666666667, 'recall': 1.0, 'f1': 0.8}, {'calls': 3, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 3, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 3, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 3, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 10, 'precision': 0.6666666667, 'recall': 0.4, 'f1': 0.5}]),
        (Mistake(name='Recall in place of precision', advice='You report recall where precision was asked for. Check the denominator, and the order of the arguments.', lesson=3), [{'calls': 0, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': float("nan"), 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': 0.6666666667, 'recall': 0.6666666667, 'f1': 0.8}, {'calls': 3, 'precision': 1.0, 'recall': 1.0, 'f1': 0.8}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': float("nan"), 'recall': float("nan"), 'f1': 0.0}, {'calls': 3, 'precision': 0.4, 'recall': 0.4, 'f1': 0.5}]),
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [{'calls': 0, 'precision': float("nan"), 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 0.8}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.6666666667, 'f1': 0.8}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': float("nan"), 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.6666666667, 'f1': 0.5}]),
        (Mistake(name='Arguments swapped', advice='Precision and recall have changed places. The true labels come first.', lesson=3), [{'calls': 0, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 0.6666666667, 'recall': 1.0, 'f1': 0.8}, {'calls': 3, 'precision': 1.0, 'recall': 0.6666666667, 'f1': 0.8}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 3, 'precision': 0.4, 'recall': 0.6666666667, 'f1': 0.5}]),
        (Mistake(name='Plain mean in place of F1', advice='You took the ordinary average of precision and recall. F1 is a different kind of mean.', lesson=4), [{'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 0.6666666667, 'f1': 0.8333333333}, {'calls': 3, 'precision': 0.6666666667, 'recall': 1.0, 'f1': 0.8333333333}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.4, 'f1': 0.5333333333}]),
        (Mistake(name='nan in place of a measured 0.0', advice='With mistakes and no true positives, F1 is 0. A formula with `nan` in it gives `nan`.', lesson=4), [{'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': float("nan")}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': float("nan")}, {'calls': 2, 'precision': 1.0, 'recall': 0.6666666667, 'f1': 0.8}, {'calls': 3, 'precision': 0.6666666667, 'recall': 1.0, 'f1': 0.8}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': 0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': float("nan")}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': float("nan")}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.4, 'f1': 0.5}]),
        (Mistake(name='nan in place of a measured 0.0', advice='With mistakes and no true positives, F1 is 0. A formula with `nan` in it gives `nan`.', lesson=4), [{'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': float("nan")}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': float("nan")}, {'calls': 2, 'precision': 1.0, 'recall': 0.6666666667, 'f1': 0.8}, {'calls': 3, 'precision': 0.6666666667, 'recall': 1.0, 'f1': 0.8}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': float("nan")}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': float("nan")}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': float("nan")}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.4, 'f1': 0.5}]),
        (Mistake(name='Averaged F1', advice='Your F1 averages both classes. Give the F1 of the fast sales alone.', lesson=4), [{'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 0.6666666667, 'f1': 0.4}, {'calls': 3, 'precision': 0.6666666667, 'recall': 1.0, 'f1': 0.4}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.4}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.25}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.4, 'f1': 0.5833333333}]),
        (Mistake(name='Averaged F1', advice='Your F1 averages both classes. Give the F1 of the fast sales alone.', lesson=4), [{'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 0.6666666667, 'f1': 0.8}, {'calls': 3, 'precision': 0.6666666667, 'recall': 1.0, 'f1': 0.5333333333}, {'calls': 1, 'precision': 0.0, 'recall': 0.0, 'f1': 0.0}, {'calls': 2, 'precision': 1.0, 'recall': 1.0, 'f1': 1.0}, {'calls': 0, 'precision': float("nan"), 'recall': 0.0, 'f1': 0.5333333333}, {'calls': 2, 'precision': 0.0, 'recall': float("nan"), 'f1': 0.5}, {'calls': 3, 'precision': 0.6666666667, 'recall': 0.4, 'f1': 0.5833333333}]),
    ],
    None,
)


check_report = Examples(
    'honest_report',
    shown_ratios,
    [
        (pd.Series([True, True, True], index=[6, 10, 8], name='sold_in_30_days'), np.array([True, False, False])),
        (pd.Series([False, True, True], index=[5, 3, 9], name='sold_in_30_days'), np.array([True, True, True])),
        (pd.Series([True, True, False], index=[2, 9, 13], name='sold_in_30_days'), np.array([False, False, True])),
        (pd.Series([True, False, True], index=[7, 1, 9], name='sold_in_30_days'), np.array([True, False, True])),
        (pd.Series([True, True, False, True, False, False, False, False, True, True], index=[23, 14, 9, 10, 5, 25, 4, 20, 26, 32], name='sold_in_30_days'), np.array([False, True, False, False, False, True, False, False, True, False])),
    ],
    ['              precision    recall  f1-score   support\n\n       False      0.000       nan     0.000         0\n        True      1.000     0.333     0.500         3\n\n    accuracy                          0.333         3\n   macro avg      0.500     0.333     0.250         3\nweighted avg      1.000     0.333     0.500         3\n', '              precision    recall  f1-score   support\n\n       False        nan     0.000     0.000         1\n        True      0.667     1.000     0.800         2\n\n    accuracy                          0.667         3\n   macro avg      0.667     0.500     0.400         3\nweighted avg      0.667     0.667     0.533         3\n', '              precision    recall  f1-score   support\n\n       False      0.000     0.000     0.000       1.0\n        True      0.000     0.000     0.000       2.0\n\n    accuracy                          0.000       3.0\n   macro avg      0.000     0.000     0.000       3.0\nweighted avg      0.000     0.000     0.000       3.0\n', '              precision    recall  f1-score   support\n\n       False      1.000     1.000     1.000         1\n        True      1.000     1.000     1.000         2\n\n    accuracy                          1.000         3\n   macro avg      1.000     1.000     1.000         3\nweighted avg      1.000     1.000     1.000         3\n', '              precision    recall  f1-score   support\n\n       False      0.571     0.800     0.667         5\n        True      0.667     0.400     0.500         5\n\n    accuracy                          0.600        10\n   macro avg      0.619     0.600     0.583        10\nweighted avg      0.619     0.600     0.583        10\n'],
    lambda: [
        (Mistake(name='Arguments swapped', advice='Precision and recall have changed places. The true labels come first.', lesson=3), ['              precision    recall  f1-score   support\n\n       False        nan     0.000     0.000         2\n        True      0.333     1.000     0.500         1\n\n    accuracy                          0.333         3\n   macro avg      0.333     0.500     0.250         3\nweighted avg      0.333     0.333     0.167         3\n', '              precision    recall  f1-score   support\n\n       False      0.000       nan     0.000         0\n        True      1.000     0.667     0.800         3\n\n    accuracy                          0.667         3\n   macro avg      0.500     0.667     0.400         3\nweighted avg      1.000     0.667     0.800         3\n', '              precision    recall  f1-score   support\n\n       False      0.000     0.000     0.000       2.0\n        True      0.000     0.000     0.000       1.0\n\n    accuracy                          0.000       3.0\n   macro avg      0.000     0.000     0.000       3.0\nweighted avg      0.000     0.000     0.000       3.0\n', '              precision    recall  f1-score   support\n\n       False      1.000     1.000     1.000         1\n        True      1.000     1.000     1.000         2\n\n    accuracy                          1.000         3\n   macro avg      1.000     1.000     1.000         3\nweighted avg      1.000     1.000     1.000         3\n', '              precision    recall  f1-score   support\n\n       False      0.800     0.571     0.667         7\n        True      0.400     0.667     0.500         3\n\n    accuracy                          0.600        10\n   macro avg      0.600     0.619     0.583        10\nweighted avg      0.680     0.600     0.617        10\n']),
        (Mistake(name='0.0 in place of nan', advice='You report 0.0 where the answer is nan. A ratio with a denominator of 0 is undefined. If you use scikit-learn, look at `zero_division`.', lesson=3), ['              precision    recall  f1-score   support\n\n       False      0.000     0.000     0.000         0\n        True      1.000     0.333     0.500         3\n\n    accuracy                          0.333         3\n   macro avg      0.500     0.167     0.250         3\nweighted avg      1.000     0.333     0.500         3\n', '              precision    recall  f1-score   support\n\n       False      0.000     0.000     0.000         1\n        True      0.667     1.000     0.800         2\n\n    accuracy                          0.667         3\n   macro avg      0.333     0.500     0.400         3\nweighted avg      0.444     0.667     0.533         3\n', '              precision    recall  f1-score   support\n\n       False      0.000     0.000     0.000       1.0\n        True      0.000     0.000     0.000       2.0\n\n    accuracy                          0.000       3.0\n   macro avg      0.000     0.000     0.000       3.0\nweighted avg      0.000     0.000     0.000       3.0\n', '              precision    recall  f1-score   support\n\n       False      1.000     1.000     1.000         1\n        True      1.000     1.000     1.000         2\n\n    accuracy                          1.000         3\n   macro avg      1.000     1.000     1.000         3\nweighted avg      1.000     1.000     1.000         3\n', '              precision    recall  f1-score   support\n\n       False      0.571     0.800     0.667         5\n        True      0.667     0.400     0.500         5\n\n    accuracy                          0.600        10\n   macro avg      0.619     0.600     0.583        10\nweighted avg      0.619     0.600     0.583        10\n']),
        (Mistake(name='1.0 in place of nan', advice='You report 1.0 where the answer is nan. A ratio with a denominator of 0 is undefined. If you use scikit-learn, look at `zero_division`.', lesson=3), ['              precision    recall  f1-score   support\n\n       False      0.000     1.000     0.000         0\n        True      1.000     0.333     0.500         3\n\n    accuracy                          0.333         3\n   macro avg      0.500     0.667     0.250         3\nweighted avg      1.000     0.333     0.500         3\n', '              precision    recall  f1-score   support\n\n       False      1.000     0.000     0.000         1\n        True      0.667     1.000     0.800         2\n\n    accuracy                          0.667         3\n   macro avg      0.833     0.500     0.400         3\nweighted avg      0.778     0.667     0.533         3\n', '              precision    recall  f1-score   support\n\n       False      0.000     0.000     0.000       1.0\n        True      0.000     0.000     0.000       2.0\n\n    accuracy                          0.000       3.0\n   macro avg      0.000     0.000     0.000       3.0\nweighted avg      0.000     0.000     0.000       3.0\n', '              precision    recall  f1-score   support\n\n       False      1.000     1.000     1.000         1\n        True      1.000     1.000     1.000         2\n\n    accuracy                          1.000         3\n   macro avg      1.000     1.000     1.000         3\nweighted avg      1.000     1.000     1.000         3\n', '              precision    recall  f1-score   support\n\n       False      0.571     0.800     0.667         5\n        True      0.667     0.400     0.500         5\n\n    accuracy                          0.600        10\n   macro avg      0.619     0.600     0.583        10\nweighted avg      0.619     0.600     0.583        10\n']),
    ],
    None,
)


QUESTIONS = {'metrics': {'title': 'Question 1',
             'lesson': 5,
             'praise': 'passes this check. The grader tries more.',
             'points': 1.0,
             'has_test': True,
             'section': ''},
 'fit': {'title': 'Question 2',
         'lesson': 1,
         'praise': 'passes this check. The grader tries more.',
         'points': 3.0,
         'has_test': True,
         'section': ''},
 'scores': {'title': 'Question 3',
            'lesson': 3,
            'praise': 'passes this check. The grader tries more.',
            'points': 4.0,
            'has_test': True,
            'section': ''},
 'report': {'title': 'Question 4',
            'lesson': 4,
            'praise': 'passes this check. The grader tries more.',
            'points': 2.0,
            'has_test': True,
            'section': ''}}
