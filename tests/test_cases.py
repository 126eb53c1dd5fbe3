"""The building blocks of the generators hold the edge cases that they promise."""

from random import Random

import numpy as np
import pytest

from grader_tests import cases
from grader_tests.rankings import best_first, rankings


@pytest.mark.parametrize("seed", range(5))
def test_rankings_have_ties_and_a_single_class_only_on_request(seed):
    distinct = list(rankings(Random(seed), has_ties=False))
    assert all(len(set(y_score)) == len(y_score) for _, y_score in distinct)
    assert all(0 < y_true.mean() < 1 for y_true, _ in distinct)
    assert min(y_true.mean() for y_true, _ in distinct) < 0.05
    *tied, (_, boundary_scores) = rankings(Random(seed), has_ties=True, allow_single_class=True)
    assert all(len(set(y_score)) < len(y_score) for _, y_score in tied)
    assert {0, 1} <= {y_true.mean() for y_true, _ in tied}
    assert sorted(boundary_scores) == [0, 0.0004, 0.4996, 0.5, 0.5004, 0.9996, 1]


def test_pairs_have_a_rare_class_a_single_class_and_a_shuffled_index():
    labels = [y_true for y_true, _ in cases.pairs(Random(0))]
    assert {0, 3 / 63, 1} <= {y_true.mean() for y_true in labels}
    assert not any(y_true.index.is_monotonic_increasing for y_true in labels if len(y_true) > 9)


def test_best_first_orders_a_tie_as_requested():
    y_true, y_score = np.array([True, False, True, False]), np.array([0.1, 0.5, 0.5, 0.9])
    assert best_first(y_true, y_score) == [False, False, True, True]
    assert best_first(y_true, y_score, positives_first=True) == [False, True, False, True]
