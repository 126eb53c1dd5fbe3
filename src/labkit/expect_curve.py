"""Compare the curve in a saved figure with what is expected, whatever drew it."""

import itertools
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from labkit import expect
from labkit.expect_figure import cannot_read, require_saved
from labkit.figure_reading import Line, Panel, Picture
from labkit.verdict import CheckFailed, Mistake, Outcome
from labkit.work import Work

NO_CURVE = Mistake(
    "Blank figure saved",
    "The saved file shows no whole curve. Keep all of it in view, and save after drawing and "
    "before `plt.show()`.",
)
AXES_SWAPPED = Mistake("Axes swapped", "The x values and the y values have changed places.")
NO_LABELS = Mistake("Axes not labelled", "The saved file needs a label on each axis.")
LABELS_SWAPPED = Mistake("Axes mislabelled", "Each axis has the label of the other.")
# The largest distance between matching points. It allows for rounding to three decimals.
NEAR = 0.002
# On an axis with very small or very large values, it stays between these fractions of the largest.
MIN_RELATIVE_DISTANCE, MAX_RELATIVE_DISTANCE = 1e-12, 0.1


def labelled_curve(
    work: Work,
    picture: Picture,
    want: Any,
    suspects: Mapping[Mistake, Any],
    words: tuple[str, str],
    is_path: bool = False,
) -> None:
    """The curve earns two thirds of the marks. Its labels earn the rest, if the curve is right.

    The tests that version 0.2.0 stored in a course call this. New tests use `labkit.axis_labels`.
    """
    panel = None
    with work.part("the curve", 2):
        panel = curve(picture, want, suspects, is_path)
    if panel:
        with work.part("the labels"):
            labels(panel, *words)


def curve(
    picture: Picture, want: Any, suspects: Mapping[Mistake, Any], is_path: bool = False
) -> Panel:
    """The panel that shows these (x, y) points. Values from 0 to 1 may be drawn as percentages.

    A path is judged by where its line runs. Otherwise only the points matter.
    """
    require_saved(picture)
    want = np.asarray(want, float)
    panels = map(_join_segments, picture["panels"]) if is_path else picture["panels"]
    drawn = [(panel, line) for panel in panels for line in _dots_together(panel)]
    curves = [(panel, line) for panel, line in drawn if not _is_guide(_points(line))]
    if _is_guide(want):
        curves += [(panel, line) for panel, line in drawn if _shows(line, want, is_path)]
    for panel in (panel for panel, line in curves if _shows(line, want, is_path)):
        joined = [line for own, line in curves if own is panel and line["is_joined"]]
        if not all(_shows(line, want, is_path) for line in joined):
            cannot_read("It has several curves, which differ.")
        return panel
    for mistake, points in {AXES_SWAPPED: want[:, ::-1], **suspects}.items():
        if any(_shows(line, np.asarray(points, float), is_path) for _, line in drawn):
            expect.wrong_value(mistake)
    has_other_marks = any(p["has_shapes"] or p["is_shaded"] for p in picture["panels"])
    if has_other_marks or len(curves) > 1 or len(drawn) - len(curves) > 2:
        cannot_read("None of its lines is the curve, but it has other marks that could be.")
    if not curves:
        raise CheckFailed(Outcome.WRONG_FORM, NO_CURVE)
    got = _points(curves[0][1])
    if is_path and not curves[0][1]["is_joined"]:
        cannot_read("Its points are not joined.")
    detail = f"Expected the points {_listed(want)}, but it has {_listed(got)}."
    return expect.wrong_value("The curve does not run through the right points.", detail)


def labels(panel: Panel, x_words: str, y_words: str) -> None:
    """Any wording passes, unless each label has only the other axis's words, which are patterns."""
    x, y = panel["xlabel"].lower().strip(), panel["ylabel"].lower().strip()
    if not x or not y:
        if panel["texts"]:
            cannot_read("Its axes have no labels, but it has other text.")
        raise CheckFailed(Outcome.WRONG_FORM, NO_LABELS)
    has_own_words = re.search(x_words, x) or re.search(y_words, y)
    if re.search(y_words, x) and re.search(x_words, y) and not has_own_words:
        expect.wrong_value(LABELS_SWAPPED)


def _join_segments(panel: Panel) -> Panel:
    """Return `panel` with consecutive segments, drawn from left to right, merged into one line."""
    if any(line["is_joined"] and len(line["x"]) > 2 for line in panel["lines"]):
        return panel
    lines: list[Line] = []
    for line in panel["lines"]:
        if lines and _continues(lines[-1], line):
            x, y = lines[-1]["x"] + line["x"][1:], lines[-1]["y"] + line["y"][1:]
            lines[-1] = Line(x=x, y=y, is_joined=True)
        else:
            lines.append(line)
    return {**panel, "lines": lines}


def _continues(previous: Line, line: Line) -> bool:
    is_attached = (previous["x"][-1], previous["y"][-1]) == (line["x"][0], line["y"][0])
    is_rightward = all(each["x"][0] <= each["x"][-1] for each in (previous, line))
    return previous["is_joined"] and line["is_joined"] and is_attached and is_rightward


def _dots_together(panel: Panel) -> list[Line]:
    """Points that were drawn one at a time count as one set."""
    dots = [line for line in panel["lines"] if len(line["x"]) == 1]
    together = Line(x=[d["x"][0] for d in dots], y=[d["y"][0] for d in dots], is_joined=False)
    return [line for line in panel["lines"] if line not in dots] + ([together] if dots else [])


def _points(line: Line) -> np.ndarray:
    return np.column_stack([line["x"], line["y"]])


def _is_guide(points: np.ndarray) -> bool:
    """A marked point, a straight line or a diagonal."""
    return len(points) <= 2 or np.allclose(points[:, 0], points[:, 1], rtol=1e-9, atol=0)


def _shows(line: Line, expected: np.ndarray, is_path: bool) -> bool:
    magnitudes = abs(expected).max(axis=0)
    limits = np.clip(NEAR, MIN_RELATIVE_DISTANCE * magnitudes, MAX_RELATIVE_DISTANCE * magnitudes)
    units = np.where(magnitudes > 0, limits / NEAR, 1)
    scales = itertools.product(*((1, 100) if magnitude <= 1 else (1,) for magnitude in magnitudes))
    is_path = is_path and line["is_joined"]
    return any(_are_near(_points(line) / units / s, expected / units, is_path) for s in scales)


def _are_near(actual: np.ndarray, expected: np.ndarray, is_path: bool) -> bool:
    if is_path:
        pairs = ((actual, expected), (expected, actual))
        return all(_lies_on(_with_midpoints(points), path) for points, path in pairs)
    gaps = np.linalg.norm(actual[:, None] - expected[None], axis=2)
    return bool(gaps.min(axis=0).max() < NEAR and gaps.min(axis=1).max() < NEAR)


def _with_midpoints(path: np.ndarray) -> np.ndarray:
    return np.vstack([path, (path[1:] + path[:-1]) / 2])


def _lies_on(points: np.ndarray, path: np.ndarray) -> bool:
    starts, steps = path, np.diff(path, axis=0, append=path[-1:])
    offsets = points[:, None] - starts[None]
    along = (offsets * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1e-18)
    gaps = np.linalg.norm(offsets - along.clip(0, 1)[..., None] * steps, axis=2)
    return bool(gaps.min(axis=1).max() < NEAR)


def _listed(points: np.ndarray) -> str:
    shown = ", ".join(f"({x:.4g}, {y:.4g})" for x, y in points[:12])
    return shown if len(points) <= 12 else f"{shown} and more"
