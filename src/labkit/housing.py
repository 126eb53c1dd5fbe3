"""The listings, splits and model that lesson 1 builds step by step."""

import copy
import functools
import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from labkit import folder

LABEL = "sold_in_30_days"
NUMERIC = ("area_sqm", "year_built", "distance_km", "rooms", "bathrooms", "price")
NOMINAL = ("neighborhood", "property_type", "energy_rating")
CONDITIONS = ("poor", "fair", "good", "excellent")


@dataclass
class Market:
    """The training and test rows, the two fitted rules, and their predictions for the test rows."""

    data_train: pd.DataFrame
    data_test: pd.DataFrame
    target_train: pd.Series
    target_test: pd.Series
    model: Pipeline
    baseline: DummyClassifier
    model_calls: np.ndarray
    baseline_calls: np.ndarray


def make_model(numeric: Sequence[str] = NUMERIC) -> Pipeline:
    """A new, unfitted pipeline that reads these numeric columns and all the categories."""
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    preparation = make_column_transformer(
        (numbers, list(numeric)),
        (OneHotEncoder(sparse_output=False, handle_unknown="ignore"), list(NOMINAL)),
        (OrdinalEncoder(categories=[list(CONDITIONS)]), ["condition"]),
    )
    return make_pipeline(preparation, LogisticRegression())


def load() -> Market:
    """The market of lesson 1. Each call returns a copy that is yours to change."""
    return copy.deepcopy(_fit((folder.path / "data" / "listings.csv").read_bytes()))


@functools.cache
def _fit(csv: bytes) -> Market:
    data = pd.read_csv(io.BytesIO(csv))
    target = data.pop(LABEL)
    data_train, data_test, target_train, target_test = train_test_split(
        data, target, test_size=0.2, random_state=42, stratify=target
    )
    model = make_model().fit(data_train, target_train)
    baseline = DummyClassifier().fit(data_train, target_train)
    calls = model.predict(data_test), baseline.predict(data_test)
    return Market(data_train, data_test, target_train, target_test, model, baseline, *calls)


def make_calls(
    right_rejections: int, false_alarms: int, misses: int, hits: int
) -> tuple[pd.Series, np.ndarray]:
    """Made-up y_true and y_pred with these counts (tn, fp, fn, tp), shuffled like a split."""
    counts = [right_rejections, false_alarms, misses, hits]
    order = np.random.default_rng(0).permutation(sum(counts))
    truth = np.repeat([False, False, True, True], counts)[order]
    calls = np.repeat([False, True, False, True], counts)[order]
    return pd.Series(truth, index=3 * order + 10, name=LABEL), calls
