# ---
# jupyter:
#   fourcells: {order: 220, minutes: 60}
# ---

# %% [markdown]
# # Lab 4: Whom to phone
#
# A bank sells a savings product by phone, and cannot phone everyone. It ranks its customers with a
# logistic regression. A colleague says that a random forest is better. You will judge both
# rankings, decide how many people to phone, and say whether the forest's lead is real.
#
# Both models are already fitted. You have their scores for 4,119 real contacts that they did not
# train on, from the Bank Marketing data of S. Moro, P. Rita and P. Cortez. They are a random tenth
# of the calls from 2008 to 2010. The scores are rounded, so many are tied.
#
# You need lessons 7 and 8. In every question, `y_true` is a NumPy array of booleans with both
# classes in it, and the scores are NumPy arrays of numbers from 0 to 1, in any order and often with
# ties. The grader also tries your functions on rows that you have not seen. You do not need to
# round. If you round, keep at least three decimals. Run this cell first.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.metrics import RocCurveDisplay, roc_auc_score

import labkit

contacts = pd.read_csv("data/phone_scores.csv.gz")
bought = contacts["bought"].to_numpy()
logistic, forest = contacts["logistic"].to_numpy(), contacts["forest"].to_numpy()
print(f"{bought.sum()} of {len(bought)} bought")

# %% [markdown]
# ## Build the ROC curve yourself
#
# Write the first two functions without scikit-learn, to see what it does for you. A function that
# calls it earns no points. NumPy and pandas are fine.

# %% [markdown] question="points" points=3 lesson=7 topic="the points of a ROC curve"
# Write `roc_points(y_true, y_score)`. It returns two lists or arrays: the false positive rates, and
# then the true positive rates.
#
# The first point is (0, 0). Then there is one point for each **distinct** score, from the highest
# down. At each, the rows that score at or above it are predicted positive.
#
# For the labels `[True, True, False, False]` and the scores `[0.9, 0.5, 0.5, 0.1]`, it returns `[0,
# 0, 0.5, 1]` and `[0, 0.5, 1, 1]`.
#
# Hint: `np.unique` gives each score once, from the lowest up. `[::-1]` reverses an array.
#
# Hint: Start both lists with 0. For each threshold, make the predictions. Then append the share of
# the negatives, and the share of the positives, that are predicted positive.


# %%
def roc_points(y_true, y_score):
    ### BEGIN SOLUTION
    fpr, tpr = [0], [0]
    for cut in np.unique(y_score)[::-1]:
        fpr.append((y_score[~y_true] >= cut).mean())
        tpr.append((y_score[y_true] >= cut).mean())
    return fpr, tpr
    ### END SOLUTION


# %% [markdown] question="area" points=2 lesson=7 topic="the area under it"
# Write `area_under(fpr, tpr)`. Given two NumPy arrays with the points of a ROC curve in order, it
# returns the area under the straight lines that join them.
#
# For the points in question 1, the area is `0.875`.
#
# Hint: Between two neighbouring points, the shape is a trapezium. A sloping top comes from tied
# scores.
#
# Hint: Its area is its width times the mean of its two heights. Add those up.


# %%
def area_under(fpr, tpr):
    ### BEGIN SOLUTION
    heights = (tpr[1:] + tpr[:-1]) / 2
    return (np.diff(fpr) * heights).sum()
    ### END SOLUTION


# %% [markdown]
# Your areas should agree with scikit-learn's.

# %% only_shows=true
for name, y_score in {"logistic": logistic, "forest": forest}.items():
    yours = area_under(*map(np.array, roc_points(bought, y_score)))
    print(f"{name}: yours {yours:.3f}, scikit-learn's {roc_auc_score(bought, y_score):.3f}")

# %% [markdown] question="figure" points=3 lesson=7 topic="saving a ROC curve"
# Write `save_roc(y_true, y_score, path)`. It draws the ROC curve from (0, 0) to (1, 1), with its
# points joined by straight lines, and saves it to `path`. Put the false positive rate on the x axis
# and the true positive rate on the y axis, and label each axis with what it shows. You may use
# scikit-learn here, and you may add the diagonal.
#
# The cell after yours saves the forest's curve as `roc.png`, and shows you the file.
#
# Hint: Lesson 7 drew this curve, and lesson 2 saved a figure.
#
# Hint: Make a figure and its axes with `plt.subplots`, draw on the axes, and save last.


# %%
def save_roc(y_true, y_score, path):
    ### BEGIN SOLUTION
    figure, panel = plt.subplots()
    RocCurveDisplay.from_predictions(y_true, y_score, ax=panel)
    figure.savefig(path)
    ### END SOLUTION


# %% before_check=true only_shows=true
with labkit.saved_figure("roc.png") as path:
    save_roc(bought, forest, path)

# %% [markdown]
# ## Use the ranking

# %% [markdown] question="reached" points=2 lesson=7 topic="buyers in the top k"
# Write `buyers_reached(y_true, y_score, k)`. The bank phones the `k` people with the highest
# scores. Return the share of **all the buyers** who are among them. `k` is at least 1. If scores
# tie at the cut, take any of them, so that you have exactly `k` people.
#
# If there are 5 buyers, and 2 of them are in the top 3, it returns `0.4`.
#
# Hint: This is a recall, and not lesson 7's precision at k.
#
# Hint: Put the labels in order of score, from the highest down. Count the buyers in the first `k`,
# and divide by all the buyers.


# %%
def buyers_reached(y_true, y_score, k):
    ### BEGIN SOLUTION
    best_first = y_true[np.argsort(-y_score)]
    return best_first[:k].sum() / y_true.sum()
    ### END SOLUTION


# %% [markdown]
# Phoning a random tenth of the people would reach a tenth of the buyers. Compare the top tenth of
# each ranking.

# %% only_shows=true
for name, y_score in {"logistic": logistic, "forest": forest}.items():
    print(f"{name}: {buyers_reached(bought, y_score, len(bought) // 10):.0%} of the buyers")

# %% [markdown] question="how_many" points=3 lesson=7 topic="how many to phone"
# Now decide. Each phone call costs `cost`, whether or not the person buys, and each sale earns
# `gain`. Write `how_many_to_phone(y_true, y_score, gain, cost)`. The bank phones from the highest
# score down. Return the number of people that gives the highest total profit on these rows. It may
# be 0. If several numbers give the same profit, any of them is right. Put tied scores in any order,
# but do not use the labels to put the buyers first: the bank does not know who will buy. You may
# stop in the middle of a tie.
#
# Suppose that the labels, from the highest score down, are `[True, False, True, False, False]`.
# With a gain of 5 and a cost of 2, it returns `3`, for a profit of 4.
#
# Hint: Work out the profit for every number of people, from 0 to all of them. Do not stop at the
# first loss.
#
# Hint: `np.cumsum` gives running totals, and `np.argmax` gives the position of the highest. Take
# care that position and number of people agree.


# %%
def how_many_to_phone(y_true, y_score, gain, cost):
    ### BEGIN SOLUTION
    each_call = gain * y_true[np.argsort(-y_score)] - cost
    return np.argmax([0, *np.cumsum(each_call)])
    ### END SOLUTION


# %% [markdown]
# Suppose that a sale earns 80 euros and a call costs 10. These figures are invented.

# %% for_marker=true
for name, y_score in {"logistic": logistic, "forest": forest}.items():
    count = int(how_many_to_phone(bought, y_score, 80, 10))
    profit = 80 * bought[np.argsort(-y_score, kind="stable")[:count]].sum() - 10 * count
    # The order of tied scores changes both numbers a little, so we round them.
    print(
        f"{name}: phone about {50 * round(count / 50)}, for a profit of about {round(profit, -3)}"
    )
print("phoning everyone:", 80 * bought.sum() - 10 * len(bought))

# %% [markdown]
# ## Is the forest's lead real?

# %% [markdown] question="interval" points=4 lesson=8 topic="a paired bootstrap interval"
# Write `paired_interval(y_true, old_score, new_score, resamples)`. Each row of `resamples` holds
# the positions of one bootstrap resample, which has both classes. For each resample, take the AUC
# of the new scores minus the AUC of the old scores. Return the 2.5th and then the 97.5th percentile
# of those differences, as `np.percentile` gives them. You may use `roc_auc_score`.
#
# Hint: "Paired" means that both models are scored on the same resample.
#
# Hint: For each `rows` in `resamples`, index all three arrays with `rows`. Collect the differences,
# and take their percentiles at the end.


# %%
def paired_interval(y_true, old_score, new_score, resamples):
    ### BEGIN SOLUTION
    leads = []
    for rows in resamples:
        new_auc = roc_auc_score(y_true[rows], new_score[rows])
        leads.append(new_auc - roc_auc_score(y_true[rows], old_score[rows]))
    return np.percentile(leads, [2.5, 97.5])
    ### END SOLUTION


# %% [markdown]
# Here is your interval for the forest's lead. To keep you from waiting we use 200 resamples. For a
# real report, use a few thousand.

# %% only_shows=true
resamples = np.random.RandomState(42).randint(len(bought), size=(200, len(bought)))
low, high = paired_interval(bought, logistic, forest, resamples)
lead = roc_auc_score(bought, forest) - roc_auc_score(bought, logistic)
print(f"the forest leads by {lead:.3f}, with an interval from {low:.4f} to {high:.4f}")

# %% [markdown] question="advice" points=4 topic="whether the lead is real"
# Write five to seven sentences for the sales manager. Give the share of the buyers in the top tenth
# of a ranking, and in a random tenth. Say about how many of these 4,119 people you would phone. Say
# whether these rows show that the forest is better, and why. Give one reason why the real profit
# may be lower than yours.
#
# Hint: How close does your interval come to 0? Other resamples would move its ends a little. What
# does it show, and what does it not show?
#
# Hint: On which rows did you choose the number to phone, and on which did you measure the profit?
# Are those rows from one month, as the next campaign will be?

# %% [markdown]
# **Model-written answer.** Either ranking is worth using: its top tenth holds 45% or more of the
# buyers, where a random tenth would hold 10%. I would phone about 700 of these 4,119 people, which
# earns about 16,000 euros, while phoning everyone loses money. The forest's AUC is higher by 0.011,
# but the 95% interval for that lead runs from just below 0 to about 0.02. It only just includes 0,
# so these rows do not clearly show that the forest is better, although a small lead is quite
# possible. More test rows would settle it. The real profit may be lower, because I chose the number
# to phone on the same rows that I scored, and because these rows mix good years with bad ones.
#
# **Rubric.**
#
# - 1 point: compares the top tenth with phoning at random, and gives a number to phone.
# - 1 point: quotes the interval for the lead, and notes that it includes 0 or only just reaches it.
# - 1 point: concludes that the lead is not shown, without claiming that the models are equal.
# - 1 point: a real reason for caution, such as choosing and scoring on the same rows, invented
#   prices, or a random split that mixes periods.
