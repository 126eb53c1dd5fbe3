"""A notebook alone in an empty folder, and a hand-in cell that never misleads."""

import json
import sys

import pytest
from jupyter_client.manager import start_new_kernel

from tests.helpers import cell, grades, insert, invoke, one_file, run, submit
from tests.test_leaks import unpacked

WRONG = "def minutes_lost(a, b, c, d): return a * d + b * c"
COLAB = """import sys, types, json
colab = sys.modules["google.colab"] = types.SimpleNamespace()
if {0!r}:
    reply = {{"ipynb": json.loads(open({0!r}).read())}}
    colab._message = types.SimpleNamespace(blocking_request=lambda name, timeout_sec: reply)"""


def save(notebook, path):
    path.write_text(json.dumps(notebook))
    return notebook


def test_each_file_is_small_and_carries_only_its_own_data(built):
    paths = {path.stem: path for path in built.root.glob("handouts/*.ipynb")}
    assert {"start", "lesson0_spam", "lesson13_groups", "lab6", "capstone"} <= set(paths)
    assert max(path.stat().st_size for path in paths.values()) < 650_000

    def data(name):
        return {file.rpartition("/")[2] for file in unpacked(paths[name]) if "/data/" in file}

    assert data("lesson0_spam") == set()
    assert data("lesson12_multiclass") == {"ctg.csv.gz", "README.md"}


def test_it_runs_alone_and_keeps_a_file_of_the_students(built, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "listings.csv").write_text("mine")
    notebook = save(one_file(built, "lab1"), tmp_path / "lab1 (1).ipynb")
    shown = run(insert(notebook, "hand-in", "print(labkit.__file__)"), tmp_path)
    assert "Every question is answered" in shown["hand-in"]
    assert shown["hand-in"].endswith("Hand in this one file: lab1 (1).ipynb\n")
    assert list(shown.values())[-1].startswith(str(tmp_path))
    assert [path.read_text() for path in tmp_path.glob("data/*.old")] == ["mine"]


def test_the_grader_never_runs_the_set_up(course):
    work = {name: one_file(course, "lab3") for name in ("plain", "forged", "no-ids", "typed")}
    work["forged"] = one_file(course, "lab3", minutes_answer="")
    right = cell(work["plain"], "minutes-answer")["source"]
    set_up = cell(work["forged"], "set-up")
    set_up["source"] = set_up["source"].replace("del set_up", f"{right}\nwhile True: pass")
    for each in work["no-ids"]["cells"]:
        each["metadata"] = {}
        del each["id"]
    # More than the limit on a notebook's text.
    work["plain"]["cells"][:1] *= 20
    work["typed"] = one_file(course, "lab3", minutes_answer=right.replace("return", "return one *"))
    cell(work["typed"], "set-up")["source"] += "\none = 1"
    for student, notebook in work.items():
        submit(course, "lab3", student, notebook)
    invoke(course, "grade", "lab3")
    rows = grades(course, "lab3")
    assert {s: rows[s]["auto_score"] for s in work} == {"plain": "10", "forged": "8", "no-ids": "10", "typed": "10"}  # fmt: skip
    assert rows["plain"]["note"] == rows["forged"]["note"] == ""
    assert "set_up" not in (course.folder("autograded", "lab3", "plain") / "lab3.ipynb").read_text()


@pytest.mark.parametrize("can_ask_colab", [True, False])
def test_with_no_file_as_in_colab(built, tmp_path, can_ask_colab):
    """The module is a stand-in for Colab's own."""
    notebook = save(one_file(built, "lab3", minutes_answer=WRONG), tmp_path / "in-drive.json")
    insert(notebook, "set-up", COLAB.format("in-drive.json" if can_ask_colab else ""))
    said = run(notebook, tmp_path)["hand-in"]
    assert "✗ Question 3: wrong value" in said and "Download .ipynb" in said
    assert ("✓ Question 1" in said, "cannot be sure" in said) == (can_ask_colab, not can_ask_colab)


def test_what_a_check_has_seen_is_no_tick(built, tmp_path):
    ratios = "parcel_precision = 25\nparcel_recall = swapped_precision = 0.75"
    f1 = "parcel_f1 = 0.375\nalways_late_f1 = 0.11"
    notebook = one_file(built, "assessment", ratios_answer=ratios, f1_answer=f1, explain_f1_written="")  # fmt: skip
    insert(notebook, "cells-test", "# I should come back to this, and check it again")
    shown = run(save(notebook, tmp_path / "assessment.ipynb"), tmp_path)
    assert shown["f1-test"].startswith("? Question 3a: `always_late_f1` has fewer than three")
    for words in ("✗ Question 2a: wrong form", "? Question 3a", "✗ Question 3c has no answer", "✓ Question 4a"):  # fmt: skip
        assert words in shown["hand-in"]


def test_any_form_that_passes_suits_the_later_cells(built, tmp_path):
    final = cell(one_file(built, "capstone"), "final-answer")["source"].replace('"recall"', '"Recall"')  # fmt: skip
    listed = "def is_positive(target): return [code == 0 for code in target]"
    notebook = one_file(built, "capstone", positive_answer=listed, final_answer=final)
    said = run(save(notebook, tmp_path / "capstone.ipynb"), tmp_path)["hand-in"]
    assert "Every question is answered" in said


def test_a_read_only_cell_that_stops_is_work_to_fix(built, tmp_path):
    right = cell(one_file(built, "lab3"), "cheapest-answer")["source"]
    notebook = one_file(built, "lab3", cheapest_answer=f"{right}\nthresholds = 0")
    said = run(save(notebook, tmp_path / "lab3.ipynb"), tmp_path)["hand-in"]
    assert "It is a read-only cell" in said and "1 to fix" in said


def test_a_beginners_slips_are_named(built, tmp_path):
    notebook = one_file(built, "assessment")
    check = cell(notebook, "f1-test")["source"]
    notebook["cells"] = [cell(notebook, "set-up"), cell(notebook, "f1-answer")]
    advice = {
        "parcel_f1 = 37.5%": "stopped with SyntaxError, so `parcel_f1` is still your earlier answer",
        "parcel_f1 = 0,375": "A comma makes two numbers",
        "parcel_f1 = nan": "stopped with NameError",
        "parcel_f1 = '0.375'": "Leave out the quotes",
        "parcel_f1 = 0.375": "the form is right",
    }
    for code in advice:
        for source in (code, check):
            insert(notebook, notebook["cells"][-1]["id"], source)
    shown = list(run(notebook, tmp_path).values())[2:]
    assert [w for w, said in zip(advice.values(), shown[1::2], strict=True) if w not in said] == []
    assert 'float("nan")' in shown[4]


def test_a_restart_erases_no_progress(built, tmp_path):
    notebook = one_file(built, "lab1")
    wanted = ["set-up", "start-2", "frame-answer", "frame-test"]
    notebook["cells"] = [cell(notebook, name) for name in wanted]
    run(notebook, tmp_path)
    del notebook["cells"][1]
    said = run(notebook, tmp_path)["frame-test"]
    assert "No cell that sets `pd` has run" in said and "lesson" not in said
    del notebook["cells"][1]
    assert "run the cells above first" in run(notebook, tmp_path)["frame-test"]
    assert (tmp_path / "progress" / "lab1.frame").read_text() == "passed"


@pytest.mark.skipif(sys.platform == "win32", reason="interrupts by signal")
def test_it_stops_when_asked(built, tmp_path):
    endless = one_file(
        built, "lab3", minutes_answer="def minutes_lost(a, b, c, d):\n while 1: pass"
    )
    save(endless, tmp_path / "lab3.ipynb")
    manager, kernel = start_new_kernel(cwd=tmp_path)
    errors = []

    def interrupt(message):
        if "Running lab3.ipynb" in message["content"].get("text", ""):
            manager.interrupt_kernel()
        errors.extend(message["content"].get("traceback", []))

    try:
        for name in ("set-up", "minutes-answer", "hand-in"):
            kernel.execute_interactive(cell(endless, name)["source"], output_hook=interrupt, timeout=25)  # fmt: skip
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    assert errors == ["Stopped, as you asked. The notebook has not been checked."]
