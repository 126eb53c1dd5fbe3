# ---
# jupyter:
#   fourcells: {assignment: lessons2, order: 240, minutes: 20}
# ---

# %% [markdown]
# # Lesson 10: Rare classes
#
# After this lesson you will be able to predict a model's precision where positives are rarer, and
# to say what class weights and resampling really do. You need lessons 7 and 9.
#
# ## The same test, other people
#
# Here is the confusion matrix of a **screen** for cancer, which is a quick first test. It comes
# from the capstone project, and is counted on 114 test samples.

# %%
import numpy as np
import pandas as pd

import labkit
from labkit import housing, pictures

tn, fp, fn, tp = 27, 45, 1, 41
tpr, fpr = tp / (tp + fn), fp / (fp + tn)
print(
    f"TPR {tpr:.3f}, FPR {fpr:.3f}, precision {tp / (tp + fp):.2f}, prevalence {(tp + fn) / 114:.2f}"
)

# %% [markdown]
# Its precision is 0.48. But 37% of these samples were cancer. Suppose that a clinic uses the screen
# on 1,000 people, of whom 1% have cancer. The share of positives is called the **prevalence**, or
# the **base rate**.
#
# TPR is measured on the positives alone, and FPR on the negatives alone. So if the sick and the
# healthy look as they did before, both rates stay the same.

# %%
caught, false_positives = round(10 * tpr), round(990 * fpr)
clinic = housing.make_calls(990 - false_positives, false_positives, 10 - caught, caught)
pictures.four_cells(*clinic, names=["healthy", "ill"], shade="precision")

# %% [markdown]
# The screen finds all 10 who are ill, and also flags 619 who are healthy. Its precision has fallen
# from 0.48 to 0.016, and nothing about the screen has changed.
#
# We can do this for any prevalence $\pi$. The formula is **Bayes' rule**.
#
# $$\text{precision} = \frac{TPR \cdot \pi}{TPR \cdot \pi + FPR \cdot (1 - \pi)}$$

# %%
prevalence = np.array([0.5, 42 / 114, 0.1, 0.01])
precision = tpr * prevalence / (tpr * prevalence + fpr * (1 - prevalence))
pictures.bars(
    {f"{p:.0%} are ill": value for p, value in zip(prevalence, precision)},
    "Precision of one screen",
)

# %% [markdown]
# Precision describes a model *and* the people it is used on. Forgetting this is called the **base
# rate fallacy**.
#
# Try it on the housing model. Leave the threshold alone, and move the **prevalence** slider to the
# left. Which curve stays where it is?

# %%
market = housing.load()
y_true = market.target_test
y_prob = market.model.predict_proba(market.data_test)[:, 1]
labkit.explore(y_true, y_prob, threshold=0.3, names=pictures.SALES, curves=True)

# %% [markdown]
# The ROC curve and the recall do not move. The precision-recall curve sinks.
#
# ## Probabilities at another prevalence
#
# A model learns the prevalence of its training rows. Where positives are rarer, its probabilities
# are too high, and lesson 9's threshold from costs flags too many. This is called **prior shift**.
#
# To correct it, work with **odds**: a probability $p$ has the odds $p / (1 - p)$. Multiply them by
# the odds of the new prevalence, and divide by the odds of the old one. Then turn them back.


# %%
def odds(p):
    return p / (1 - p)


new_odds = odds(0.5) * odds(0.05) / odds(0.21)
print(f"{new_odds / (1 + new_odds):.2f}")

# %% [markdown]
# The housing model learned where 21% sell fast. In a town where 5% do, its 0.5 means only 0.17.
#
# ## Pitfall: precision from a balanced sample
#
# People often build a test set with as many negatives as positives, because it seems fair.

# %%
from sklearn.metrics import precision_score, recall_score, roc_auc_score

rows = pd.DataFrame({"y_true": y_true, "y_pred": y_prob >= 0.3})
balanced = rows.groupby("y_true").sample(126, random_state=0)
for name, sample in {"real mix": rows, "balanced": balanced}.items():
    print(f"{name}: precision {precision_score(sample['y_true'], sample['y_pred']):.2f}")

# %% [markdown]
# The balanced sample promises a precision of 0.70. Users would get 0.39. Test on the real mix of
# classes, or carry the precision over with Bayes' rule.
#
# ## Class weights
#
# With `class_weight="balanced"`, each class counts equally in training, however few rows it has. We
# set it on the pipeline's last step.

# %%
weighted = housing.make_model().set_params(logisticregression__class_weight="balanced")
weighted.fit(market.data_train, market.target_train)
weighted_prob = weighted.predict_proba(market.data_test)[:, 1]
for name, p in {"plain": y_prob, "weighted": weighted_prob}.items():
    print(f"{name}: recall {recall_score(y_true, p > 0.5):.3f}")

# %% [markdown]
# Recall jumps from 0.008 to 0.675. That looks like a far better model.
#
# ## Pitfall: thinking that weights made a better model
#
# Check the ranking, and the probabilities.

# %%
for name, p in {"plain": y_prob, "weighted": weighted_prob}.items():
    print(f"{name}: AUC {roc_auc_score(y_true, p):.3f}, mean probability {p.mean():.2f}")

# %% [markdown]
# The AUC hardly moves: 0.667 before, and 0.665 after. The mean probability went from 0.21, which is
# the true prevalence, to 0.48. Plot one model's probabilities against the other's.

# %%
axes = pictures.new_axes()
axes.plot(y_prob, weighted_prob, ".", color=pictures.BLUE)
axes.axhline(0.5, color="black")
axes.axvline(0.21, color="black", linestyle="--")
axes.set(xlabel="plain probability (dashed: 0.21)", ylabel="weighted probability (solid: 0.5)")
pictures.show(axes.figure, "The points form one rising curve, through 0.21 across and 0.5 up.")

# %% [markdown]
# The points lie on one rising curve, so the order is almost the same. The weights only pushed every
# probability up. Then 0.5 on the weighted model should be about the same as 0.21 on the plain one.

# %%
agree = (weighted_prob > 0.5) == (y_prob >= 0.21)
print(
    f"plain at 0.21: recall {recall_score(y_true, y_prob >= 0.21):.3f}, same prediction for {agree.mean():.0%}"
)

# %% [markdown]
# The two agree on 98% of the listings. Here the weights moved the threshold, but the probabilities
# are no longer calibrated. With other models weights can change the ranking too, for better or
# worse. So always compare them with the plain model at a lower threshold.
#
# ## Pitfall: resampling before the split
#
# **Oversampling** copies positive rows until the classes are equal. **Undersampling** drops
# negative rows. Both act much like class weights. But watch what happens if you oversample first,
# and split afterwards.

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

listings = market.data_train.assign(sold=market.target_train)


def oversampled(rows):
    fast, slow = rows[rows["sold"]], rows[~rows["sold"]]
    return pd.concat([slow, fast.sample(len(slow), replace=True, random_state=0)])


# %% [markdown]
# We score a forest, with lesson 1's preparation in front of it. That preparation does not read the
# column `sold`.


# %%
def forest_auc(train, test):
    forest = make_pipeline(housing.make_model()[0], RandomForestClassifier(50, random_state=0))
    return roc_auc_score(test["sold"], forest.fit(train, train["sold"]).predict_proba(test)[:, 1])


train, test = train_test_split(listings, random_state=0)
print(
    f"oversample, then split: {forest_auc(*train_test_split(oversampled(listings), random_state=0)):.2f}"
)
print(f"split, then oversample: {forest_auc(oversampled(train), test):.2f}")

# %% [markdown]
# 0.97 against an honest 0.54. Copies of one listing landed on both sides of the split, so the
# forest was tested on rows that it had memorised. Split first, and resample only the training rows.
#
# ## What to remember
#
# - If each class looks as it did before, a new prevalence leaves TPR, FPR and AUC the same. It
#   changes precision, and the probabilities need correcting.
# - A rare class needs the right metric and threshold. It does not always need weights or
#   resampling.
# - Weights and resampling spoil calibration. Never apply them to the test rows.
#
# ## Practice

# %% [markdown] question="expected" points=1 lesson=10 topic="counts at another prevalence"
# Write `expected_counts(tpr, fpr, prevalence, people)`. It returns how many true positives and then
# how many false positives you expect among that many people. Do not round to whole people.
#
# `expected_counts(0.9, 0.1, 0.02, 1000)` is `(18.0, 98.0)`.
#
# Hint: First work out how many of the people are positive, and how many negative.
#
# Hint: TPR is a share of the positives, and FPR is a share of the negatives.


# %%
def expected_counts(tpr, fpr, prevalence, people):
    ### BEGIN SOLUTION
    return tpr * prevalence * people, fpr * (1 - prevalence) * people
    ### END SOLUTION


# %% [markdown] question="test_result" points=1 lesson=10 topic="the base rate"
# One person in 100 has an illness. A test finds 99% of those who have it, and wrongly flags 1% of
# those who do not. You are flagged. Set `chance_ill` to the probability that you have it.
#
# Hint: Imagine 10,000 people. How many are flagged, and how many of those are ill?
#
# Hint: Count the true positives among the 100 who are ill, and the false positives among the other
# 9,900.

# %%
chance_ill = ...
### BEGIN SOLUTION
chance_ill = 99 / (99 + 99)
### END SOLUTION

# %% [markdown] question="weights" points=1 lesson=10 topic="what class weights do"
# A colleague adds class weights, and recall rises from 0.1 to 0.7. What should you check before you
# call the model better? Set `weights_choice` to a letter in quotes.
#
# - (a) Whether the plain model does as well with a lower threshold.
# - (b) Whether its accuracy rose too.
# - (c) Its precision on a balanced test set.
#
# Hint: What did the weights do to the housing model's AUC?
#
# Hint: Any model's recall can be raised without training it again.

# %%
weights_choice = ...
### BEGIN SOLUTION
weights_choice = "a"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - Google's Machine Learning Crash Course: [Class-imbalanced
#   datasets](https://developers.google.com/machine-learning/crash-course/overfitting/imbalanced-datasets)
# - scikit-learn's user guide: [Class likelihood
#   ratios](https://scikit-learn.org/stable/modules/model_evaluation.html#class-likelihood-ratios)
#
# **Next:** lab 5 decides whom to lend to.
