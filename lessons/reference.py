# ---
# jupyter:
#   fourcells: {order: 400, minutes: 10}
# ---

# %% [markdown]
# # Reference
#
# The course on one page: its questions, its words and its code. Four more scores that you will meet
# elsewhere come last.
#
# ## Ten questions for any score
#
# 1. What does a baseline that reads no feature score? (Lesson 1)
# 2. What are the four counts? (Lesson 2)
# 3. Which mistake costs more, and does the metric track it? (Lessons 3 to 5)
# 4. Who chose the threshold, and on which rows? (Lesson 6)
# 5. Is the ranking good, whatever the threshold? (Lesson 7)
# 6. How wide is the interval? (Lesson 8)
# 7. Do the probabilities mean what they say? (Lesson 9)
# 8. Is the prevalence in the test the same as in real use? (Lesson 10)
# 9. Did the model know anything in the test that it will not know in real use? (Lesson 11)
# 10. Which class, and which group of people, does it serve worst? (Lessons 12 and 13)
#
# ## Key words
#
# | Word | Meaning | Lesson |
# |---|---|---|
# | **Feature**, **label** | What the model reads, and what it should predict. | 0, 1 |
# | **Positive class** | The class that you are looking for. | 0, 1 |
# | **Accuracy** | The share of all predictions that are right. | 0, 1 |
# | **Imbalanced** | One class is much rarer than the other. | 0, 1 |
# | **Baseline** | The score of a rule that reads no feature. | 1 |
# | **Confusion matrix** | The counts of true negatives (`tn`), false positives (`fp`, false alarms), false negatives (`fn`, misses) and true positives (`tp`, hits). | 0, 2 |
# | **Precision** | The share of the predicted positives that are right: `tp / (tp + fp)`. Also called positive predictive value. | 0, 3 |
# | **Recall** | The share of the positives that are found: `tp / (tp + fn)`. Also called sensitivity, or true positive rate. | 0, 3 |
# | **False positive rate** | The share of the negatives that are predicted positive: `fp / (fp + tn)`. | 0, 7 |
# | **F1** | The harmonic mean of precision and recall. | 4 |
# | **Threshold** | The score at or above which a row is predicted positive. | 6 |
# | **Validation rows** | Rows kept for making choices, so that the test rows stay untouched. | 6 |
# | **AUC** | The area under the ROC curve: the chance that a positive outscores a negative. | 7 |
# | **Average precision** | The summary of the precision-recall curve. | 7 |
# | **Prevalence**, or **base rate** | The share of the rows that are positive. | 7, 10 |
# | **Bootstrap** | Drawing the test rows again with replacement, to see how much a score varies. | 8 |
# | **Cross-validation** | Testing on each fold in turn, after training on the others. | 8 |
# | **Prior shift** | The prevalence changes, and each class looks as it did. The probabilities then need correcting. | 10 |
# | **Calibrated** | Of the rows that get probability p, a share p are positive. | 9 |
# | **Brier score**, **log loss** | Scores for probabilities. Lower is better. | 9 |
# | **Leakage** | Information that the model has in the test, and not in real use. | 11 |
# | **Macro average** | The plain mean of the classes' scores. | 4, 12 |
# | **Equal opportunity** | The same recall in each group. | 13 |
#
# ## Cheat sheet
#
# Every line of the table runs after this cell.

# %%
import numpy as np
from scipy.stats import binomtest
from sklearn import calibration, metrics, model_selection
from sklearn.dummy import DummyClassifier

from labkit import housing, pictures

market = housing.load()
y_true, y_pred = market.target_test, market.model.predict(market.data_test)
y_score = market.model.predict_proba(market.data_test)[:, 1]

# %% [markdown]
# | Task | Code | Note |
# |---|---|---|
# | Accuracy | `metrics.accuracy_score(y_true, y_pred)` | Give its baseline too. |
# | Baseline | `DummyClassifier().fit(market.data_train, market.target_train)` | Predicts the commoner class. |
# | Always positive | `DummyClassifier(strategy="constant", constant=True)` | The baseline for F1. |
# | Four counts | `tn, fp, fn, tp = metrics.confusion_matrix(y_true, y_pred, labels=[False, True]).ravel()` | `y_true` first, `False` first. |
# | Swapped arguments | `metrics.confusion_matrix(y_pred, y_true)` | A mistake. It gives no error, and exchanges `fp` with `fn`, and precision with recall. |
# | Reordered labels | `tp, fn, fp, tn = metrics.confusion_matrix(y_true, y_pred, labels=[True, False]).ravel()` | The names must be reversed too. |
# | Shares | `metrics.confusion_matrix(y_true, y_pred, normalize="all")` | Or by row, or by column: see lesson 5. |
# | Figure | `metrics.ConfusionMatrixDisplay.from_predictions(y_true, y_pred)` | Save before you show. |
# | Precision | `metrics.precision_score(y_true, y_pred, zero_division=np.nan)` | Undefined with no predicted positives. |
# | Recall | `metrics.recall_score(y_true, y_pred, zero_division=np.nan)` | Undefined with no positives. |
# | F1 | `metrics.f1_score(y_true, y_pred)` | Weighs precision and recall alike. |
# | Each class | `print(metrics.classification_report(y_true, y_pred, digits=3))` | Quote the rare class's row. |
# | Threshold | `y_pred_at_threshold = y_score >= 0.3` | Choose it on validation rows. |
# | AUC | `metrics.roc_auc_score(y_true, y_score)` | Scores, and not predictions. |
# | Average precision | `metrics.average_precision_score(y_true, y_score)` | Compare it with the prevalence. |
# | Interval for a share | `binomtest(12, 24).proportion_ci(method="wilson")` | The count, and then the denominator. |
# | Cross-validation | `model_selection.cross_val_score(market.model, market.data_train, market.target_train, scoring="roc_auc")` | Name the metric. Split by group or time if you must. |
# | Reliability diagram | `calibration.CalibrationDisplay.from_predictions(y_true, y_score, n_bins=5, strategy="uniform")` | Small bins are noisy. |
# | Brier score | `metrics.brier_score_loss(y_true, y_score)` | Lower is better. |
#
# ## Specificity
#
# **Specificity** is recall for the negative class: the share of the slow sales that were left
# alone, `tn / (tn + fp)`. Medical tests are often described by their sensitivity and specificity.

# %%
specificity = metrics.recall_score(y_true, y_pred, pos_label=False)
print(f"{specificity:.3f}")

# %% [markdown]
# The model leaves 0.996 of the slow sales alone. That is easy for a model that hardly ever predicts
# positive, so specificity means little without recall.
#
# ## Balanced accuracy
#
# **Balanced accuracy** is the plain mean of recall and specificity, so each class counts equally
# however rare it is. A rule that reads no feature scores 0.5. `adjusted=True` rescales it so that
# such a rule scores 0 and a perfect one still scores 1.

# %%
ways = {
    "accuracy": metrics.accuracy_score(y_true, y_pred),
    "balanced accuracy": metrics.balanced_accuracy_score(y_true, y_pred),
    "balanced, adjusted": metrics.balanced_accuracy_score(y_true, y_pred, adjusted=True),
}
pictures.bars(ways, "The same predictions, scored three ways")

# %% [markdown]
# The accuracy of 0.788 becomes 0.502, and 0.004 once it is adjusted. At the default threshold, the
# model is barely better than not looking.
#
# ## F-beta and Matthews' correlation
#
# **F-beta** is F1 with a preference. With `beta=2`, recall matters more than precision, and with
# `beta=0.5` less. **Matthews' correlation** is the correlation between the labels and the
# predictions. It uses all four cells, and runs from −1 to 1. Random guessing gives about 0. For a
# rule that always gives the same answer it is undefined, and scikit-learn returns 0.

# %%
print(f"F2:       {metrics.fbeta_score(y_true, y_pred, beta=2):.3f}")
print(f"F0.5:     {metrics.fbeta_score(y_true, y_pred, beta=0.5):.3f}")
print(f"Matthews: {metrics.matthews_corrcoef(y_true, y_pred):.3f}")

# %% [markdown]
# F2 is 0.010, close to the weak recall, and F0.5 is 0.036. Matthews' correlation is 0.021, which is
# almost nothing.
#
# ## Practice
#
# If you try things out, `truth`, `calls` and `scores` are short names for the three arrays above.

# %%
truth, calls, scores = y_true, y_pred, y_score

# %% [markdown] question="balanced" points=1 lesson=3 topic="balanced accuracy"
# Write `balanced_from(tn, fp, fn, tp)`. It returns the balanced accuracy from the four counts. Each
# class has at least one example.
#
# `balanced_from(8, 2, 3, 2)` is `0.6`.
#
# Hint: Work out one share for each row of the matrix.
#
# Hint: The top row gives `tn / (tn + fp)`. Do the same for the bottom row's right predictions, and
# take the plain mean of the two.


# %%
def balanced_from(tn, fp, fn, tp):
    ### BEGIN SOLUTION
    return (tn / (tn + fp) + tp / (tp + fn)) / 2
    ### END SOLUTION
