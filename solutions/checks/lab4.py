import numpy as np
from labkit import expect
from labkit import expect_curve
from labkit import expect_figure
from labkit import quantities
from labkit.axis_labels import grade_labelled_panel
from labkit.figure_reading import Panel
from labkit.figure_reading import Picture
from labkit.verdict import Mistake
from labkit.work import Work

NO_ORIGIN = Mistake(
    "First point missing", "The curve starts at (0, 0), where nothing is flagged.", 7
)


STAIRS = Mistake(
    "Steps in place of slopes", "Join the points with straight lines. Tied scores give a slope.", 7
)


FROM_PREDICTIONS = Mistake(
    "Predictions in place of scores", "The curve has one corner. Pass the scores themselves.", 7
)

NOT_JOINED = Mistake("Points not joined", "Join the points with straight lines.", 7)

def shown_both_rates(result: object) -> dict:
    """Both must be right, or they are no curve."""
    names = ["the false positive rates", "the true positive rates"]
    lists = [
        expect.as_numbers(part, None, "each rate").tolist() for part in expect.parts(result, names)
    ]
    return {"the two lists": dict(zip(["fpr", "tpr"], lists, strict=True))}


def shown_find_roc_panel(picture: Picture, points: list, suspects: dict) -> Panel:
    panel = expect_curve.curve(picture, points, suspects, is_path=True)
    segments = [line for line in panel["lines"] if line["is_joined"] and line["x"] != line["y"]]
    if not any(len(line["x"]) > 2 for line in segments):
        if segments or panel["has_shapes"]:
            expect_figure.cannot_read("Its points are right, but no single line joins them.")
        expect.wrong_value(NOT_JOINED)
    return panel


def shown_roc(work: Work, labels: list, scores: list, points: list, at_a_half: tuple) -> None:
    picture = work.draw("save_roc", np.array(labels, dtype=bool), np.array(scores))
    twice = np.repeat(points, 2, axis=0)
    suspects = {
        STAIRS: np.column_stack([twice[1:, 0], twice[:-1, 1]]),
        NO_ORIGIN: points[1:],
        FROM_PREDICTIONS: [(0, 0), at_a_half, (1, 1)],
    }
    grade_labelled_panel(
        work,
        picture,
        lambda: shown_find_roc_panel(picture, points, suspects),
        quantities.FALSE_POSITIVE_RATE,
        quantities.TRUE_POSITIVE_RATE,
        quantities.ROC_ALTERNATIVES,
    )


def check_figure(work: Work) -> None:
    points = [(0, 0), (0, 1 / 3), (0.5, 2 / 3), (0.5, 1), (1, 1)]
    shown_roc(work, [1, 0, 1, 0, 1], [0.4, 0.6, 0.9, 0.1, 0.6], points, (0.5, 2 / 3))

import pandas as pd
from labkit.as_code import Expression
from labkit.examples import Examples
from labkit.forms import AnyOrder, Columns, InOrder, Keys, Whole, Within
from labkit.rounding import Approximate

check_points = Examples(
    'roc_points',
    shown_both_rates,
    [
        (np.array([True, False]), np.array([0.5, 0.5])),
        (np.array([False, False, True]), np.array([0.0, 0.25, 0.25])),
        (np.array([True, False, True]), np.array([0.0, 0.75, 0.75])),
        (np.array([True, True, False, False]), np.array([0.25, 0.25, 1.0, 0.0])),
        (np.array([True, False, False, True]), np.array([0.26, 0.495, 0.206, 0.49])),
        (np.array([True, True, False, False]), np.array([0.8, 0.6, 0.3, 0.2])),
        (np.array([True, True, False, False]), np.array([0.9, 0.5, 0.5, 0.1])),
    ],
    [([0.0, 1.0], [0.0, 1.0]), ([0.0, 0.5, 1.0], [0.0, 1.0, 1.0]), ([0.0, 1.0, 1.0], [0.0, 0.5, 1.0]), ([0.0, 0.5, 0.5, 1.0], [0.0, 0.0, 1.0, 1.0]), ([0.0, 0.5, 0.5, 0.5, 1.0], [0.0, 0.0, 0.5, 1.0, 1.0]), ([0.0, 0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0, 1.0]), ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0])],
    lambda: [
        (Mistake(name='Rates swapped', advice='Return the false positive rates first.', lesson=7), [([0.0, 1.0], [0.0, 1.0]), ([0.0, 1.0, 1.0], [0.0, 0.5, 1.0]), ([0.0, 0.5, 1.0], [0.0, 1.0, 1.0]), ([0.0, 0.0, 1.0, 1.0], [0.0, 0.5, 0.5, 1.0]), ([0.0, 0.0, 0.5, 1.0, 1.0], [0.0, 0.5, 0.5, 0.5, 1.0]), ([0.0, 0.5, 1.0, 1.0, 1.0], [0.0, 0.0, 0.0, 0.5, 1.0]), ([0.0, 0.5, 1.0, 1.0], [0.0, 0.0, 0.5, 1.0])]),
        (Mistake(name='First point missing', advice='The curve starts at (0, 0), where nothing is flagged.', lesson=7), [[[1.0], [1.0]], [[0.5, 1.0], [1.0, 1.0]], [[1.0, 1.0], [0.5, 1.0]], [[0.5, 0.5, 1.0], [0.0, 1.0, 1.0]], [[0.5, 0.5, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0]], [[0.0, 0.0, 0.5, 1.0], [0.5, 1.0, 1.0, 1.0]], [[0.0, 0.5, 1.0], [0.5, 1.0, 1.0]]]),
        (Mistake(name='Score on the threshold not flagged', advice='A score exactly on the threshold was left out. The rule flags at or above it.', lesson=6), [([0.0, 0.0], [0.0, 0.0]), ([0.0, 0.0, 0.5], [0.0, 0.0, 1.0]), ([0.0, 0.0, 1.0], [0.0, 0.0, 0.5]), ([0.0, 0.0, 0.5, 0.5], [0.0, 0.0, 0.0, 1.0]), ([0.0, 0.0, 0.5, 0.5, 0.5], [0.0, 0.0, 0.0, 0.5, 1.0]), ([0.0, 0.0, 0.0, 0.0, 0.5], [0.0, 0.0, 0.5, 1.0, 1.0]), ([0.0, 0.0, 0.0, 0.5], [0.0, 0.0, 0.5, 1.0])]),
        (Mistake(name='Tied scores taken one at a time', advice='Rows with the same score are flagged together, so they give one point between them.', lesson=7), [([0.0, 1.0, 1.0], [0.0, 0.0, 1.0]), ([0.0, 0.0, 0.5, 1.0], [0.0, 1.0, 1.0, 1.0]), ([0.0, 0.0, 1.0, 1.0], [0.0, 0.5, 0.5, 1.0]), ([0.0, 0.5, 0.5, 0.5, 1.0], [0.0, 0.0, 0.5, 1.0, 1.0]), ([0.0, 0.5, 0.5, 0.5, 1.0], [0.0, 0.0, 0.5, 1.0, 1.0]), ([0.0, 0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0, 1.0]), ([0.0, 0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 0.5, 1.0, 1.0])]),
        (Mistake(name='Tied scores taken one at a time', advice='Rows with the same score are flagged together, so they give one point between them.', lesson=7), [([0.0, 0.0, 1.0], [0.0, 1.0, 1.0]), ([0.0, 0.5, 0.5, 1.0], [0.0, 0.0, 1.0, 1.0]), ([0.0, 1.0, 1.0, 1.0], [0.0, 0.0, 0.5, 1.0]), ([0.0, 0.5, 0.5, 0.5, 1.0], [0.0, 0.0, 0.5, 1.0, 1.0]), ([0.0, 0.5, 0.5, 0.5, 1.0], [0.0, 0.0, 0.5, 1.0, 1.0]), ([0.0, 0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0, 1.0]), ([0.0, 0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0, 1.0])]),
    ],
    None,
    without='sklearn',
)


check_area = Examples(
    'area_under',
    Whole(what='the result'),
    [
        (np.array([0.0, 1.0]), np.array([0.0, 1.0])),
        (np.array([0.0, 0.5, 1.0]), np.array([0.0, 0.0, 1.0])),
        (np.array([0.0, 1.0, 1.0]), np.array([0.0, 0.0, 1.0])),
        (np.array([0.0, 0.5, 1.0]), np.array([0.0, 0.5, 1.0])),
        (np.array([0.0, 0.0, 0.5, 1.0]), np.array([0.0, 0.5, 1.0, 1.0])),
    ],
    [0.5, 0.25, 0.0, 0.5, 0.875],
    lambda: [
        (Mistake(name='Steps in place of slopes', advice='Join the points with straight lines. Tied scores give a slope.', lesson=7), [0.0, 0.0, 0.0, 0.25, 0.75]),
        (Mistake(name='Steps in place of slopes', advice='Join the points with straight lines. Tied scores give a slope.', lesson=7), [1.0, 0.5, 0.0, 0.75, 1.0]),
        (Mistake(name='Axes swapped', advice='The x values and the y values have changed places.', lesson=None), [0.5, 0.75, 1.0, 0.5, 0.125]),
        (Mistake(name='Widths ignored', advice="The points are not evenly spaced. Use each strip's own width.", lesson=7), [0.5, 0.3333333333, 0.3333333333, 0.5, 0.625]),
    ],
    None,
    without='sklearn',
    rounded_terms=11,
)


check_reached = Examples(
    'buyers_reached',
    Whole(what='the result'),
    [
        (np.array([False, True]), np.array([0.895, 0.972]), 2),
        (np.array([False, True]), np.array([1.0, 1.0]), 2),
        (np.array([False, False, True]), np.array([0.186, 0.732, 0.176]), 1),
        (np.array([False, True, True]), np.array([0.02, 0.347, 0.283]), 3),
        (np.array([True, False, False]), np.array([0.75, 0.5, 0.75]), 2),
        (np.array([True, True, False]), np.array([0.5, 0.25, 0.25]), 1),
        (np.array([True, False, True, True]), np.array([0.5, 0.7, 0.5, 0.5]), 2),
        (np.array([True, False, True, True]), np.array([0.5, 0.7, 0.5, 0.5]), 3),
    ],
    [1.0, 1.0, 0.0, 1.0, 1.0, 0.5, 0.3333333333, 0.6666666667],
    lambda: [
        (Mistake(name='Lowest scores first', advice='You start from the lowest score. `np.argsort` sorts upwards, so reverse the order.', lesson=7), [Within([(0.999, 1.001)]), Within([(0.999, 1.001)]), Within([(0.999, 1.001)]), Within([(0.999, 1.001)]), Within([(-0.001, 1.001)]), Within([(-0.001, 0.501)]), Within([(0.6656666666666666, 0.6676666666666666)]), Within([(0.999, 1.001)])]),
        (Mistake(name='Precision in place of recall', advice='Divide by all the buyers, and not by `k`.', lesson=7), [0.5, 0.5, 0.0, 0.6666666667, 0.5, 1.0, 0.5, 0.6666666667]),
        (Mistake(name='More than k people phoned', advice='You take everyone who ties at the cut. Take exactly `k`.', lesson=7), [1.0, 1.0, 0.0, 1.0, 1.0, 0.5, 1.0, 1.0]),
    ],
    None,
)


check_how_many = Examples(
    'how_many_to_phone',
    Whole(what='the number of people'),
    [
        (np.array([True, False]), np.array([0.1, 0.2]), 3.5, 2),
        (np.array([False, True]), np.array([0.1, 0.2]), 2.5, 2),
        (np.array([True, False]), np.array([0.1, 0.2]), 9, 2),
        (np.array([False, True]), np.array([0.084, 0.458]), 4.5, 1),
        (np.array([True, False, False]), np.array([0.1, 0.2, 0.3]), 3, 2),
        (np.array([False, True, True]), np.array([0.1, 0.2, 0.3]), 1, 2),
        (np.array([True, False, True, False, False]), np.array([0.9, 0.7, 0.6, 0.4, 0.2]), 5, 2),
    ],
    [Within([(-1e-06, 0)]), Within([(0.999999, 1)]), Within([(1.999999, 2)]), Within([(0.999999, 1)]), Within([(-1e-06, 0)]), Within([(-1e-06, 0)]), Within([(2.999999, 3)])],
    lambda: [
        (Mistake(name='Off by one', advice='Position 0 of a running total stands for one person. Put a 0 first, for phoning nobody.', lesson=7), [Within([(0.999999, 1)]), Within([(-1e-06, 0)]), Within([(0.999999, 1)]), Within([(-1e-06, 0)]), Within([(-1e-06, 0)]), Within([(-1e-06, 0)]), Within([(1.999999, 2)])]),
        (Mistake(name='Phoning nobody not tried', advice='If every choice loses money, phone nobody.', lesson=7), [Within([(1.999999, 2)]), Within([(0.999999, 1)]), Within([(1.999999, 2)]), Within([(0.999999, 1)]), Within([(0.999999, 1)]), Within([(0.999999, 1)]), Within([(2.999999, 3)])]),
        (Mistake(name='Lowest scores first', advice='You start from the lowest score. `np.argsort` sorts upwards, so reverse the order.', lesson=7), [Within([(0.999999, 1)]), Within([(-1e-06, 0)]), Within([(0.999999, 1)]), Within([(1.999999, 2)]), Within([(0.999999, 1)]), Within([(-1e-06, 0)]), Within([(-1e-06, 0), (4.999999, 5)])]),
        (Mistake(name='Cost left out for buyers', advice='A call costs the same when the person buys.', lesson=7), [Within([(1.999999, 2)]), Within([(0.999999, 1)]), Within([(1.999999, 2)]), Within([(0.999999, 1)]), Within([(-1e-06, 0)]), Within([(1.999999, 2)]), Within([(2.999999, 3)])]),
        (Mistake(name='Ties ordered by the labels', advice='Among tied scores you put the buyers first, but the bank does not know who will buy. Sort by the score alone.', lesson=7), [Within([(-1e-06, 0)]), Within([(0.999999, 1)]), Within([(1.999999, 2)]), Within([(0.999999, 1)]), Within([(-1e-06, 0)]), Within([(-1e-06, 0)]), Within([(2.999999, 3)])]),
        (Mistake(name='Profit in place of a count', advice='Return the number of people.', lesson=7), [Within([(-1e-06, 0.0)]), Within([(0.499999, 0.5)]), Within([(4.999999, 5)]), Within([(3.499999, 3.5)]), Within([(-1e-06, 0)]), Within([(-1e-06, 0)]), Within([(3.999999, 4)])]),
    ],
    None,
)


check_interval = Examples(
    'paired_interval',
    Whole(what='the interval'),
    [
        (np.array([False, True, False, True, False]), np.array([1.0, 0.25, 0.0, 1.0, 0.75]), np.array([0.25, 0.25, 1.0, 0.5, 0.25]), np.array([[4, 2, 2, 4, 3], [2, 2, 0, 0, 1], [1, 3, 3, 0, 4], [4, 1, 4, 1, 0], [1, 0, 2, 1, 0], [3, 2, 3, 4, 2]])),
        (np.array([True, True, False, True, True, True, False]), np.array([0.25, 0.0, 0.75, 0.5, 0.75, 1.0, 0.0]), np.array([1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.25]), np.array([[0, 3, 0, 0, 4, 5, 2], [4, 5, 6, 3, 2, 4, 1], [1, 2, 5, 1, 5, 0, 5], [2, 3, 0, 5, 2, 5, 1]])),
        (np.array([False, False, True, True, False, False, False, True, False]), np.array([0.5, 0.25, 0.5, 1.0, 1.0, 1.0, 0.25, 0.5, 0.75]), np.array([1.0, 0.5, 1.0, 0.5, 0.0, 0.25, 0.5, 0.5, 1.0]), np.array([[0, 1, 8, 3, 5, 7, 2, 1, 8], [7, 8, 0, 4, 4, 1, 4, 4, 4], [4, 2, 2, 5, 2, 4, 8, 3, 0], [1, 1, 6, 0, 5, 7, 4, 8, 0], [2, 2, 0, 2, 4, 7, 7, 0, 3], [6, 8, 7, 8, 3, 8, 0, 7, 0]])),
    ],
    [[-0.6458333333, 0.4791666667], [-0.4004166667, 0.1391666667], [-0.4270833333, 0.5]],
    lambda: [
        (Mistake(name='Wrong sign', advice='Take the old AUC away from the new one.', lesson=8), [[-0.4791666667, 0.6458333333], [-0.1391666667, 0.4004166667], [-0.5, 0.4270833333]]),
        (Mistake(name='Not paired', advice='Take the difference within each resample first, and the percentiles last.', lesson=8), [np.array([0.21875, -0.2083333333]), np.array([-0.1691666667, -0.19125]), np.array([-0.06770833333, 0.1623263889])]),
        (Mistake(name='Wrong percentiles', advice='The middle 95% runs from 2.5 to 97.5. `np.percentile` counts from 0 to 100.', lesson=8), [[-0.625, 0.4583333333], [-0.3841666667, 0.1116666667], [-0.3819444444, 0.5]]),
        (Mistake(name='Wrong percentiles', advice='The middle 95% runs from 2.5 to 97.5. `np.percentile` counts from 0 to 100.', lesson=8), [[-0.6664583333, -0.6585416667], [-0.4165041667, -0.4103291667], [-0.4717708333, -0.4546180556]]),
    ],
    None,
)


QUESTIONS = {'points': {'title': 'Question 1',
            'lesson': 7,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''},
 'area': {'title': 'Question 2',
          'lesson': 7,
          'praise': 'passes this check. The grader tries more.',
          'points': 2.0,
          'has_test': True,
          'section': ''},
 'figure': {'title': 'Question 3',
            'lesson': 7,
            'praise': 'passes this check. The grader tries more.',
            'points': 3.0,
            'has_test': True,
            'section': ''},
 'reached': {'title': 'Question 4',
             'lesson': 7,
             'praise': 'passes this check. The grader tries more.',
             'points': 2.0,
             'has_test': True,
             'section': ''},
 'how_many': {'title': 'Question 5',
              'lesson': 7,
              'praise': 'passes this check. The grader tries more.',
              'points': 3.0,
              'has_test': True,
              'section': ''},
 'interval': {'title': 'Question 6',
              'lesson': 8,
              'praise': 'passes this check. The grader tries more.',
              'points': 4.0,
              'has_test': True,
              'section': ''}}
