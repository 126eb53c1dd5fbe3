# ---
# jupyter:
#   fourcells: {order: 60, minutes: 10}
# ---

# %% [markdown]
# # Lesson 4: F1 and what it hides
#
# After this lesson you will be able to compute F1, read a classification report, and recognise when
# a single score is hiding something.
#
# Sometimes you need one number, say to sort fifty models. **F1** merges precision and recall so
# that it is high only when both are. Use it when the positive class is rare, you care about both
# ratios, and nobody can tell you what each mistake costs.

# %%
from sklearn.metrics import confusion_matrix, f1_score, precision_score, recall_score

from labkit import housing, pictures

market = housing.load()
y_true, y_pred = market.target_test, market.model.predict(market.data_test)
precision, recall = precision_score(y_true, y_pred), recall_score(y_true, y_pred)

# %% [markdown]
# ## Why not the ordinary average?
#
# The model's precision is 0.333 and its recall is 0.008. Try their plain mean.

# %%
print(f"{(precision + recall) / 2:.3f}")

# %% [markdown]
# 0.171 is too kind to a model that finds one fast sale in 126. F1 uses the **harmonic mean**. Take
# the reciprocal of each number (1 divided by it), average the two, and take the reciprocal again. A
# small number has a huge reciprocal, so it decides the result.
#
# $$F_1 = \frac{2}{\frac{1}{\text{precision}} + \frac{1}{\text{recall}}} = \frac{2 \cdot \text{precision} \cdot \text{recall}}{\text{precision} + \text{recall}}$$

# %%
print(f"by reciprocals: {1 / ((1 / precision + 1 / recall) / 2):.3f}")
print(f"harmonic mean:  {2 * precision * recall / (precision + recall):.3f}")
print(f"by function:    {f1_score(y_true, y_pred):.3f}")

# %% [markdown]
# F1 is 0.016, close to the weaker of the two. To see the difference, hold precision at a perfect 1
# and let recall vary.

# %%
import numpy as np

recalls = np.linspace(0, 1, 101)
means = {"F1": 2 * recalls / (1 + recalls), "plain mean": (1 + recalls) / 2}
description = "As recall falls to 0, F1 falls to 0 while the plain mean stops at 0.5."
pictures.lines(recalls, means, "recall, with precision held at 1", "score", description)

# %% [markdown]
# At the left, where the model finds almost nothing, the plain mean is still 0.5. F1 drops to zero.
#
# You can also get F1 straight from the counts.
#
# $$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$

# %%
tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
print(f"{2 * tp / (2 * tp + fp + fn):.3f}")

# %% [markdown]
# It is 0.016 again. The true negatives play no part.
#
# ## Pitfall: thinking that both mistakes count the same
#
# The formula adds `fp` and `fn`, so they seem to count the same. Test that. Start from ten
# positives that are all found, and make five mistakes of one kind.

# %%
print(f"five false positives: {f1_score(*housing.make_calls(85, 5, 0, 10)):.2f}")
print(f"five false negatives: {f1_score(*housing.make_calls(90, 0, 5, 5)):.2f}")

# %% [markdown]
# Five false positives give 0.80, and five false negatives give 0.67. Each false negative also takes
# away a true positive, so it hurts more. F1 gives equal weight to *precision and recall*, and not
# to the two mistakes. It is no substitute for real costs, which come in lesson 6.
#
# ## The classification report
#
# `classification_report` scores each class in turn as though it were the positive one. It returns
# text, so we print it.

# %%
from sklearn.metrics import classification_report

print(classification_report(y_true, y_pred, digits=3))

# %% [markdown]
# Read it one row at a time. *Support* is the number of listings that truly belong to the class.
#
# - **True** is the fast sales: the 0.333, 0.008 and 0.016 that we know.
# - **False** is the slow sales, which are easy: its F1 is 0.881.
# - **macro avg** is the plain mean of those two rows: an F1 of 0.448.
# - **weighted avg** weights them by their support, 474 to 126: an F1 of 0.700.
#
# ## Pitfall: quoting the weighted average
#
# The bottom row looks like a conclusion, and it often gets quoted as one.

# %%
averages = {"weighted average": "weighted", "macro average": "macro", "fast sales": "binary"}
f1_scores = {name: f1_score(y_true, y_pred, average=averages[name]) for name in averages}
pictures.bars(f1_scores, "Three F1 scores of the same model")

# %% [markdown]
# "F1 is 0.700" is true, and is almost entirely about slow sales. If the rare class is the point,
# quote that class's own row.
#
# ## Pitfall: F1 by habit
#
# Here is another rule that reads no feature. With `strategy="constant"`, `DummyClassifier` predicts
# a fast sale for *every* listing.

# %%
from sklearn.dummy import DummyClassifier

always = DummyClassifier(strategy="constant", constant=True)
always_sold = always.fit(market.data_train, market.target_train).predict(market.data_test)
print(confusion_matrix(y_true, always_sold))

# %% [markdown]
# It has no false negatives and 474 false positives. Now score it.

# %%
from sklearn.metrics import accuracy_score

for metric in [accuracy_score, precision_score, recall_score, f1_score]:
    print(f"{metric.__name__:16} {metric(y_true, always_sold):.3f}")

# %% [markdown]
# Its accuracy and precision are 0.21, the share of fast sales, and its recall is 1.0. Its F1 of
# 0.347 is more than twenty times the model's, though it makes 474 mistakes and the model makes 127.
#
# ## What to remember
#
# F1 needs a baseline just as accuracy does, and its baseline is the rule that always predicts
# positive. Report precision and recall beside it, since F1 cannot tell you which one is weak.
#
# ## Practice
#
# If you try things out, `truth` and `calls` are short names for `y_true` and `y_pred`.

# %%
truth, calls = y_true, y_pred

# %% [markdown] question="merge" points=1 lesson=4 topic="computing F1"
# Write `f1_from(precision, recall)`, which returns F1. If both are 0, it returns 0.
#
# `f1_from(1.0, 0.25)` is `0.4`.
#
# Hint: F1 is the harmonic mean, and not the plain one.
#
# Hint: Return 0 at once if `precision + recall == 0`. Otherwise divide twice their product by their
# sum.


# %%
def f1_from(precision, recall):
    ### BEGIN SOLUTION
    if precision + recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)
    ### END SOLUTION


# %% [markdown] question="same_f1" points=1 lesson=4 topic="what F1 hides"
# Model A has precision 0.9 and recall 0.3. Model B has precision 0.3 and recall 0.9. What does F1
# say? Set `f1_choice` to a letter in quotes.
#
# - (a) It prefers A.
# - (b) It gives them the same score, though they make very different mistakes.
# - (c) It gives them the same score, so either will do for any job.
#
# Hint: Try `f1_from` on both.
#
# Hint: The formula does not change when its two inputs change places. Would someone who fears a
# false negative feel the same about A and B?

# %%
f1_choice = ...
### BEGIN SOLUTION
f1_choice = "b"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Precision, recall and
#   F-measures](https://scikit-learn.org/stable/modules/model_evaluation.html#precision-recall-and-f-measures)
# - Google's Machine Learning Crash Course: [Accuracy, recall, precision, and related
#   metrics](https://developers.google.com/machine-learning/crash-course/classification/accuracy-precision-recall)
#
# **Next:** lesson 5 chooses the metric from the decision.
