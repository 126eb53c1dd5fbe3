"""The practice notebook applies the exam's rule, and marks no leftover answer."""

import json
import re
from random import Random
from types import SimpleNamespace

import pytest

from labkit import folder, practice


@pytest.fixture(scope="module")
def practice_json(packages):
    return packages["lessons2"].files["checks/practice.json"]


@pytest.fixture
def notebook(practice_json, tmp_path, monkeypatch):
    """A kernel whose clock and execution count the test advances."""
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/practice.json").write_bytes(practice_json)
    state = SimpleNamespace(outputs=[], seconds=0, execution_count=0)

    def run_cell(function, *arguments, delay=0):
        state.seconds += delay
        state.execution_count += 1
        return function(*arguments)

    def read_scores():
        path = tmp_path / "progress/practice.json"
        saved = json.loads(path.read_bytes()) if path.exists() else {}
        return saved.get("ratios", [])

    monkeypatch.setattr(folder, "path", tmp_path)
    monkeypatch.setattr(practice, "_show", state.outputs.append)
    monkeypatch.setattr(practice, "get_ipython", lambda: state)
    monkeypatch.setattr(practice, "time", SimpleNamespace(monotonic=lambda: state.seconds))
    state.run_cell, state.read_scores = run_cell, read_scores
    return state


def start_session(notebook, seed):
    session = notebook.run_cell(practice.Practice, "practice", Random(seed))
    notebook.run_cell(session.ask, "ratios")
    return session


def solve_with_rounding(text):
    faulty, flagged, found = map(int, re.findall(r"\d+", text)[1:4])
    p, r = round(found / flagged, 3), round(found / faulty, 3)
    return p, r, 2 * p * r / (p + r)


def test_f1_from_rounded_ratios_is_right_on_every_draw(notebook):
    session = start_session(notebook, 0)
    for _ in range(100):
        notebook.run_cell(session.answer, *solve_with_rounding(notebook.outputs[-1]), delay=30)
        notebook.run_cell(session.ask, "ratios")
    assert notebook.read_scores() == [True] * 100


@pytest.mark.parametrize("values", [(0.1, 0.2, 0.3), ("b",)])
def test_run_all_records_nothing_even_without_a_progress_file(notebook, values):
    session = start_session(notebook, 0)
    notebook.run_cell(session.answer, *values)
    assert notebook.outputs[-1] == practice.LEFTOVER_NOTICE and notebook.read_scores() == []
    notebook.run_cell(session.answer, *solve_with_rounding(notebook.outputs[0]), delay=30)
    assert notebook.read_scores() == [True]


@pytest.mark.parametrize("is_restarted", [True, False])
def test_a_leftover_answer_is_marked_only_when_it_is_run_again(notebook, is_restarted):
    session = start_session(notebook, 0)
    values = solve_with_rounding(notebook.outputs[-1])
    notebook.run_cell(session.answer, *values, delay=30)
    if is_restarted:
        session = start_session(notebook, 1)
    else:
        notebook.run_cell(session.ask, "ratios")
    notebook.run_cell(session.answer, *values, delay=30)
    assert notebook.outputs[-1] == practice.LEFTOVER_NOTICE and notebook.read_scores() == [True]
    notebook.run_cell(session.answer, *values)
    assert notebook.read_scores() == [True, False]
