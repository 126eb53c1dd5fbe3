"""One file gets one score, whatever the machine's load, and a loop costs one limit."""

import signal
import subprocess
import sys
import time

import psutil

from benchmarks.stock import SCRIPTS
from tests.helpers import (
    autograded,
    configure,
    grades,
    insert,
    invoke,
    marks,
    solved,
    submit,
    wait_for,
)

BURN = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass"
RIGHT = "def minutes_lost(a, b, c, d): return a * c + b * d"


def test_neither_load_nor_a_suspension_changes_a_score(course):
    configure(course, "c.Limits.cell_seconds = 1.5", "c.Limits.notebook_seconds = 2")
    submit(
        course, "lab3", "ada", solved(course, "lab3", minutes_answer=f"{BURN.format(1)}\n{RIGHT}")
    )
    grader = psutil.Popen([SCRIPTS / "fourcells", "grade", "lab3", "--course", course.root])
    wait_for(lambda: len(grader.children(recursive=True)) >= 4)
    everyone = [grader, *grader.children(recursive=True)]
    rivals = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(6)]
    try:
        time.sleep(0.5)
        for number, pause in ((signal.SIGSTOP, 3), (signal.SIGCONT, 0)):
            for process in everyone:
                process.send_signal(number)
            time.sleep(pause)
        assert grader.wait(120) == 0
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert grades(course, "lab3")["ada"]["auto_score"] == "10"


def test_a_wait_gives_no_final_score_and_is_tried_again(course, tmp_path):
    configure(course, "c.Limits.cell_seconds = 1")
    slow_once = (
        f"import os, time\ntime.sleep(0 if os.path.exists({str(tmp_path / 'go')!r}) else 99)"
    )
    notebook = solved(course, "lab3", minutes_answer=f"{slow_once}\n{RIGHT}", compare_written="")
    submit(course, "lab3", "ada", notebook)
    invoke(course, "grade", "lab3")
    assert "awaiting marks" in grades(course, "lab3")["ada"]["status"]
    (tmp_path / "go").touch()
    assert "1 run" in invoke(course, "grade", "lab3")
    row = grades(course, "lab3")["ada"]
    assert (row["score"], row["status"]) == ("10", "graded")
    assert "0 run" in invoke(course, "grade", "lab3")


def test_a_cell_that_ends_at_its_deadline_spoils_nothing(course):
    configure(course, "c.Limits.cell_seconds = 0.4")
    for number in range(8):
        ends = [
            BURN.format(0.394 + number / 1000),
            f"import time; time.sleep({0.76 + number / 100})",
        ]
        notebook = solved(course, "lab3")
        insert(insert(notebook, "minutes-question", ends[0]), "cheapest-question", ends[1])
        submit(course, "lab3", str(number), notebook)
    invoke(course, "grade", "lab3")
    assert {row["auto_score"] for row in grades(course, "lab3").values()} == {"10"}


def test_an_endless_loop_costs_about_one_limit(course):
    configure(course, "c.Limits.cell_seconds = 2", "c.Limits.notebook_seconds = 4")
    notebook = solved(course, "lab3", minutes_answer="def minutes_lost(*given):\n while True: pass")
    for number in range(8):
        insert(notebook, "minutes-answer", f"print(minutes_lost({number}, 2, 3, 4))")
    submit(course, "lab3", "ada", insert(notebook, "cheapest-answer", BURN.format(0.3)))
    invoke(course, "grade", "lab3")
    assert grades(course, "lab3")["ada"]["auto_score"] == "8"
    assert not marks(course, "lab3", "ada")["minutes"].awaits_marker
    assert "`import time`" not in grades(course, "lab3")["ada"]["note"]


def test_a_model_with_no_seed_gets_one_score(course):
    model = """from sklearn.linear_model import SGDClassifier
def malignant_scores(data_fit, truth_fit, data_new):
    return SGDClassifier(loss="log_loss").fit(data_fit, truth_fit).predict_proba(data_new)[:, 1]"""
    for student in "abcdef":
        submit(course, "capstone", student, solved(course, "capstone", model_answer=model))
    invoke(course, "grade", "capstone")
    first, *others = (autograded(course, "capstone", student) for student in "abcdef")
    assert others == [first] * 5
