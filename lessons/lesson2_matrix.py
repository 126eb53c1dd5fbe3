# ---
# jupyter:
#   fourcells: {order: 30, minutes: 10}
# ---

# %% [markdown]
# # Lesson 2: The confusion matrix
#
# After this lesson you will be able to build a confusion matrix, name its four cells, and save it
# as a figure that you have checked.
#
# Accuracy says how often a model is wrong. The confusion matrix says *how* it is wrong, so it is
# the first thing to look at whenever the two mistakes have different costs.
#
# `housing.load()` repeats the work of lesson 1. For the 600 test listings we keep the true labels,
# `y_true`, and the model's predictions, `y_pred`.

# %%
from labkit import housing, pictures

market = housing.load()
y_true, y_pred = market.target_test, market.model.predict(market.data_test)

# %% [markdown]
# ## Four cells
#
# Each listing sold fast or did not, and the model predicted a fast sale or did not. So each falls
# into exactly one of four cells.

# %%
pictures.four_cells(y_true, y_pred)

# %% [markdown]
# The right-hand column is nearly empty: the model hardly ever predicts positive. The fast sales are
# in the bottom row, and all but one of them were missed.
#
# In each cell's name, *positive* or *negative* is what the model **predicted**, and *true* or
# *false* is whether it was right.
#
# | | predicted slow | predicted fast |
# |---|---|---|
# | **truly slow** | true negative, `tn` | false positive, `fp` (a false alarm) |
# | **truly fast** | false negative, `fn` (a miss) | true positive, `tp` (a hit) |
#
# `confusion_matrix` counts the cells in this same layout: the true class in the rows, the predicted
# class in the columns, and `False` first.

# %%
from sklearn.metrics import confusion_matrix

matrix = confusion_matrix(y_true, y_pred)
print(matrix)

# %% [markdown]
# `ravel` reads the matrix row by row, which lets us name all four counts in one line.

# %%
tn, fp, fn, tp = matrix.ravel()
print(f"{tn} true negatives, {fp} false positives, {fn} false negatives, {tp} true positive")

# %% [markdown]
# The right predictions lie on the diagonal, from the top left to the bottom right. Its share of the
# total is the accuracy.

# %%
print(f"{(tn + tp) / matrix.sum():.3f}")

# %% [markdown]
# That is the 0.788 of lesson 1, and we can now see that 472 of its 473 right predictions are true
# negatives. Compare the baseline.

# %%
print(confusion_matrix(y_true, market.baseline_calls))

# %% [markdown]
# Its second column is empty, because it never predicts positive. The model gains one true positive
# and adds two false positives, which is why it is one listing behind.
#
# ## Pitfall: swapped arguments give no error
#
# `y_true` and `y_pred` are both 600 booleans, so scikit-learn cannot know if you pass them the
# wrong way round.

# %%
print(confusion_matrix(y_pred, y_true))

# %% [markdown]
# The matrix has turned about its diagonal. It now shows 125 false positives and 2 false negatives,
# as if the model predicted positive far too often. As a quick test, the bottom row should add up to
# the number of fast sales, 126. Here it adds up to 3.
#
# ## Pitfall: naming the cells after reordering them
#
# `labels` sets the order of the rows and columns. Some people like the positive class first.

# %%
reordered = confusion_matrix(y_true, y_pred, labels=[True, False])
print(reordered)

# %% [markdown]
# That matrix is correct. The trouble starts when the usual line of names is applied to it.

# %%
tn, fp, fn, tp = reordered.ravel()
print(f"{tp} true positives?")

# %% [markdown]
# Python hands out names by position, so `tp` now holds the 472 true negatives. The order `tn, fp,
# fn, tp` is right only when `False` comes first.
#
# `labels` has a better use. On a few rows one class may never appear, and scikit-learn would then
# return a single cell. `labels=[False, True]` always gives all four.

# %%
print(confusion_matrix(y_true[:1], y_pred[:1], labels=[False, True]))

# %% [markdown]
# One listing, and still two rows and two columns.
#
# ## Save it as a figure
#
# `ConfusionMatrixDisplay.from_predictions` counts and draws, and takes the same `labels`. We make a
# figure of 5 by 4 inches, draw on its axes, and save it.

# %%
import matplotlib.pyplot as plt
from sklearn.metrics import ConfusionMatrixDisplay

figure, axes = plt.subplots(figsize=(5, 4), layout="constrained")
drawn = ConfusionMatrixDisplay.from_predictions(y_true, y_pred, cmap="Blues", ax=axes)
axes.set_title("Test listings")
figure.savefig("confusion.png", dpi=150)
plt.close(figure)

# %% [markdown]
# Save last. Whatever you add afterwards is not in the file, and `plt.savefig` after `plt.show()`
# writes a blank picture. So look at the file itself.

# %%
pictures.show("confusion.png", "Confusion matrix with the cells 472, 2, 125 and 1.")

# %% [markdown]
# ## Pitfall: trusting a picture without printing its cells
#
# The 2 and the 1 have the same colour, and a matrix drawn from swapped arguments would look just as
# tidy. Ask the figure what it holds.

# %%
print("cells:", [text.get_text() for text in drawn.text_.ravel()])
print("y axis:", axes.get_ylabel())
print("Axes in the figure:", len(figure.axes))

# %% [markdown]
# The cells read 472, 2, 125 and 1, as in our matrix, and the true class is on the y axis. The
# figure has two Axes because the colour bar is one too.
#
# ## What to remember
#
# `y_true` comes first, the true class is in the rows, and `False` comes first. Check that the
# bottom row adds up to the number of positives.
#
# ## Practice
#
# The practices use two short names: `truth` is `y_true`, and `calls` is `y_pred`.

# %%
truth, calls = y_true, y_pred

# %% [markdown] question="draw" points=1 lesson=2 topic="drawing the matrix"
# Write `save_matrix(truth, calls, path)`. It draws the confusion matrix in scikit-learn's layout,
# with its counts, on a figure of 5 by 4 inches, and saves it to `path` at 150 dpi. No row or column
# will be empty. Any labels on the axes must match the layout. The cell after yours uses it to save
# `confusion.png` again.
#
# Hint: The cell that saved `confusion.png` above has all that you need.
#
# Hint: Make the figure with `plt.subplots`, draw with `from_predictions`, and give `savefig` the
# `path` argument in place of a fixed name.


# %%
def save_matrix(truth, calls, path):
    ### BEGIN SOLUTION
    figure, axes = plt.subplots(figsize=(5, 4), layout="constrained")
    ConfusionMatrixDisplay.from_predictions(truth, calls, ax=axes)
    figure.savefig(path, dpi=150)
    ### END SOLUTION


# %% before_check=true only_shows=true
import labkit.housing

market = labkit.housing.load()
with labkit.saved_figure("confusion.png") as path:
    save_matrix(market.target_test, market.model_calls, path)

# %% [markdown] question="read_matrix" points=1 lesson=2 topic="reading the matrix"
# For another model, `confusion_matrix(y_true, y_pred)` gives `[[50, 8], [3, 39]]`. How many false
# negatives does it have? Set `matrix_choice` to a letter in quotes.
#
# - (a) 3
# - (b) 8
# - (c) 39
#
# Hint: A false negative is a listing that truly sold fast. Which row holds those?
#
# Hint: Take the bottom row, and then the column of listings that were predicted slow.

# %%
matrix_choice = ...
### BEGIN SOLUTION
matrix_choice = "a"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Confusion
#   matrix](https://scikit-learn.org/stable/modules/model_evaluation.html#confusion-matrix)
# - StatQuest's video "Machine Learning Fundamentals: The Confusion Matrix"
#
# **Next:** lab 1 takes the matrix to each neighborhood.
