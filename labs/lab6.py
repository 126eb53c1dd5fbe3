# ---
# jupyter:
#   fourcells: {order: 290, minutes: 75}
# ---

# %% [markdown]
# # Lab 6: Audit a colleague's model
#
# A colleague has a model that reads a baby's heart recording, and reports an almost perfect score.
# The hospital wants to use it on **new patients, as soon as each segment is recorded and before a
# doctor has read it**. You are asked to review it first. The analysis has three faults that make
# its score too high. You will find them, fix them, and write the review.
#
# The data is that of lesson 12, by D. Ayres-de-Campos, J. Bernardes and J. Marques de Sá, with one
# invented column. The colleague and the hospital are invented too. This is an exercise, and not
# clinical advice.
#
# | Column | Holds |
# |---|---|
# | `recording` | the number of the recording that the segment was cut from, one for each patient |
# | `LB` to `Tendency` | 21 measurements that the machine makes during the segment. `UC` counts the contractions. |
# | `checks` | how many extra checks the doctors ordered after they had read the segment (invented) |
# | `state` | the label: normal, suspect or pathological |
#
# You need lessons 10 to 13. The grader also tries your functions on rows that you have not seen.
# You do not need to round. If you round, keep at least three decimals. Run this cell first.

# %%
import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score, precision_score, recall_score
from sklearn.model_selection import GroupShuffleSplit, train_test_split

segments = pd.read_csv("data/segments.csv.gz")

# %% [markdown]
# ## The colleague's analysis
#
# Read it line by line.

# %% only_shows=true
equal = segments.groupby("state").sample(1655, replace=True, random_state=0)
X, y = equal.drop(columns=["recording", "state"]), equal["state"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=0)
their_model = RandomForestClassifier(30, random_state=0).fit(X_train, y_train)
print(f"macro F1: {f1_score(y_test, their_model.predict(X_test), average='macro'):.3f}")

# %% [markdown] question="faults" points=3 lesson=11 topic="finding the faults"
# Which three of these make the score too high? Set `faults` to a list of three letters, such as
# `["x", "y", "z"]`. The check looks only at the form of your answer.
#
# - (a) The features are not scaled.
# - (b) Rows are copied before the split.
# - (c) The score is a macro average.
# - (d) The model reads a feature that it will not have in real use.
# - (e) The forest has only 30 trees.
# - (f) The column `recording` is not given to the model.
# - (g) Rows of one patient are on both sides of the split.
# - (h) The seed is fixed.
#
# Hint: A choice can be imperfect and still not make the score too *high*.
#
# Hint: For each, ask: does it let the model know something in the test that it will not know in
# real use?

# %%
faults = ...
### BEGIN SOLUTION
faults = ["b", "d", "g"]
### END SOLUTION

# %% [markdown]
# ## Fix the analysis
#
# Each function is given a frame with the same columns as `segments`, but with other rows, in
# another order and with a shuffled index.

# %% [markdown] question="features" points=2 lesson=11 topic="features that are known in time"
# Write `features_of(rows)`. It returns the same rows, unchanged and in the same order, with every
# column that the model should read, and no others.
#
# Hint: Read the table of columns again. What does the hospital have before a doctor has read the
# segment?
#
# Hint: A number that only names the patient says nothing about a new one. Three columns must go.


# %%
def features_of(rows):
    ### BEGIN SOLUTION
    return rows.drop(columns=["recording", "checks", "state"])
    ### END SOLUTION


# %% [markdown] question="split" points=3 lesson=11 topic="an honest split"
# Write `honest_split(rows)`. It returns two frames: the training rows, and then the test rows. Each
# row goes into exactly one of them, unchanged and with all its columns. Aim for a quarter of the
# data in the test rows. Anything from a tenth to a half passes, counted in rows or in recordings.
# Split them so that the test is like the hospital's real use. Any method that does so is right.
#
# Hint: What must never be on both sides?
#
# Hint: Choose some of the recordings, and use `isin` to find their rows. Or use
# `GroupShuffleSplit`. It makes several splits, and `next(splitter.split(rows, groups=...))` gives
# the first: the training positions and the test positions, for `iloc`.


# %%
def honest_split(rows):
    ### BEGIN SOLUTION
    splitter = GroupShuffleSplit(test_size=0.25, random_state=0)
    train, test = next(splitter.split(rows, groups=rows["recording"]))
    return rows.iloc[train], rows.iloc[test]
    ### END SOLUTION


# %% [markdown] question="balance" points=2 lesson=10 topic="resampling in the right place"
# The colleague still wants the model to learn from classes of equal size. Write `rebalance(train,
# test)`. It returns the rows to fit on, and then the rows to score on, with all their columns. In
# the rows to fit on, every `state` must have exactly the same number of rows. To get this, you may
# copy rows or drop them, but not change them. Any state may be the rarest, and each has at least 20
# rows in `train`. The score must stay honest.
#
# Hint: The score must describe the mix of classes that the hospital really sees.
#
# Hint: The colleague's first line makes classes of equal size. Work the size out from `train`, and
# return `test` as it is.


# %%
def rebalance(train, test):
    ### BEGIN SOLUTION
    largest = train["state"].value_counts().max()
    return train.groupby("state").sample(largest, replace=True, random_state=0), test
    ### END SOLUTION


# %% [markdown]
# Here is the analysis again, with your three repairs.

# %% for_marker=true
train, test = rebalance(*honest_split(segments))
model = RandomForestClassifier(30, random_state=0).fit(features_of(train), train["state"])
true_state, predicted_state = test["state"].to_numpy(), model.predict(features_of(test))
print(f"macro F1: {f1_score(true_state, predicted_state, average='macro'):.2f}")

# %% [markdown]
# ## Look behind the average

# %% [markdown] question="classes" points=3 lesson=12 topic="scores by class"
# Write `class_table(y_true, y_pred)`. Both are arrays of class names. It returns a DataFrame with
# one row for each class in `y_true`, in any order, and at least these columns. Put the class names
# in the index, or in a column `class`.
#
# | Column | Holds |
# |---|---|
# | `support` | how many rows truly belong to the class |
# | `recall` | its recall |
# | `precision` | its precision, or `nan` if it is never predicted |
#
# There may be any number of classes. Every predicted class is also in `y_true`.
#
# Hint: Take each class in turn as the positive one.
#
# Hint: `np.unique(y_true, return_counts=True)` gives the classes and their sizes. The scoring
# functions take `labels`, `average=None` and `zero_division`.


# %%
def class_table(y_true, y_pred):
    ### BEGIN SOLUTION
    names, sizes = np.unique(y_true, return_counts=True)
    columns = {
        "support": sizes,
        "recall": recall_score(y_true, y_pred, average=None),
        "precision": precision_score(y_true, y_pred, average=None, zero_division=np.nan),
    }
    return pd.DataFrame(columns, index=names)
    ### END SOLUTION


# %% [markdown] question="groups" points=3 lesson=13 topic="scores by group"
# Write `group_table(y_true, y_pred, group)`. The first two are arrays of booleans, and `group` is
# an array of names. It returns a DataFrame with one row for each group, in any order, and at least
# these columns. Put the group names in the index, or in a column `group`.
#
# | Column | Holds |
# |---|---|
# | `positives` | how many of its rows are truly positive |
# | `recall` | its recall, or `nan` if it has no positives |
# | `fpr` | its false positive rate, or `nan` if it has no negatives |
#
# Hint: Each rate is the mean of `y_pred` over some of the group's rows.
#
# Hint: Loop over `np.unique(group)`. The mean of an empty pandas Series is `nan`, so a group with
# no positives needs no special code.


# %%
def group_table(y_true, y_pred, group):
    ### BEGIN SOLUTION
    flagged, found = pd.Series(y_pred), {}
    for name in np.unique(group):
        ill, well = flagged[(group == name) & y_true], flagged[(group == name) & ~y_true]
        found[name] = {"positives": len(ill), "recall": ill.mean(), "fpr": well.mean()}
    return pd.DataFrame(found).T
    ### END SOLUTION


# %% [markdown]
# First the three classes. Then we ask whether the model notices that something is wrong (suspect or
# pathological), for segments with and without contractions.

# %% for_marker=true
print(class_table(true_state, predicted_state).round(2), end="\n\n")
contractions = np.where(test["UC"] > 0, "with contractions", "without")
print(group_table(true_state != "normal", predicted_state != "normal", contractions).round(2))

# %% [markdown] question="review" points=5 topic="the review"
# Write your review for the hospital, in eight to twelve sentences. Explain how each fault raised
# the score. Give the macro F1 after your repairs. Say which class has the lowest recall, whether
# recall is lower with or without contractions, and how sure you can be. End with a recommendation.
#
# Hint: For each fault, say what the model knew in the test that it will not know in real use.
#
# Hint: How many rows does each recall rest on? Are they from different patients? How many splits
# did you try?

# %% [markdown]
# **Model-written answer.** The reported macro F1 of 0.998 is not what the hospital would get. The
# model read `checks`, which the doctors order only after they have judged the segment, so it gives
# the label away. Rows were copied before the split, so the model was tested on copies of its
# training rows. Segments of one patient were also on both sides, although the model is meant for
# new patients. With all three fixed, the macro F1 is 0.89. The suspect class is served worst, with
# a recall of 0.73. The model notices trouble in 0.76 of the segments with contractions, against
# 0.98 of those without. These recalls rest on about a hundred segments or fewer, from still fewer
# patients, and on one split, so they could easily be off by 0.1. I would not use the model alone.
# It should first be cross-validated by recording, and then tried on new patients beside the
# doctors.
#
# **Rubric.** Judge against the student's own numbers, since splits differ.
#
# - 1 point: `checks` is known only after the label, so it leaks.
# - 1 point: copied rows, and segments of one patient, were both in the training and the test rows.
# - 1 point: gives the new score, and names the weakest class and group with numbers.
# - 1 point: says how unsure these are, from the small counts or the single split.
# - 1 point: a recommendation that follows from the results.
