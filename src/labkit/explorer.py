"""The threshold explorer. The browser holds the scores and does the counting.

It is plain HTML and no widget, so it needs no package, and works on after its kernel has gone.
"""

import base64
import html
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from labkit import pictures
from labkit.verdict import ShortError

MAX_ROWS = 1_000_000
ADVICE = "This is a still picture. For the slider, run the cell again in Jupyter, Colab or VS Code."


def as_output(
    truth: Any,
    scores: Any,
    threshold: float = 0.5,
    miss_cost: float = 1,
    alarm_cost: float = 1,
    names: Sequence[str] = ("negative", "positive"),
    curves: bool = False,
) -> dict[str, str]:
    """A still picture, which the script replaces wherever scripts may run."""
    truth, scores = _validated(truth, scores)
    if not all(map(math.isfinite, (threshold, miss_cost, alarm_cost))) or len(names) != 2:
        raise ShortError("Give numbers for the threshold and the costs, and two names.")
    if min(miss_cost, alarm_cost) < 0:
        raise ShortError("A cost cannot be below zero.")
    if curves and len(set(truth)) < 2:
        raise ShortError("The curves need rows of both classes.")
    # The sorted scores of each true class, as little-endian doubles.
    lanes = [np.sort(scores[rows]).astype("<f8").tobytes() for rows in (~truth, truth)]
    state = {
        "lanes": [base64.b64encode(lane).decode() for lane in lanes],
        "names": list(map(str, names)),
        "threshold": float(threshold),
        "miss_cost": float(miss_cost),
        "alarm_cost": float(alarm_cost),
        "curves": bool(curves),
    }
    still = pictures.bundle(*pictures.draw_scores(truth, scores, threshold, names))
    style, *scripts = (
        Path(__file__).with_name(name).read_text(encoding="utf-8")
        for name in ("explorer.css", "explorer_curves.js", "explorer.js")
    )
    page = (
        f'<div class="labkit-explorer" data-state="{html.escape(json.dumps(state))}">'
        f"{still['text/html']}<p>{ADVICE}</p></div>"
        f"<style>{style}</style><script>(() => {{{''.join(scripts)}}})()</script>"
    )
    return still | {"text/html": page}


def _validated(truth: Any, scores: Any) -> tuple[np.ndarray, np.ndarray]:
    truth, scores = np.asarray(truth), np.asarray(scores)
    if truth.ndim != 1 or scores.shape != truth.shape:
        raise ShortError(
            f"Give one score for each label. The labels have shape {truth.shape} and the scores "
            f"{scores.shape}. From predict_proba, take one column: [:, 1]."
        )
    if not 0 < len(truth) <= MAX_ROWS:
        raise ShortError(f"The explorer takes 1 to {MAX_ROWS:,} rows, and got {len(truth):,}.")
    if not set(truth.tolist()) <= {0, 1}:
        raise ShortError("The labels come first, and each must be True or False (or 1 or 0).")
    if scores.dtype.kind not in "biuf" or not np.isfinite(scores).all():
        raise ShortError("Each score must be a number, and none may be missing or infinite.")
    return truth.astype(bool), scores.astype(float)
