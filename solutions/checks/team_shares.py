import numpy as np
from labkit.as_code import Expression

def shown_long_pair(*counts: int, scores: tuple = (False, True)) -> tuple[Expression, Expression]:
    """Too many rows to spell out. `scores` are what the two kinds of prediction hold."""
    repeats = [*counts[2:], *counts[:2]]
    index = f"range({2 * sum(counts)}, 0, -2)"
    return (
        Expression(f"pd.Series(np.repeat([True, True, False, False], {repeats}), index={index})"),
        Expression(f"np.repeat({list(scores) * 2}, {repeats})"),
    )

from labkit import expect
from labkit import expect_figure
from labkit import mistakes
from labkit.work import Work

def check_normalize(work: Work) -> str:
    for name in ("alert_normalize", "slot_normalize"):
        if isinstance(value := work.value(name), bool):
            expect.wrong_form(f"`{name}` should be a word in quotes.", value)
        expect.word(value, ["true", "pred", "all"], f"`{name}`")
    return expect.FORM_ONLY


def shown_figure(work: Work, rows: tuple, alert: list, slot: list) -> None:
    picture = work.draw("save_team_shares", *rows)
    panels = expect_figure.panels(picture, 2)
    teams = zip(
        panels, ["Seller alert", "Featured slot"], [alert, slot], [slot, alert], strict=True
    )
    for panel, team, want, other in teams:
        with work.part(f"the {team} panel", weight=5):
            shown = expect_figure.cells(panel)
            # Too few digits cost their own part.
            if not expect.same(shown, want, tolerance=0.0051):
                suspects = [
                    (mistakes.WRONG_NORMALIZE, other),
                    (mistakes.TRANSPOSED, np.transpose(other)),
                ]
                expect.matrix(shown.tolist(), want, suspects, f"the {team} panel")
            expect_figure.labels(panel)
        with work.part(f"the {team} panel's digits", counts_alone=False):
            expect_figure.cells(panel, decimals=3)
            if expect.same(shown, want, tolerance=0.0051):
                expect.matrix(shown.tolist(), want, what=f"the {team} panel")
        with work.part(f"the title {team}", counts_alone=False):
            expect_figure.title(panel, team)
    with work.part("the size", weight=2, counts_alone=False):
        expect_figure.size(picture, (10, 4))


def check_figure(work: Work) -> None:
    alert, slot = [[0.9, 0.1], [0.6, 0.4]], [[0.75, 1 / 3], [0.25, 2 / 3]]
    shown_figure(work, shown_long_pair(9, 1, 3, 2), alert, slot)

import pandas as pd
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate
from labkit.verdict import Mistake

check_shares = Examples(
    'share_matrices',
    InOrder(names=["the alert's matrix", "the slot's matrix"]),
    [
        (pd.Series([False, False, True], index=[2, 5, 9], name='sold_in_30_days'), np.array([True, True, False])),
        (pd.Series([True, True, False], index=[13, 11, 5], name='sold_in_30_days'), np.array([True, True, False])),
        (pd.Series([True, False, True, False, True, True], index=[19, 1, 10, 12, 20, 22], name='sold_in_30_days'), np.array([True, True, True, True, False, True])),
        (pd.Series([True, True, True, True, False, True], index=[4, 9, 21, 18, 8, 14], name='sold_in_30_days'), np.array([False, True, True, False, False, False])),
        (pd.Series([False, True, False, False, True, False, False, False, False, False, False, True, True, False, True], index=[33, 9, 19, 48, 7, 40, 17, 35, 39, 10, 20, 45, 5, 22, 31], name='sold_in_30_days'), np.array([False, False, True, False, False, False, False, False, False, False, False, True, False, False, True])),
    ],
    [[np.array([[0.0, 1.0], [1.0, 0.0]]), np.array([[0.0, 1.0], [1.0, 0.0]])], [np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[1.0, 0.0], [0.0, 1.0]])], [np.array([[0.0, 1.0], [0.25, 0.75]]), np.array([[0.0, 0.4], [1.0, 0.6]])], [np.array([[1.0, 0.0], [0.6, 0.4]]), np.array([[0.25, 0.0], [0.75, 1.0]])], [np.array([[0.9, 0.1], [0.6, 0.4]]), np.array([[0.75, 0.3333333333], [0.25, 0.6666666667]])]],
    lambda: [
        (Mistake(name='Wrong normalize', advice='The counts are divided by the wrong totals. Should a row or a column add up to 1?', lesson=5), [[np.array([[0.0, 1.0], [1.0, 0.0]]), np.array([[0.0, 1.0], [1.0, 0.0]])], [np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[1.0, 0.0], [0.0, 1.0]])], [np.array([[0.0, 0.4], [1.0, 0.6]]), np.array([[0.0, 1.0], [0.25, 0.75]])], [np.array([[0.25, 0.0], [0.75, 1.0]]), np.array([[1.0, 0.0], [0.6, 0.4]])], [np.array([[0.75, 0.3333333333], [0.25, 0.6666666667]]), np.array([[0.9, 0.1], [0.6, 0.4]])]]),
        (Mistake(name='Wrong normalize', advice='The counts are divided by the wrong totals. Should a row or a column add up to 1?', lesson=5), [[np.array([[0.0, 0.6666666667], [0.3333333333, 0.0]]), np.array([[0.0, 0.6666666667], [0.3333333333, 0.0]])], [np.array([[0.3333333333, 0.0], [0.0, 0.6666666667]]), np.array([[0.3333333333, 0.0], [0.0, 0.6666666667]])], [np.array([[0.0, 0.3333333333], [0.1666666667, 0.5]]), np.array([[0.0, 0.3333333333], [0.1666666667, 0.5]])], [np.array([[0.1666666667, 0.0], [0.5, 0.3333333333]]), np.array([[0.1666666667, 0.0], [0.5, 0.3333333333]])], [np.array([[0.6, 0.06666666667], [0.2, 0.1333333333]]), np.array([[0.6, 0.06666666667], [0.2, 0.1333333333]])]]),
        (Mistake(name='Transposed matrix', advice='Your rows and columns have changed places. In a confusion matrix, the true class belongs in the rows, and scikit-learn takes it as the first argument.', lesson=2), [[np.array([[0.0, 1.0], [1.0, 0.0]]), np.array([[0.0, 1.0], [1.0, 0.0]])], [np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[1.0, 0.0], [0.0, 1.0]])], [np.array([[0.0, 1.0], [0.4, 0.6]]), np.array([[0.0, 0.25], [1.0, 0.75]])], [np.array([[0.25, 0.75], [0.0, 1.0]]), np.array([[1.0, 0.6], [0.0, 0.4]])], [np.array([[0.75, 0.25], [0.3333333333, 0.6666666667]]), np.array([[0.9, 0.6], [0.1, 0.4]])]]),
        (Mistake(name='Wrong normalize', advice='These are counts. The teams asked for shares.', lesson=5), [[np.array([[0, 2], [1, 0]]), np.array([[0, 2], [1, 0]])], [np.array([[1, 0], [0, 2]]), np.array([[1, 0], [0, 2]])], [np.array([[0, 2], [1, 3]]), np.array([[0, 2], [1, 3]])], [np.array([[1, 0], [3, 2]]), np.array([[1, 0], [3, 2]])], [np.array([[9, 1], [3, 2]]), np.array([[9, 1], [3, 2]])]]),
        (Mistake(name='Totals along the wrong axis', advice='Dividing a matrix by a flat array divides its columns. For rows, keep the totals as a column.', lesson=5), [[np.array([[0.0, 2.0], [0.5, 0.0]]), np.array([[0.0, 1.0], [1.0, 0.0]])], [np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[1.0, 0.0], [0.0, 1.0]])], [np.array([[0.0, 0.5], [0.5, 0.75]]), np.array([[0.0, 0.4], [1.0, 0.6]])], [np.array([[1.0, 0.0], [3.0, 0.4]]), np.array([[0.25, 0.0], [0.75, 1.0]])], [np.array([[0.9, 0.2], [0.3, 0.4]]), np.array([[0.75, 0.3333333333], [0.25, 0.6666666667]])]]),
    ],
    None,
)


check_metrics = Examples(
    'team_metrics',
    InOrder(names=["the alert's metric", "the slot's metric"]),
    [
        (pd.Series([True], index=[7], name='sold_in_30_days'), np.array([False])),
        (pd.Series([False], index=[6], name='sold_in_30_days'), np.array([True])),
        (pd.Series([True, True, True], index=[6, 5, 12], name='sold_in_30_days'), np.array([False, True, False])),
        (pd.Series([False, True, True], index=[11, 7, 13], name='sold_in_30_days'), np.array([True, True, True])),
        (pd.Series([True, False, False], index=[13, 10, 4], name='sold_in_30_days'), np.array([False, True, True])),
        (pd.Series([False, True, False], index=[7, 10, 4], name='sold_in_30_days'), np.array([False, True, False])),
        (pd.Series([False, True, False, False, True, False, False, False, False, False, False, True, True, False, True], index=[33, 9, 19, 48, 7, 40, 17, 35, 39, 10, 20, 45, 5, 22, 31], name='sold_in_30_days'), np.array([False, False, True, False, False, False, False, False, False, False, False, True, False, False, True])),
    ],
    [(0.0, float("nan")), (float("nan"), 0.0), (0.3333333333, 1.0), (1.0, 0.6666666667), (0.0, 0.0), (1.0, 1.0), (0.4, 0.6666666667)],
    lambda: [
        (Mistake(name='Metrics swapped', advice="Each team has the other's metric. The alert team's comes first.", lesson=5), [(float("nan"), 0.0), (0.0, float("nan")), (1.0, 0.3333333333), (0.6666666667, 1.0), (0.0, 0.0), (1.0, 1.0), (0.6666666667, 0.4)]),
        (Mistake(name='Precision in place of recall', advice='You report precision where recall was asked for. Check the denominator, and the order of the arguments.', lesson=3), [[float("nan"), float("nan")], [0.0, 0.0], [1.0, 1.0], [0.6666666667, 0.6666666667], [0.0, 0.0], [1.0, 1.0], [0.6666666667, 0.6666666667]]),
        (Mistake(name='Recall in place of precision', advice='You report recall where precision was asked for. Check the denominator, and the order of the arguments.', lesson=3), [[0.0, 0.0], [float("nan"), float("nan")], [0.3333333333, 0.3333333333], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.4, 0.4]]),
    ],
    None,
)


check_empty = Examples(
    'never_sold_for_slot',
    InOrder(names=['the matrix', 'the metric']),
    [
        (pd.Series([True, False, False], index=[2, 7, 9], name='sold_in_30_days'),),
        (pd.Series([True, False, True], index=[4, 10, 9], name='sold_in_30_days'),),
        (pd.Series([True, True, False], index=[1, 3, 4], name='sold_in_30_days'),),
        (pd.Series([False, True, False, False], index=[8, 3, 5, 1]),),
    ],
    [[np.array([[0.6666666667, 0.0], [0.3333333333, 0.0]]), float("nan")], [np.array([[0.3333333333, 0.0], [0.6666666667, 0.0]]), float("nan")], [np.array([[0.3333333333, 0.0], [0.6666666667, 0.0]]), float("nan")], [np.array([[0.75, 0.0], [0.25, 0.0]]), float("nan")]],
    lambda: [
        (Mistake(name='Wrong normalize', advice='The counts are divided by the wrong totals. Should a row or a column add up to 1?', lesson=5), [[np.array([[1.0, 0.0], [1.0, 0.0]]), float("nan")], [np.array([[1.0, 0.0], [1.0, 0.0]]), float("nan")], [np.array([[1.0, 0.0], [1.0, 0.0]]), float("nan")], [np.array([[1.0, 0.0], [1.0, 0.0]]), float("nan")]]),
        (Mistake(name='Wrong normalize', advice='These are counts. The teams asked for shares.', lesson=5), [[np.array([[2, 0], [1, 0]]), float("nan")], [np.array([[1, 0], [2, 0]]), float("nan")], [np.array([[1, 0], [2, 0]]), float("nan")], [np.array([[3, 0], [1, 0]]), float("nan")]]),
    ],
    None,
)


QUESTIONS = {'normalize': {'title': 'Question 1',
               'lesson': 5,
               'praise': 'passes this check. The grader tries more.',
               'points': 2.0,
               'has_test': True,
               'section': ''},
 'shares': {'title': 'Question 3',
            'lesson': 5,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''},
 'metrics': {'title': 'Question 4',
             'lesson': 3,
             'praise': 'passes this check. The grader tries more.',
             'points': 2.0,
             'has_test': True,
             'section': ''},
 'figure': {'title': 'Question 5',
            'lesson': 5,
            'praise': 'passes this check. The grader tries more.',
            'points': 4.0,
            'has_test': True,
            'section': ''},
 'empty': {'title': 'Question 6',
           'lesson': 3,
           'praise': 'passes this check. The grader tries more.',
           'points': 2.0,
           'has_test': True,
           'section': ''}}
