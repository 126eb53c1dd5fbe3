# ---
# jupyter:
#   fourcells: {assignment: lessons2, order: 280, minutes: 25}
# ---

# %% [markdown]
# # Lesson 13: Right for whom?
#
# After this lesson you will be able to report a model's scores for each group of people, name three
# common criteria of fairness, and explain why they conflict. You need lessons 8 and 10.
#
# ## One model, two groups
#
# The Adult data describes 48,842 people in a United States census survey of 1994. The label says
# whether a person earned more than 50,000 dollars a year. The data records sex as two values, and
# shows the inequalities of its time and place.
#
# Imagine that a lender offers a better loan to people who are predicted positive. It wants to be
# fair, so it leaves sex and race out of the model.

# %%
import numpy as np
import pandas as pd

from labkit import pictures

people = pd.read_csv("data/adult.csv.gz")
y, is_train = people["income"] == ">50K", people["split"] == "train"
data = pd.get_dummies(people.drop(columns=["income", "split", "sex", "race"]))

# %% [markdown]
# The data comes with its own split. We keep sex and race beside the test rows, because we need them
# to *check* the model.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), LogisticRegression()).fit(data[is_train], y[is_train])
y_prob = model.predict_proba(data[~is_train])[:, 1]
test = people[~is_train].assign(y_true=y, y_prob=y_prob, y_pred=y_prob >= 0.5)

# %% [markdown]
# Here is the accuracy for each sex.

# %%
is_right = test["y_true"] == test["y_pred"]
pictures.bars(is_right.groupby(test["sex"]).mean().to_dict(), "Accuracy")

# %% [markdown]
# 0.93 for women and 0.81 for men. Does the model serve women better? You know from lesson 1 not to
# trust an accuracy alone. Work out the other rates, one group at a time.


# %%
def rates(rows):
    y_true, y_pred = rows["y_true"], rows["y_pred"]
    return pd.Series(
        {
            "base rate": y_true.mean(),
            "selection rate": y_pred.mean(),
            "recall": y_pred[y_true].mean(),
            "false positive rate": y_pred[~y_true].mean(),
            "precision": y_true[y_pred].mean(),
        }
    )


test.groupby("sex")[["y_true", "y_pred"]].apply(rates).T.round(2)

# %% [markdown]
# The base rates are 0.11 and 0.30, so "no" is an easier guess for women. That explains their higher
# accuracy. Recall points the other way: the model finds 0.54 of the high-earning women, and 0.60 of
# the high-earning men. A high-earning woman is more likely to miss the offer than a high-earning
# man.
#
# ## Three criteria of fairness
#
# The **selection rate** is the share of a group that is predicted positive.
#
# | Criterion | Asks for equal | In words | Women, men |
# |---|---|---|---|
# | **Demographic parity** | selection rate | Each group gets the offer equally often. | 0.08, 0.25 |
# | **Equal opportunity** | recall | Those who are truly positive have the same chance. | 0.54, 0.60 |
# | **Predictive parity** | precision | An offer means the same in each group. | 0.75, 0.73 |
#
# **Equalised odds** asks for equal recall *and* equal false positive rates. Our model nearly meets
# predictive parity, and fails the others. Whether it is "fair" depends on which one you ask for.
#
# ## Pitfall: dropping the column
#
# The model never saw sex. But can the other features predict it? `clone` makes an unfitted copy of
# a model.

# %%
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

is_woman = people["sex"] == "Female"
guesser = clone(model).fit(data[is_train], is_woman[is_train])
print(f"AUC {roc_auc_score(is_woman[~is_train], guesser.predict_proba(data[~is_train])[:, 1]):.2f}")

# %% [markdown]
# They can, with an AUC of 0.93. The column `relationship` has values such as "Husband" and "Wife",
# and jobs and working hours differ too. Such features are **proxies**. Dropping a column does not
# remove the gap. If you stop recording it, you also lose the means to see the gap.
#
# ## Pitfall: asking for all the criteria at once
#
# Try to close the gap. Keep the men's threshold at 0.5, and lower the women's.

# %%
women, men = test[test["sex"] == "Female"], test[test["sex"] == "Male"]
tried = {
    f"women at {t}": rates(women.assign(y_pred=women["y_prob"] >= t)) for t in [0.5, 0.4, 0.12]
}
pd.DataFrame({"men at 0.5": rates(men), **tried}).drop("base rate").T.round(2)

# %% [markdown]
# At 0.4 the recalls match, but the false positive rates do not. At 0.12 the selection rates match,
# but the women's precision has fallen to 0.37. No row matches the men's in every column.
#
# A better model would not solve this. Even a perfect one would select 0.11 of the women and 0.30 of
# the men, and so fail demographic parity. The other criteria conflict too. Lesson 10's formula
# gives precision from TPR, FPR and the base rate. Give both groups the men's TPR and FPR, and see
# what it says.

# %%
tpr, fpr = rates(men)[["recall", "false positive rate"]]
base = test.groupby("sex")["y_true"].mean()
pictures.bars(
    (tpr * base / (tpr * base + fpr * (1 - base))).to_dict(),
    "Precision, with equal TPR and equal FPR",
)

# %% [markdown]
# The precisions are 0.43 and 0.73. If base rates differ and a model gives both true and false
# positives, equalised odds and predictive parity cannot both hold. You have to choose.
#
# ## Pitfall: small groups without intervals
#
# Now recall by race, with the Wilson intervals of lesson 8. The denominator is the number of
# *positives* in the group.

# %%
from scipy.stats import binomtest

recalls = {}
for race, found in test[test["y_true"]].groupby("race")["y_pred"]:
    low, high = binomtest(found.sum(), len(found)).proportion_ci(method="wilson")
    recalls[f"{race} ({found.sum()} of {len(found)})"] = found.mean(), low, high
pictures.intervals(recalls, "recall")

# %% [markdown]
# The group "Other" has the lowest recall, 0.44, but it has only 25 positives. Its interval runs
# from 0.27 to 0.63, so we know very little. That is a reason to collect more data, and not a sign
# that all is well. The gap between Black and White people, 0.49 against 0.60, is better supported:
# those intervals do not overlap.
#
# ## What the numbers cannot decide
#
# - **Which criterion matters.** That depends on who is harmed by each mistake, and they should help
#   to decide.
# - **Whether the label is fair.** Income in 1994 records who *was* paid well, and not who deserved
#   a loan. A perfect model would copy that history exactly.
# - **What is allowed.** A different threshold for each sex is against the law in many places and
#   uses.
# - **Whether to use a model at all.**
#
# Your job is to measure each group, show how sure you are, and say plainly what was chosen and by
# whom.
#
# ## What to remember
#
# One score can hide a group that is served badly. Report base rate, recall, false positive rate and
# precision for each group, with counts.
#
# ## Practice

# %% [markdown] question="gap" points=1 lesson=13 topic="a gap in recall"
# Write `recall_gap(y_true, y_pred, in_group)`. All three are arrays of booleans. It returns the
# recall of the rows in the group, minus the recall of the other rows. Both parts have some
# positives.
#
# If the group's recall is 0.5 and the others' is 0.75, it returns `-0.25`.
#
# Hint: Recall is the mean of `y_pred` over the rows that are truly positive.
#
# Hint: `y_pred[y_true & in_group]` holds the predictions for the group's positives. `~in_group`
# selects the other rows.


# %%
def recall_gap(y_true, y_pred, in_group):
    ### BEGIN SOLUTION
    return y_pred[y_true & in_group].mean() - y_pred[y_true & ~in_group].mean()
    ### END SOLUTION


# %% [markdown] question="selected" points=1 lesson=13 topic="the selection rate"
# In one group, a model has 30 true positives, 10 false positives, 20 false negatives and 140 true
# negatives. Set `selection_rate` to its selection rate.
#
# Hint: The selection rate does not look at the true labels.
#
# Hint: Divide all the predicted positives by the size of the group.

# %%
selection_rate = ...
### BEGIN SOLUTION
selection_rate = (30 + 10) / 200
### END SOLUTION

# %% [markdown] question="criterion" points=1 lesson=13 topic="criteria of fairness"
# A clinic wants ill people to have the same chance of being found, whichever group they are in.
# Which criterion is that? Set `criterion_choice` to a letter in quotes.
#
# - (a) Demographic parity.
# - (b) Predictive parity.
# - (c) Equal opportunity.
#
# Hint: Who is in the denominator?
#
# Hint: The share of the ill people who are found is the recall.

# %%
criterion_choice = ...
### BEGIN SOLUTION
criterion_choice = "c"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - Google's Machine Learning Crash Course: [Fairness: evaluating for
#   bias](https://developers.google.com/machine-learning/crash-course/fairness/evaluating-for-bias)
# - [Fairness and Machine Learning](https://fairmlbook.org/), a free book by Solon Barocas, Moritz
#   Hardt and Arvind Narayanan
#
# **Next:** lab 6 audits a colleague's model. The reference page then sums up the course.
