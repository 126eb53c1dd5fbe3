"""A method that a question permits passes its check and its test, whatever its random seed.

Set the environment variable SEED_COUNT to try more seeds than the default of 2.
"""

import os
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.utils import resample

from grader_tests import lab4, lab5, lab6
from labkit.answers import Responder
from labkit.verdict import CheckFailed
from labkit.work import Work
from tests.helpers import ROOT

SEEDS = range(int(os.environ.get("SEED_COUNT", "2")))
FINE_GRID, COARSE_GRID = np.linspace(0, 1, 101), np.arange(1, 10) / 10


def find_failing_seeds(function_name, method, tests):
    failing_seeds = []
    for seed in SEEDS:
        work = Work(Responder({function_name: partial(method, seed)}).respond)
        try:
            for test in tests:
                test(work)
        except CheckFailed as failure:
            failing_seeds.append((seed, failure.mistake.name, failure.detail))
        failing_seeds += [(seed, part.name) for part in work.parts if part.failure]
    return failing_seeds


def compute_cost(y_true, y_pred, fn_cost, fp_cost):
    return fn_cost * (y_true & ~y_pred).sum(axis=-1) + fp_cost * (y_pred & ~y_true).sum(axis=-1)


def find_threshold(y_true, y_prob, costs, grid):
    thresholds = np.unique(y_prob) if grid is None else grid
    return thresholds[compute_cost(y_true, y_prob >= thresholds[:, None], *costs).argmin()]


def tune_on_holdout(seed, data, y, new, *costs, size=0.25, grid=None, refit=False, weights=None):
    data_fit, data_holdout, y_fit, y_holdout = model_selection.train_test_split(
        data, y, test_size=size, random_state=seed, stratify=y if refit else None
    )
    model = LogisticRegression(class_weight=weights).fit(data_fit, y_fit)
    threshold = find_threshold(y_holdout, model.predict_proba(data_holdout)[:, 1], costs, grid)
    return (model.fit(data, y) if refit else model).predict_proba(new)[:, 1] >= threshold


def make_folds(seed):
    return model_selection.StratifiedKFold(3, shuffle=True, random_state=seed)


def tune_out_of_fold(seed, data, y, new, *costs):
    model = LogisticRegression()
    y_prob = model_selection.cross_val_predict(model, data, y, cv=make_folds(seed), method="predict_proba")  # fmt: skip
    threshold = find_threshold(y, y_prob[:, 1], costs, FINE_GRID)
    return model.fit(data, y).predict_proba(new)[:, 1] >= threshold


def tune_with_sklearn(seed, data, y, new, fn_cost, fp_cost):
    scorer = make_scorer(compute_cost, greater_is_better=False, fn_cost=fn_cost, fp_cost=fp_cost)
    tuner = model_selection.TunedThresholdClassifierCV(
        LogisticRegression(), scoring=scorer, cv=0.25, random_state=seed
    )
    return tuner.fit(data, y).predict(new)


def calibrate_then_threshold(seed, data, y, new, fn_cost, fp_cost):
    model = CalibratedClassifierCV(LogisticRegression(), method="isotonic", cv=make_folds(seed))
    return model.fit(data, y).predict_proba(new)[:, 1] >= fp_cost / (fp_cost + fn_cost)


def weight_stochastic_solver(seed, data, y, new, fn_cost, fp_cost):
    weights = {True: fn_cost, False: fp_cost}
    model = LogisticRegression(solver="saga", class_weight=weights, random_state=seed)
    return model.fit(data, y).predict(new)


REFUSE_METHODS = {
    "holdout of 25%, every probability": tune_on_holdout,
    "holdout of 20%, fine grid": partial(tune_on_holdout, size=0.2, grid=FINE_GRID),
    "holdout of 20%, refitted": partial(tune_on_holdout, size=0.2, refit=True),
    "holdout of 30%, coarse grid": partial(tune_on_holdout, size=0.3, grid=COARSE_GRID),
    "holdout, balanced weights": partial(tune_on_holdout, grid=FINE_GRID, weights="balanced"),
    "out-of-fold probabilities": tune_out_of_fold,
    "TunedThresholdClassifierCV": tune_with_sklearn,
    "isotonic calibration": calibrate_then_threshold,
    "cost weights with saga": weight_stochastic_solver,
}


@pytest.mark.parametrize("name", REFUSE_METHODS)
def test_each_rule_from_costs_passes(name):
    tests = [lab5.check_refuse, lab5.test_refuse]
    assert find_failing_seeds("refuse", REFUSE_METHODS[name], tests) == []


def split_with(splitter_class, seed, rows, **options):
    splitter = splitter_class(random_state=seed, **options)
    train, test = next(splitter.split(rows, rows["state"], rows["recording"]))
    return rows.iloc[train], rows.iloc[test]


def split_by_coin_flip(seed, rows):
    recordings = rows["recording"].unique()
    is_chosen = np.random.default_rng(seed).random(len(recordings)) < 0.25
    is_test = rows["recording"].isin(recordings[is_chosen])
    return rows[~is_test], rows[is_test]


SPLIT_METHODS = {
    **{
        f"GroupShuffleSplit of {size}": partial(split_with, model_selection.GroupShuffleSplit, test_size=size)
        for size in (0.1, 0.25, 0.5)
    },
    "GroupKFold of 10": partial(split_with, model_selection.GroupKFold, n_splits=10, shuffle=True),
    "StratifiedGroupKFold of 4": partial(split_with, model_selection.StratifiedGroupKFold, n_splits=4, shuffle=True),
    "a coin flip for each recording": split_by_coin_flip,
}  # fmt: skip


@pytest.mark.parametrize("name", SPLIT_METHODS)
def test_each_split_by_recording_passes(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    tests = [lab6.check_split, lab6.test_split]
    assert find_failing_seeds("honest_split", SPLIT_METHODS[name], tests) == []


@pytest.mark.parametrize("choose_size", [min, max, lambda sizes: 20], ids=["min", "max", "20"])
def test_each_resampling_passes(choose_size, monkeypatch):
    def rebalance(seed, train, test):
        size = choose_size(train["state"].value_counts())
        classes = [rows for _, rows in train.groupby("state")]
        return pd.concat(resample(c, n_samples=size, random_state=seed) for c in classes), test

    monkeypatch.chdir(ROOT)
    tests = [lab6.check_balance, lab6.test_balance]
    assert find_failing_seeds("rebalance", rebalance, tests) == []


def shuffle_ties(seed, y_true, y_score):
    return y_true[np.lexsort((np.random.default_rng(seed).random(len(y_score)), -y_score))]


def test_a_random_order_of_ties_passes():
    def buyers_reached(seed, y_true, y_score, k):
        return shuffle_ties(seed, y_true, y_score)[:k].sum() / y_true.sum()

    def how_many_to_phone(seed, y_true, y_score, gain, cost):
        return np.argmax([0, *np.cumsum(gain * shuffle_ties(seed, y_true, y_score) - cost)])

    assert find_failing_seeds("buyers_reached", buyers_reached, [lab4.test_reached]) == []
    assert find_failing_seeds("how_many_to_phone", how_many_to_phone, [lab4.test_how_many]) == []
