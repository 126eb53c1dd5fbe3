"""A message starts with the real cause, even when that is in another cell. Each run is a restart."""

import json
import os
import zipfile

import nbformat
import pytest

from tests.helpers import cell, one_file, run
from tests.test_colab import kernel  # noqa: F401

CHECK_F1 = 'import labkit\n\nlabkit.check("assessment", "f1")'
CHECK_MINUTES = 'import labkit\n\nlabkit.check("lab3", "minutes")'
MINUTES = "def minutes_lost(a, b, c, d):\n    return "


@pytest.fixture(params=["python3", pytest.param("colab", marks=pytest.mark.colab)])
def assert_outputs(request, built, tmp_path):
    """Run the set-up of handout `name`, then each step's code, and compare its output's start."""
    kernel_name = request.getfixturevalue("kernel") if request.param == "colab" else "python3"

    def run_steps(name, steps, has_set_up=True):
        handout = json.loads((built.root / "handouts" / f"{name}.ipynb").read_bytes())
        sources = [cell(handout, "set-up")["source"] if has_set_up else "pass"]
        sources += [code for code, _ in steps]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        outputs = list(run(notebook, tmp_path, kernel_name=kernel_name).values())[1:]
        for (code, expected), output in zip(steps, outputs, strict=True):
            assert output.startswith(expected), code
        return outputs

    return run_steps


def test_only_a_real_earlier_answer_is_called_one(assert_outputs):
    cause = "✗ Question 3a: The cell that sets `parcel_f1` "
    assert_outputs("assessment", [
        ("parcel_f1 = 1 / 0", ""),
        (CHECK_F1, cause + "stopped with ZeroDivisionError, so `parcel_f1` is not set."),
        ("parcel_f1 = always_late_f1 = ...", ""),
        (CHECK_F1, "Question 3a has no answer yet. Replace the placeholder"),
        ("parcel_f1 = 37.5%", ""),
        (CHECK_F1, cause + "stopped with SyntaxError, so `parcel_f1` is not set."),
        ("parcel_f1 = always_late_f1 = 0.375", ""),
        ("\n\nparcel_f1 = 1 / 0", ""),
        (CHECK_F1, cause + "stopped with ZeroDivisionError, so `parcel_f1` is still your earlier answer."),
        # The error is after the assignment, which sets the same object both times.
        ("\n\nparcel_f1 = always_late_f1\n1 / 0", ""),
        (CHECK_F1, "✓ Question 3a"),
        ("parcel_f1 = []\nparcel_f1 = 1 / 0", ""),
        (CHECK_F1, cause + "stopped with ZeroDivisionError, so `parcel_f1` may be incomplete."),
    ])  # fmt: skip


def test_the_cause_is_found_in_what_a_function_uses(assert_outputs):
    title = "✗ Question 3: "
    outputs = assert_outputs("lab3", [
        ("def minute_lost(a, b, c, d): return 0", ""),
        (CHECK_MINUTES, title + "Nothing is named `minutes_lost`, but you set `minute_lost`."),
        ("def minutes_lost(a, b, c, d):\n    raise NotImplementedError", ""),
        (MINUTES + "a +", ""),
        (CHECK_MINUTES, title + "The cell that sets `minutes_lost` stopped with SyntaxError, so `minutes_lost` is not set."),
        ("def times(a, b):\n    raise NotImplementedError", ""),
        (MINUTES + "times(a, c) + times(b, d)", ""),
        (CHECK_MINUTES, title + "`times` has no answer yet"),
        ("def times(a, b): return a + b", ""),
        (CHECK_MINUTES, title + "wrong value"),
        ("def times(a, b): return a *", ""),
        (CHECK_MINUTES, title + "The cell that sets `times` stopped with SyntaxError"),
        ("rate = ...", ""),
        ("2 * rate", "`rate` has no answer yet"),
        (MINUTES + "rate * a", ""),
        (CHECK_MINUTES, title + "`rate` has no answer yet"),
        ("sum = 0", ""),
        (MINUTES + "sum([a * c, b * d])", ""),
        (CHECK_MINUTES, title + "A variable named `sum` has replaced the function `sum`."),
    ])  # fmt: skip
    # The grader looks for the error's text in the saved output.
    assert "TypeError: 'int' object is not callable" in outputs[-1]


def test_after_a_restart_the_cause_is_the_cell_that_has_not_run(assert_outputs):
    cause = "No cell that sets `thresholds` has run, so run the cells above first."
    outputs = assert_outputs("lab3", [
        (CHECK_MINUTES, "✗ Question 3: No cell that sets `minutes_lost` has run"),
        ("minutes_lost = thresholds", cause),
        (CHECK_MINUTES, f"✗ Question 3: {cause}"),
        ("alias = minutes_lost", cause),
        (MINUTES + "thresholds[0]", ""),
        (CHECK_MINUTES, f"✗ Question 3: {cause}"),
        ("choice = b", ""),
        ("mesages.count(1)", ""),
        ("def count():\n    total += 1\ncount()", ""),
    ])  # fmt: skip
    *ordering, text, misspelled, local = outputs
    assert not any("quotes" in output for output in [*ordering, misspelled, local])
    assert text.index('put it in quotes: "b"') < text.index("run the cells above")
    assert "Check the spelling of `mesages`" in misspelled


def test_a_lessons_cells_are_read_from_its_file_or_else_order_is_named_first(assert_outputs, built, tmp_path):  # fmt: skip
    name, code = "lesson2_matrix", "print(matrix)"
    (output,) = assert_outputs(name, [(code, "")])
    assert output.index("run the cells above") < output.index("quotes")
    for filename, notebook in [("a", one_file(built, "lab3")), ("b", one_file(built, name, "lessons"))]:  # fmt: skip
        (tmp_path / f"{filename}.ipynb").write_text(json.dumps(notebook))
    assert_outputs(name, [(code, "No cell that sets `matrix` has run")])


def test_a_cell_that_failed_before_labkit_was_imported(assert_outputs, built, tmp_path):
    zipfile.ZipFile(built.root / "handouts/lab3.zip").extractall(tmp_path / "zip")
    for name in ("labkit", "checks"):
        os.rename(tmp_path / "zip/lab3" / name, tmp_path / name)
    assert_outputs("lab3", [
        ("minutes_lost = thresholds", ""),
        (CHECK_MINUTES, "✗ Question 3: `minutes_lost` is not defined, although a cell that sets it has run."),
    ], has_set_up=False)  # fmt: skip
