# ---
# jupyter:
#   fourcells: {assignment: lessons2, order: 200, minutes: 25}
# ---

# %% [markdown]
# # Lesson 7: Ranking, ROC curves and AUC
#
# After this lesson you will be able to judge a model's scores without choosing a threshold, and to
# read a ROC curve and a precision-recall curve. You need lessons 1 to 6.
#
# In lesson 1 the housing model lost to a baseline that reads nothing. But that tested one
# threshold, 0.5. Here is another question: does the model **rank** well? Do fast sales get higher
# scores than slow ones?
#
# ## One point for each threshold
#
# Start small, with the ten messages of lesson 6.

# %%
import numpy as np

import labkit
from labkit import housing, pictures

spam_score = np.array([0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1])
is_spam = np.array([1, 1, 0, 1, 0, 1, 0, 0, 0, 0], dtype=bool)

# %% [markdown]
# Each threshold gives two rates. The **true positive rate** is another name for recall. The **false
# positive rate** is the share of the negatives that are predicted positive.
#
# $$TPR = \frac{TP}{TP + FN} \qquad FPR = \frac{FP}{FP + TN}$$

# %%
for threshold in [0.9, 0.7, 0.5, 0.3]:
    y_pred = spam_score >= threshold
    print(f"{threshold}: FPR {y_pred[~is_spam].mean():.2f}, TPR {y_pred[is_spam].mean():.2f}")

# %% [markdown]
# Plot TPR against FPR for *every* threshold, and you have the **ROC curve**. (The letters stand for
# "receiver operating characteristic", a name from radar.)

# %%
from sklearn.metrics import RocCurveDisplay

axes = pictures.new_axes()
RocCurveDisplay.from_predictions(
    is_spam, spam_score, name="filter", plot_chance_level=True, ax=axes
)
axes.set(xlabel="false positive rate", ylabel="true positive rate")
pictures.show(axes.figure, "A staircase from (0, 0) to (1, 1), well above the diagonal.")

# %% [markdown]
# Start at the bottom left, where nothing is flagged, and lower the threshold. Each spam message
# moves the curve up, and each good one moves it right. If a spam message and a good one have the
# same score, they are flagged together, and the curve takes one sloping step.
#
# A perfect ranking goes straight up to the top left corner. Random scores stay near the diagonal.
#
# ## The area under the curve
#
# The area under the ROC curve is the **AUC**. It has a plain meaning. Pick one positive and one
# negative at random. The AUC is the chance that the positive has the higher score, with a tie
# counted as half.

# %%
from sklearn.metrics import roc_auc_score

in_order = [spam > good for spam in spam_score[is_spam] for good in spam_score[~is_spam]]
print(f"pairs in the right order: {sum(in_order)} of {len(in_order)}")
print(f"AUC: {roc_auc_score(is_spam, spam_score):.3f}")

# %% [markdown]
# 21 of 24 is 0.875, the same as the area. Random guessing gives an AUC of about 0.5, however rare
# the positives are.
#
# ## The housing model, judged again
#
# We take each test listing's probability of a fast sale as its score, `y_score`.

# %%
market = housing.load()
y_true = market.target_test
y_score = market.model.predict_proba(market.data_test)[:, 1]
print(f"AUC: {roc_auc_score(y_true, y_score):.3f}")

# %% [markdown]
# The AUC is 0.667. In two pairs out of three, the fast sale has the higher score. So the model that
# lost on accuracy does know something.
#
# Move the threshold, and watch the orange point travel along each curve. Leave the second slider
# for later.

# %%
labkit.explore(y_true, y_score, threshold=0.3, names=pictures.SALES, curves=True)

# %% [markdown]
# ## The precision-recall curve
#
# The second curve in the explorer plots precision against recall. Its summary is the **average
# precision**, or AP: go down the ranking, note the precision at each positive, and take the mean.

# %%
from sklearn.metrics import PrecisionRecallDisplay, average_precision_score

axes = pictures.new_axes()
PrecisionRecallDisplay.from_predictions(
    y_true, y_score, name="model", plot_chance_level=True, ax=axes
)
axes.set(xlabel="recall", ylabel="precision")
axes.legend(loc="upper right")
pictures.show(axes.figure, "Precision falls from about 0.5 to 0.21 as recall rises to 1.")
print(
    f"AP: {average_precision_score(y_true, y_score):.3f}, share of positives: {y_true.mean():.2f}"
)

# %% [markdown]
# Here the baseline is not 0.5. On average, random scores have a precision equal to the share of
# positives, which is called the **prevalence**. So compare the AP of 0.357 with 0.21. The left end
# of the curve jumps up and down because it rests on very few listings.
#
# ## The top k
#
# Often only the top of the ranking is used, because there is room for only so many. **Precision at
# k** is the share of positives among the k highest scores. `np.argsort(-y_score)` gives the
# positions from the highest score down.

# %%
ranked = y_true.to_numpy()[np.argsort(-y_score)]
pictures.bars({f"top {k}": ranked[:k].mean() for k in [30, 100, 300, 600]}, "Precision at k")

# %% [markdown]
# The further down the list we go, the nearer we come to the prevalence. If you know k, report this
# number: it is the one that people will experience.
#
# ## Lab 2's open question
#
# In lab 2, the pipelines with and without the price both had a recall of 0, so we could not rank
# them. AUC needs no threshold. We compare them on the same validation rows.

# %%
from sklearn.model_selection import train_test_split

data, target = market.data_train, market.target_train
data_fit, data_valid, y_fit, y_valid = train_test_split(
    data, target, test_size=0.25, random_state=42, stratify=target
)

# %% [markdown]
# `housing.NUMERIC` lists the numeric columns, with the price last.

# %%
axes = pictures.new_axes()
for name, columns in {"with price": housing.NUMERIC, "without": housing.NUMERIC[:-1]}.items():
    scores = housing.make_model(columns).fit(data_fit, y_fit).predict_proba(data_valid)[:, 1]
    RocCurveDisplay.from_predictions(y_valid, scores, name=name, ax=axes)
    print(f"{name}: AUC {roc_auc_score(y_valid, scores):.3f}")
axes.lines[-1].set_linestyle("--")
axes.set(xlabel="false positive rate", ylabel="true positive rate")
axes.legend()
pictures.show(axes.figure, "The curve with the price lies above the curve without it.")

# %% [markdown]
# With the price the AUC is 0.659. Without it, 0.563, which is not far above guessing. The price
# matters.
#
# ## Pitfall: labels in place of scores
#
# `roc_auc_score` also accepts the output of `predict`, and gives no warning.

# %%
print(f"{roc_auc_score(y_true, market.model.predict(market.data_test)):.3f}")

# %% [markdown]
# 0.502 makes the model look useless. `True` and `False` are only two scores, so the ranking is
# lost. Pass the probabilities.
#
# ## Pitfall: the wrong column
#
# `predict_proba` has one column for each class, in the order of `classes_`.

# %%
print(market.model.classes_)
print(f"{roc_auc_score(y_true, market.model.predict_proba(market.data_test)[:, 0]):.3f}")

# %% [markdown]
# Column 0 is the probability of a *slow* sale. It turns the ranking upside down, and gives 1 −
# 0.667 = 0.333. If an AUC is far below 0.5, check the column first.
#
# ## Pitfall: a fine ROC curve on a rare class
#
# Here are made-up scores for 100,000 card payments, of which 100 are fraud.

# %%
is_fraud = np.arange(100_000) < 100
risk = np.random.RandomState(0).normal(loc=2.5 * is_fraud)
flagged = risk >= 1.5
print(f"AUC {roc_auc_score(is_fraud, risk):.2f}, AP {average_precision_score(is_fraud, risk):.2f}")
print(f"TPR {flagged[is_fraud].mean():.2f}, FPR {flagged[~is_fraud].mean():.2f}")
print(f"{(flagged & is_fraud).sum()} true positives, {(flagged & ~is_fraud).sum()} false positives")

# %% [markdown]
# The AUC of 0.96 looks excellent, and so does a false positive rate of 0.07. But a small share of a
# huge class is many rows: there are 6,608 false positives for 85 true ones. The ROC curve does not
# depend on the prevalence, so it cannot show this. Go back to the explorer, and move the prevalence
# slider to see it. For a rare class, report precision too.
#
# ## Pitfall: AUC says nothing about the threshold
#
# Divide every score by 10. The order stays the same.

# %%
print(f"AUC {roc_auc_score(y_true, y_score / 10):.3f}")
print(
    "predicted positive at 0.3:",
    (y_score >= 0.3).sum(),
    "before,",
    (y_score / 10 >= 0.3).sum(),
    "after",
)

# %% [markdown]
# The AUC is still 0.667, but the threshold of 0.3 now flags nothing. A good AUC does not choose a
# threshold for you, and does not mean that the scores are good probabilities. That is lesson 9.
#
# ## What to remember
#
# | Measure | Answers | Value for random guessing |
# |---|---|---|
# | AUC | Do positives rank above negatives? | 0.5 |
# | Average precision | How pure is the top of the ranking? | about the prevalence |
# | Precision at k | How good are the k that we will act on? | about the prevalence |
#
# ## Practice

# %% [markdown] question="top_k" points=1 lesson=7 topic="precision at k"
# Write `precision_at(y_true, y_score, k)`. It returns the share of positives among the `k` highest
# scores. `y_true` and `y_score` are NumPy arrays, no two scores are equal, and `k` is from 1 to the
# number of rows.
#
# `precision_at(is_spam, spam_score, 4)` is `0.75`.
#
# Hint: `np.argsort` gives the positions that would sort an array, from the lowest up.
#
# Hint: Sort by `-y_score`, keep the first `k` positions, and take the mean of `y_true` there.


# %%
def precision_at(y_true, y_score, k):
    ### BEGIN SOLUTION
    return y_true[np.argsort(-y_score)[:k]].mean()
    ### END SOLUTION


# %% [markdown] question="pairs" points=1 lesson=7 topic="AUC from pairs"
# Two positives score 0.8 and 0.4. Two negatives score 0.4 and 0.1. Set `small_auc` to the AUC.
#
# Hint: There are four pairs of one positive and one negative.
#
# Hint: A pair counts 1 if the positive is higher, and a half if they tie. Divide the total by 4.

# %%
small_auc = ...
### BEGIN SOLUTION
small_auc = 3.5 / 4
### END SOLUTION

# %% [markdown] question="meaning" points=1 lesson=7 topic="what AUC means"
# A model has an AUC of 0.9. What follows? Set `auc_choice` to a letter in quotes.
#
# - (a) It is right about 90% of the rows.
# - (b) 90% of the rows that it flags are positive.
# - (c) A random positive outscores a random negative 90% of the time.
#
# Hint: Which of the options can you know without a threshold?
#
# Hint: Accuracy and precision both need predictions. AUC needs only an order.

# %%
auc_choice = ...
### BEGIN SOLUTION
auc_choice = "c"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Receiver operating
#   characteristic](https://scikit-learn.org/stable/modules/model_evaluation.html#roc-metrics)
# - Google's Machine Learning Crash Course: [ROC and
#   AUC](https://developers.google.com/machine-learning/crash-course/classification/roc-and-auc)
# - StatQuest's video "ROC and AUC, Clearly Explained!"
#
# **Next:** lesson 8 asks how sure we can be of any score.
