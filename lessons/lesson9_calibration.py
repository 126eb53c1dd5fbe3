# ---
# jupyter:
#   fourcells: {assignment: lessons2, order: 230, minutes: 25}
# ---

# %% [markdown]
# # Lesson 9: Can you trust a probability?
#
# After this lesson you will be able to check whether a model's probabilities mean what they say,
# repair them, and work out a threshold from costs. You need lessons 7 and 8.
#
# ## When a forecast says 80%
#
# A forecast is **calibrated** if things that it gives 80% happen 80% of the time, and the same for
# every other percentage. The news site FiveThirtyEight published a probability before each of 8,886
# basketball games. `prob1` is the first team's chance, and `prob1_outcome` is 1 if it won. We look
# at the favourite in each game: the team with the higher chance.

# %%
import numpy as np
import pandas as pd

from labkit import pictures

games = pd.read_csv("data/nba.csv.gz")
chance = np.maximum(games["prob1"], 1 - games["prob1"])
won = (games["prob1"] >= 0.5) == (games["prob1_outcome"] == 1)

# %% [markdown]
# One game cannot test a probability, but many similar games can. Take the favourites that were
# given about 80%.

# %%
about_80 = (chance >= 0.75) & (chance < 0.85)
print(
    f"{about_80.sum()} games: forecast {chance[about_80].mean():.2f}, won {won[about_80].mean():.2f}"
)

# %% [markdown]
# They won 75% of 1,823 games. Even these experts were a little **overconfident**.
#
# ## The reliability diagram
#
# Do the same at every level. Sort the probabilities into **bins**. For each bin, plot the share
# that really were positive against the mean probability. This is a **reliability diagram**, or
# calibration curve. Here it is for the first team of each game. With `strategy="uniform"`, the bins
# have equal width.

# %%
from sklearn.calibration import CalibrationDisplay

axes = pictures.new_axes()
CalibrationDisplay.from_predictions(
    games["prob1_outcome"], games["prob1"], n_bins=10, strategy="uniform", name="forecast", ax=axes
)
axes.set(xlabel="mean predicted probability", ylabel="share that won")
pictures.show(axes.figure, "Ten points near the diagonal. The high ones lie a little below it.")

# %% [markdown]
# On the diagonal, a probability is exactly right. Below it, the event happened less often than
# predicted. A bin with few rows can be far off by chance, so look at the counts too.
#
# ## Pitfall: a reasonable AUC with bad probabilities
#
# Back to the loans of lesson 8. We compare logistic regression with **naive Bayes**, a model that
# treats each feature as separate evidence. When features repeat each other, it counts the same
# evidence many times.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

credit = pd.read_csv("data/credit.csv.gz")
y_true = credit.pop("credit_risk") == "bad"
data = pd.get_dummies(credit)
logistic = make_pipeline(StandardScaler(), LogisticRegression())
bayes = make_pipeline(StandardScaler(), GaussianNB())

# %% [markdown]
# `cross_val_predict` gives each loan a probability from a model that did not train on that loan.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_predict

folds = StratifiedKFold(5, shuffle=True, random_state=42)


def probabilities(model):
    return cross_val_predict(model, data, y_true, cv=folds, method="predict_proba")[:, 1]


y_prob = {"logistic": probabilities(logistic), "naive Bayes": probabilities(bayes)}

# %% [markdown]
# How often is naive Bayes right when it is more than 99% sure that a loan is bad?

# %%
is_sure = y_prob["naive Bayes"] > 0.99
print(f"{is_sure.sum()} loans, of which {y_true[is_sure].mean():.0%} were bad")

# %% [markdown]
# It is over 99% sure of 299 loans, and is right about 47% of them. We need a score that sees this.
#
# ## Scores for probabilities
#
# The **Brier score** is the mean squared gap between the probability $p$ and the label $y$, which
# is 0 or 1. The **log loss** looks at the probability $q$ that was given to the true class. It
# punishes a confident mistake very hard. For both, lower is better.
#
# $$\text{Brier} = \text{mean of } (p - y)^2 \qquad \text{log loss} = \text{mean of } (-\ln q)$$

# %%
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

y_prob["always 0.3"] = np.full(len(y_true), 0.3)
metrics = {"AUC": roc_auc_score, "Brier": brier_score_loss, "log loss": log_loss}


def score_table():
    rows = {name: {m: f(y_true, p) for m, f in metrics.items()} for name, p in y_prob.items()}
    return pd.DataFrame(rows).T.round(2)


score_table()

# %% [markdown]
# Naive Bayes ranks fairly well, with an AUC of 0.70. Yet its Brier score of 0.32 is *worse* than
# the 0.21 of a baseline that gives every loan the prevalence, 0.3.
#
# That baseline is perfectly calibrated, and useless. Good probabilities must be calibrated *and*
# separate the classes. The Brier score and the log loss measure both at once.
#
# ## Repair the probabilities
#
# `CalibratedClassifierCV` learns a rising curve that turns a model's scores into probabilities. It
# learns the curve on rows that it holds out from the model. `"sigmoid"` fits a smooth S shape, and
# suits small data. `"isotonic"` fits any rising steps, and needs more rows: about a thousand or
# more. We have a little fewer, so our curve will be rough. We use it because these scores are piled
# up at 0 and 1, which an S shape fits badly.

# %%
from sklearn.calibration import CalibratedClassifierCV

y_prob["calibrated Bayes"] = probabilities(CalibratedClassifierCV(bayes, method="isotonic"))
score_table()

# %% [markdown]
# The Brier score falls from 0.32 to 0.18. Here are the diagrams before and after. With
# `strategy="quantile"`, every bin holds the same number of loans.

# %%
panels = pictures.new_axes(2, width=3.8, height=3.7)
for axes, name in zip(panels, ["naive Bayes", "calibrated Bayes"]):
    CalibrationDisplay.from_predictions(
        y_true, y_prob[name], n_bins=5, strategy="quantile", name=name, ax=axes
    )
    axes.set(xlabel="mean predicted probability", ylabel="share that were bad")
    axes.legend(loc="upper left")
pictures.show(axes.figure, "Naive Bayes is far from the diagonal. Calibrated, it lies along it.")

# %% [markdown]
# Calibration changes what the scores *mean*. It adds no new knowledge about the loans. One strictly
# rising curve would leave the AUC as it was. It moved a little here because there is more than one
# curve. Each fold has its own, `CalibratedClassifierCV` averages five models, and flat steps make
# ties.
#
# ## Pitfall: calibrating on the rows that fitted the model
#
# A forest is almost always right about its own training rows. `FrozenEstimator` lets us calibrate a
# model that is already fitted, on any rows that we choose.

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import train_test_split

data_fit, data_test, y_fit, y_test = train_test_split(
    data, y_true, random_state=42, stratify=y_true
)
forest = RandomForestClassifier(50, random_state=42).fit(data_fit, y_fit)
same_rows = CalibratedClassifierCV(FrozenEstimator(forest)).fit(data_fit, y_fit)
for name, model in {"not calibrated": forest, "calibrated on its own rows": same_rows}.items():
    print(f"{name}: log loss {log_loss(y_test, model.predict_proba(data_test)):.2f}")

# %% [markdown]
# The log loss on new loans gets worse, from 0.51 to more than 0.6. (The exact value depends on your
# version of scikit-learn.) The calibrator learned that the forest is never wrong, and made it
# overconfident.
#
# ## The threshold that costs imply
#
# The makers of this data set give costs: 5 for granting a bad loan (a false negative), and 1 for
# refusing a good one (a false positive). Take a loan with probability $p$ of being bad. On average,
# granting it costs $5p$, and refusing it costs $1 - p$.

# %%
p = np.linspace(0, 0.5, 101)
description = "The cost of granting rises, and that of refusing falls. They cross at one sixth."
pictures.lines(
    p, {"grant": 5 * p, "refuse": 1 - p}, "probability of a bad loan", "expected cost", description
)

# %% [markdown]
# Refuse from the point where the lines cross. For any costs, that point is
#
# $$\text{threshold} = \frac{\text{cost}_{FP}}{\text{cost}_{FP} + \text{cost}_{FN}}$$
#
# Here it is 1/6. The usual 0.5 is right only when the two costs are equal.


# %%
def cost(y_true, y_pred):
    return 5 * np.sum(y_true & ~y_pred) + np.sum(~y_true & y_pred)


for name, threshold in {"0.5": 0.5, "refuse everyone": 0, "1/6": 1 / 6}.items():
    print(f"{name}: {cost(y_true, y_prob['logistic'] >= threshold)}")

# %% [markdown]
# At 0.5 the logistic model costs 859, which is worse than the 700 of refusing everyone. At 1/6 the
# same model costs 567. We searched for nothing: the threshold came from the costs.
#
# ## Pitfall: the formula on scores that are not calibrated
#
# The formula trusts $p$.

# %%
for name in ["naive Bayes", "calibrated Bayes"]:
    print(f"{name}: {cost(y_true, y_prob[name] >= 1 / 6)}")

# %% [markdown]
# With its raw scores, naive Bayes costs 649. Calibrated, it costs 603. On 1,000 loans, a gap of
# that size could be luck. The stronger reason to calibrate is that the formula is true only for
# calibrated probabilities.
#
# ## Or search for the threshold
#
# `TunedThresholdClassifierCV` does lesson 6's search for you, by cross-validation inside the
# training rows. It does not need calibrated scores, but its answer moves with the luck of the rows.

# %%
from sklearn.metrics import make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV

lowest_cost = make_scorer(cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(logistic, scoring=lowest_cost).fit(data_fit, y_fit)
print(f"{tuned.best_threshold_:.2f}")

# %% [markdown]
# It picks 0.09, where the formula gives 0.17. The search has only 750 loans, and other loans could
# give quite another threshold. Its `predict` now uses that threshold. Without `scoring`, it would
# tune for balanced accuracy, the mean of the two classes' recalls.
#
# ## What to remember
#
# - AUC checks the order. A reliability diagram checks the probabilities.
# - Calibrate on rows that the model did not train on.
# - With calibrated probabilities, the costs give the threshold.
#
# ## Practice

# %% [markdown] question="brier" points=1 lesson=9 topic="the Brier score"
# Write `brier(y_true, y_prob)`, which returns the Brier score. Both arguments are NumPy arrays, and
# `y_true` holds booleans.
#
# `brier(np.array([True, False]), np.array([0.9, 0.3]))` is `0.05`.
#
# Hint: In arithmetic, `True` is 1 and `False` is 0.
#
# Hint: Subtract, square, and then take the mean.


# %%
def brier(y_true, y_prob):
    ### BEGIN SOLUTION
    return ((y_prob - y_true) ** 2).mean()
    ### END SOLUTION


# %% [markdown] question="umbrella" points=1 lesson=9 topic="a threshold from costs"
# Carrying an umbrella on a dry day costs you 1. Having none in the rain costs you 9. From what
# probability of rain should you carry one? Set `rain_threshold` to a number from 0 to 1.
#
# Hint: Rain is the positive class. Which mistake is the false positive?
#
# Hint: Divide the cost of a false positive by the sum of the two costs.

# %%
rain_threshold = ...
### BEGIN SOLUTION
rain_threshold = 1 / (1 + 9)
### END SOLUTION

# %% [markdown] question="halved" points=1 lesson=9 topic="ranking and calibration"
# You halve every probability of a calibrated model. What gets worse? Set `halved_choice` to a
# letter in quotes.
#
# - (a) The AUC.
# - (b) The Brier score.
# - (c) Both.
#
# Hint: Does the order of the rows change?
#
# Hint: Of the rows that now get 0.4, what share are positive?

# %%
halved_choice = ...
### BEGIN SOLUTION
halved_choice = "b"
### END SOLUTION

# %% [markdown]
# ## Further reading
#
# - scikit-learn's user guide: [Probability
#   calibration](https://scikit-learn.org/stable/modules/calibration.html)
# - scikit-learn's user guide: [Tuning the decision threshold for class
#   prediction](https://scikit-learn.org/stable/modules/classification_threshold.html)
#
# **Next:** lesson 10 asks what changes when the positive class is rare.
