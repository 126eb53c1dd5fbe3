"""Write the files that labs 4 to 6 start from, so that no lab waits for a model to fit."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, make_scorer
from sklearn.model_selection import (
    StratifiedKFold,
    TunedThresholdClassifierCV,
    cross_val_predict,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

FOLDER = Path(__file__).parent


def phone_scores() -> pd.DataFrame:
    bank = pd.read_csv(FOLDER / "bank.csv.gz").drop(columns="duration")
    bought = bank.pop("y") == "yes"
    data_fit, data_new, y_fit, y_new = train_test_split(
        pd.get_dummies(bank), bought, test_size=0.1, random_state=42, stratify=bought
    )
    models = {
        "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
        "forest": RandomForestClassifier(min_samples_leaf=10, random_state=42),
    }
    scores = {n: m.fit(data_fit, y_fit).predict_proba(data_new)[:, 1] for n, m in models.items()}
    return pd.DataFrame({"bought": y_new.to_numpy(), **scores}).round(3)


def loan_scores() -> pd.DataFrame:
    credit = pd.read_csv(FOLDER / "credit.csv.gz")
    is_bad, data = credit.pop("credit_risk") == "bad", pd.get_dummies(credit)
    folds = StratifiedKFold(5, shuffle=True, random_state=42)
    logistic = make_pipeline(StandardScaler(), LogisticRegression())
    bayes = make_pipeline(StandardScaler(), GaussianNB())
    weighted = LogisticRegression(class_weight={False: 1, True: 5})
    models = {
        "logistic": logistic,
        "weighted": make_pipeline(StandardScaler(), weighted),
        "bayes": bayes,
        "calibrated": CalibratedClassifierCV(bayes, method="isotonic"),
    }
    scores = {
        name: cross_val_predict(model, data, is_bad, cv=folds, method="predict_proba")[:, 1]
        for name, model in models.items()
    }
    cost = make_scorer(_cost, greater_is_better=False)
    tuned = cross_val_predict(
        TunedThresholdClassifierCV(logistic, scoring=cost), data, is_bad, cv=folds
    )
    return pd.DataFrame({"is_bad": is_bad, **scores, "tuned": tuned}).round(4)


def segments() -> pd.DataFrame:
    """The heart recordings with one invented column, which gives the label away."""
    table = pd.read_csv(FOLDER / "ctg.csv.gz")
    usual = table["state"].map({"normal": 0.05, "suspect": 2, "pathological": 6})
    table.insert(len(table.columns) - 1, "checks", np.random.RandomState(42).poisson(usual))
    return table


def _cost(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    _, fp, fn, _ = confusion_matrix(y_true, y_pred).ravel()
    return 5 * fn + fp


if __name__ == "__main__":
    for make in (phone_scores, loan_scores, segments):
        make().to_csv(
            FOLDER / f"{make.__name__}.csv.gz",
            index=False,
            compression={"method": "gzip", "mtime": 0},
        )
