# ---
# jupyter:
#   fourcells: {order: 20, minutes: 12}
# ---

# %% [markdown]
# # Lesson 1: Accuracy and the majority baseline
#
# After this lesson you will be able to compute a classifier's accuracy, and to say whether it is
# any good by comparing it with a rule that knows nothing.
#
# ## Which homes sell fast?
#
# A property site wants to predict which listings will sell within 30 days. We have 3,000 listings.
# They are synthetic, and were made for this course. Here are the first three. `.T` turns the table
# on its side, so that all its columns fit.

# %%
import pandas as pd

listings = pd.read_csv("data/listings.csv")
listings.head(3).T

# %% [markdown]
# `sold_in_30_days` is the **label**: what we want to predict. The other columns are the
# **features**: what the model may read. `True` is a **fast sale**. It is the thing we are looking
# for, so it is the **positive class**. A listing for which the model says `True` is **predicted
# positive**.
#
# A model must be judged on rows that it has never seen, so we set a fifth of them aside. `stratify`
# keeps the share of fast sales the same in both parts. `random_state` is a **seed**: the same seed
# always gives the same random split.

# %%
from sklearn.model_selection import train_test_split

data = listings.drop(columns="sold_in_30_days")
target = listings["sold_in_30_days"]
data_train, data_test, target_train, target_test = train_test_split(
    data, target, test_size=0.2, random_state=42, stratify=target
)
target_test.value_counts()

# %% [markdown]
# The 600 test rows hold 474 slow sales and 126 fast ones. Data like this, where one class far
# outnumbers the other, is called **imbalanced**. Keep the number 474 in mind.
#
# ## Build the model
#
# This course is about judging a model, so you need only follow the outline here. The model takes
# numbers, and each kind of column needs its own preparation.
#
# Some numeric columns have gaps. We fill each gap with the column's median, note that it was a gap,
# and put all the columns on one scale.

# %%
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

numeric = ["area_sqm", "year_built", "distance_km", "rooms", "bathrooms", "price"]
fill_and_scale = make_pipeline(
    SimpleImputer(strategy="median", add_indicator=True), StandardScaler()
)

# %% [markdown]
# A column such as the neighborhood becomes one column of 0s and 1s for each of its values. The
# condition runs from poor to excellent, so it becomes a single column from 0 to 3.

# %%
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

nominal = ["neighborhood", "property_type", "energy_rating"]
one_hot = OneHotEncoder(sparse_output=False, handle_unknown="ignore")
in_order = OrdinalEncoder(categories=[["poor", "fair", "good", "excellent"]])

# %% [markdown]
# A **pipeline** joins that preparation to a classifier, here a logistic regression. `fit` learns
# from the training rows alone.

# %%
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression

preparation = make_column_transformer(
    (fill_and_scale, numeric), (one_hot, nominal), (in_order, ["condition"])
)
model = make_pipeline(preparation, LogisticRegression()).fit(data_train, target_train)

# %% [markdown]
# `predict` gives one `True` or `False` for each test listing. In everyday English a prediction is a
# *call*, and some names in the course's code use that short word.

# %%
model_calls = model.predict(data_test)
model_calls[:5]

# %% [markdown]
# The first five are all `False`. How good are the 600 taken together?
#
# ## Accuracy
#
# **Accuracy** is the share of predictions that match the true labels.
#
# $$\text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}}$$
#
# Like every metric in scikit-learn, `accuracy_score` takes the true labels first, as `y_true`, and
# then the predictions, as `y_pred`.

# %%
from sklearn.metrics import accuracy_score

round(accuracy_score(target_test, model_calls), 3)

# %% [markdown]
# There is no more to it than comparing and averaging. `True` counts as 1 and `False` as 0, so the
# mean of a column of booleans is the share that is `True`.

# %%
is_right = model_calls == target_test
print(f"{is_right.sum()} right of {len(is_right)}: {is_right.mean():.3f}")

# %% [markdown]
# A classifier's `score` method predicts and computes the accuracy in one step.

# %%
round(model.score(data_test, target_test), 3)

# %% [markdown]
# All three give 0.788. Nearly four in five sounds good. But compared with what?
#
# ## The baseline
#
# A **baseline** is the score of a rule that is too simple to be worth anything. `DummyClassifier`
# never looks at a listing. It learns only how common each class is, and then always predicts the
# commoner one.

# %%
from sklearn.dummy import DummyClassifier

baseline = DummyClassifier().fit(data_train, target_train)
baseline.strategy, baseline.class_prior_.round(3)

# %% [markdown]
# Its strategy is called `prior`. In the training rows, 0.791 of the sales were slow and 0.209 were
# fast, so it should never predict a fast sale.

# %%
baseline_calls = baseline.predict(data_test)
print("predicted positive:", baseline_calls.sum())
print("accuracy:", accuracy_score(target_test, baseline_calls))

# %% [markdown]
# It never predicts positive, and is right about all 474 slow sales: 474 of 600 is 0.79.
#
# ## Pitfall: accuracy without its baseline
#
# Put the two side by side.

# %%
from labkit import pictures

accuracies = {"model": is_right.mean(), "baseline": baseline.score(data_test, target_test)}
pictures.bars(accuracies, "Accuracy on the test rows")

# %% [markdown]
# The model that read ten columns is one listing *behind* the rule that read none. On its own, 0.788
# sounded like success. Never report an accuracy without its baseline.
#
# ## Pitfall: reading 0.788 as being about fast sales
#
# It is tempting to hear "it finds 79% of the fast sales". Split the accuracy by what really
# happened.

# %%
print("predicted positive:", model_calls.sum())
is_right.groupby(target_test).mean().round(3)

# %% [markdown]
# The model predicted positive just 3 times. It is right about 0.996 of the slow sales and 0.008 of
# the fast ones. The overall score is high only because slow sales are common.
#
# ## Pitfall: confusing `score` with R²
#
# For a regression model, `score` returns R², where 0 means "no better than guessing the mean". On
# that scale 0.788 would be impressive. For a classifier, `score` is accuracy, and has no such zero.

# %%
from sklearn.metrics import r2_score

round(r2_score(target_test, model_calls), 3)

# %% [markdown]
# The R² of these same predictions is -0.276: quite another number, and not a useful one for a
# classifier.
#
# ## What to remember
#
# Accuracy suits classes of similar size whose two mistakes cost about the same. Otherwise, start
# from the baseline and then look at the rare class.
#
# ## Practice

# %% [markdown] question="gain" points=1 lesson=1 topic="gain over the baseline"
# Write `gain_over_never(truth, calls)`. It returns the accuracy of the predictions minus the
# accuracy of a rule that never predicts a fast sale. `truth` holds the true labels, as a Series of
# booleans like `target_test`. `calls` holds the predictions, as an array like `model_calls`.
#
# If 7 of 10 predictions are right, and 6 of the 10 sales were slow, the gain is `0.1`.
#
# Hint: A rule that never predicts a fast sale is right exactly when the sale was slow.
#
# Hint: `~truth` turns each `True` into `False` and back, so `(~truth).mean()` is the share of slow
# sales. Subtract it from the accuracy.


# %%
def gain_over_never(truth, calls):
    ### BEGIN SOLUTION
    return accuracy_score(truth, calls) - (~truth).mean()
    ### END SOLUTION


# %% [markdown] question="fraud" points=1 lesson=1 topic="accuracy on a rare class"
# One card payment in 100 is fraud. A vendor's detector is "98% accurate". What follows? Set
# `fraud_choice` to a letter in quotes, such as `"a"`.
#
# - (a) It catches 98% of the fraud.
# - (b) It makes more mistakes than a rule that never reports fraud.
# - (c) It is certainly useless.
#
# Hint: Work out the baseline first.
#
# Hint: Never reporting fraud is right for 99 payments in 100. But are the two kinds of mistake
# equally costly?

# %%
fraud_choice = ...
### BEGIN SOLUTION
fraud_choice = "b"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Dummy
#   estimators](https://scikit-learn.org/stable/modules/model_evaluation.html#dummy-estimators)
# - Google's Machine Learning Crash Course: [Accuracy, recall, precision, and related
#   metrics](https://developers.google.com/machine-learning/crash-course/classification/accuracy-precision-recall)
#
# **Next:** lesson 2 looks at the 127 mistakes.
