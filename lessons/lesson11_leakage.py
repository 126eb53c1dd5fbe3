# ---
# jupyter:
#   fourcells: {assignment: lessons2, order: 260, minutes: 25}
# ---

# %% [markdown]
# # Lesson 11: Scores that lie
#
# After this lesson you will be able to spot four common ways in which a test score comes out too
# high, and to split data so that it does not. You need lessons 7 and 8.
#
# A test is a practice run for real use. **Leakage** is any information that the model has in the
# test, and will not have in real use. It raises no error. It only makes the score look good.
#
# ## An excellent model
#
# A Portuguese bank phoned customers from 2008 to 2010 to sell a savings product. Each of the 41,188
# rows is one customer contact, in date order. The bank wants to know whom to phone.

# %%
import numpy as np
import pandas as pd

from labkit import pictures

bank = pd.read_csv("data/bank.csv.gz")
y = bank.pop("y") == "yes"
bank[["age", "job", "contact", "month", "duration", "campaign", "euribor3m"]].head(3)

# %% [markdown]
# Those are 7 of its 20 features. We do all that the earlier lessons taught: a pipeline, a random
# stratified split, and AUC.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), LogisticRegression())


def held_out_auc(features, **how):
    train, test, y_train, y_test = train_test_split(
        pd.get_dummies(features), y, test_size=0.2, **how
    )
    return roc_auc_score(y_test, model.fit(train, y_train).predict_proba(test)[:, 1])


# %%
aucs = {"all features": held_out_auc(bank, stratify=y, random_state=42)}
print(f"{aucs['all features']:.2f}")

# %% [markdown]
# An AUC of 0.94, for predicting what people will do. When a score surprises you, look for a leak
# before you celebrate.
#
# ## Pitfall: a feature from the future
#
# A quick check is to score each numeric feature alone. One that does most of the work is a suspect.
# An AUC far below 0.5 is a strong ranking in reverse, so we take 1 minus it.

# %%
alone = bank.select_dtypes("number").apply(lambda column: roc_auc_score(y, column))
pictures.bars(np.maximum(alone, 1 - alone).nlargest(4).to_dict(), "AUC of one feature alone")

# %% [markdown]
# `duration` is the length of the phone call. People who buy talk for longer. But the bank must
# choose whom to phone *before* the call, when nobody knows its length. This is **target leakage**:
# the feature is partly a result of the label.

# %%
known_before = bank.drop(columns="duration")
aucs["without duration"] = held_out_auc(known_before, stratify=y, random_state=42)
print(f"{aucs['without duration']:.2f}")

# %% [markdown]
# The AUC falls to 0.80. No way of splitting finds this leak. You must ask of each feature: *would I
# have this value at the moment of the prediction?*
#
# ## Pitfall: shuffling time
#
# A random split trains on some of each month, and tests on the rest of it. In real use the model
# knows only the past. So train on the first four fifths, and test on the last.

# %%
aucs["and tested on the future"] = held_out_auc(known_before, shuffle=False)
pictures.bars(aucs, "AUC of the same model")

# %% [markdown]
# Now it is 0.71. Look at how the share of buyers changes over time.

# %%
fifth = np.arange(len(y)) * 5 // len(y) + 1
pictures.bars(y.groupby(fifth).mean().rename("fifth {}".format).to_dict(), "Share who bought")
print(f"first four fifths {y[fifth < 5].mean():.0%}, last fifth {y[fifth == 5].mean():.0%}")

# %% [markdown]
# In the training rows 6% bought, and in the test rows 31%. A change like this is called
# **distribution shift**. A new prevalence alone would not change the AUC. But a random split mixes
# periods with few buyers and periods with many. There, features such as the interest rate
# `euribor3m` tell the model which period a row is from. That helps to rank rows across periods, but
# not to choose among today's customers.
#
# Even the last fifth covers many months, so its 0.71 has some of the same help. How big is that
# help? Go back to the random split, and score each month on its own. A month with more rows counts
# for more.

# %%
features = pd.get_dummies(known_before)
train, test, y_train, y_test = train_test_split(
    features, y, test_size=0.2, stratify=y, random_state=42
)
score = model.fit(train, y_train).predict_proba(test)[:, 1]
tested = pd.DataFrame({"bought": y_test, "score": score})
month = (bank["month"] != bank["month"].shift()).cumsum()  # Counts up at each new month.
months = [rows for _, rows in tested.groupby(month) if rows["bought"].nunique() == 2]
monthly = [roc_auc_score(rows["bought"], rows["score"]) for rows in months]
print(f"within a month: {np.average(monthly, weights=[len(rows) for rows in months]):.2f}")

# %% [markdown]
# Among the customers of one month, the AUC is 0.56 and not 0.80. Lab 4's scores came from a random
# split too. So its rankings look better than they would in one month's campaign.
#
# `TimeSeriesSplit` repeats the test on later rows at several points in time.

# %%
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

in_time = TimeSeriesSplit(4)
pictures.folds(in_time.split(range(100)), "TimeSeriesSplit always tests on later rows")
cross_val_score(model, features, y, cv=in_time, scoring="roc_auc").round(2)

# %% [markdown]
# In three of the four periods, the model is no better than guessing. The 0.94 that we began with
# was never possible in real use.
#
# ## Pitfall: preparing the data before the split
#
# Here is pure noise: 200 rows, 10,000 random features, and labels that have nothing to do with
# them. On new rows, any model can expect an accuracy of 0.5.

# %%
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import StratifiedKFold

chance = np.random.RandomState(42)
noise, coin = chance.normal(size=(200, 10_000)), np.arange(200) % 2 == 0
folds = StratifiedKFold(5, shuffle=True, random_state=42)

# %% [markdown]
# `SelectKBest` keeps the 25 features that match the labels best. We run it once on all the rows,
# and then cross-validate.

# %%
chosen = SelectKBest(k=25).fit_transform(noise, coin)
print(f"{cross_val_score(LogisticRegression(), chosen, coin, cv=folds).mean():.2f}")

# %% [markdown]
# An accuracy of 0.87, from noise. The selection saw the test folds' labels, and kept the features
# that matched them by luck. Put the step inside a pipeline, and it is fitted again on each set of
# training folds.

# %%
inside = make_pipeline(SelectKBest(k=25), LogisticRegression())
print(f"{cross_val_score(inside, noise, coin, cv=folds).mean():.2f}")

# %% [markdown]
# Now it is 0.49, which is chance. Every step that *learns* from data belongs in the pipeline:
# selecting, scaling and filling gaps. Steps that see the labels leak the most.
#
# ## Pitfall: the same patient on both sides
#
# Here are 200 made-up patients, with five visits each. A patient's visits look alike. Whether the
# patient is ill is again a coin toss.

# %%
patient = np.repeat(np.arange(200), 5)
visits = chance.normal(size=(200, 10))[patient] + chance.normal(scale=0.2, size=(1000, 10))
is_ill = patient % 2 == 0

# %% [markdown]
# A nearest-neighbour model copies the label of the most similar training row. We score it twice.
# `StratifiedGroupKFold` keeps all the rows of one **group** in the same fold.

# %%
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.neighbors import KNeighborsClassifier

nearest = KNeighborsClassifier(1)
by_row = cross_val_score(nearest, visits, is_ill, cv=folds)
by_patient = cross_val_score(nearest, visits, is_ill, groups=patient, cv=StratifiedGroupKFold(5))
pictures.bars({"split by row": by_row.mean(), "split by patient": by_patient.mean()}, "Accuracy")

# %% [markdown]
# Split by row, the model is perfect, because it recognises the patient. On new patients it only
# guesses. Groups are everywhere: one customer's orders, one author's texts, one video's frames.
#
# ## What to remember
#
# Make the test look like real use.
#
# | Ask | If so |
# |---|---|
# | Is a feature known only after the prediction? | Drop it. |
# | Will the model predict the future? | Test on later rows: `TimeSeriesSplit`. |
# | Does a step learn from the data? | Put it in the pipeline. |
# | Will the model meet new people or things, each with many rows? | Split by group: `StratifiedGroupKFold`. |
#
# ## Practice

# %% [markdown] question="overlap" points=1 lesson=11 topic="groups on both sides"
# Write `seen_share(train_groups, test_groups)`. Each argument is an array with the group of each
# row. It returns the share of the test **rows** whose group is also in the training rows.
#
# `seen_share(np.array([1, 2]), np.array([2, 2, 2, 3]))` is `0.75`.
#
# Hint: `np.isin(a, b)` says for each value of `a` whether it is in `b`.
#
# Hint: Ask that of the test groups, and take the mean.


# %%
def seen_share(train_groups, test_groups):
    ### BEGIN SOLUTION
    return np.isin(test_groups, train_groups).mean()
    ### END SOLUTION


# %% [markdown] question="future" points=1 lesson=11 topic="target leakage"
# When a patient arrives, a hospital predicts whether they have an infection. Which feature leaks?
# Set `future_choice` to a letter in quotes.
#
# - (a) Their temperature on arrival.
# - (b) How many infections they had last year.
# - (c) Whether they were given antibiotics during this stay.
#
# Hint: A feature may be strongly linked to the label and still not leak.
#
# Hint: Which value is not yet known when the patient arrives?

# %%
future_choice = ...
### BEGIN SOLUTION
future_choice = "c"
### END SOLUTION

# %% [markdown] question="which_split" points=1 lesson=11 topic="choosing a split"
# You have 50 recordings from each of 40 speakers. The model will be used on new speakers. How
# should you split? Set `split_choice` to a letter in quotes.
#
# - (a) At random, stratified by the label.
# - (b) So that each speaker is in one fold only.
# - (c) So that each fold has some recordings of every speaker.
#
# Hint: In real use, will the model have heard the speaker before?
#
# Hint: Make the test folds as new to the model as real use will be.

# %%
split_choice = ...
### BEGIN SOLUTION
split_choice = "b"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Common pitfalls and recommended
#   practices](https://scikit-learn.org/stable/common_pitfalls.html)
# - scikit-learn's user guide: [Cross-validation iterators for grouped
#   data](https://scikit-learn.org/stable/modules/cross_validation.html#group-cv)
#
# **Next:** lesson 12 has three classes, and real groups.
