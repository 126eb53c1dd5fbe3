"""Building blocks for test inputs. Expected values come from counts, never from a solution.

Each kind of edge case has one block, for every question whose text allows it:

- ties: `draw_tied_scores`
- values on a boundary: `list_boundary_values`
- a rare class: `RARE_CLASS_COUNTS`, which `some_counts` and `generate_labels` include
- a single class: the empty cells of `some_counts`, and `generate_labels(allow_single_class=True)`
- a shuffled index: `shuffled_index`, which `pairs` includes
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np
import pandas as pd

from labkit.as_code import Expression
from labkit.rounding import Derived

LABEL = "sold_in_30_days"


def share(part: float, whole: float, undefined: float = float("nan")) -> float:
    return part / whole if whole else undefined


class Counts(NamedTuple):
    tn: int
    fp: int
    fn: int
    tp: int

    @property
    def matrix(self) -> np.ndarray:
        return np.array(self).reshape(2, 2)

    @property
    def precision(self) -> float:
        return share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        return share(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float:
        return share(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def accuracy(self) -> float:
        return (self.tn + self.tp) / sum(self)

    @property
    def has_both_classes(self) -> bool:
        return bool(self.matrix.sum(axis=1).all())

    @property
    def has_both_labels(self) -> bool:
        """If not, scikit-learn's matrix has one cell. Each question says whether that can be."""
        return sum(self) not in (self.tn, self.tp)


# 3 of 63 rows are positive, and the four counts differ.
RARE_CLASS_COUNTS = Counts(tn=56, fp=4, fn=2, tp=1)


def counted(y_true: object, y_pred: object) -> Counts:
    cells = 2 * np.asarray(y_true, int) + np.asarray(y_pred, int)
    return Counts(*np.bincount(cells, minlength=4).tolist())


def some_counts(chance: Random, allowed: Callable[[Counts], object]) -> Iterator[Counts]:
    """Every `allowed` pattern of empty cells. Then each class as the larger, and a rare class."""
    for pattern in itertools.product((0, 1), repeat=4):
        sizes = chance.sample(range(1, max(2, sum(pattern)) + 1), sum(pattern))
        counts = Counts(*(sizes.pop() if is_filled else 0 for is_filled in pattern))
        if sum(counts) and allowed(counts):
            yield counts
    for smaller, larger in ((1, 0), (0, 1)):
        rows = [chance.sample(range(5, 14), 2), chance.sample(range(17, 45), 2)]
        yield Counts(*rows[smaller], *rows[larger])
    yield RARE_CLASS_COUNTS


def draw_labels(rng: Random, negative_count: int, positive_count: int) -> np.ndarray:
    labels = [False] * negative_count + [True] * positive_count
    return np.array(rng.sample(labels, len(labels)))


def generate_labels(rng: Random, allow_single_class: bool = False) -> Iterator[np.ndarray]:
    """Yield shuffled labels, with each class as the larger, and then with a rare class."""
    class_sizes = [(1, 1), (2, 1), (1, 2), (2, 2), (3, 2), (2, 5), (6, 3), (9, 21)]
    class_sizes += [RARE_CLASS_COUNTS.matrix.sum(axis=1).tolist()]
    class_sizes += [(3, 0), (0, 2)] if allow_single_class else []
    for negative_count, positive_count in class_sizes:
        yield draw_labels(rng, negative_count, positive_count)


def draw_distinct_scores(rng: Random, row_count: int) -> np.ndarray:
    return np.array(rng.sample(range(1, 1000), row_count)) / 1000


def draw_tied_scores(rng: Random, row_count: int) -> np.ndarray:
    """Return scores on a coarse grid from 0 to 1. At least two are equal, if there are two."""
    step_count = 4 if row_count < 10 else 10
    steps = rng.choices(range(step_count + 1), k=max(1, row_count - 1))
    return np.array(rng.sample([*steps, steps[0]], row_count)) / step_count


def list_boundary_values(boundaries: Iterable[float]) -> list[float]:
    """Return each boundary and its neighbours in [0, 1], which round to it at three decimals."""
    values = [round(value + offset, 4) for value in boundaries for offset in (0, 0.0004, -0.0004)]
    return [value for value in values if 0 <= value <= 1]


def shuffled_index(chance: Random, size: int) -> list[int]:
    """As a split leaves it: in no order, and not from 0."""
    return chance.sample(range(1, 3 * size + 5), size)


def labels_and_predictions(chance: Random, counts: Counts) -> tuple[pd.Series, np.ndarray]:
    cells = [cell for cell, count in enumerate(counts) for _ in range(count)]
    chance.shuffle(cells)
    y_true = pd.Series([cell > 1 for cell in cells], shuffled_index(chance, len(cells)), name=LABEL)
    return y_true, np.array([cell % 2 == 1 for cell in cells])


def pairs(
    chance: Random, allowed: Callable[[Counts], object] = lambda counts: counts.has_both_labels
) -> Iterator[tuple[pd.Series, np.ndarray]]:
    for counts in some_counts(chance, allowed):
        yield labels_and_predictions(chance, counts)


def example_pair(*counts: int) -> tuple[pd.Series, np.ndarray]:
    return labels_and_predictions(Random(0), Counts(*counts))


def shown_long_pair(*counts: int, scores: tuple = (False, True)) -> tuple[Expression, Expression]:
    """Too many rows to spell out. `scores` are what the two kinds of prediction hold."""
    repeats = [*counts[2:], *counts[:2]]
    index = f"range({2 * sum(counts)}, 0, -2)"
    return (
        Expression(f"pd.Series(np.repeat([True, True, False, False], {repeats}), index={index})"),
        Expression(f"np.repeat({list(scores) * 2}, {repeats})"),
    )


def derive_f1(f1: float, precision: float, recall: float) -> Derived:
    """Return `f1`, which may be computed from a rounded `precision` and `recall`."""
    formulas = ["2 * p * r / (p + r)", "2 * (p * r / (p + r))", "2 / (1 / p + 1 / r)"]
    return Derived(f1, formulas, p=precision, r=recall)


def derive_precision(precision: float, tpr: float, fpr: float, prevalence: float) -> Derived:
    """Return `precision`, which may be computed from rounded rates by Bayes' rule."""
    formulas = [
        "tpr * prevalence / (tpr * prevalence + fpr * (1 - prevalence))",
        "tp / (tp + fp)",
        "1 / (1 + fp / tp)",
    ]
    fractions = {"tp": tpr * prevalence, "fp": fpr * (1 - prevalence)}
    return Derived(precision, formulas, tpr=tpr, fpr=fpr, prevalence=prevalence, **fractions)


def derive_fraction(included: tuple[int, int], excluded: tuple[int, int]) -> Derived:
    """Return the fraction of a matrix's rows that are in the two cells `included`.

    It may be the sum of those cells' rounded fractions, or 1 minus those of the cells `excluded`.
    """
    total = sum(included) + sum(excluded)
    inputs = {name: count / total for name, count in zip("abcd", included + excluded, strict=True)}
    return Derived(sum(included) / total, ["a + b", "1 - (c + d)"], **inputs)
