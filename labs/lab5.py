# ---
# jupyter:
#   fourcells: {order: 250, minutes: 60}
# ---

# %% [markdown]
# # Lab 5: Whom to lend to
#
# A bank wants a rule for refusing loans. The positive class is a bad loan, so a predicted positive
# is a refusal. Granting a bad loan (a false negative) costs **5**, and refusing a good one (a false
# positive) costs **1**. Your colleagues suggest class weights, calibration and a tuned threshold.
# You will compare them, and advise the bank.
#
# You have cross-validated probabilities for the 1,000 loans of lesson 9, from the South German
# Credit data of U. Grömping and H. Hofmann. The people who collected the data included extra bad
# loans on purpose, so they are 30% of it. No row is a copy. Suppose that among the bank's real
# applicants they are 5%.
#
# You need lessons 9 and 10. In every question, `y_true` and `y_pred` are NumPy arrays of booleans,
# and `y_prob` is a NumPy array of probabilities. Unless a question says otherwise, all the labels
# in `y_true` can be the same. The grader also tries your functions on rows that you have not seen.
# You do not need to round. If you round, keep at least three decimals. Run this cell first.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.calibration import CalibrationDisplay
from sklearn.linear_model import LogisticRegression

import labkit

loans = pd.read_csv("data/loan_scores.csv.gz")
is_bad = loans["is_bad"].to_numpy()
loans.head(3)

# %% [markdown]
# | Column | Holds |
# |---|---|
# | `logistic` | the probability from a logistic regression |
# | `weighted` | the same, trained with a weight of 5 on each bad loan |
# | `bayes`, `calibrated` | the probability from naive Bayes, before and after calibration |
# | `tuned` | whether the logistic regression refuses, with a threshold tuned for cost on its training rows |
#
# ## Can the probabilities be trusted?

# %% [markdown] question="table" points=3 lesson=9 topic="a reliability table"
# Write `reliability_table(y_true, y_prob)`. Use five bins of equal width: up to 0.2, above that and
# up to 0.4, and so on. A probability of 0 is in the first bin. Return a DataFrame with one row for
# each bin that is **not empty**, from the lowest up, and at least these columns.
#
# | Column | Holds |
# |---|---|
# | `loans` | how many loans are in the bin |
# | `predicted` | their mean probability |
# | `observed` | the share of them that were bad |
#
# For the labels `[False, True, True]` and the probabilities `[0.1, 0.2, 0.9]`, the rows are `2,
# 0.15, 0.5` and `1, 0.9, 1.0`.
#
# Hint: `np.searchsorted([0.2, 0.4, 0.6, 0.8], y_prob)` gives each loan the number of its bin.
#
# Hint: Put the labels and the probabilities in a frame. Group it by the bin numbers, and use `agg`
# as in lab 1.


# %%
def reliability_table(y_true, y_prob):
    ### BEGIN SOLUTION
    bins = np.searchsorted([0.2, 0.4, 0.6, 0.8], y_prob)
    grouped = pd.DataFrame({"bad": y_true, "p": y_prob}).groupby(bins)
    return grouped.agg(loans=("p", "size"), predicted=("p", "mean"), observed=("bad", "mean"))
    ### END SOLUTION


# %% [markdown]
# Compare `predicted` with `observed` for the plain model, and then for the weighted one.

# %% for_marker=true
for name in ["logistic", "weighted"]:
    print(name, reliability_table(is_bad, loans[name].to_numpy()).round(2), sep="\n")

# %% [markdown] question="figure" points=3 lesson=9 topic="saving a reliability diagram"
# Write `save_reliability(y_true, y_prob, path)`. It draws the reliability diagram for the same five
# bins, and saves it to `path`. Draw one point for each bin that is not empty, with the mean
# probability on the x axis and the share of bad loans on the y axis. Label each axis with what it
# shows. You may join the points, and add the diagonal.
#
# The cell after yours saves the weighted model's diagram as `reliability.png`, and shows you the
# file.
#
# Hint: Lesson 9 drew such a diagram. For five bins of equal width, pass `n_bins=5` and
# `strategy="uniform"`.
#
# Hint: Make a figure and its axes with `plt.subplots`, draw on the axes, and save last.


# %%
def save_reliability(y_true, y_prob, path):
    ### BEGIN SOLUTION
    figure, panel = plt.subplots()
    CalibrationDisplay.from_predictions(y_true, y_prob, n_bins=5, strategy="uniform", ax=panel)
    figure.savefig(path)
    ### END SOLUTION


# %% before_check=true only_shows=true
with labkit.saved_figure("reliability.png") as path:
    save_reliability(is_bad, loans["weighted"].to_numpy(), path)

# %% [markdown]
# ## From costs to a rule

# %% [markdown] question="threshold" points=2 lesson=9 topic="the threshold from costs"
# A loan has a calibrated probability of being bad. Write `cost_threshold(fn_cost, fp_cost)`. It
# returns the probability at which granting and refusing have the same expected cost.
#
# `cost_threshold(3, 1)` is `0.25`.
#
# Hint: Granting costs `fn_cost` if the loan is bad. Refusing costs `fp_cost` if it is good.
#
# Hint: Write each expected cost with the probability `p` in it, set the two equal, and solve for
# `p`.


# %%
def cost_threshold(fn_cost, fp_cost):
    ### BEGIN SOLUTION
    return fp_cost / (fp_cost + fn_cost)
    ### END SOLUTION


# %% [markdown] question="cost" points=1 lesson=6 topic="the total cost"
# Write `total_cost(y_true, y_pred, fn_cost, fp_cost)`. It returns the total cost of the mistakes.
# At least one value in the two arrays is `True`, and at least one is `False`.
#
# With 3 false negatives and 1 false positive, and costs of 5 and 1, it returns `16`.
#
# Hint: A false negative is truly positive, and not predicted positive.
#
# Hint: `&` means "and" for arrays of booleans, and `~` means "not".


# %%
def total_cost(y_true, y_pred, fn_cost, fp_cost):
    ### BEGIN SOLUTION
    granted_bad, refused_good = y_true & ~y_pred, y_pred & ~y_true
    return fn_cost * granted_bad.sum() + fp_cost * refused_good.sum()
    ### END SOLUTION


# %% [markdown]
# Here is what each rule costs on the 1,000 loans. Because of the luck of these loans, a difference
# of 50 to 100 can mean little. The probabilities in the file are rounded, so a cost can differ a
# little from lesson 9's.

# %% for_marker=true
from_costs = cost_threshold(5, 1)
rules = {"refuse everyone": np.ones(len(loans), dtype=bool), "tuned": loans["tuned"].to_numpy()}
for name in ["logistic", "weighted", "bayes", "calibrated"]:
    rules[f"{name} at 0.5"] = loans[name].to_numpy() >= 0.5
    rules[f"{name} at {from_costs:.3f}"] = loans[name].to_numpy() >= from_costs
pd.Series({name: total_cost(is_bad, y_pred, 5, 1) for name, y_pred in rules.items()}).sort_values()

# %% [markdown] question="refuse" points=4 lesson=9 topic="a rule that follows the costs"
# Now choose a method yourself. Write `refuse(data_fit, y_fit, data_new, fn_cost, fp_cost)`. It
# learns from the fit rows, and returns `True` or `False` for each new row: `True` to refuse. The
# data are frames of numbers with a shuffled index. They need no preparation, and a
# `LogisticRegression` fits them well. `y_fit` is an array of booleans with both classes. Bad loans
# may be rare or common, and either cost may be the larger.
#
# You may use a threshold from the costs, class weights from the costs, or a tuned threshold. Only
# your decisions are graded. The grader uses made-up loans whose true probabilities it knows. The
# best rule applies the costs to those. Savings are measured from the cheapest of three simple
# rules: refuse everyone, refuse nobody, and refuse from a true probability of 0.5. To pass, your
# rule must save at least half as much as the best rule.
#
# Hint: Use one method only. Weights of 5 and a threshold of 1/6 together act like costs of 25 and
# 1.
#
# Hint: The shortest way is to fit a plain model, take the probability of `True` for each new row,
# and compare it with a threshold.


# %%
def refuse(data_fit, y_fit, data_new, fn_cost, fp_cost):
    ### BEGIN SOLUTION
    lender = LogisticRegression().fit(data_fit, y_fit)
    return lender.predict_proba(data_new)[:, 1] >= fp_cost / (fp_cost + fn_cost)
    ### END SOLUTION


# %% [markdown]
# ## The real applicants

# %% [markdown] question="carry" points=3 lesson=10 topic="precision at another prevalence"
# Write `precision_elsewhere(y_true, y_pred, prevalence)`. It measures the true and false positive
# rates on these rows. It returns the precision that those rates would give at the other prevalence,
# which is above 0 and below 1. Both classes are in `y_true`. If nothing is predicted positive,
# return `nan`.
#
# With a TPR of 0.8, an FPR of 0.2 and a prevalence of 0.2, it returns `0.5`.
#
# Hint: Imagine a large number of applicants. What share of them are true positives, and what share
# false positives?
#
# Hint: Those shares are TPR times the prevalence, and FPR times the rest.


# %%
def precision_elsewhere(y_true, y_pred, prevalence):
    ### BEGIN SOLUTION
    if not y_pred.any():
        return np.nan
    rightly = y_pred[y_true].mean() * prevalence
    wrongly = y_pred[~y_true].mean() * (1 - prevalence)
    return rightly / (rightly + wrongly)
    ### END SOLUTION


# %% [markdown]
# Take the logistic regression at the threshold from the costs. Of the people that it refuses, what
# share would really have been bad loans?

# %% for_marker=true
refused = loans["logistic"].to_numpy() >= from_costs
print(f"it refuses {refused[~is_bad].mean():.0%} of the good loans")
for prevalence in [0.3, 0.05]:
    print(f"precision at {prevalence:.0%}: {precision_elsewhere(is_bad, refused, prevalence):.2f}")

# %% [markdown]
# The costs change too. Here they are for 1,000 real applicants. The last rule first corrects each
# probability for the new prevalence, as in lesson 10.

# %% for_marker=true
odds = loans["logistic"] / (1 - loans["logistic"]) * (0.05 / 0.95) / (0.3 / 0.7)
corrected = (odds / (1 + odds)).to_numpy() >= from_costs
nobody = np.zeros(len(loans), dtype=bool)
for name, y_pred in {
    "the same rule": refused,
    "refuse nobody": nobody,
    "corrected": corrected,
}.items():
    granted_bad, refused_good = 50 * (~y_pred[is_bad]).mean(), 950 * y_pred[~is_bad].mean()
    print(f"{name}: {5 * granted_bad + refused_good:.0f}")

# %% [markdown] question="advice" points=4 topic="advice to the bank"
# Advise the bank in five to eight sentences. Recommend one rule from the table for these 1,000
# loans, and compare its cost with refusing everyone. Say whether class weights gave a better model,
# and what they did to the probabilities. Then say what happens to its precision and its cost when
# only 5% of applicants are bad, and name one step that the bank should take.
#
# Hint: Which rules are within about 50 of the cheapest? Which of those still has probabilities that
# can be trusted?
#
# Hint: The model learned its probabilities from data in which 30% were bad. Will they be too high
# or too low for the real applicants?

# %% [markdown]
# **Model-written answer.** I recommend the plain logistic regression, refusing at a probability of
# 0.167 or more. It costs 567 on these loans, against 700 for refusing everyone and 859 at the usual
# 0.5. Class weights at 0.5 cost 574 and the tuned threshold 600, which are too close to tell apart.
# The weights gave no better model: they only pushed the probabilities up, so that they no longer
# match the observed shares. With 5% bad loans, the precision of this rule would fall from 0.44 to
# 0.09, so most people who are refused would have repaid. Its probabilities are too high there, so
# it would cost 478 for 1,000 applicants, against 250 for refusing nobody. The bank should first
# correct the probabilities, which brings that to 234, and check on its real applicants that so
# small a saving is real.
#
# **Rubric.**
#
# - 1 point: recommends one of the cheapest rules, and compares its cost with refusing everyone or
#   with the threshold of 0.5.
# - 1 point: weights cost about the same as moving the threshold, and make the probabilities too
#   high.
# - 1 point: at 5% the precision falls sharply, and the rule costs more than refusing nobody, with a
#   number.
# - 1 point: a fitting next step, such as correcting the probabilities, or calibrating or choosing
#   the threshold again on real applicants.
