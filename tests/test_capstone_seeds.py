"""No permitted model fails the capstone by its random seed."""

import pytest
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from grader_tests import capstone
from labkit.answers import Responder
from labkit.verdict import CheckFailed
from labkit.work import Work


def grade_model(malignant_scores):
    for test in (capstone.check_model, capstone.test_model):
        test(Work(Responder({"malignant_scores": malignant_scores}).respond))


def make_answer(seed, column=1):
    def malignant_scores(data_fit, truth_fit, data_new):
        model = make_pipeline(StandardScaler(), SGDClassifier("log_loss", random_state=seed))
        return model.fit(data_fit.values, truth_fit.values).predict_proba(data_new.values)[
            :, column
        ]

    return malignant_scores


def test_the_least_stable_scaled_model_passes_with_every_seed():
    for seed in range(200):
        grade_model(make_answer(seed))


def test_retries_do_not_pass_the_wrong_class():
    with pytest.raises(CheckFailed) as failure:
        grade_model(make_answer(0, column=0))
    assert failure.value.mistake == capstone.WRONG_POSITIVE
