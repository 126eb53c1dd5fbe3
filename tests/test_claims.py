"""What the prose claims and no cell computes, checked by simulation or on the data."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, binomtest
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from data import make_scores
from tests.helpers import ROOT


def read(name):
    return pd.read_csv(ROOT / "data" / f"{name}.csv.gz")


def cost(y_true, y_pred):
    return 5 * (y_true & ~y_pred) + (~y_true & y_pred)


@pytest.mark.parametrize("make", [make_scores.phone_scores, make_scores.loan_scores, make_scores.segments])  # fmt: skip
def test_the_labs_files_come_from_the_real_data(make):
    pd.testing.assert_frame_equal(make(), read(make.__name__), atol=0.02, check_dtype=False)


def test_the_capstone_over_forty_splits():
    cancer, found = load_breast_cancer(as_frame=True), []
    data, y = cancer.data[["mean texture", "mean smoothness", "mean symmetry"]], cancer.target == 0
    for seed in range(40):
        rest, test = train_test_split(data, test_size=0.2, random_state=seed, stratify=y)
        fit, valid = train_test_split(rest, random_state=seed, stratify=y[rest.index])
        model = make_pipeline(StandardScaler(), LogisticRegression()).fit(fit, y[fit.index])
        grid = np.arange(1, 100) / 100
        costs = [cost(y[rows.index].to_numpy(), model.predict_proba(rows)[:, 1] >= grid[:, None]).sum(axis=1) for rows in (valid, test)]  # fmt: skip
        found.append((grid[costs[0].argmin()], costs[1][costs[0].argmin()]))
    assert (np.min(found, axis=0).tolist(), np.max(found, axis=0).tolist()) == ([0.1, 35], [0.32, 76])  # fmt: skip


def test_wilsons_interval_holds_the_truth_about_95_times_in_100():
    ends = np.array([binomtest(k, 24).proportion_ci(method="wilson") for k in range(25)])
    covered = [binom.pmf(range(25), 24, p) @ ((ends[:, 0] <= p) & (p <= ends[:, 1])) for p in np.linspace(0.05, 0.95, 50)]  # fmt: skip
    assert np.mean(covered) == pytest.approx(0.95, abs=0.01)


def test_average_precision_and_halved_probabilities():
    chance = np.random.default_rng(0)
    y_prob = chance.random(20_000) ** 3
    y_true = chance.random(20_000) < y_prob
    ranked = y_true[np.argsort(-y_prob)]
    at_each_positive = (ranked.cumsum() / np.arange(1, 20_001))[ranked]
    assert metrics.average_precision_score(y_true, y_prob) == pytest.approx(at_each_positive.mean())
    by_chance = metrics.average_precision_score(y_true, chance.random(20_000))
    assert by_chance == pytest.approx(y_true.mean(), abs=0.01)
    assert metrics.brier_score_loss(y_true, y_prob / 2) > metrics.brier_score_loss(y_true, y_prob)


@pytest.mark.parametrize("seed", range(4))
def test_calibrating_a_forest_on_its_training_rows_raises_the_log_loss(seed):
    credit = read("credit")
    y_true = credit.pop("credit_risk") == "bad"
    data_fit, data_test, y_fit, y_test = train_test_split(pd.get_dummies(credit), y_true, random_state=seed, stratify=y_true)  # fmt: skip
    forest = RandomForestClassifier(50, random_state=seed).fit(data_fit, y_fit)
    calibrated = CalibratedClassifierCV(FrozenEstimator(forest)).fit(data_fit, y_fit)
    before, after = (metrics.log_loss(y_test, model.predict_proba(data_test)) for model in (forest, calibrated))  # fmt: skip
    assert after > before + 0.05


@pytest.mark.parametrize(("model", "expected"), [("logistic", (700, 16000, 45)), ("forest", (650, 17000, 48))])  # fmt: skip
def test_lab_4_prints_the_same_numbers_for_any_order_of_ties(model, expected):
    contacts, rng = read("phone_scores"), np.random.default_rng(0)
    for _ in range(50):
        order = np.lexsort((rng.random(len(contacts)), -contacts[model]))
        bought = contacts["bought"].to_numpy()[order]
        profits = np.cumsum([0, *(80 * bought - 10)])
        percent_reached = round(100 * bought[: len(bought) // 10].sum() / bought.sum())
        assert (50 * round(profits.argmax() / 50), round(profits.max(), -3), percent_reached) == expected  # fmt: skip


def test_text_labels_make_the_plain_recall_nan():
    credit = read("credit")
    with pytest.warns(UserWarning, match="Scoring failed"):
        scores = cross_val_score(LogisticRegression(), credit[["age"]], credit["credit_risk"], scoring="recall")  # fmt: skip
    assert np.isnan(scores).all()


def test_a_difference_of_fifty_to_a_hundred_in_the_loans_cost_is_within_luck():
    loans = read("loan_scores")
    best = cost(loans["is_bad"], loans["logistic"] >= 1 / 6)
    models = ("weighted", "bayes", "calibrated")
    rivals = [loans["tuned"], *(loans[name] >= cut for name in models for cut in (1 / 6, 0.5))]
    margins = [1.96 * (cost(loans["is_bad"], rival) - best).std() * 1000**0.5 for rival in rivals]
    assert all(35 < margin < 125 for margin in margins)
