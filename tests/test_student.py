"""A handout in a real kernel, as a student meets it."""

import json
import zipfile
from datetime import date, datetime, timedelta

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import ConfusionMatrixDisplay

from labkit import expect, expect_figure, figures, plain
from labkit.answers import Responder
from labkit.explorer import as_output
from labkit.verdict import CheckFailed, ShortError
from labkit.work import Work
from tests.helpers import blank, cell, insert, nbgrader, run, solved


@pytest.fixture
def handout(built, tmp_path):
    zipfile.ZipFile(built.root / "handouts" / "fourcells.zip").extractall(
        tmp_path / "Mes cours d'été"
    )
    return tmp_path / "Mes cours d'été" / "fourcells"


def test_checks_validate_and_progress_agree(built, handout):
    notebook = solved(
        built,
        "lab3",
        outcomes_answer=cell(blank(built, "lab3"), "outcomes-answer")["source"],
        ratios_answer="def precision_and_recall(a, b, c): return 0.75",
        minutes_answer="def minutes_lost(a, b, c, d): return a * d + b * c",
    )
    (handout / "lab3.ipynb").write_text(json.dumps(notebook))
    shown = run(notebook, handout)
    assert shown["outcomes-test"].startswith("Question 1 has no answer yet.")
    assert shown["ratios-test"].startswith("✗ Question 2: wrong form.")
    assert shown["minutes-test"].splitlines() == [
        "✗ Question 3: wrong value.",
        "Try this:",
        "    minutes_lost(1, 0, 11, 2)",
        "For the result, expected 11, but got 2.",
        "Each kind of error is charged the other's cost. Pair each count with its own cost.",
        "See lesson 6.",
    ]
    assert shown["cheapest-test"].startswith("✓ Question 4")
    assert shown["ratios-2"].endswith("This cell needs an answer above it that is not written yet.")
    assert "3 to fix" in shown["hand-in"]

    validated = nbgrader(handout, "validate", "lab3.ipynb")
    assert "FAILED ON 3 CELL" in validated and "Traceback" not in validated
    assert all(line in validated for line in shown["minutes-test"].splitlines())

    progress = run(json.loads((handout / "start.ipynb").read_bytes()), handout)["start-2"]
    assert "Lab 3: Choosing a spam threshold (25 minutes): 1 of 4" in progress
    assert progress.startswith("Lesson 0")


def test_the_last_cell_finds_what_only_worked_in_the_students_kernel(built, handout):
    notebook = solved(built, "lab1", cells_answer="def name_cells(m): return helper(m)")
    reference = cell(solved(built, "lab1"), "cells-answer")["source"]
    live = insert(
        json.loads(json.dumps(notebook)), "start-2", reference.replace("name_cells", "helper")
    )
    for each in (notebook, live):
        figure = cell(each, "figure-answer")
        figure["source"] = figure["source"].replace("figure.savefig(path)", "")
        cell(each, "frame-answer")["source"] += "\ninput()"
    notebook["cells"].remove(cell(notebook, "table-test"))
    (handout / "lab1.ipynb").write_text(json.dumps(notebook))

    said = run(live, handout)["hand-in"]
    for words in [
        "✓ Question 1",
        "cannot answer input()",
        "its check was missing",
        "ran out of order",
        "does not save it",
        "3 to fix",
    ]:
        assert words in said
    assert said.endswith("Hand in this one file: lab1.ipynb\n")


def test_one_assignment_runs_alone_with_its_own_labkit(built, tmp_path):
    zipfile.ZipFile(built.root / "handouts" / "lab2.zip").extractall(tmp_path)
    notebook = solved(built, "lab2")
    (tmp_path / "lab2" / "lab2.ipynb").write_text(json.dumps(notebook))
    where = "import sys; print(sys.modules['labkit'].__file__, 'fourcells' in sys.modules)"
    shown = run(insert(notebook, "hand-in", where), tmp_path / "lab2")
    assert "Every question is answered" in shown["hand-in"]
    assert list(shown.values())[-1] == f"{tmp_path / 'lab2' / 'labkit' / '__init__.py'} False\n"
    assert "Success!" in nbgrader(tmp_path / "lab2", "validate", "lab2.ipynb")


def test_a_right_choice_explains_every_option():
    reasons = {"a": "Too low.", "b": "Just so.", "c": "Too high."}
    assert (
        expect.choice("(B)", "b", reasons)
        == "(b) is right. Just so.\nNot (a). Too low.\nNot (c). Too high."
    )
    with pytest.raises(CheckFailed, match=r"Not \(c\). Too high."):
        expect.choice("c", "b", reasons)


@pytest.mark.parametrize(
    ("got", "want", "is_same"),
    [(0.333, 1 / 3, True), (0.3333, 1 / 3, True), (0.33, 1 / 3, False), (0.334, 1 / 3, False), (0.3334, 1 / 3, False),
     (0.062, 0.0625, True), (0.063, 0.0625, True), (0, np.nan, False), (np.nan, np.nan, True), ([1], 1, False),
     (0, 0.0004, False), (2_500_002, 2_500_000, False), (np.float32(0.1), 0.1, True), (0.1 + 0.2 - 0.3, 0, True)],
)  # fmt: skip
def test_rounding_to_three_decimals_is_the_only_slack(got, want, is_same):
    assert expect.same(got, want) is is_same


def carried(value):
    return plain.decode(json.loads(json.dumps(plain.encode(value, []))), lambda *given: given)


@pytest.mark.parametrize(
    ("one", "other"),
    [(date(2027, 1, 2), date(2027, 1, 3)), (np.datetime64("2027-01-02T10:00", "ns"), datetime(2027, 1, 2)), (None, 0),
     ({1: (2, "a")}, {"1": (2, "a")}), (timedelta(days=1), timedelta(hours=1)), ({1, 2}, {1}),
     (pd.DataFrame({"a": pd.to_datetime(["2027-01-02"])}), pd.DataFrame({"a": pd.to_datetime(["2027-02-01"])}))],
)  # fmt: skip
def test_values_that_differ_arrive_different(one, other):
    expect.equal(carried(one), one)
    with pytest.raises(CheckFailed):
        expect.equal(carried(other), one)


def test_a_test_can_set_its_tolerance():
    expect.numbers(10.4, 10, tolerance=0.5)
    with pytest.raises(CheckFailed):
        expect.numbers(0.333, 1 / 3, tolerance=1e-9)


@pytest.mark.parametrize(
    "value",
    [
        (1, 0),
        np.array([True, False]),
        pd.Series([1, 0], dtype="Int64"),
        iter([1, 0]),
        {"a": 1, "b": 0}.values(),
        np.float32([1, 0]),
    ],
)
def test_any_container_of_the_right_numbers_is_right(value):
    assert list(carried(value)) == [1, 0]


@pytest.mark.parametrize("name", ["Greys", "hsv", "twilight", "Set1", "flag", "coolwarm", "tab20"])
def test_any_colour_map_passes_and_only_a_file_saved_now(tmp_path, name):
    figures.watch_saving()
    figure, matrix = Figure(), np.array([[91, 1], [29, 0]])
    ConfusionMatrixDisplay(matrix).plot(ax=figure.subplots(), cmap=matplotlib.colormaps[name])
    figure.savefig(tmp_path / "new.png")
    expect_figure.counts(figures.describe(tmp_path / "new.png"), matrix)
    (tmp_path / "old.png").write_bytes((tmp_path / "new.png").read_bytes() + b"\0")
    with pytest.raises(CheckFailed, match="not a PNG as matplotlib saved it"):
        expect_figure.counts(figures.describe(tmp_path / "old.png"), matrix)


@pytest.mark.parametrize(
    ("truth", "scores", "cause"),
    [([0, 1], [[0.2, 0.8], [0.6, 0.4]], "take one column"), ([0.2, 0.8], [0, 1], "labels come first"),
     ([0, 1], [0.5, np.nan], "none may be missing"), ([], [], "takes 1 to")],
)  # fmt: skip
def test_the_explorer_names_what_is_wrong_with_its_input(truth, scores, cause):
    with pytest.raises(ShortError, match=cause):
        as_output(truth, scores)


@pytest.mark.parametrize(
    ("function", "tip"),
    [(lambda a: a ^ 2, "`**`"), (lambda a: pd.Series(a) ^ 2, "`**`"), (lambda a: float(a[0]) ^ 2, "`**`"),
     (lambda a: not a, "`~`"), (lambda a: pd.Series(a) and 1, "`~`")],
)  # fmt: skip
def test_an_error_that_puzzles_beginners_gets_a_tip(function, tip):
    with pytest.raises(CheckFailed) as failed:
        Work(Responder({"f": function}).respond).call("f", np.array([0.5, 0.2]))
    assert tip in str(failed.value)
