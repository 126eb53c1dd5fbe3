# ---
# jupyter:
#   fourcells: {assignment: lessons2, order: 210, minutes: 25}
# ---

# %% [markdown]
# # Lesson 8: How sure is a score?
#
# After this lesson you will be able to put an interval around a score, use cross-validation, and
# tell whether one model is really better than another. You need lesson 7.
#
# A score comes from the test rows that you happened to have. Other rows would give another score.
#
# ## An interval for a share
#
# In lesson 6, 12 of the featured slot's 24 picks sold fast: a precision of 0.5. A **95% confidence
# interval** is a range that is built so that, in about 95% of test sets, it holds the true value.
# For a share, use the **Wilson interval**.

# %%
import numpy as np
import pandas as pd
from scipy.stats import binomtest

from labkit import housing, pictures


def wilson(count, total):
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return count / total, low, high


# %% [markdown]
# Here is the same precision from more and more picks.

# %%
shares = {f"{n // 2} of {n}": wilson(n // 2, n) for n in [24, 96, 384]}
pictures.intervals(shares, "precision")
print("12 of 24: from {1:.2f} to {2:.2f}".format(*shares["12 of 24"]))

# %% [markdown]
# With 12 of 24, the true precision could easily be anything from 0.31 to 0.69. Four times as many
# picks make the interval about half as wide. What counts is the *denominator* of the ratio, and not
# the size of the whole test set.
#
# ## The bootstrap
#
# AUC is not a simple share, so it needs another method. The **bootstrap** makes new test sets from
# the one that you have. Each **resample** draws as many rows as there are, *with replacement*: some
# rows come twice, and some not at all.

# %%
from sklearn.metrics import roc_auc_score

market = housing.load()
y_true = market.target_test.to_numpy()
y_score = market.model.predict_proba(market.data_test)[:, 1]
resamples = np.random.RandomState(0).randint(len(y_true), size=(500, len(y_true)))
resamples[0, :8]

# %% [markdown]
# Each row of `resamples` lists the positions of one new test set. Score each set, and keep the
# middle 95% of the scores. That runs from the 2.5th **percentile**, which has 2.5% of the scores
# below it, to the 97.5th.

# %%
aucs = [roc_auc_score(y_true[rows], y_score[rows]) for rows in resamples]
pictures.spread({"housing model": aucs}, "AUC on 500 resamples")
np.percentile(aucs, [2.5, 97.5]).round(2)

# %% [markdown]
# The AUC of 0.667 has an interval from 0.62 to 0.72. It is clearly above 0.5, but its third decimal
# means nothing.
#
# Both methods assume that the rows are independent. If several rows come from one person, these
# intervals are usually too narrow. Resample whole people in that case.
#
# ## Pitfall: one split as the answer
#
# Now for real data: 1,000 loans that a bank in southern Germany made from 1973 to 1975. The
# positive class is a bad loan. `get_dummies` turns each column of text into columns of 0s and 1s.
# The credits for all the data are in `data/README.md`.

# %%
credit = pd.read_csv("data/credit.csv.gz")
risk = credit.pop("credit_risk")
data, is_bad = pd.get_dummies(credit), risk == "bad"
risk.value_counts()

# %% [markdown]
# We split the loans at random 40 times, into 800 for training and 200 for testing. For each split,
# `cross_val_score` fits a new copy of the model and scores it.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

logistic = make_pipeline(StandardScaler(), LogisticRegression())
splits = StratifiedShuffleSplit(40, test_size=0.2, random_state=42)
logistic_auc = cross_val_score(logistic, data, is_bad, cv=splits, scoring="roc_auc")
print(f"from {logistic_auc.min():.2f} to {logistic_auc.max():.2f}")

# %% [markdown]
# The same model on the same data scores anywhere from 0.72 to 0.83. Only the split changed. Someone
# who tried one split could report either end honestly.
#
# ## Compare two models on the same splits
#
# A **random forest** averages many decision trees, which are models that ask a series of yes-or-no
# questions. Is it better?

# %%
from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(30, min_samples_leaf=3, random_state=42)
forest_auc = cross_val_score(forest, data, is_bad, cv=splits, scoring="roc_auc")
pictures.spread({"logistic": logistic_auc, "forest": forest_auc}, "AUC on 40 splits")

# %% [markdown]
# Some splits are easy for both models, and some are hard for both. So look at the difference
# *within* each split. This is a **paired** comparison.

# %%
gain = forest_auc - logistic_auc
print(f"means: logistic {logistic_auc.mean():.3f}, forest {forest_auc.mean():.3f}")
print(f"the forest wins {(gain > 0).sum()} of 40; leads from {gain.min():.2f} to {gain.max():.2f}")

# %% [markdown]
# The means are 0.769 and 0.773, and each model wins 20 splits. One split could have shown the
# forest ahead by 0.09, or behind by 0.05. These loans cannot tell the two models apart.
#
# The bootstrap can be paired too: score both models on the *same* resamples, and take the interval
# of the differences. If it includes 0, you have not shown which is better. That is not proof that
# they are equal. Lab 4 does this.
#
# ## Cross-validation
#
# The usual way to use many splits is **k-fold cross-validation**. Cut the rows into k **folds**.
# Each fold is the test set once, and the other folds train the model. **Stratified** folds each
# have the same share of positives.

# %%
from sklearn.model_selection import KFold, StratifiedKFold

folds = StratifiedKFold(5, shuffle=True, random_state=42)
pictures.folds(folds.split(data[::10], is_bad[::10]), "Five folds, shown for 100 of the loans")
cross_val_score(logistic, data, is_bad, cv=folds, scoring="roc_auc").round(2)

# %% [markdown]
# Every row is tested exactly once. Report the mean and the spread of the five scores.
#
# ## Pitfall: folds that are not stratified
#
# Plain `KFold` cuts the rows in the order of the file. Look at the share of bad loans in each fold.

# %%
for name, cutter in {"KFold": KFold(5), "StratifiedKFold": folds}.items():
    print(name, [f"{is_bad.iloc[test].mean():.2f}" for _, test in cutter.split(data, is_bad)])

# %% [markdown]
# This file has most of its bad loans at the end. One fold holds nothing else, and its AUC would be
# undefined. For a classifier, `cv=5` does stratify, but it does not shuffle.
#
# ## Pitfall: the default score is accuracy
#
# Leave out `scoring`, and you get numbers that look just like AUCs.

# %%
print(f"{cross_val_score(logistic, data, is_bad, cv=folds).mean():.2f}")

# %% [markdown]
# This 0.75 is an accuracy, and accepting every loan already scores 0.70. Always name the metric.
#
# ## Pitfall: labels that are text
#
# With labels such as "good" and "bad", scikit-learn cannot know which is the positive class.
# `scoring="recall"` then fails, and `cross_val_score` gives `nan` with a warning. `make_scorer`
# lets you say which class you mean.

# %%
from sklearn.metrics import make_scorer, recall_score

for label in ["bad", "good"]:
    scorer = make_scorer(recall_score, pos_label=label)
    print(
        f"recall of {label}: {cross_val_score(logistic, data, risk, cv=folds, scoring=scorer).mean():.2f}"
    )

# %% [markdown]
# The model finds 0.49 of the bad loans, and 0.87 of the good ones. Both are "the recall", so check
# `pos_label`.
#
# ## Pitfall: splits are not independent
#
# The **standard error** says how much a mean would change with new data. The usual formula is the
# standard deviation divided by the square root of n. It assumes n independent measurements.

# %%
for n in [10, 40]:
    print(f"{n} splits: {logistic_auc[:n].std(ddof=1) / n**0.5:.3f}")

# %% [markdown]
# With enough splits this would reach 0, as if we knew the AUC exactly. But all the splits reuse the
# same 1,000 loans. More splits remove the luck of the split, and not the luck of which loans we
# have. So do not build an interval or a statistical test on this formula.
#
# ## Pitfall: the best of many is lucky
#
# Here are 200 "models" that give random scores. We pick the best on 200 loans, and then try it on
# the other 800.

# %%
guesses = np.random.RandomState(0).rand(200, len(data))
others, chosen_on = next(splits.split(data, is_bad))
tried = [roc_auc_score(is_bad.iloc[chosen_on], guess[chosen_on]) for guess in guesses]
winner = guesses[np.argmax(tried)]
print(f"where it was chosen: {max(tried):.2f}")
print(f"on other loans:      {roc_auc_score(is_bad.iloc[others], winner[others]):.2f}")

# %% [markdown]
# The winner scores 0.63 where it was chosen, and 0.50 elsewhere. The best score of a search tends
# to be too high, for the same reason. Choose by cross-validation, and then score your choice once
# on test rows that took no part.
#
# ## What to remember
#
# - Give every score with an interval, or with its spread over splits.
# - Compare models on the same rows, and look at the differences.
# - The rows that chose a model cannot also judge it.
#
# ## Practice

# %% [markdown] question="middle" points=1 lesson=8 topic="a bootstrap interval"
# Write `accuracy_interval(is_right, resamples)`. `is_right` is an array of booleans, with `True`
# where a prediction was right. Each row of `resamples` holds the positions of one resample. Return
# the 2.5th and the 97.5th percentile of the resamples' accuracies, as `np.percentile` gives them.
#
# Hint: The accuracy of one resample is `is_right[rows].mean()`.
#
# Hint: Collect that for each row of `resamples`, and pass the list to `np.percentile`.


# %%
def accuracy_interval(is_right, resamples):
    ### BEGIN SOLUTION
    return np.percentile([is_right[rows].mean() for rows in resamples], [2.5, 97.5])
    ### END SOLUTION


# %% [markdown] question="more_rows" points=1 lesson=8 topic="the width of an interval"
# A recall from 50 positives has an interval that is 0.24 wide. About how many positives would make
# it 0.12 wide? Set `positives_needed` to that number.
#
# Hint: Look at the first picture of this lesson.
#
# Hint: Half the width needs four times the rows.

# %%
positives_needed = ...
### BEGIN SOLUTION
positives_needed = 200
### END SOLUTION

# %% [markdown] question="winner" points=1 lesson=8 topic="the best of many"
# You try 500 settings of a model. The best has a cross-validated AUC of 0.84. What do you expect on
# new rows? Set `winner_choice` to a letter in quotes.
#
# - (a) About 0.84, because it was cross-validated.
# - (b) Probably less than 0.84.
# - (c) Probably more than 0.84.
#
# Hint: Were the folds used to choose the setting?
#
# Hint: Each of the 500 scores is skill plus luck. What does taking the highest do to the luck?

# %%
winner_choice = ...
### BEGIN SOLUTION
winner_choice = "b"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide:
#   [Cross-validation](https://scikit-learn.org/stable/modules/cross_validation.html)
# - StatQuest's video "Machine Learning Fundamentals: Cross Validation"
# - StatQuest's video "Bootstrapping Main Ideas!!!"
#
# **Next:** lab 4 asks whether one model's lead is real.
