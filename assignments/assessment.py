# ---
# jupyter:
#   fourcells: {order: 120, minutes: 40}
# ---

# %% [markdown]
# # Assessment: Reading a classifier's scores
#
# There are four questions. Each has two parts that a machine checks, and one that a person reads.
# You need lessons 1 to 5.
#
# Work them out by reasoning. You may type a number as a sum or a fraction, such as `1 / 3`. If you
# round a ratio, keep at least three decimals. Counts must be exact. The checks here look only at
# the form of an answer, and do not say whether it is right.
#
# The questions use two confusion matrices, both in scikit-learn's layout: the **housing model** on
# its test rows, and a **parcel model** that predicts which deliveries will be late. A late parcel
# is the positive class.
#
# | Housing | predicted `False` | predicted `True` |
# |---|---|---|
# | **truly `False`** | 472 | 2 |
# | **truly `True`** | 125 | 1 |
#
# | Parcels | predicted `False` | predicted `True` |
# |---|---|---|
# | **truly `False`** | 161 | 27 |
# | **truly `True`** | 3 | 9 |
#
# ## 1. Accuracy and the four cells

# %% [markdown] question="cells" label="1a" points=2 lesson=2 topic="the four cells"
# Give the parcel model's four counts.
#
# Hint: The rows are what happened, and the columns are what the model said.
#
# Hint: In each name, "positive" or "negative" is what the model said, and "true" or "false" is
# whether it was right.

# %%
true_positives = ...
false_positives = ...
false_negatives = ...
true_negatives = ...
### BEGIN SOLUTION
true_positives = 9
false_positives = 27
false_negatives = 3
true_negatives = 161
### END SOLUTION

# %% [markdown] question="baseline" label="1b" points=1 lesson=1 topic="the baseline"
# How many parcels does the parcel model get right? How many would a rule get right that always
# predicts the commoner class?
#
# Hint: Right predictions lie on the diagonal.
#
# Hint: The simple rule is right about every parcel of one true class, whatever the model said about
# it.

# %%
model_right = ...
majority_right = ...
### BEGIN SOLUTION
model_right = 161 + 9
majority_right = 161 + 27
### END SOLUTION

# %% [markdown] question="explain_accuracy" label="1c" points=3 topic="explaining accuracy"
# On the housing rows, a rule that reads no feature gets 474 right and the model gets 473. Explain
# how, naming the cells. Then suppose that someone calls `confusion_matrix(y_pred, y_true)` and
# reads the result in the usual way. What would they conclude about the model, and why does
# scikit-learn raise no error?
#
# Hint: The two rules differ only on the listings that the model predicted positive.
#
# Hint: Swapping the arguments exchanges two of the cells. What could scikit-learn use to tell the
# arguments apart?

# %% [markdown]
# **Model-written answer.** Always predicting a slow sale is right on all 474 slow sales. The model
# keeps 472 true negatives, turns 2 into false positives, and gains only 1 true positive, leaving
# 125 false negatives, so it ends one behind. With the arguments swapped, a reader sees 125 false
# positives and 2 false negatives, and concludes that the model predicts positive far too often.
# Nothing raises because both arguments are valid lists of booleans of the same length.
#
# **Rubric.**
#
# - 1 point: 1 true positive gained against 2 false positives, with the cells rightly named.
# - 1 point: the swap exchanges false negatives and false positives, so the model seems to predict
#   positive too often.
# - 1 point: the two arguments have the same type and length.

# %% [markdown]
# ## 2. Two denominators

# %% [markdown] question="ratios" label="2a" points=2 lesson=3 topic="precision and recall"
# For the parcel model, give the precision, the recall, and what `precision_score(y_pred, y_true)`
# returns with its arguments swapped like that.
#
# Hint: Both ratios have the same cell on top.
#
# Hint: One divides by a column and the other by a row. Swapping the arguments exchanges the rows
# with the columns.

# %%
parcel_precision = ...
parcel_recall = ...
swapped_precision = ...
### BEGIN SOLUTION
parcel_precision = 9 / (9 + 27)
parcel_recall = 9 / (9 + 3)
swapped_precision = 9 / (9 + 3)
### END SOLUTION

# %% [markdown] question="undefined" label="2b" points=1 lesson=3 topic="an undefined ratio"
# A rule says that no parcel will be late, and is scored on the same parcels. Give its precision and
# its recall. For one that is undefined, write `float("nan")`.
#
# Hint: Write each one as a fraction before you divide.
#
# Hint: A ratio is undefined only when its denominator is 0. A numerator of 0 is no problem.

# %%
silent_precision = ...
silent_recall = ...
### BEGIN SOLUTION
silent_precision = float("nan")
silent_recall = 0 / 12
### END SOLUTION

# %% [markdown] question="explain_ratios" label="2c" points=3 topic="explaining the ratios"
# For the housing model, say what each denominator counts, and why the swapped `precision_score`
# gives 0.008. Why does the baseline's precision warn, while its recall does not? What would
# `zero_division=1.0` and `zero_division=np.nan` each tell a reader about the baseline?
#
# Hint: Give the two denominators as numbers, for the model and then for the baseline.
#
# Hint: Which of the values is measured, and which is only what you asked to be given?

# %% [markdown]
# **Model-written answer.** Precision divides by the 3 predicted positives, and recall by the 126
# fast sales. Swapped, the function takes the 126 fast sales for the predicted positives, so it
# returns the recall, 0.008. The baseline never predicts positive, so its precision is 0 of 0 and
# warns, while its recall is a real 0 of 126. A 1.0 tells the reader that its positive predictions
# were perfect, which is false. A nan tells them that there was nothing to measure.
#
# **Rubric.**
#
# - 1 point: both denominators, and that the swap exchanges them.
# - 1 point: only the precision has an empty denominator.
# - 1 point: 1.0 is a misleading substitute, and nan says "undefined".

# %% [markdown]
# ## 3. One number for two

# %% [markdown] question="f1" label="3a" points=2 lesson=4 topic="computing F1"
# Give the parcel model's F1, and the F1 of a rule that says every parcel will be late.
#
# Hint: F1 is not the plain mean of precision and recall.
#
# Hint: Lesson 4 has a formula that uses three of the counts. For the second rule, write out its own
# matrix first.

# %%
parcel_f1 = ...
always_late_f1 = ...
### BEGIN SOLUTION
parcel_f1 = 2 * 9 / (2 * 9 + 27 + 3)
always_late_f1 = 2 * 12 / (2 * 12 + 188)
### END SOLUTION

# %% [markdown] question="teams" label="3b" points=1 lesson=5 topic="a metric for each team"
# The refunds desk pays out in advance on each parcel that is predicted late, and fears paying for
# one that arrives on time. The medicines desk fears any late parcel that nobody saw coming. Set
# each variable to `"accuracy"`, `"precision"`, `"recall"` or `"f1"`.
#
# Hint: Name the cell that each desk fears.
#
# Hint: Choose the ratio whose denominator has that cell, and not the other mistake.

# %%
refunds_metric = ...
medicines_metric = ...
### BEGIN SOLUTION
refunds_metric = "precision"
medicines_metric = "recall"
### END SOLUTION

# %% [markdown] question="explain_f1" label="3c" points=3 topic="explaining F1"
# The housing model's F1 is 0.016, the plain mean of its precision and recall is 0.171, and the
# always-sold rule's F1 is 0.347. Explain both gaps. Then name the metric of the seller alert and of
# the featured slot, and say why the always-sold rule's recall of 1.0 and the model's precision of
# 0.333 satisfy neither team.
#
# Hint: Which of its two inputs does a harmonic mean stay close to?
#
# Hint: For each of the last two scores, give the count that it leaves out or rests on.

# %% [markdown]
# **Model-written answer.** The harmonic mean stays near the smaller input, the recall of 0.008,
# while the plain mean is carried by the precision. Always-sold has recall 1.0 and precision 0.21,
# and even its weaker score is far above the model's, so its F1 is higher. The alert watches recall,
# but a recall of 1.0 comes with 474 wasted alerts, so an alert means nothing. The slot watches
# precision, but 0.333 is 1 of 3 picks, which luck could easily give and which fills few slots.
#
# **Rubric.**
#
# - 1 point: F1 follows the weaker ratio, which explains both gaps.
# - 1 point: the alert uses recall, and 1.0 hides 474 false positives.
# - 1 point: the slot uses precision, and 0.333 rests on 3 predictions.

# %% [markdown]
# ## 4. Review a script
#
# A colleague runs this on the **housing** model. Read it, and do not run it.
#
# ```python
# tn, fp, fn, tp = confusion_matrix(y_true, y_pred, labels=[True, False]).ravel()
# precision = tp / (tp + fp)
# recall = tp / (tp + fn)
# accuracy = (tp + tn) / (tn + fp + fn + tp)
# print(f"{precision:.3f} {recall:.3f} {accuracy:.3f}")
# ```
#
# They report the three numbers as the precision on fast sales, the recall on fast sales, and the
# accuracy.

# %% [markdown] question="script" label="4a" points=2 lesson=2 topic="reading a script"
# Which three numbers does the script print?
#
# Hint: First write out the matrix that `labels=[True, False]` gives.
#
# Hint: Hand its cells to the four names row by row, whatever the names say. Then follow the
# arithmetic.

# %%
printed_precision = ...
printed_recall = ...
printed_accuracy = ...
### BEGIN SOLUTION
printed_precision = 472 / (472 + 125)
printed_recall = 472 / (472 + 2)
printed_accuracy = (472 + 1) / 600
### END SOLUTION

# %% [markdown] question="claims" label="4b" points=1 lesson=2 topic="checking its claims"
# Which of the colleague's three claims hold? Set each variable to `True` or `False`.
#
# Hint: Compare what the script prints with what you know of this model.
#
# Hint: Which formulas stay the same when the two classes change places?

# %%
precision_claim_holds = ...
recall_claim_holds = ...
accuracy_claim_holds = ...
### BEGIN SOLUTION
precision_claim_holds = False
recall_claim_holds = False
accuracy_claim_holds = True
### END SOLUTION

# %% [markdown] question="explain_script" label="4c" points=3 topic="mending the script"
# Write your review. What does the variable `tp` really hold, and so what do the printed numbers
# describe? Justify your verdict on the accuracy. Give a one-line fix.
#
# Hint: Which class comes last in this matrix?
#
# Hint: You could change the order of the labels, or the order of the names.

# %% [markdown]
# **Model-written answer.** With `True` first, the last cell is the 472 true negatives, so `tp`
# holds those, and `fp` and `fn` are exchanged too. The 0.791 and 0.996 are the precision and recall
# of slow sales, while the fast sales' are 0.333 and 0.008. The accuracy of 0.788 survives because
# it adds both diagonal cells, whichever is called which. To fix it, use `labels=[False, True]`.
#
# **Rubric.**
#
# - 1 point: `tp` holds the true negatives, so the two ratios describe slow sales.
# - 1 point: accuracy does not depend on which class is positive.
# - 1 point: a working fix, such as `labels=[False, True]` or `tp, fn, fp, tn = ...`.
