"""Nothing is lost to a rerun, a rebuild, a resubmission, a kill or a full disk."""

import json
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.utils import determine_grade

from benchmarks.stock import SCRIPTS
from fourcells import files
from fourcells.proof.sample import submit_class
from tests.helpers import (
    autograded,
    blank,
    cell,
    configure,
    feedback,
    fourcells,
    give_mark,
    grades,
    insert,
    invoke,
    lab3_sources,
    nbgrader,
    replace_in,
    solved,
    submit,
    wait_for,
)


def result(course, student):
    row = grades(course, "lab3")[student]
    return row["score"], row["status"]


def test_marks_survive_unless_their_answer_changes(course):
    students = ["same", "reworded", "blanked", "now_wrong", "unreadable"]
    for student in students:
        submit(course, "lab3", student, solved(course, "lab3"))
    invoke(course, "grade", "lab3")
    for student in students:
        give_mark(course, "lab3", student, "compare-written", 2, "Say what you give up.")

    cheat = solved(course, "lab3", minutes_answer="def minutes_lost(a, b, c, d): return 23")
    cheat["cells"].remove(cell(cheat, "minutes-test"))
    submit(course, "lab3", "now_wrong", cheat)
    submit(course, "lab3", "reworded", solved(course, "lab3", compare_written="Any will do."))
    submit(course, "lab3", "blanked", solved(course, "lab3", compare_written=""))
    submit(course, "lab3", "unreadable", {"lab3.ipynb": b""})
    assert "4 run, 1 unchanged" in invoke(course, "grade", "lab3")
    assert {student: result(course, student) for student in students} == {
        "same": ("12", "graded"),
        "reworded": ("10", "awaiting marks"),
        "blanked": ("10", "graded"),
        "now_wrong": ("10", "repaired"),
        "unreadable": ("", "needs attention"),
    }

    submit(course, "lab3", "unreadable", solved(course, "lab3"))
    assert "5 run" in invoke(course, "grade", "lab3", "--force")
    assert result(course, "unreadable") == result(course, "same") == ("12", "graded")
    assert result(course, "reworded") == ("10", "awaiting marks")
    assert "Say what you give up." in feedback(course, "lab3", "same")


def test_questions_can_be_mended_added_and_removed_in_mid_term(course, tmp_path):
    submit(course, "lab3", "ada", solved(course, "lab3"))
    invoke(course, "grade", "lab3")
    give_mark(course, "lab3", "ada", "compare-written", 3)
    assert "is up to date" in invoke(course, "build")

    edited = lab3_sources(tmp_path / "edited")
    lab = edited / "labs" / "lab3.py"
    replace_in(lab, "You look after a spam filter", "You run a spam filter")
    replace_in(lab, 'question="cheapest" points=2', 'question="best" points=4')
    replace_in(edited / "grader_tests" / "lab3.py", "test_cheapest", "test_best")
    lab.write_text(
        lab.read_text()
        + '\n# %% [markdown] question="more" points=1\n# Why?\n#\n# Hint: a\n#\n# Hint: b\n\n# %% [markdown]\n# Because.\n'
    )
    assert "gradebook as it was is kept" in invoke(course, "build", "--sources", edited)
    assert "1 run" in invoke(course, "grade", "lab3")
    row = grades(course, "lab3")["ada"]
    assert (row["score"], row["max_score"], row["auto_score"]) == ("15", "16", "12")
    assert "is up to date" in invoke(course, "build"), "the course forgot its sources"


def test_a_rebuild_mends_a_release_and_leaves_the_others_alone(course):
    damaged, other = (course.folder("release", name) / f"{name}.ipynb" for name in ("lab1", "lab2"))
    before = damaged.read_bytes(), other.stat().st_mtime_ns
    replace_in(damaged, "regional manager", "boss")
    invoke(course, "build")
    assert (damaged.read_bytes(), other.stat().st_mtime_ns) == before


def test_a_rebuild_keeps_what_was_edited_by_hand(course):
    (course.folder("source", "lab1") / "my notes.txt").write_text("The answers are...")
    configure(course, "# My own setting")
    invoke(course, "build")
    assert not (course.folder("release", "lab1") / "my notes.txt").exists()
    assert len(list(course.root.glob("replaced/source/lab1-*/my notes.txt"))) == 1
    assert "# My own setting" in (course.root / "nbgrader_config.py").read_text()


def test_nothing_is_graded_on_a_build_that_was_cut_short(course):
    submit(course, "lab3", "ada", solved(course, "lab3"))
    shutil.rmtree(course.root / "handouts")
    (course.root / "handouts").write_text(
        "A file in the folder's place stops the build at its end."
    )
    invoke(course, "build", code=1)
    assert "did not finish" in invoke(course, "grade", "lab3", code=1)


def test_a_notebook_that_never_ends_needs_attention(course):
    configure(course, "c.Limits.notebook_seconds = 2")
    submit(course, "lab3", "ada", insert(solved(course, "lab3"), "start-2", "while True: pass"))
    assert "still running after 2 seconds" in invoke(course, "grade", "lab3")
    assert result(course, "ada") == ("", "needs attention")


def test_lessons_that_are_not_handed_in_earn_nothing(course):
    lessons = course.folder("release", "lessons")
    notebook = (
        (lessons / "lesson0_spam.ipynb")
        .read_bytes()
        .replace(b"junk_choice = ...", b"junk_choice = 'c'")
    )
    submit(
        course,
        "lessons",
        "ada",
        {"spam.ipynb": notebook, "start.ipynb": (lessons / "start.ipynb").read_bytes()},
    )
    invoke(course, "grade", "lessons")
    row = grades(course, "lessons")["ada"]
    assert row["score"] == "1" and "lesson1_accuracy.ipynb was not handed in" in row["note"]


class TestInterruption:
    SIZE = 40

    @pytest.fixture(scope="class")
    @classmethod
    def undisturbed(cls, copy_course):
        course = copy_course()
        submit_class(course, "lab3", cls.SIZE)
        invoke(course, "grade", "lab3")
        return grades(course, "lab3")

    def start(self, course, **options):
        command = [SCRIPTS / "fourcells", "grade", "lab3", "--course", course.root]
        return psutil.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
        )

    def assert_finishes(self, course, undisturbed):
        with sqlite3.connect(course.root / "gradebook.db") as database:
            assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        invoke(course, "grade", "lab3")
        assert grades(course, "lab3") == undisturbed
        assert len(list(course.root.glob("feedback/*/lab3/lab3.html"))) == self.SIZE

    @pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
    def test_a_stopped_grader_leaves_nothing_running(self, course, undisturbed, stop):
        submit_class(course, "lab3", self.SIZE)
        submit(
            course,
            "lab3",
            "sample-20",
            insert(blank(course, "lab3"), "start-2", "while True: pass"),
        )
        grader = self.start(
            course, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        wait_for(lambda: len(list(course.root.glob("autograded/*"))) >= 19)
        time.sleep(0.3)
        helpers = grader.children(recursive=True)
        grader.send_signal(stop)
        said = grader.communicate(timeout=20)[0]
        assert helpers
        wait_for(lambda: not any(map(is_alive, helpers)), 20)
        if stop == signal.SIGINT:
            assert grader.returncode == 130 and "Stopped." in said and "Traceback" not in said
        submit_class(course, "lab3", self.SIZE)
        self.assert_finishes(course, undisturbed)

    def test_a_gradebook_that_cannot_grow(self, course, undisturbed):
        submit_class(course, "lab3", self.SIZE)
        size = (course.root / "gradebook.db").stat().st_size + 30_000
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))  # noqa: E731
        assert "The gradebook could not be used" in fourcells(
            "grade", "lab3", course=course, code=1, preexec_fn=limit
        )
        self.assert_finishes(course, undisturbed)

    def test_two_graders_at_once(self, course, undisturbed):
        submit_class(course, "lab3", self.SIZE)
        said = [grader.communicate()[0] for grader in [self.start(course), self.start(course)]]
        assert (
            sum("40 run" in text for text in said)
            == sum("40 unchanged" in text for text in said)
            == 1
        )
        self.assert_finishes(course, undisturbed)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_ordinary_nbgrader_assignment_can_share_the_course(course):
    def graded_cell(name, source, **marks):
        marks = {"grade": False, "solution": False, "locked": False, "grade_id": name, **marks}
        return new_code_cell(source, metadata={"nbgrader": {**marks, "schema_version": 3}})

    hidden = "### BEGIN HIDDEN TESTS\nassert double(417) == 834\n### END HIDDEN TESTS"
    cells = [
        graded_cell(
            "double",
            "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION",
            solution=True,
        ),
        graded_cell(
            "tested", f"assert double(1) == 2\n{hidden}", grade=True, locked=True, points=2
        ),
    ]
    files.write(
        course.folder("source", "quiz") / "quiz.ipynb", json.dumps(new_notebook(cells=cells))
    )
    nbgrader(course.root, "generate_assignment", "quiz")
    for student, body in [("right", "x + x"), ("wrong", "2")]:
        notebook = json.loads((course.folder("release", "quiz") / "quiz.ipynb").read_bytes())
        notebook["cells"][0]["source"] = f"def double(x): return {body}"
        submit(course, "quiz", student, notebook)
    invoke(course, "grade", "quiz")
    assert [row["score"] for row in grades(course, "quiz").values()] == ["2", "0"]
    assert "417" not in feedback(course, "quiz", "wrong")


def test_an_ordinary_tests_last_value_is_its_partial_credit(course):
    marks = {"grade": True, "solution": False, "locked": True, "points": 2, "schema_version": 3}
    lasts = ["0.0", "1", "2", "'done'", "print(0)", "3"]
    cells = [
        new_code_cell(last, metadata={"nbgrader": {**marks, "grade_id": f"t{number}"}})
        for number, last in enumerate(lasts)
    ]
    notebook = new_notebook(cells=cells)
    files.write(course.folder("source", "quiz") / "quiz.ipynb", json.dumps(notebook))
    nbgrader(course.root, "generate_assignment", "quiz")
    submit(course, "quiz", "ada", notebook)
    assert "more than it is worth" in invoke(course, "grade", "quiz")
    graded = nbformat.from_dict(autograded(course, "quiz", "ada"))
    assert [determine_grade(each)[0] for each in graded.cells] == [0, 1, 2, 2, 2, 0]
    assert grades(course, "quiz")["ada"]["score"] == "7"
