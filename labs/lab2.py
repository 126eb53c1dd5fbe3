# ---
# jupyter:
#   fourcells: {order: 80, minutes: 20}
# ---

# %% [markdown]
# # Lab 2: Keep or drop the price
#
# The site would like to predict a fast sale *before* the seller has settled on a price. Can the
# model do without that column? You will build it both ways and compare the two for the seller alert
# and the featured slot.
#
# You need lessons 1 to 5. The grader also tries your functions on rows that you have not seen. You
# do not need to round. If you round, keep at least three decimals. Run this cell first.

# %%
import numpy as np
import pandas as pd
from sklearn.metrics import (
    classification_report,
    confusion_matrix,
    f1_score,
    precision_score,
    recall_score,
)
from sklearn.model_selection import train_test_split

from labkit import housing

market = housing.load()

# %% [markdown]
# ## Name the metrics first

# %% [markdown] question="metrics" points=1 lesson=5 topic="choosing metrics"
# The seller alert fears leaving a seller unwarned of a fast sale. The featured slot fears giving
# space to a home that sells slowly. Set each variable to `"accuracy"`, `"precision"`, `"recall"` or
# `"f1"`.
#
# Hint: For each team, is the feared mistake a false negative or a false positive?
#
# Hint: Find the ratio that has that mistake, and not the other one, in its denominator.

# %%
alert_metric = ...
slot_metric = ...
### BEGIN SOLUTION
alert_metric = "recall"
slot_metric = "precision"
### END SOLUTION

# %% [markdown]
# ## Rows to choose on
#
# Keeping or dropping a column is a choice. If we made it on the test rows, they could no longer
# give an honest final score. So we split the *training* rows again: 1,800 to **fit** on, and 600
# **validation** rows to compare on. The test rows are not used in this lab.

# %%
data_fit, data_validation, target_fit, target_validation = train_test_split(
    market.data_train,
    market.target_train,
    test_size=0.25,
    random_state=42,
    stratify=market.target_train,
)
with_price = ["area_sqm", "year_built", "distance_km", "rooms", "bathrooms", "price"]
without_price = with_price[:-1]

# %% [markdown]
# `housing.make_model(numeric)` gives a new, unfitted copy of lesson 1's pipeline. It reads the
# numeric columns that you list, and all the categories. Give it whole frames: it picks those
# columns out itself.

# %% [markdown] question="fit" points=3 lesson=1 topic="fitting and predicting"
# Write `validation_calls(numeric, data_fit, target_fit, data_validation)`. It makes that pipeline
# for the `numeric` columns, fits it on the fit rows, and returns its predictions for the validation
# rows: one `True` or `False` for each.
#
# Hint: There are three steps: make, fit and predict. Each needs some of the four arguments.
#
# Hint: `fit` takes the data and then the labels. `predict` takes only data, and it must be the rows
# that the model has not seen.


# %%
def validation_calls(numeric, data_fit, target_fit, data_validation):
    ### BEGIN SOLUTION
    pipeline = housing.make_model(numeric)
    pipeline.fit(data_fit, target_fit)
    return pipeline.predict(data_validation)
    ### END SOLUTION


# %% [markdown]
# Here are the two pipelines' confusion matrices on the validation rows. Look at the right-hand
# column of each.

# %%
calls_with = validation_calls(with_price, data_fit, target_fit, data_validation)
calls_without = validation_calls(without_price, data_fit, target_fit, data_validation)
print("with price", confusion_matrix(target_validation, calls_with), sep="\n")
print("without price", confusion_matrix(target_validation, calls_without), sep="\n")

# %% [markdown]
# ## Score them
#
# From here on, `truth` holds the true labels (`y_true`), as a Series of booleans. `calls` holds the
# predictions (`y_pred`), as an array of booleans. To try a function yourself,
# `housing.make_calls(4, 1, 3, 2)` makes up such a pair with 4 true negatives, 1 false positive, 3
# false negatives and 2 true positives.

# %% [markdown] question="scores" points=4 lesson=3 topic="four metrics"
# Write `score_calls(truth, calls)`. It returns a dict with the keys `"calls"` (how many predictions
# are `True`), `"precision"`, `"recall"` and `"f1"`.
#
# Precision is `nan` when nothing is predicted positive, and recall is `nan` when there are no fast
# sales. F1 is 0 when there are mistakes but no true positives. At least one value in the two
# arguments is `True`, and at least one is `False`.
#
# For the made-up pair above, `"calls"` is `3` and `"f1"` is `0.5`.
#
# Hint: scikit-learn has a function for each ratio. By default, they hide an empty denominator.
#
# Hint: Lesson 3 shows the argument that chooses what an undefined ratio becomes. Let `f1_score`
# work from the predictions, since a formula with `nan` in it gives `nan`.


# %%
def score_calls(truth, calls):
    ### BEGIN SOLUTION
    return {
        "calls": calls.sum(),
        "precision": precision_score(truth, calls, zero_division=np.nan),
        "recall": recall_score(truth, calls, zero_division=np.nan),
        "f1": f1_score(truth, calls),
    }
    ### END SOLUTION


# %% [markdown]
# Read the precision column with care. Its two entries mean different things, and they are not a
# tie.

# %% for_marker=true
pd.DataFrame(
    [score_calls(target_validation, calls_with), score_calls(target_validation, calls_without)],
    index=["with price", "without price"],
)

# %% [markdown] question="report" points=2 lesson=4 topic="the classification report"
# Write `honest_report(truth, calls)`. It returns the text of scikit-learn's classification report,
# with three digits, and with `nan` wherever a ratio is undefined. Return the text: the next cell
# prints it. At least one value in the two arguments is `True`, and at least one is `False`.
#
# For the made-up pair, the row for `True` reads `0.667 0.400 0.500 5`.
#
# Hint: Lesson 4 printed such a report, and set its number of digits.
#
# Hint: `classification_report` takes the same argument for empty denominators as `precision_score`
# does.


# %%
def honest_report(truth, calls):
    ### BEGIN SOLUTION
    return classification_report(truth, calls, digits=3, zero_division=np.nan)
    ### END SOLUTION


# %% [markdown]
# This is the report for the pipeline without the price. The macro precision is meant to be the mean
# of the two classes. Work out what it has averaged here.

# %%
print(honest_report(target_validation, calls_without))

# %% [markdown]
# ## Make a recommendation

# %% [markdown] question="decide" points=3 topic="a recommendation"
# A colleague says: "Both pipelines score zero, so the price is useless. And the macro precision
# without it is a healthy 0.792." In four to six sentences, explain why these results cannot rank
# the two pipelines for either team, what is wrong with that 0.792, and what you would try next.
#
# Hint: How many predicted positives does each precision rest on?
#
# Hint: `predict` says `True` only above a probability of 0.5. What did the picture of the
# probabilities in lesson 5 show below that line?

# %% [markdown]
# **Model-written answer.** Both pipelines find none of the 125 fast sales, so their recalls tie at
# 0 and give the alert team nothing to choose by. For the slot team, one precision is 0.0 from a
# single false positive and the other is undefined, which is neither a tie nor evidence. The macro
# precision skips the nan, so 0.792 is just the precision on slow sales. At a threshold of 0.5 the
# two rules hardly ever predict positive, which says little about how well they order the listings.
# I would lower the threshold and compare them on the validation rows at the same number of
# predicted positives.
#
# **Rubric.**
#
# - 1 point: recall is 0 for both, and 0.0 from one prediction cannot be ranked against nan.
# - 1 point: the macro precision leaves out the nan, and describes slow sales alone.
# - 1 point: proposes another threshold, or comparing probabilities, without using the test rows.
