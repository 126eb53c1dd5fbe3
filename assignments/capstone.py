# ---
# jupyter:
#   fourcells: {order: 130, minutes: 60}
# ---

# %% [markdown]
# # Capstone: A screening threshold on real data
#
# You will take a decision from start to finish: name the metric, set a baseline, build a model,
# choose its threshold, score it once, and make a recommendation. There are many right models, so
# the grader judges your method and not one final number.
#
# **The data** is the Breast Cancer Wisconsin (Diagnostic) set, made by William H. Wolberg, W. Nick
# Street and Olvi L. Mangasarian at the University of Wisconsin. Each of its 569 rows describes the
# cell nuclei in a sample from a breast mass, and 212 of the masses were malignant.
#
# **The task** is invented. A quick first screen may use only three weak measurements, and each
# flagged sample is sent for a full examination. A false negative, which is a missed malignant mass,
# costs **5**. A false positive, which is an unneeded examination, costs **1**. In the code these
# are `miss_cost` and `alarm_cost`. This is an exercise, and not clinical advice.
#
# You need lessons 1 to 6, with the part of lesson 6 called *Going further*. You do not need to
# round. If you round a ratio, keep at least three decimals. Do not round a score or a threshold.
# Run this cell first.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix, precision_score, recall_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import labkit

cancer = load_breast_cancer(as_frame=True)
data = cancer.data[["mean texture", "mean smoothness", "mean symmetry"]]
print("names of the codes 0 and 1:", cancer.target_names)
cancer.target.value_counts()

# %% [markdown]
# ## Say what you are looking for
#
# scikit-learn's metrics take the class coded 1 as the positive one unless told otherwise. Look at
# how this data is coded.

# %% [markdown] question="positive" points=2 lesson=2 topic="the positive class"
# Write `is_positive(target)`. Given a Series of this data set's codes, it returns one boolean for
# each row: `True` for the class that the screen is looking for. If you return a Series, keep the
# index of `target`. One of the two codes may be absent.
#
# On `cancer.target`, it gives 212 `True` values.
#
# Hint: Which code stands for malignant?
#
# Hint: The first name in `cancer.target_names` belongs to code 0. Compare the Series with the right
# code.


# %%
def is_positive(target):
    ### BEGIN SOLUTION
    return target == 0
    ### END SOLUTION


# %% [markdown] question="metric" points=1 lesson=5 topic="choosing a metric"
# The total cost will choose the threshold. The clinic also wants one ratio that tracks the costlier
# mistake. Set `screening_metric` to `"accuracy"`, `"precision"`, `"recall"` or `"f1"`.
#
# Hint: Which mistake costs 5?
#
# Hint: Choose the ratio that has that mistake, and not the other one, in its denominator.

# %%
screening_metric = ...
### BEGIN SOLUTION
screening_metric = "recall"
### END SOLUTION

# %% [markdown]
# We split the rows three ways: 341 to fit the model, 114 to choose the threshold, and 114 for the
# final score.

# %%
truth = pd.Series(is_positive(cancer.target))
data_train, data_test, truth_train, truth_test = train_test_split(
    data, truth, test_size=0.2, random_state=42, stratify=truth
)
data_fit, data_validation, truth_fit, truth_validation = train_test_split(
    data_train, truth_train, test_size=0.25, random_state=42, stratify=truth_train
)

# %% [markdown]
# ## Set the bar
#
# From here on, `truth` holds the true labels (`y_true`), as a Series of booleans in which `True` is
# malignant, and `scores` is an array. A sample is flagged when its score is **at or above** the
# threshold. Each cost is above 0 and may be a fraction. Either cost may be the larger.

# %% [markdown] question="baselines" points=2 lesson=6 topic="baseline costs"
# Write `baseline_costs(truth, miss_cost, alarm_cost)`. It returns the total cost of flagging
# nobody, and then the total cost of flagging everybody. Both classes will be present.
#
# With 2 malignant and 3 benign samples, and costs of 5 and 1, it returns `(10, 3)`.
#
# Hint: Each of the two rules makes only one kind of mistake.
#
# Hint: Flagging nobody makes every positive a false negative. Flagging everybody makes every
# negative a false positive.


# %%
def baseline_costs(truth, miss_cost, alarm_cost):
    ### BEGIN SOLUTION
    return miss_cost * truth.sum(), alarm_cost * (~truth).sum()
    ### END SOLUTION


# %% [markdown]
# ## Build a model

# %% [markdown] question="model" points=3 lesson=5 topic="fitting a model"
# Write `malignant_scores(data_fit, truth_fit, data_new)`. It fits a classifier of your choice on
# the fit rows, and returns each new row's probability of being malignant. Any scikit-learn
# classifier with `predict_proba` will do. Scale the features: without that, a model such as a
# neural network often fails to learn. If yours takes a `random_state`, give it a value, so that
# your results repeat.
#
# A model passes if it meets these three rules.
#
# - Its probabilities are from 0 to 1. They are not just 0s and 1s, not all below 0.05, and not all
#   above 0.95.
# - They tend to be higher for malignant samples. To measure that, the grader pairs each malignant
#   sample with each benign one. The malignant one must score higher in at least 62% of the pairs.
#   Guessing gets 50%. This share is called the **AUC**, and lesson 7 is about it.
# - It learns from its arguments. The grader also fits it on other rows with other labels, and there
#   it must reach 55%.
#
# If a fit breaks a rule, the grader tries again with shuffled rows. One unlucky fit costs nothing.
#
# Hint: Scaling followed by a logistic regression is enough. The data has no gaps and no categories.
#
# Hint: Join the two steps with `make_pipeline`, and fit. Lesson 5 shows how to take the probability
# of `True` from `predict_proba`.


# %%
def malignant_scores(data_fit, truth_fit, data_new):
    ### BEGIN SOLUTION
    screen = make_pipeline(StandardScaler(), LogisticRegression())
    screen.fit(data_fit, truth_fit)
    return screen.predict_proba(data_new)[:, 1]
    ### END SOLUTION


# %% [markdown]
# We keep the labels and the scores of both sets of rows in one dict, called `study`. Explore the
# **validation** rows, and see how the total cost moves.

# %%
study = {
    "validation_truth": truth_validation,
    "validation_scores": np.asarray(malignant_scores(data_fit, truth_fit, data_validation)),
    "test_truth": truth_test,
    "test_scores": np.asarray(malignant_scores(data_fit, truth_fit, data_test)),
}
labkit.explore(
    study["validation_truth"],
    study["validation_scores"],
    miss_cost=5,
    names=["benign", "malignant"],
)

# %% [markdown]
# ## Choose, and then score once

# %% [markdown] question="threshold" points=4 lesson=6 topic="choosing a threshold"
# Write `choose_threshold(study, miss_cost, alarm_cost)`. It returns a threshold with the lowest
# total cost on the rows that are meant for choosing. Try at least 0.01, 0.02 and so on up to 0.99,
# or else try each of those rows' scores. Either search passes, and if several tie, any of them is
# right. Both classes will be present, and several samples may have the same score. Do not round the
# threshold that you found: a rounded threshold can flag other samples, and then its cost differs.
#
# Suppose that those rows are a benign sample scored 0.6, a malignant one scored 0.8 and a benign
# one scored 0.9. With costs of 5 and 1, any threshold above 0.6 and up to 0.8 is right.
#
# Hint: `study` holds two sets of rows, and one of them must stay untouched. `np.arange(1, 100) /
# 100` gives the candidates.
#
# Hint: For each candidate, flag the scores, count the false negatives and the false positives, and
# work out the cost. Keep the candidate with the lowest.


# %%
def choose_threshold(study, miss_cost, alarm_cost):
    ### BEGIN SOLUTION
    truth, scores = study["validation_truth"].to_numpy(), study["validation_scores"]

    def cost_at(threshold):
        flagged = scores >= threshold
        return miss_cost * (truth & ~flagged).sum() + alarm_cost * (flagged & ~truth).sum()

    return min(np.arange(1, 100) / 100, key=cost_at)
    ### END SOLUTION


# %% [markdown] question="final" points=3 lesson=6 topic="the final score"
# Write `final_score(study, threshold, miss_cost, alarm_cost)`. It applies the threshold to the rows
# that are meant for the final score, and returns a dict with the keys `"recall"`, `"precision"` and
# `"cost"`. The precision is `nan` if nothing is flagged. Both classes will be present.
#
# With 2 true positives, 3 false negatives and 1 false positive, and costs of 5 and 1, the `"cost"`
# is `16`.
#
# Hint: These are the rows that question 5 did not touch.
#
# Hint: Flag their scores, and then count the cells as in lesson 2. Each kind of mistake has its own
# cost.


# %%
def final_score(study, threshold, miss_cost, alarm_cost):
    ### BEGIN SOLUTION
    truth, flagged = study["test_truth"], study["test_scores"] >= threshold
    return {
        "recall": recall_score(truth, flagged),
        "precision": precision_score(truth, flagged, zero_division=np.nan),
        "cost": miss_cost * (truth & ~flagged).sum() + alarm_cost * (flagged & ~truth).sum(),
    }
    ### END SOLUTION


# %% [markdown]
# This is the one look at the test rows. If you change your model because of what you see here, say
# so in your recommendation.

# %% for_marker=true
threshold = choose_threshold(study, 5, 1)
final = pd.Series(final_score(study, threshold, 5, 1)).rename(str.lower)
nobody, everybody = baseline_costs(truth_test, 5, 1)
print(f"threshold {threshold:.3f}")
print(f"recall {final['recall']:.3f}, precision {final['precision']:.3f}")
print(f"cost {final['cost']:g}, against {nobody:g} for nobody and {everybody:g} for everybody")

# %% [markdown] question="figure" points=2 lesson=2 topic="saving the matrix"
# Write `save_screening(truth, scores, threshold, path)`. It saves to `path` the confusion matrix of
# the screen at that threshold, in scikit-learn's layout, with a count in each cell. Both classes
# will be present, and some samples will be flagged and some not. Class names and axis labels are
# optional, but any that you show must be right. A later cell saves `screening.png` for the test
# rows.
#
# Hint: Turn the scores into flags first.
#
# Hint: Then draw and save as in lesson 2. `display_labels` can name the classes, with the negative
# one first.


# %%
def save_screening(truth, scores, threshold, path):
    ### BEGIN SOLUTION
    drawn = ConfusionMatrixDisplay.from_predictions(
        truth, scores >= threshold, display_labels=["benign", "malignant"], colorbar=False
    )
    drawn.figure_.savefig(path)
    ### END SOLUTION


# %% [markdown]
# This is your screen on the test rows, as saved.

# %% for_marker=true
with labkit.saved_figure("screening.png") as path:
    save_screening(study["test_truth"], study["test_scores"], threshold, path)

# %% [markdown]
# ## Your recommendation
#
# Your numbers come from one random split. Over 40 other splits, a scaled logistic regression chose
# thresholds from 0.10 to 0.32, and its test cost ran from 35 to 76. Keep that in mind when you say
# how sure you are. Lesson 8 shows how to measure it.

# %% [markdown] question="recommend" points=4 topic="a recommendation"
# Write five to eight sentences for the head of the clinic, who knows no statistics. Give your
# threshold and how you chose it. Say what the screen did on the test rows, in counts. Compare its
# cost with the better of the two baselines, and give one reason for caution.
#
# Hint: The bar to beat is the cheaper baseline, and here that is not the one that flags nobody.
#
# Hint: How much would your cost change with two more false negatives? And who decided that each
# costs 5?

# %% [markdown]
# **Model-written answer.** I recommend flagging every sample that scores 0.12 or more. I chose that
# threshold because it had the lowest total cost on 114 validation samples, and then tried it once
# on 114 others. There it caught 41 of the 42 malignant masses, and sent 45 of the 72 benign ones
# for an examination that they did not need. That costs 50, against 72 for examining everybody, so
# the screen saves 27 examinations at the price of one missed cancer. With so few samples, five more
# misses would wipe out the gain. The choice also rests on a miss being worth just five
# examinations, which the clinic should question.
#
# **Rubric.** Judge against the student's own numbers, since models differ.
#
# - 1 point: states the threshold, and that it was chosen by cost on the validation rows.
# - 1 point: reports the test result in counts, with both kinds of mistake.
# - 1 point: compares the cost with flagging everybody, and draws a conclusion that fits.
# - 1 point: a real limit, such as the few test rows, the invented costs, or the high share of
#   malignant samples.
