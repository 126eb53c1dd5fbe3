"""Generated labels and scores, and the measures of a ranking, worked out from their definitions."""

import itertools
from collections.abc import Iterator
from random import Random

import numpy as np

from grader_tests.cases import (
    draw_distinct_scores,
    draw_labels,
    draw_tied_scores,
    generate_labels,
    list_boundary_values,
)


def rankings(
    rng: Random, has_ties: bool, allow_single_class: bool = False
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield (y_true, y_score) for `generate_labels`, then with scores at and near 0, 0.5 and 1."""
    draw_scores = draw_tied_scores if has_ties else draw_distinct_scores
    for y_true in generate_labels(rng, allow_single_class):
        yield y_true, draw_scores(rng, len(y_true))
    yield draw_labels(rng, 4, 3), np.array(rng.sample(list_boundary_values([0, 0.5, 1]), 7))


def best_first(
    y_true: np.ndarray, y_score: np.ndarray, positives_first: bool = False
) -> list[bool]:
    """Return the labels by descending score. `positives_first` sets the order within a tie."""
    return y_true[np.lexsort((y_true != positives_first, -y_score))].tolist()


def share_in_order(y_true: np.ndarray, y_score: np.ndarray) -> float:
    """The AUC."""
    pairs = list(itertools.product(y_score[y_true].tolist(), y_score[~y_true].tolist()))
    return sum((high > low) + (high == low) / 2 for high, low in pairs) / len(pairs)


def resamples_of(chance: Random, y_true: np.ndarray, count: int) -> np.ndarray:
    """Each has both classes."""
    draws = (chance.choices(range(len(y_true)), k=len(y_true)) for _ in itertools.count())
    return np.array(list(itertools.islice((d for d in draws if len(set(y_true[d])) == 2), count)))
