"""Mistakes that more than one question can reveal."""

from labkit.verdict import Mistake

TRANSPOSED = Mistake(
    "Transposed matrix",
    "Your rows and columns have changed places. In a confusion matrix, the true class belongs in "
    "the rows, and scikit-learn takes it as the first argument.",
    2,
)
REVERSED_LABELS = Mistake(
    "Reversed labels",
    "The classes are in reverse order. In scikit-learn's layout, the positive class comes last.",
    2,
)
ERRORS_SWAPPED = Mistake(
    "False positives and false negatives swapped",
    "The two kinds of error have changed places. "
    "Ask of each: what was true, and what was predicted?",
    2,
)
LOST_CLASS = Mistake(
    "Matrix shrinks when a class is absent",
    "These rows hold one class only, and your matrix lost a row and a column. "
    "Look at the `labels` argument.",
    2,
)
PRECISION_FOR_RECALL = Mistake(
    "Precision in place of recall",
    "You report precision where recall was asked for. Check the denominator, "
    "and the order of the arguments.",
    3,
)
RECALL_FOR_PRECISION = Mistake(
    "Recall in place of precision",
    "You report recall where precision was asked for. Check the denominator, "
    "and the order of the arguments.",
    3,
)
ZERO_FOR_NAN = Mistake(
    "0.0 in place of nan",
    "You report 0.0 where the answer is nan. A ratio with a denominator of 0 is undefined. "
    "If you use scikit-learn, look at `zero_division`.",
    3,
)
ONE_FOR_NAN = Mistake(
    "1.0 in place of nan",
    "You report 1.0 where the answer is nan. A ratio with a denominator of 0 is undefined. "
    "If you use scikit-learn, look at `zero_division`.",
    3,
)
UNEXPECTED_NAN = Mistake(
    "nan in place of 0",
    "You report nan where the answer is 0. Read again when the question asks for each of them.",
)
# Only a test that knows the denominator can name this one.
NAN_FOR_ZERO = Mistake(
    "nan in place of a measured 0.0",
    "You report nan, but the denominator is not 0 here, so the ratio is a real 0.",
    3,
)
ROUNDED = Mistake("Rounded too far", "If you round, keep at least three decimals.")
PERCENT = Mistake(
    "Percentage in place of a share",
    "Your value is 100 times the answer. Do not give a percentage: write 25% as 0.25.",
)
PLAIN_MEAN = Mistake(
    "Plain mean in place of F1",
    "You took the ordinary average of precision and recall. F1 is a different kind of mean.",
    4,
)
WRONG_NORMALIZE = Mistake(
    "Wrong normalize",
    "The counts are divided by the wrong totals. Should a row or a column add up to 1?",
    5,
)
WRONG_METRIC = Mistake(
    "Metric does not match the question",
    "That metric does not track the error that is feared here. Start from the costly error.",
    5,
)
WRONG_ROWS = Mistake(
    "Scoring on the wrong rows",
    "The result comes from other rows than the question names. Check which rows you pass on.",
    6,
)
STRICTLY_ABOVE = Mistake(
    "Score on the threshold not flagged",
    "A score exactly on the threshold was left out. The rule flags at or above it.",
    6,
)
COSTS_SWAPPED = Mistake(
    "Costs swapped",
    "Each kind of error is charged the other's cost. Pair each count with its own cost.",
    6,
)
DEFAULT_FORMAT = Mistake(
    "Default number format",
    "The cells do not show the number of decimals that was asked for. Look at `values_format`.",
    5,
)
NOT_SAVED = Mistake(
    "Figure not saved",
    "No file appeared at the path that your function was given. Drawing a figure does not save "
    "it. Give `savefig` that path, and not a name of your own.",
    2,
)
BLANK_FIGURE = Mistake(
    "Blank figure saved",
    "The saved file has no cell text. Draw on the figure that you save (pass `ax=`). Save after "
    "drawing everything, and before `plt.show()`.",
    2,
)
NO_TITLE = Mistake(
    "Title missing from the file",
    "The saved file lacks the title that was asked for. Check its text, that it is set on the "
    "right axes, and that it is set before saving.",
    2,
)
IGNORED_ARGUMENT = Mistake(
    "Argument ignored",
    "Work from the arguments. Typed-in numbers and the notebook's own variables do not follow "
    "when the function is given other rows.",
)
NO_RETURN = Mistake("Nothing returned", "Your function gives back None. End it with `return`.")
LOWEST_FIRST = Mistake(
    "Lowest scores first",
    "You start from the lowest score. `np.argsort` sorts upwards, so reverse the order.",
    7,
)
WRONG_PERCENTILES = Mistake(
    "Wrong percentiles",
    "The middle 95% runs from 2.5 to 97.5. `np.percentile` counts from 0 to 100.",
    8,
)
