from grader_tests.cases import some_counts
from labkit.comparison import Comparison
from labkit.verdict import Mistake

NOT_BALANCED = Mistake(
    "Plain accuracy in place of balanced",
    "That is the ordinary accuracy. Score each class apart first.",
)

test_balanced = Comparison(
    "balanced_from",
    lambda chance: map(tuple, some_counts(chance, lambda counts: counts.has_both_classes)),
    lambda tn, fp, fn, tp: (tn / (tn + fp) + tp / (tp + fn)) / 2,
    mistakes=[(NOT_BALANCED, lambda tn, fp, fn, tp: (tn + tp) / (tn + fp + fn + tp))],
    example=(8, 2, 3, 2),
    shown=9,
)
