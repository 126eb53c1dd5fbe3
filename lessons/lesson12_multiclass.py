# ---
# jupyter:
#   fourcells: {assignment: lessons2, order: 270, minutes: 20}
# ---

# %% [markdown]
# # Lesson 12: More than two classes
#
# After this lesson you will be able to read a confusion matrix of any size, and to choose between
# macro, weighted and micro averages. You need lessons 4 and 11.
#
# ## Three states of a heart
#
# Before a birth, a machine can record the baby's heart rate. This data has 2,126 segments, cut from
# 352 such recordings. Three doctors who specialise in births labelled each segment as normal,
# suspect or pathological (showing signs of illness). We use it as an exercise, and not as clinical
# advice.

# %%
import pandas as pd

from labkit import pictures

data = pd.read_csv("data/ctg.csv.gz")
y_true, recording = data.pop("state"), data.pop("recording")
y_true.value_counts()

# %% [markdown]
# The class that matters most is the rarest, with 176 segments. We get a forest's prediction for
# each segment by cross-validation.

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict

forest = RandomForestClassifier(50, random_state=42)
folds = StratifiedKFold(5, shuffle=True, random_state=42)
y_pred = cross_val_predict(forest, data, y_true, cv=folds)
print(f"accuracy {(y_pred == y_true).mean():.2f}, baseline {(y_true == 'normal').mean():.2f}")

# %% [markdown]
# The accuracy is 0.95, against 0.78 for always saying "normal".
#
# ## A larger confusion matrix
#
# The layout is the same as before: the true class in the rows, and the predicted class in the
# columns.

# %%
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix

states = ["normal", "suspect", "pathological"]
axes = pictures.new_axes(width=5)
ConfusionMatrixDisplay.from_predictions(
    y_true, y_pred, labels=states, cmap="Blues", colorbar=False, ax=axes
)
matrix = confusion_matrix(y_true, y_pred, labels=states)
pictures.show(axes.figure, f"A confusion matrix with the rows {matrix.tolist()}.")

# %% [markdown]
# The diagonal holds the right predictions. There are now six kinds of mistake, and they are not
# equally bad. The worst is at the bottom left: pathological, but predicted normal.
#
# ## One class against the rest
#
# For precision and recall, take one class as positive and all the others as negative. A class's
# recall is its diagonal cell divided by its row. Its precision is that cell divided by its column.

# %%
print("recall:   ", (matrix.diagonal() / matrix.sum(axis=1)).round(2))
print("precision:", (matrix.diagonal() / matrix.sum(axis=0)).round(2))

# %% [markdown]
# The classification report gives the same numbers, a row for each class.

# %%
from sklearn.metrics import classification_report

print(classification_report(y_true, y_pred, labels=states))

# %% [markdown]
# The suspect class is the hardest, with a recall of 0.78. It lies between the other two, and is
# confused with normal.
#
# ## Three ways to average
#
# | `average=` | How | A small class counts |
# |---|---|---|
# | `"macro"` | the plain mean of the classes' scores | as much as a large one |
# | `"weighted"` | their mean, weighted by the size of each class | little |
# | `"micro"` | add up TP, FP and FN over the classes, and then divide | little |

# %%
from sklearn.metrics import f1_score

averages = ["micro", "weighted", "macro"]
pictures.bars({a: f1_score(y_true, y_pred, average=a) for a in averages}, "F1 of the forest")

# %% [markdown]
# The macro F1 of 0.90 is the lowest, because it gives the two small classes as much weight as the
# large one.
#
# ## Pitfall: micro F1 is just accuracy
#
# When each row has one class, every mistake is a false positive for one class and a false negative
# for another. So the totals of FP and FN are equal, and micro precision, recall and F1 are all the
# same number.

# %%
print(
    f"micro F1 {f1_score(y_true, y_pred, average='micro'):.3f}, accuracy {(y_pred == y_true).mean():.3f}"
)

# %% [markdown]
# Both are 0.948. Reporting micro F1 beside accuracy adds nothing.
#
# ## Pitfall: the weighted average hides the rare class
#
# Break the model on purpose, so that it never says "pathological".

# %%
broken = pd.Series(y_pred).replace("pathological", "normal")
pictures.bars({a: f1_score(y_true, broken, average=a) for a in averages}, "F1 of the broken model")

# %% [markdown]
# This model misses every pathological segment, and its weighted F1 is still 0.837. The macro F1
# falls to 0.585. Better still, report the recall of the class that matters.
#
# ## Pitfall: the labels are sorted alphabetically
#
# Without `labels`, scikit-learn sorts the classes. `target_names` does not reorder them: it only
# renames them, by position.

# %%
print(sorted(states))
print(classification_report(y_true, y_pred, target_names=states))

# %% [markdown]
# The row named "pathological" now has a support of 295, so it is really the suspect class. Nothing
# warned us. Pass `labels`, and check the supports against `value_counts`.
#
# ## Pitfall: segments of one recording
#
# Did you notice the groups? Segments of one recording come from the same baby. Our folds put them
# on both sides, but the hospital will use the model on *new* babies. Below, `average=None` gives
# one score for each class.

# %%
from sklearn.metrics import recall_score
from sklearn.model_selection import StratifiedGroupKFold

honest = cross_val_predict(forest, data, y_true, groups=recording, cv=StratifiedGroupKFold(5))


# %%
def summary(y_pred):
    recalls = recall_score(y_true, y_pred, labels=states, average=None)
    overall = {
        "accuracy": (y_pred == y_true).mean(),
        "macro F1": f1_score(y_true, y_pred, average="macro"),
    }
    return overall | {f"recall, {state}": value for state, value in zip(states, recalls)}


pd.DataFrame({"split by row": summary(y_pred), "split by recording": summary(honest)}).round(2)

# %% [markdown]
# Accuracy slips only from 0.95 to 0.92. But the macro F1 falls from 0.90 to 0.84, and the recall on
# the pathological class from 0.89 to 0.82. On these folds recall fell furthest for the two rare
# classes, and accuracy showed little of that. With so few pathological segments, the size of the
# fall is uncertain.
#
# ## What to remember
#
# - Read the whole matrix, and give a score for each class.
# - If you need one number and small classes matter, use the macro average.
# - Always pass `labels`.
#
# ## Practice

# %% [markdown] question="macro" points=1 lesson=12 topic="macro recall"
# Write `macro_recall(matrix)`. Given a square NumPy array in scikit-learn's layout, it returns the
# plain mean of the classes' recalls. No row or column is empty.
#
# `macro_recall(np.array([[9, 1, 0], [2, 2, 0], [0, 3, 2]]))` is `0.6`.
#
# Hint: Each recall is a diagonal cell divided by the total of its row.
#
# Hint: `matrix.sum(axis=1)` gives the totals of the rows. Divide, and then take the mean.


# %%
def macro_recall(matrix):
    ### BEGIN SOLUTION
    return (matrix.diagonal() / matrix.sum(axis=1)).mean()
    ### END SOLUTION


# %% [markdown] question="middle_class" points=1 lesson=12 topic="precision of one class"
# A confusion matrix is `[[50, 6, 0], [4, 12, 4], [1, 12, 11]]`. Set `middle_precision` to the
# precision of the middle class.
#
# Hint: Precision divides by everything that was predicted as that class.
#
# Hint: That is the middle column, and not the middle row.

# %%
middle_precision = ...
### BEGIN SOLUTION
middle_precision = 12 / (6 + 12 + 12)
### END SOLUTION

# %% [markdown] question="which_average" points=1 lesson=12 topic="choosing an average"
# A model names 30 kinds of bird. Two kinds make up 90% of the photos, but the rare kinds matter
# just as much. Which F1 should you report? Set `average_choice` to a letter in quotes.
#
# - (a) Macro.
# - (b) Weighted.
# - (c) Micro.
#
# Hint: Should each photo count equally, or each kind of bird?
#
# Hint: Look at the table of the three averages.

# %%
average_choice = ...
### BEGIN SOLUTION
average_choice = "a"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [From binary to multiclass and
#   multilabel](https://scikit-learn.org/stable/modules/model_evaluation.html#from-binary-to-multiclass-and-multilabel)
# - Google's Machine Learning Crash Course: [Multi-class
#   classification](https://developers.google.com/machine-learning/crash-course/classification/multiclass)
#
# **Next:** lesson 13 splits a score by the people that it affects.
