# ---
# jupyter:
#   fourcells: {order: 50, minutes: 10}
# ---

# %% [markdown]
# # Lesson 3: Precision and recall
#
# After this lesson you will be able to compute precision and recall, say which question each one
# answers, and report honestly when there is nothing to measure.
#
# Our accuracy comes almost entirely from the 472 true negatives. Precision and recall leave that
# cell out, so use them when the positive class is rare and is the one that you care about.

# %%
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from labkit import housing, pictures

market = housing.load()
y_true, y_pred = market.target_test, market.model.predict(market.data_test)
tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()

# %% [markdown]
# Both ratios have the true positives on top. They differ only in what they divide by.
#
# ## Precision: when it predicts positive, is it right?
#
# **Precision** divides the true positives by all the *predicted positives*: the right-hand column.
#
# $$\text{precision} = \frac{TP}{TP + FP}$$

# %%
pictures.four_cells(y_true, y_pred, shade="precision")

# %% [markdown]
# The shaded cells hold 2 false positives and 1 true positive. We can divide by hand, or let
# scikit-learn do it.

# %%
print(f"by hand:     {tp / (tp + fp):.3f}")
print(f"by function: {precision_score(y_true, y_pred):.3f}")

# %% [markdown]
# The precision is 0.333: one predicted positive in three was right. Watch precision when a false
# positive is the costly mistake.
#
# ## Recall: of the fast sales, how many does it find?
#
# **Recall** divides the true positives by all the *actual positives*: the bottom row.
#
# $$\text{recall} = \frac{TP}{TP + FN}$$

# %%
pictures.four_cells(y_true, y_pred, shade="recall")

# %% [markdown]
# It is the same single true positive, but now among 126 listings.

# %%
print(f"by hand:     {tp / (tp + fn):.3f}")
print(f"by function: {recall_score(y_true, y_pred):.3f}")

# %% [markdown]
# The recall is 0.008: the model finds fewer than one fast sale in a hundred. Watch recall when a
# false negative is the costly mistake.
#
# ## Pitfall: swapped arguments
#
# Swapping `y_true` and `y_pred` exchanges the rows with the columns, and so exchanges the two
# denominators.

# %%
print(f"{precision_score(y_pred, y_true):.3f}")

# %% [markdown]
# This "precision" of 0.008 is really the recall, and nothing warned us. If in doubt, name the
# arguments: `precision_score(y_true=..., y_pred=...)`.
#
# ## When there is nothing to measure
#
# The baseline never predicts positive, so its precision is 0 divided by 0. What does scikit-learn
# do? We catch its warnings, so that we can print them neatly.

# %%
import warnings

with warnings.catch_warnings(record=True) as caught:
    print("precision:", precision_score(y_true, market.baseline_calls))
print("warnings:", [warning.category.__name__ for warning in caught])

# %% [markdown]
# It warns that the metric is undefined, and returns 0.0 anyway. The `zero_division` argument
# chooses what it returns in that case, and turns the warning off.

# %%
import numpy as np

for stand_in in [0.0, 1.0, np.nan]:
    precision = precision_score(y_true, market.baseline_calls, zero_division=stand_in)
    print(f"zero_division={stand_in} gives {precision}")

# %% [markdown]
# You get back exactly what you put in, so none of the three is a measurement. Only `nan`, "not a
# number", says so. In this course we pass `zero_division=np.nan`.
#
# ## Pitfall: silencing the warning with 1.0
#
# Suppose that someone adds `zero_division=1.0` to remove the warning, and then draws a chart.

# %%
rules = {"model": y_pred, "baseline": market.baseline_calls}
flattering = {name: precision_score(y_true, rules[name], zero_division=1.0) for name in rules}
pictures.bars(flattering, "Precision, with zero_division=1.0")

# %% [markdown]
# The rule that never predicts positive now looks perfect, and three times as good as the model.
#
# ## Pitfall: reading the warned 0.0 as a measurement
#
# The default misleads in the other direction. A precision of 0.0 should mean "it predicted
# positive, and was wrong every time". Here is a rule that really does that. `make_calls` makes up
# rows from four counts: `tn`, `fp`, `fn` and `tp`. The `*` passes its two arrays on as two
# arguments.

# %%
made_up = housing.make_calls(464, 10, 126, 0)
print("ten false positives:   ", precision_score(*made_up, zero_division=np.nan))
print(
    "no predicted positives:", precision_score(y_true, market.baseline_calls, zero_division=np.nan)
)

# %% [markdown]
# With the default, both would read 0.0. With `nan` you can tell a rule that failed from one that
# never tried.
#
# Is the baseline's recall undefined too?

# %%
with warnings.catch_warnings(record=True) as caught:
    print("recall:", recall_score(y_true, market.baseline_calls))
print("warnings:", [warning.category.__name__ for warning in caught])

# %% [markdown]
# No. There were 126 fast sales to find and it found none, so this 0.0 is a real measurement, and
# there is no warning. Recall is undefined only on rows with no fast sales.
#
# ## What to remember
#
# | | Divides the true positives by | Falls with | Undefined when |
# |---|---|---|---|
# | **Precision** | the predicted positives | false positives | nothing is predicted positive |
# | **Recall** | the actual positives | false negatives | there are no positives |
#
# ## Practice
#
# The practices use two short names: `truth` is `y_true`, and `calls` is `y_pred`.

# %%
truth, calls = y_true, y_pred

# %% [markdown] question="both_ratios" points=1 lesson=3 topic="precision and recall"
# Write `both_ratios(truth, calls)`. It returns the precision and then the recall, with `nan` for
# one that is undefined. At least one value in the two arguments is `True`, and at least one is
# `False`.
#
# With 1 false positive, 3 false negatives and 2 true positives, it returns about `(0.667, 0.4)`.
#
# Hint: Each of the two functions takes the true labels, the predictions, and one more argument.
#
# Hint: Pass `zero_division=np.nan` to both. `return first, second` returns two values.


# %%
def both_ratios(truth, calls):
    ### BEGIN SOLUTION
    return (
        precision_score(truth, calls, zero_division=np.nan),
        recall_score(truth, calls, zero_division=np.nan),
    )
    ### END SOLUTION


# %% [markdown] question="quiet_week" points=1 lesson=3 topic="an undefined ratio"
# In one quiet week nothing sold fast, and the model predicted 4 fast sales. What are its scores for
# that week? Set `quiet_choice` to a letter in quotes.
#
# - (a) Precision is undefined and recall is 0.
# - (b) Both are 0.
# - (c) Precision is 0 and recall is undefined.
#
# Hint: Write down each denominator.
#
# Hint: There were 4 predicted positives and 0 actual positives. Only a denominator of 0 makes a
# ratio undefined.

# %%
quiet_choice = ...
### BEGIN SOLUTION
quiet_choice = "c"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Precision, recall and
#   F-measures](https://scikit-learn.org/stable/modules/model_evaluation.html#precision-recall-and-f-measures)
# - Google's Machine Learning Crash Course: [Accuracy, recall, precision, and related
#   metrics](https://developers.google.com/machine-learning/crash-course/classification/accuracy-precision-recall)
#
# **Next:** lesson 4 asks whether one number can stand for both.
