from labkit.as_code import Expression

def shown_long_pair(*counts: int, scores: tuple = (False, True)) -> tuple[Expression, Expression]:
    """Too many rows to spell out. `scores` are what the two kinds of prediction hold."""
    repeats = [*counts[2:], *counts[:2]]
    index = f"range({2 * sum(counts)}, 0, -2)"
    return (
        Expression(f"pd.Series(np.repeat([True, True, False, False], {repeats}), index={index})"),
        Expression(f"np.repeat({list(scores) * 2}, {repeats})"),
    )

from labkit import expect_figure
from labkit.work import Work

def shown_figure(work: Work, rows: tuple, matrix: list, title: str) -> None:
    picture = work.draw("save_confusion", *rows, title)
    with work.part("the matrix", weight=2):
        expect_figure.counts(picture, matrix)
    with work.part("the title", counts_alone=False):
        expect_figure.titled_anywhere(picture, title)


def check_figure(work: Work) -> None:
    shown_figure(work, shown_long_pair(104, 1, 3, 2), [[104, 1], [3, 2]], "Docks")

import numpy as np
import pandas as pd
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_frame = Examples(
    'results_frame',
    Columns(columns=['model_right', 'baseline_right'], rows_by=None, copied=('neighborhood', 'truth', 'model', 'baseline')),
    [
        (pd.Series(['Docks', 'Docks', 'Old Town'], index=[1, 13, 10], name='neighborhood'), pd.Series([False, False, True], index=[1, 13, 10], name='sold_in_30_days'), np.array([True, False, False]), np.array([True, False, False])),
        (pd.Series(['Quay', 'Abbey', 'Quay', 'Quay', 'Abbey', 'Quay', 'Abbey'], index=[23, 11, 15, 10, 18, 16, 12], name='neighborhood'), pd.Series([True, False, False, True, False, True, True], index=[23, 11, 15, 10, 18, 16, 12], name='sold_in_30_days'), np.array([False, True, False, True, True, True, True]), np.array([True, False, False, True, False, False, True])),
    ],
    [pd.DataFrame({'neighborhood': ['Docks', 'Docks', 'Old Town'], 'truth': [False, False, True], 'model': [True, False, False], 'baseline': [True, False, False], 'model_right': [False, True, False], 'baseline_right': [False, True, False]}, index=[1, 13, 10]), pd.DataFrame({'neighborhood': ['Quay', 'Abbey', 'Quay', 'Quay', 'Abbey', 'Quay', 'Abbey'], 'truth': [True, False, False, True, False, True, True], 'model': [False, True, False, True, True, True, True], 'baseline': [True, False, False, True, False, False, True], 'model_right': [False, False, True, True, False, True, True], 'baseline_right': [True, True, True, True, True, False, True]}, index=[23, 11, 15, 10, 18, 16, 12])],
    lambda: [
        (Mistake(name='Only true positives counted as right', advice='A prediction of `False` can be right too.', lesson=1), [pd.DataFrame({'neighborhood': ['Docks', 'Docks', 'Old Town'], 'truth': [False, False, True], 'model': [True, False, False], 'baseline': [True, False, False], 'model_right': [False, False, False], 'baseline_right': [False, False, False]}, index=[1, 13, 10]), pd.DataFrame({'neighborhood': ['Quay', 'Abbey', 'Quay', 'Quay', 'Abbey', 'Quay', 'Abbey'], 'truth': [True, False, False, True, False, True, True], 'model': [False, True, False, True, True, True, True], 'baseline': [True, False, False, True, False, False, True], 'model_right': [False, False, False, True, False, True, True], 'baseline_right': [True, False, False, True, False, False, True]}, index=[23, 11, 15, 10, 18, 16, 12])]),
        (Mistake(name='Baseline assumed never to predict positive', advice="Work from the baseline's own predictions: they are not always `False`.", lesson=1), [pd.DataFrame({'neighborhood': ['Docks', 'Docks', 'Old Town'], 'truth': [False, False, True], 'model': [True, False, False], 'baseline': [True, False, False], 'model_right': [False, True, False], 'baseline_right': [True, True, False]}, index=[1, 13, 10]), pd.DataFrame({'neighborhood': ['Quay', 'Abbey', 'Quay', 'Quay', 'Abbey', 'Quay', 'Abbey'], 'truth': [True, False, False, True, False, True, True], 'model': [False, True, False, True, True, True, True], 'baseline': [True, False, False, True, False, False, True], 'model_right': [False, False, True, True, False, True, True], 'baseline_right': [False, True, True, False, True, False, False]}, index=[23, 11, 15, 10, 18, 16, 12])]),
        (Mistake(name='Rows misaligned', advice='pandas lined up columns that have different indexes. Leave the arrays as arrays.', lesson=None), [pd.DataFrame({'neighborhood': ['Docks', 'Docks', 'Old Town'], 'truth': [False, False, True], 'model': [False, float("nan"), float("nan")], 'baseline': [False, float("nan"), float("nan")], 'model_right': [False, True, False], 'baseline_right': [False, True, False]}, index=[1, 13, 10]), pd.DataFrame({'neighborhood': ['Quay', 'Abbey', 'Quay', 'Quay', 'Abbey', 'Quay', 'Abbey'], 'truth': [True, False, False, True, False, True, True], 'model': [float("nan"), float("nan"), float("nan"), float("nan"), float("nan"), float("nan"), float("nan")], 'baseline': [float("nan"), float("nan"), float("nan"), float("nan"), float("nan"), float("nan"), float("nan")], 'model_right': [False, False, True, True, False, True, True], 'baseline_right': [True, True, True, True, True, False, True]}, index=[23, 11, 15, 10, 18, 16, 12])]),
        (Mistake(name='Rows misaligned', advice='pandas lined up columns that have different indexes. Leave the arrays as arrays.', lesson=None), [pd.DataFrame({'neighborhood': ['Docks', 'Docks', 'Old Town'], 'truth': [False, False, True], 'model': [False, float("nan"), float("nan")], 'baseline': [True, False, False], 'model_right': [False, True, False], 'baseline_right': [False, True, False]}, index=[1, 13, 10]), pd.DataFrame({'neighborhood': ['Quay', 'Abbey', 'Quay', 'Quay', 'Abbey', 'Quay', 'Abbey'], 'truth': [True, False, False, True, False, True, True], 'model': [float("nan"), float("nan"), float("nan"), float("nan"), float("nan"), float("nan"), float("nan")], 'baseline': [True, False, False, True, False, False, True], 'model_right': [False, False, True, True, False, True, True], 'baseline_right': [True, True, True, True, True, False, True]}, index=[23, 11, 15, 10, 18, 16, 12])]),
    ],
    None,
)


check_table = Examples(
    'neighborhood_table',
    Columns(columns=['listings', 'fast_sales', 'share_sold', 'calls', 'model_accuracy', 'baseline_accuracy'], rows_by='neighborhood', copied=()),
    [
        (pd.DataFrame({'neighborhood': ['Docks', 'Old Town', 'Docks'], 'truth': [False, True, False], 'model': [True, False, False], 'baseline': [True, False, False], 'model_right': [False, False, True], 'baseline_right': [False, False, True]}, index=[2, 10, 1]),),
        (pd.DataFrame({'neighborhood': ['Quay', 'Quay', 'Abbey', 'Quay', 'Abbey', 'Quay', 'Abbey'], 'truth': [True, True, False, False, False, True, True], 'model': [False, True, True, False, True, True, True], 'baseline': [True, False, False, True, False, False, True], 'model_right': [False, True, False, True, False, True, True], 'baseline_right': [True, False, True, False, True, False, True]}, index=[25, 1, 10, 4, 19, 22, 16]),),
    ],
    [pd.DataFrame({'listings': [2, 1], 'fast_sales': [0, 1], 'share_sold': [0.0, 1.0], 'calls': [1, 0], 'model_accuracy': [0.5, 0.0], 'baseline_accuracy': [0.5, 0.0]}, index=['Docks', 'Old Town']), pd.DataFrame({'listings': [3, 4], 'fast_sales': [1, 3], 'share_sold': [0.3333333333, 0.75], 'calls': [3, 2], 'model_accuracy': [0.3333333333, 0.75], 'baseline_accuracy': [1.0, 0.25]}, index=['Abbey', 'Quay'])],
    lambda: [
        (Mistake(name='Rows counted in place of True values', advice='This counts every row. To count the `True` values, add the column up.', lesson=1), [pd.DataFrame({'listings': [2, 1], 'fast_sales': [2, 1], 'share_sold': [0.0, 1.0], 'calls': [2, 1], 'model_accuracy': [0.5, 0.0], 'baseline_accuracy': [0.5, 0.0]}, index=['Docks', 'Old Town']), pd.DataFrame({'listings': [3, 4], 'fast_sales': [3, 4], 'share_sold': [0.3333333333, 0.75], 'calls': [3, 4], 'model_accuracy': [0.3333333333, 0.75], 'baseline_accuracy': [1.0, 0.25]}, index=['Abbey', 'Quay'])]),
        (Mistake(name='Baseline assumed never to predict positive', advice="Work from the baseline's own predictions: they are not always `False`.", lesson=1), [pd.DataFrame({'listings': [2, 1], 'fast_sales': [0, 1], 'share_sold': [0.0, 1.0], 'calls': [1, 0], 'model_accuracy': [0.5, 0.0], 'baseline_accuracy': [1.0, 0.0]}, index=['Docks', 'Old Town']), pd.DataFrame({'listings': [3, 4], 'fast_sales': [1, 3], 'share_sold': [0.3333333333, 0.75], 'calls': [3, 2], 'model_accuracy': [0.3333333333, 0.75], 'baseline_accuracy': [0.6666666667, 0.25]}, index=['Abbey', 'Quay'])]),
    ],
    None,
)


check_matrix = Examples(
    'neighborhood_matrix',
    Whole(what='the matrix'),
    [
        (pd.DataFrame({'neighborhood': ['Quayside', 'Quay', 'Quay'], 'truth': [False, False, False], 'model': [True, False, False], 'baseline': [True, False, False], 'model_right': [False, True, True], 'baseline_right': [False, True, True]}, index=[5, 1, 10]), 'Quay'),
        (pd.DataFrame({'neighborhood': ['Quay', 'Quay', 'Quayside'], 'truth': [True, True, False], 'model': [True, True, True], 'baseline': [True, False, False], 'model_right': [True, True, False], 'baseline_right': [True, False, True]}, index=[2, 7, 11]), 'Quay'),
        (pd.DataFrame({'neighborhood': ['Quayside', 'Quay', 'Quay', 'Quay'], 'truth': [False, True, False, True], 'model': [True, False, True, False], 'baseline': [True, False, False, True], 'model_right': [False, False, False, False], 'baseline_right': [False, False, True, True]}, index=[14, 6, 12, 1]), 'Quay'),
        (pd.DataFrame({'neighborhood': ['Quay', 'Quayside', 'Quay', 'Quay'], 'truth': [False, False, False, False], 'model': [True, True, True, True], 'baseline': [True, False, False, True], 'model_right': [False, False, False, False], 'baseline_right': [False, True, True, False]}, index=[13, 9, 15, 7]), 'Quay'),
    ],
    [np.array([[2, 0], [0, 0]]), np.array([[0, 0], [0, 2]]), np.array([[0, 1], [2, 0]]), np.array([[0, 3], [0, 0]])],
    lambda: [
        (Mistake(name='Scoring on the wrong rows', advice="Your matrix counts every listing, and not one neighborhood's.", lesson=2), [np.array([[2, 1], [0, 0]]), np.array([[0, 1], [0, 2]]), np.array([[0, 2], [2, 0]]), np.array([[0, 4], [0, 0]])]),
    ],
    None,
)


check_cells = Examples(
    'name_cells',
    Keys(keys=['tn', 'fp', 'fn', 'tp', 'accuracy']),
    [
        (np.array([[0, 0], [0, 2]]),),
        (np.array([[0, 0], [1, 0]]),),
        (np.array([[0, 0], [1, 2]]),),
        (np.array([[0, 1], [0, 0]]),),
        (np.array([[0, 1], [0, 2]]),),
        (np.array([[0, 2], [1, 0]]),),
        (np.array([[4, 1], [3, 2]]),),
    ],
    [{'tn': 0, 'fp': 0, 'fn': 0, 'tp': 2, 'accuracy': 1.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 2, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 4, 'fp': 1, 'fn': 3, 'tp': 2, 'accuracy': 0.6}],
    lambda: [
        (Mistake(name='False positives and false negatives swapped', advice='The two kinds of error have changed places. Ask of each: what was true, and what was predicted?', lesson=2), [{'tn': 0, 'fp': 0, 'fn': 0, 'tp': 2, 'accuracy': 1.0}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 1, 'fn': 2, 'tp': 0, 'accuracy': 0.0}, {'tn': 4, 'fp': 3, 'fn': 1, 'tp': 2, 'accuracy': 0.6}]),
        (Mistake(name='Reversed labels', advice="The classes are in reverse order. In scikit-learn's layout, the positive class comes last.", lesson=2), [{'tn': 2, 'fp': 0, 'fn': 0, 'tp': 0, 'accuracy': 1.0}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 1, 'fn': 2, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 3, 'fn': 1, 'tp': 4, 'accuracy': 0.6}]),
        (Mistake(name='Reversed labels', advice="The classes are in reverse order. In scikit-learn's layout, the positive class comes last.", lesson=2), [{'tn': 2, 'fp': 0, 'fn': 0, 'tp': 0, 'accuracy': 1.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 2, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 1, 'fn': 3, 'tp': 4, 'accuracy': 0.6}]),
        (Mistake(name='Wrong cell of the diagonal', advice='You give the same cell for `tn` and for `tp`.', lesson=2), [{'tn': 2, 'fp': 0, 'fn': 0, 'tp': 2, 'accuracy': 1.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 0, 'fn': 1, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 1, 'fn': 0, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 2, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 2, 'fp': 1, 'fn': 3, 'tp': 2, 'accuracy': 0.6}]),
        (Mistake(name='Wrong cell of the diagonal', advice='You give the same cell for `tn` and for `tp`.', lesson=2), [{'tn': 0, 'fp': 0, 'fn': 0, 'tp': 0, 'accuracy': 1.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 2, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 4, 'fp': 1, 'fn': 3, 'tp': 4, 'accuracy': 0.6}]),
        (Mistake(name='Accuracy from one cell', advice='Accuracy counts both kinds of right prediction: the whole diagonal.', lesson=2), [{'tn': 0, 'fp': 0, 'fn': 0, 'tp': 2, 'accuracy': 1.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 0, 'fn': 1, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 0, 'accuracy': 0.0}, {'tn': 0, 'fp': 1, 'fn': 0, 'tp': 2, 'accuracy': 0.6666666667}, {'tn': 0, 'fp': 2, 'fn': 1, 'tp': 0, 'accuracy': 0.0}, {'tn': 4, 'fp': 1, 'fn': 3, 'tp': 2, 'accuracy': 0.2}]),
    ],
    None,
)


QUESTIONS = {'frame': {'title': 'Question 1',
           'lesson': 1,
           'praise': 'passes this check. The grader tries more.',
           'points': 2.0,
           'has_test': True,
           'section': ''},
 'table': {'title': 'Question 2',
           'lesson': 1,
           'praise': 'passes this check. The grader tries more.',
           'points': 3.0,
           'has_test': True,
           'section': ''},
 'matrix': {'title': 'Question 3',
            'lesson': 2,
            'praise': 'passes this check. The grader tries more.',
            'points': 2.0,
            'has_test': True,
            'section': ''},
 'cells': {'title': 'Question 4',
           'lesson': 2,
           'praise': 'passes this check. The grader tries more.',
           'points': 2.0,
           'has_test': True,
           'section': ''},
 'figure': {'title': 'Question 5',
            'lesson': 2,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''}}
