# ---
# jupyter:
#   fourcells: {order: 90, minutes: 45}
# ---

# %% [markdown]
# # Assignment: Shares each team can read
#
# Neither team wants a table of counts. Each wants a matrix of shares in which it can find its own
# number.
#
# - The **seller alert** asks: "Of the homes that really sold fast, what share did we warn?"
# - The **featured slot** asks: "Of the homes that we picked, what share really sold fast?"
#
# You need lessons 1 to 5. Throughout, `truth` holds the true labels (`y_true`), as a Series of
# booleans. `calls` holds the predictions (`y_pred`), as an array of booleans.
# `housing.make_calls(9, 1, 3, 2)` makes up such a pair, with 9 true negatives, 1 false positive, 3
# false negatives and 2 true positives. The grader also tries rows that you have not seen. You do
# not need to round. If you round, keep at least three decimals. Run this cell first.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix, precision_score, recall_score

from labkit import housing

market = housing.load()

# %% [markdown]
# ## Decide before you compute

# %% [markdown] question="normalize" points=2 lesson=5 topic="rows or columns"
# Which `normalize=` does each team need? Set each variable to `"true"`, `"pred"` or `"all"`.
#
# Hint: Each team's question starts with "Of the homes that…". Those homes are its denominator.
#
# Hint: Are those homes a row of the matrix, or a column? Lesson 5 has a table of what each choice
# divides by.

# %%
alert_normalize = ...
slot_normalize = ...
### BEGIN SOLUTION
alert_normalize = "true"
slot_normalize = "pred"
### END SOLUTION

# %% [markdown] question="why" points=2 topic="explaining the choice"
# Give the reason for each of your two choices, in a sentence each.
#
# Hint: Say which listings each team's question is about.
#
# Hint: Then say where those listings lie in the matrix, and what your choice divides by.

# %% [markdown]
# **Model-written answer.** The alert team asks about the homes that truly sold fast, which are a
# row, so it needs each row divided by its total. The slot team asks about the homes that were
# predicted positive, which are a column, so it needs each column divided by its total.
#
# **Rubric.**
#
# - 1 point: links the alert to the true fast sales, or to rows.
# - 1 point: links the slot to the predicted positives, or to columns.

# %% [markdown]
# ## The two matrices

# %% [markdown] question="shares" points=3 lesson=5 topic="normalised matrices"
# Write `share_matrices(truth, calls)`. It returns two 2 by 2 matrices of shares, in scikit-learn's
# layout: the alert team's, and then the slot team's. No row or column will be empty.
#
# For the made-up pair, the bottom right cells are `0.4` and about `0.667`.
#
# Hint: `confusion_matrix` can do the dividing.
#
# Hint: Call it twice, with a different `normalize` each time, and return both results.


# %%
def share_matrices(truth, calls):
    ### BEGIN SOLUTION
    for_alert = confusion_matrix(truth, calls, normalize="true")
    for_slot = confusion_matrix(truth, calls, normalize="pred")
    return for_alert, for_slot
    ### END SOLUTION


# %% [markdown] question="metrics" points=2 lesson=3 topic="a metric for each team"
# Write `team_metrics(truth, calls)`. It returns the alert team's metric and then the slot team's,
# as two numbers, with `nan` for one that is undefined. At least one value in the two arguments is
# `True`, and at least one is `False`.
#
# For the made-up pair it returns about `(0.4, 0.667)`.
#
# Hint: Which ratio answers each team's question?
#
# Hint: scikit-learn has a function for each, and the first cell imports both. Lesson 3 shows how to
# make them return `nan`.


# %%
def team_metrics(truth, calls):
    ### BEGIN SOLUTION
    alert_value = recall_score(truth, calls, zero_division=np.nan)
    slot_value = precision_score(truth, calls, zero_division=np.nan)
    return alert_value, slot_value
    ### END SOLUTION


# %% [markdown]
# For the model, the bottom right cell of each team's matrix should equal that team's metric.

# %%
matrices = share_matrices(market.target_test, market.model_calls)
values = team_metrics(market.target_test, market.model_calls)
for team, shares, value in zip(["alert", "slot"], matrices, values):
    print(f"{team}: metric {value:.3f}", np.round(shares, 3), sep="\n")

# %% [markdown]
# ## One figure for both teams
#
# `figure, (left, right) = plt.subplots(1, 2)` makes a figure with two panels side by side.

# %% [markdown] question="figure" points=4 lesson=5 topic="a figure for two teams"
# Write `save_team_shares(truth, calls, path)`. It saves to `path` a figure that
#
# - is 10 by 4 inches;
# - has the alert team's matrix on the left, titled `Seller alert`;
# - has the slot team's matrix on the right, titled `Featured slot`;
# - shows every share to exactly three decimals, such as `0.400`.
#
# Keep scikit-learn's layout. No row or column will be empty. Any colours and font will do. For
# larger digits, you may pass `text_kw={"fontsize": 18}`. Any labels on the axes or in the cells
# must match the layout. The cell after yours saves `team_shares.png` and shows you the file.
#
# Hint: Draw each panel with `ConfusionMatrixDisplay.from_predictions`, and tell it which axes to
# use. Then look hard at the numbers in the cells.
#
# Hint: Each panel needs `ax`, `normalize` and `values_format`, and then its title. Lesson 5 shows
# the format. Save last.


# %%
def save_team_shares(truth, calls, path):
    ### BEGIN SOLUTION
    look = {"colorbar": False, "text_kw": {"fontsize": 18}}
    figure, panels = plt.subplots(1, 2, figsize=(10, 4))
    for panel, team, total in zip(panels, ["Seller alert", "Featured slot"], ["true", "pred"]):
        ConfusionMatrixDisplay.from_predictions(
            truth, calls, normalize=total, values_format=".3f", ax=panel, **look
        )
        panel.set_title(team)
    figure.savefig(path)
    ### END SOLUTION


# %% before_check=true only_shows=true
import labkit.housing

market = labkit.housing.load()
with labkit.saved_figure("team_shares.png") as path:
    save_team_shares(market.target_test, market.model_calls, path)

# %% [markdown]
# ## A column with nothing in it

# %% [markdown] question="empty" points=2 lesson=3 topic="an empty column"
# Write `never_sold_for_slot(truth)`. It takes the rule that never predicts a fast sale, and returns
# two things: the slot team's matrix for that rule, just as `confusion_matrix` gives it, and the
# slot team's metric, with `nan` if it is undefined. Both classes will be present in `truth`.
#
# With 3 slow sales and 1 fast one, the left-hand column is `0.75` above `0.25`.
#
# Hint: First make that rule's predictions: one `False` for each listing.
#
# Hint: `np.zeros(n, dtype=bool)` is an array of `n` times `False`. Then go on as in questions 3 and
# 4.


# %%
def never_sold_for_slot(truth):
    ### BEGIN SOLUTION
    no_calls = np.zeros(len(truth), dtype=bool)
    by_column = confusion_matrix(truth, no_calls, normalize="pred")
    return by_column, precision_score(truth, no_calls, zero_division=np.nan)
    ### END SOLUTION


# %% [markdown]
# On the test rows this rule is the baseline. Compare the bottom right cell with the metric, and
# notice whether scikit-learn warns you about the matrix.

# %%
shares, value = never_sold_for_slot(market.target_test)
print(f"slot: metric {value}", np.round(shares, 3), sep="\n")

# %% [markdown] question="explain" points=3 topic="explaining the figure"
# Write a note of four to six sentences to go with your figure. Say which cell each team should read
# and what it means. Explain why the same single true positive gives two such different shares. Then
# say what the 0.0 in the baseline's right-hand column hides.
#
# Hint: Write each bottom right cell as a fraction of two counts.
#
# Hint: For the baseline, what should the right-hand column add up to, and what does it add up to?

# %% [markdown]
# **Model-written answer.** Each team reads the bottom right cell of its own panel. For the alert,
# 0.008 is the recall: 1 of the 126 fast sales was warned. For the slot, 0.333 is the precision: 1
# of the 3 picks sold fast. The true positive is the same, but the alert divides it by a row of real
# fast sales and the slot by a column of predicted positives. The baseline's right-hand column is 0
# divided by 0, which scikit-learn writes as 0.0 with no warning. It looks like picks that all
# failed, when there were no picks and the precision is undefined.
#
# **Rubric.**
#
# - 1 point: the bottom right cell, as recall for the alert and precision for the slot.
# - 1 point: the denominators are the 126 fast sales and the 3 predicted positives.
# - 1 point: the 0.0 stands for an empty column, and is not a measured precision.
