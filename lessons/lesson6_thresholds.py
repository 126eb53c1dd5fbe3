# ---
# jupyter:
#   fourcells: {order: 100, minutes: 20}
# ---

# %% [markdown]
# # Lesson 6: Thresholds and the cost of each mistake
#
# After this lesson you will be able to turn scores into decisions with a threshold, and to choose
# that threshold from what each mistake costs. Until the part marked *Going further*, you need only
# lesson 0, lists and loops. `[x for x in items if test]` is a short loop that builds a list. You
# need not follow the code that draws the pictures.
#
# ## A filter gives a score
#
# A spam filter does not really say yes or no. It gives each message a **score**, higher when the
# message looks more like spam. Here are ten messages: each has a score, and a 1 if it truly is
# spam.

# %%
import labkit
from labkit import pictures

scores = [0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]
is_spam = [1, 1, 0, 1, 0, 1, 0, 0, 0, 0]
list(zip(scores, is_spam))

# %% [markdown]
# Someone has to draw a line. That line is the **threshold**, and we flag each message whose score
# is **at or above** it. A flagged message is *predicted positive*.

# %%
pictures.scores(is_spam, scores, threshold=0.7, names=["good mail", "spam"])

# %% [markdown]
# At 0.7 the shaded side holds three spam messages and one good one: 3 true positives and 1 false
# positive (a false alarm). One spam message is left outside, and is a false negative (a miss). No
# line could be perfect, because the two kinds of mail overlap.
#
# ## Move the line
#
# This tool is the **explorer**. Drag the slider, or click it and use the arrow keys. Before you do,
# guess: what will happen to the false negatives as you move left?

# %%
labkit.explore(is_spam, scores, threshold=0.7, names=["good mail", "spam"])

# %% [markdown]
# Moving left catches more spam and flags more good mail. Moving right does the opposite. Past 0.95
# nothing is flagged, and the precision is undefined.
#
# We can count the same thing in code. Of the flagged messages, those marked 1 are the true
# positives.


# %%
def mistakes_at(threshold):
    flagged = [spam for score, spam in zip(scores, is_spam) if score >= threshold]
    return flagged.count(0), is_spam.count(1) - flagged.count(1)


for threshold in [0.9, 0.7, 0.5, 0.3]:
    false_alarms, misses = mistakes_at(threshold)
    print(f"threshold {threshold}: false positives {false_alarms}, false negatives {misses}")

# %% [markdown]
# Lowering the threshold can only add false positives and remove false negatives. Here are precision
# and recall at each of the ten scores.

# %%
from sklearn.metrics import precision_score, recall_score

flags_at = [[score >= threshold for score in scores] for threshold in scores]
ratios = {
    "precision": [precision_score(is_spam, flags) for flags in flags_at],
    "recall": [recall_score(is_spam, flags) for flags in flags_at],
}
description = "As the threshold rises, recall falls in steps. Precision rises, with some dips."
pictures.lines(scores, ratios, "threshold", "ratio", description, steps=True)

# %% [markdown]
# As the threshold goes up, recall falls or stays the same. Precision usually rises, but not at
# every step. The filter has not changed at all: a threshold only trades one mistake for the other.
#
# ## Put a price on each mistake
#
# Suppose that deleting a missed spam message takes 1 minute, and that recovering a lost good
# message takes 5. Then each threshold has a **total cost**.
#
# $$\text{total cost} = FP \cdot \text{cost}_{FP} + FN \cdot \text{cost}_{FN}$$


# %%
def minutes_at(threshold, miss_cost, alarm_cost):
    false_alarms, misses = mistakes_at(threshold)
    return misses * miss_cost + false_alarms * alarm_cost


thresholds = [0.9, 0.7, 0.5, 0.3]
alarms_hurt = [minutes_at(threshold, miss_cost=1, alarm_cost=5) for threshold in thresholds]
alarms_hurt

# %% [markdown]
# The costs are 2, 6, 10 and 20 minutes, so the strict threshold of 0.9 is the cheapest of the four.
#
# ## Pitfall: a "best" threshold with no costs
#
# Now suppose that the spam is dangerous, so that a false negative costs 5 and a false positive
# costs 1.

# %%
misses_hurt = [minutes_at(threshold, miss_cost=5, alarm_cost=1) for threshold in thresholds]
curves = {
    "a false positive costs 5": [minutes_at(score, 1, 5) for score in scores],
    "a false negative costs 5": [minutes_at(score, 5, 1) for score in scores],
}
description = "Cost is lowest at 0.9 if a false positive costs 5, and at 0.5 in the other case."
pictures.lines(scores, curves, "threshold", "total cost in minutes", description, steps=True)
misses_hurt

# %% [markdown]
# With the same filter and the same messages, the cheapest threshold is now 0.5, and 0.9 costs the
# most of the four. The curves are steps, because nothing changes until the threshold passes a
# score. There is no best threshold until someone says what the mistakes cost. Type these costs into
# the explorer above, and find the cheapest place yourself.
#
# ## Pitfall: *above* is not *at or above*
#
# One of our spam messages scores exactly 0.5. Does a threshold of 0.5 catch it?

# %%
print("at or above 0.5:", len([score for score in scores if score >= 0.5]), "flagged")
print("above 0.5:      ", len([score for score in scores if score > 0.5]), "flagged")

# %% [markdown]
# Our rule, `>=`, flags 6 messages, and `>` flags 5. scikit-learn's `predict` uses *above* 0.5, so
# the two can differ on a tie. Choose one rule and say which.
#
# ## What to remember
#
# A model ranks, and a threshold decides. Ask what each mistake costs, and take the threshold with
# the lowest total.
#
# ## Practice

# %% [markdown] question="flag" points=1 lesson=6 topic="applying a threshold"
# Write `flag(scores, threshold)`. It returns a list with `True` for each score that is flagged and
# `False` for each that is not.
#
# `flag([0.2, 0.6, 0.9], 0.6)` is `[False, True, True]`.
#
# Hint: A comparison such as `3 >= 2` is already `True` or `False`.
#
# Hint: Start with an empty list. For each score, append the result of comparing it with the
# threshold.


# %%
def flag(scores, threshold):
    ### BEGIN SOLUTION
    flags = []
    for score in scores:
        flags.append(score >= threshold)
    return flags
    ### END SOLUTION


# %% [markdown] question="raise_it" points=1 lesson=6 topic="raising the threshold"
# You raise a filter's threshold from 0.5 to 0.8. What is certain? Set `raise_choice` to a letter in
# quotes.
#
# - (a) Its precision goes up.
# - (b) Its recall does not go up.
# - (c) Its total cost goes down.
#
# Hint: Can a message that was not flagged at 0.5 be flagged at 0.8?
#
# Hint: Use the explorer. Compare the precision at 0.5 and at 0.8, and try a cost of 5 for a false
# negative.

# %%
raise_choice = ...
### BEGIN SOLUTION
raise_choice = "b"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - Google's Machine Learning Crash Course: [Thresholds and the confusion
#   matrix](https://developers.google.com/machine-learning/crash-course/classification/thresholding)
# - scikit-learn's user guide: [Tuning the decision threshold for class
#   prediction](https://scikit-learn.org/stable/modules/classification_threshold.html)
#
# **Next:** lab 3. If you are taking the one-hour class, go there now.
#
# ## Going further: thresholds for the housing model
#
# This part needs lessons 1 to 5, and about ten more minutes.
#
# Choosing a threshold is a kind of learning, so it must not use the test rows. We split the
# training rows again, into rows to **fit** the model and **validation** rows on which to make
# choices.

# %%
from sklearn.model_selection import train_test_split

from labkit import housing

market = housing.load()
data_fit, data_validation, target_fit, target_validation = train_test_split(
    market.data_train,
    market.target_train,
    test_size=0.25,
    random_state=42,
    stratify=market.target_train,
)

# %% [markdown]
# We fit on those 1,800 rows, and take each of the 600 validation listings' probability of a fast
# sale as its score.

# %%
model = housing.make_model().fit(data_fit, target_fit)
validation_scores = model.predict_proba(data_validation)[:, 1]
labkit.explore(target_validation, validation_scores, threshold=0.3, names=pictures.SALES)

# %% [markdown]
# At 0.5 the model predicts positive only once, but further left it becomes useful. Here is a table
# of some candidates.

# %%
import pandas as pd


def outcome(y_true, scores, threshold):
    y_pred = scores >= threshold
    return {"flagged": y_pred.sum(), "tp": (y_pred & y_true).sum(), "fp": (y_pred & ~y_true).sum()}


grid = [0.4, 0.38, 0.36, 0.34, 0.32, 0.3, 0.28, 0.26, 0.24]
table = pd.DataFrame([outcome(target_validation, validation_scores, t) for t in grid], index=grid)
table

# %% [markdown]
# Teams often know a limit better than they know a cost. The seller alert will accept 100 wasted
# alerts, and the home page has 30 featured slots. The slot team wants to fill its slots, even at a
# slightly lower precision. So each team takes the lowest threshold that stays within its limit.

# %%
alert_threshold = table[table["fp"] <= 100].index.min()
slot_threshold = table[table["flagged"] <= 30].index.min()
print(f"alert: {alert_threshold}, slot: {slot_threshold}")

# %% [markdown]
# The alert takes 0.28 and the slot takes 0.36. Both choices are now fixed, so we score each one on
# the test rows.
#
# These test rows are not really fresh: lessons 1 to 5 looked at them, to teach the metrics. We
# chose neither threshold from them. But in a real project every look can influence what you try
# next, and so make the final score too high. There, use validation rows for all the exploring, and
# open the test rows once, at the end.

# %%
test_scores = model.predict_proba(market.data_test)[:, 1]
alert = outcome(market.target_test, test_scores, alert_threshold)
slot = outcome(market.target_test, test_scores, slot_threshold)
print(f"alert: recall {alert['tp'] / market.target_test.sum():.3f}, {alert['fp']} wasted")
print(f"slot: precision {slot['tp'] / slot['flagged']:.3f}, from {slot['flagged']} picks")

# %% [markdown]
# The alert now finds 0.429 of the fast sales, with 81 wasted alerts. Of the slot's 24 picks, half
# sell fast, against about one in five listings picked at random. The kind of model that lost to the
# baseline in lesson 1 is useful at a lower threshold.
#
# ## Pitfall: choosing on the test rows
#
# What if we had tried every threshold on the test rows, and reported the best precision?

# %%
grid = [step / 100 for step in range(24, 51)]
tried = pd.DataFrame([outcome(market.target_test, test_scores, t) for t in grid], index=grid)
tried["precision"] = tried["tp"] / tried["flagged"]
tried.nlargest(1, "precision")

# %% [markdown]
# A perfect 1.0, but it is 1 of 1, which shows almost nothing. We tried 27 thresholds, and kept the
# one that was luckiest on these rows. Whatever you choose on some rows is partly fitted to their
# luck, so only untouched rows give an honest score. Lesson 8 measures this effect.
