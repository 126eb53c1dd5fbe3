# ---
# jupyter:
#   fourcells: {order: 40, minutes: 20}
# ---

# %% [markdown]
# # Lab 1: Accuracy by neighborhood
#
# A regional manager has heard that the model is "87% accurate in Southgate but only 75% Downtown",
# and wants to know what it does better in Southgate. You will find out.
#
# You need lessons 1 and 2. Each check tries a small example or two, and the grader also tries rows
# that you have not seen, so work from each function's arguments. You do not need to round. If you
# round, keep at least three decimals. In the code, `truth` holds the true labels (`y_true`) and
# `calls` holds the predictions (`y_pred`). Run this cell first.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix

from labkit import housing

market = housing.load()

# %% [markdown]
# ## One row for each listing

# %% [markdown] question="frame" points=2 lesson=1 topic="a table of results"
# Write `results_frame(neighborhood, truth, model_calls, baseline_calls)`. The first two arguments
# are Series that share an index, in which no label repeats. The last two are arrays in the same
# order, and either may hold `True`. It returns a DataFrame with one row for each listing, in that
# order, and at least these columns.
#
# | Column | Holds |
# |---|---|
# | `neighborhood`, `truth` | the first two arguments |
# | `model`, `baseline` | the two rules' predictions |
# | `model_right`, `baseline_right` | `True` where that prediction equals the true label |
#
# A slow sale that only the model predicted as fast has `model_right` `False` and `baseline_right`
# `True`.
#
# Hint: `pd.DataFrame` builds a frame from a dict, with one key for each column.
#
# Hint: Comparing two columns with `==` gives a column of booleans. Pass the arrays in as they are:
# wrapping one in `pd.Series` would give it a different index.


# %%
def results_frame(neighborhood, truth, model_calls, baseline_calls):
    ### BEGIN SOLUTION
    results = pd.DataFrame({"neighborhood": neighborhood, "truth": truth})
    results["model"] = model_calls
    results["baseline"] = baseline_calls
    results["model_right"] = results["model"] == results["truth"]
    results["baseline_right"] = results["baseline"] == results["truth"]
    return results
    ### END SOLUTION


# %% [markdown]
# Here is your frame for the 600 test listings.

# %%
results = results_frame(
    market.data_test["neighborhood"], market.target_test, market.model_calls, market.baseline_calls
)
results.head()

# %% [markdown]
# ## One row for each neighborhood
#
# `groupby` splits a frame into groups, and `agg` sums each group up. Each keyword names a new
# column, and gives the column to read and what to do with it.

# %% only_shows=true
market.data_test.groupby("property_type").agg(homes=("rooms", "size"), rooms=("rooms", "mean"))

# %% [markdown]
# `"size"` counts the rows and `"mean"` averages them. There is also `"sum"`.

# %% [markdown] question="table" points=3 lesson=1 topic="accuracy by group"
# Write `neighborhood_table(results)`. Given a frame like that of question 1, it returns a DataFrame
# with one row for each neighborhood, in any order, and at least these columns. Put the names in the
# index, or in a column `neighborhood`.
#
# | Column | Holds |
# |---|---|
# | `listings` | how many listings it has |
# | `fast_sales` | how many of them truly sold fast |
# | `share_sold` | the share of its listings that truly sold fast |
# | `calls` | how many the model predicted positive |
# | `model_accuracy`, `baseline_accuracy` | the share that each rule got right |
#
# A neighborhood with 4 listings, 1 of them a fast sale, has a `share_sold` of `0.25`.
#
# Hint: The sum of a column of booleans counts its `True` values, and the mean gives their share.
#
# Hint: Group by the neighborhood, and give `agg` six keywords. Three of them need `"mean"`.


# %%
def neighborhood_table(results):
    ### BEGIN SOLUTION
    return results.groupby("neighborhood").agg(
        listings=("truth", "size"),
        fast_sales=("truth", "sum"),
        share_sold=("truth", "mean"),
        calls=("model", "sum"),
        model_accuracy=("model_right", "mean"),
        baseline_accuracy=("baseline_right", "mean"),
    )
    ### END SOLUTION


# %% [markdown]
# Now for the real table. Compare its last two columns, and then look at `share_sold` and `calls`.

# %% for_marker=true
neighborhood_table(results).round(3)

# %% [markdown]
# ## A closer look at Downtown

# %% [markdown] question="matrix" points=2 lesson=2 topic="the confusion matrix"
# Write `neighborhood_matrix(results, name)`. It returns the model's confusion matrix for the
# listings of that neighborhood alone, in scikit-learn's layout. It is always 2 by 2, even where
# nothing sold fast and nothing was predicted positive.
#
# A neighborhood with two slow sales, both predicted slow, gives `[[2, 0], [0, 0]]`.
#
# Hint: First keep only the rows whose `neighborhood` equals `name`.
#
# Hint: Pass those rows' `truth` and `model` columns to `confusion_matrix`. Lesson 2 shows the
# argument that keeps all four cells.


# %%
def neighborhood_matrix(results, name):
    ### BEGIN SOLUTION
    local = results[results["neighborhood"] == name]
    return confusion_matrix(local["truth"], local["model"], labels=[False, True])
    ### END SOLUTION


# %% [markdown] question="cells" points=2 lesson=2 topic="naming its cells"
# Write `name_cells(matrix)`. Given a 2 by 2 NumPy array in scikit-learn's layout, it returns a dict
# with the four counts under the keys `"tn"`, `"fp"`, `"fn"` and `"tp"`, and with the diagonal's
# share of the total under `"accuracy"`.
#
# For `[[4, 1], [3, 2]]`, the `"accuracy"` is `0.6`.
#
# Hint: The rows are the true class, and `False` comes first.
#
# Hint: `ravel` reads the cells row by row. The diagonal holds the two kinds of right prediction.


# %%
def name_cells(matrix):
    ### BEGIN SOLUTION
    tn, fp, fn, tp = matrix.ravel()
    return {"tn": tn, "fp": fp, "fn": fn, "tp": tp, "accuracy": (tn + tp) / matrix.sum()}
    ### END SOLUTION


# %% [markdown]
# The accuracy that comes out here should match Downtown's in your table.

# %%
downtown = neighborhood_matrix(results, "Downtown")
print(downtown)
for cell, value in name_cells(np.asarray(downtown)).items():
    print(f"{cell}: {value:.3g}")

# %% [markdown] question="figure" points=3 lesson=2 topic="saving the matrix"
# Write `save_confusion(truth, calls, title, path)`. It draws the confusion matrix in scikit-learn's
# layout, with a count in each cell and with `title` as its title, and saves it to `path`. Each
# class is present, and each is predicted at least once. Any size, colours and font will do. Any
# labels on the axes or in the cells must match the layout.
#
# The cell after yours uses it to save `downtown_confusion.png`, and shows you the file.
#
# Hint: Lesson 2 saved a figure like this one. The order of the steps matters.
#
# Hint: Make a figure and its axes, draw on the axes with `from_predictions`, set the title, and
# only then save to `path`.


# %%
def save_confusion(truth, calls, title, path):
    ### BEGIN SOLUTION
    figure, panel = plt.subplots()
    ConfusionMatrixDisplay.from_predictions(truth, calls, colorbar=False, ax=panel)
    panel.set_title(title)
    figure.savefig(path)
    ### END SOLUTION


# %% before_check=true only_shows=true
import labkit.housing

market = labkit.housing.load()
is_downtown = market.data_test["neighborhood"] == "Downtown"
with labkit.saved_figure("downtown_confusion.png") as path:
    save_confusion(
        market.target_test[is_downtown], market.model_calls[is_downtown], "Downtown", path
    )

# %% [markdown]
# ## Answer the manager

# %% [markdown] question="explain" points=3 topic="why accuracy misleads"
# In three to five sentences: what sets the baseline's accuracy in each neighborhood, and why does
# the model's land so close to it? Is the model really better in Southgate? Use numbers from your
# table.
#
# Hint: Add `share_sold` to `baseline_accuracy` in any row.
#
# Hint: The two rules can differ only on a listing that the model predicts positive. How many of
# those does each neighborhood have?

# %% [markdown]
# **Model-written answer.** The baseline never predicts a fast sale, so it is right on exactly the
# slow sales, and its accuracy is 1 minus the share sold: 0.868 in Southgate and 0.760 Downtown. The
# model predicts positive only 3 times in all, so it agrees with the baseline on 597 listings. In
# four neighborhoods the two are identical, and elsewhere one prediction moves the model by one
# listing, down in Downtown and Eastgate and up in Riverside. It is no better in Southgate, where it
# finds none of the 10 fast sales: fewer homes sell fast there.
#
# **Rubric.**
#
# - 1 point: the baseline's accuracy is the share of slow sales.
# - 1 point: the model hardly ever predicts positive, so its predictions are nearly the baseline's.
# - 1 point: Southgate's score reflects its low share sold and not skill, with a number from the
#   table.
