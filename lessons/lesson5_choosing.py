# ---
# jupyter:
#   fourcells: {order: 70, minutes: 10}
# ---

# %% [markdown]
# # Lesson 5: The metric that matches the question
#
# After this lesson you will be able to choose a metric from the mistake that someone fears, and to
# check that a good score is more than a trick or luck.
#
# ## Two teams, one model
#
# No metric is best in general. Before you compute anything, ask what will be done with a positive
# prediction, and which mistake would hurt.
#
# | Team | What a positive prediction does | The feared mistake | So it watches |
# |---|---|---|---|
# | **Seller alert** | tells a seller to expect a fast sale | a false negative: a seller is not ready | recall |
# | **Featured slot** | puts the listing on the home page | a false positive: paid space is wasted | precision |
#
# With that written down, we can compare three candidates: the two rules that read nothing, and the
# model.

# %%
import numpy as np
import pandas as pd

from labkit import housing, pictures

market = housing.load()
y_true = market.target_test
candidates = {
    "never sold": market.baseline_calls,
    "always sold": np.ones(len(y_true), dtype=bool),
    "model": market.model_calls,
}

# %% [markdown]
# First the seller alert, on recall.

# %%
from sklearn.metrics import accuracy_score, precision_score, recall_score

alert = {name: recall_score(y_true, y_pred) for name, y_pred in candidates.items()}
pictures.bars(alert, "Seller alert: recall")

# %% [markdown]
# The model's 0.008 is hardly better than never alerting anyone. Now the featured slot, on
# precision.

# %%
slot = {
    name: precision_score(y_true, y_pred, zero_division=np.nan)
    for name, y_pred in candidates.items()
}
pictures.bars(slot, "Featured slot: precision")

# %% [markdown]
# Here the model leads, with 0.333 against the 0.21 of featuring everything. The rule that never
# predicts positive has no precision at all.
#
# ## Pitfall: choosing the metric after seeing the scores
#
# Add accuracy, and ask who wins each column.

# %%
accuracy = {name: accuracy_score(y_true, y_pred) for name, y_pred in candidates.items()}
scores = pd.DataFrame({"accuracy": accuracy, "recall": alert, "precision": slot})
scores.idxmax()

# %% [markdown]
# Each candidate wins one. If you choose afterwards, you could pick the metric that favours the
# model you already prefer. Name it first.
#
# ## Pitfall: a perfect recall
#
# "Always sold" has a recall of 1.0. Look at what the sellers would receive.

# %%
pictures.four_cells(y_true, candidates["always sold"], shade="recall")

# %% [markdown]
# Recall sees only the shaded row. The 474 false positives above it are wasted alerts. They do not
# count, and sellers would soon ignore them all. A metric needs a limit on the mistake that it
# cannot see, such as "the highest recall with at most 100 wasted alerts".
#
# ## Pitfall: a precision from three picks
#
# The model's 0.333 is one true positive in three picks. How often would three listings picked *at
# random* do at least as well? For arrays of booleans, `~` means "not" and `&` means "and".

# %%
all_three_slow = (~y_true).mean() ** 3
print(f"{1 - all_three_slow:.2f}")

# %% [markdown]
# About half the time. Three picks cannot show that the model beats luck, so always give the count
# with the ratio: "1 of 3".
#
# Why does it predict positive so rarely? The model gives each listing a probability, and `predict`
# says `True` for those above 0.5. Column 1 of `predict_proba` is the probability of `True`.

# %%
probabilities = market.model.predict_proba(market.data_test)[:, 1]
print(f"above 0.5: {(probabilities > 0.5).sum()}, highest: {probabilities.max():.3f}")
pictures.scores(y_true, probabilities, threshold=0.5)

# %% [markdown]
# Only 3 pass 0.5, and the highest is 0.568. Yet the fast sales do sit somewhat further right than
# the slow ones. The model knows something, and the line at 0.5 throws it away. Lesson 6 moves the
# line.
#
# ## Shares in place of counts
#
# People often find shares easier to read than counts. The `normalize` argument divides each cell of
# the matrix by a total.
#
# | `normalize=` | Each cell is divided by | What adds up to 1 |
# |---|---|---|
# | `"true"` | the listings of its true class | each row |
# | `"pred"` | the listings with its prediction | each column |
# | `"all"` | all the listings | the whole matrix |

# %%
from sklearn.metrics import confusion_matrix

print(confusion_matrix(y_true, market.model_calls, normalize="all").round(3))

# %% [markdown]
# So 0.208 of all the listings were false negatives. The other two choices answer other questions,
# so always say which one you used.
#
# `ConfusionMatrixDisplay.from_predictions` takes `normalize` too. It writes two significant digits
# unless you set `values_format`, which takes the same codes as an f-string.

# %%
print(f"by default: {472 / 474:.2g}    with values_format='.3f': {472 / 474:.3f}")

# %% [markdown]
# The default turns 0.996 into a perfect-looking 1.
#
# ## What to remember
#
# 1. Name the feared mistake, and from it the metric, before you score.
# 2. Put a limit on the other mistake.
# 3. Give the counts with every ratio.
#
# ## Practice
#
# The practices use two short names: `truth` for the true labels, and `calls` for the model's
# predictions.

# %%
truth, calls = y_true, market.model_calls

# %% [markdown] question="within_budget" points=1 lesson=5 topic="a metric under a budget"
# Write `alert_score(truth, calls, budget)`. It returns the recall if there are at most `budget`
# false positives. If there are more, the model is not allowed and has no score, so it returns
# `nan`. (The check also accepts 0, but a 0 looks like a measured recall.) There is always at least
# one fast sale and one slow one.
#
# With 1 false positive, 3 false negatives and 2 true positives, it returns `0.4` for a budget of 1,
# and `nan` for a budget of 0.
#
# Hint: Count the false positives first.
#
# Hint: A false positive is a slow sale that is predicted fast, so `(calls & ~truth).sum()` counts
# them. Compare that with the budget, using `<=`.


# %%
def alert_score(truth, calls, budget):
    ### BEGIN SOLUTION
    false_alarms = (calls & ~truth).sum()
    return recall_score(truth, calls) if false_alarms <= budget else np.nan
    ### END SOLUTION


# %% [markdown] question="bridges" points=1 lesson=5 topic="choosing a metric"
# A model flags bridges that may be cracked, and an inspector visits each one. A visit is cheap and
# a collapse is not. What should the engineers ask for? Set `bridge_choice` to a letter in quotes.
#
# - (a) The highest recall, with a limit on the number of visits.
# - (b) The highest precision.
# - (c) The highest recall, and nothing else.
#
# Hint: Is the feared mistake a false negative or a false positive?
#
# Hint: It is a false negative. Now ask which silly rule would win each of the options.

# %%
bridge_choice = ...
### BEGIN SOLUTION
bridge_choice = "a"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Which scoring function should I
#   use?](https://scikit-learn.org/stable/modules/model_evaluation.html#which-scoring-function-should-i-use)
# - Google's Machine Learning Crash Course: [Accuracy, recall, precision, and related
#   metrics](https://developers.google.com/machine-learning/crash-course/classification/accuracy-precision-recall)
#
# **Next:** lab 2 uses both teams' metrics to compare two models.
