"""A course that a released version built, graded and marked opens whole."""

import io
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile

import pytest

from benchmarks.stock import ENVIRONMENT
from fourcells import files
from fourcells.marking.queue import open_question, read_question
from fourcells.model.course import Course
from fourcells.model.loading import load_assignment
from fourcells.proof.known import hand_in, reference
from labkit.notebook.statements import statements
from tests.helpers import (
    ROOT,
    blank,
    cell,
    configure,
    feedback,
    fourcells,
    give_mark,
    grades,
    insert,
    invoke,
    marks,
    replace_in,
    solved,
    submit,
    zipped,
)

FORMATS = {1: "2f794fa"}
MARKS = """SELECT student_id, base_cell.name, manual_score, extra_credit FROM grade
JOIN base_cell ON base_cell.id = cell_id JOIN submitted_notebook n ON n.id = grade.notebook_id
JOIN submitted_assignment a ON a.id = n.assignment_id WHERE manual_score IS NOT NULL ORDER BY 1, 2"""
COMMENTS = "SELECT id, manual_comment FROM comment WHERE manual_comment IS NOT NULL ORDER BY 1"
DATES = "SELECT student_id, timestamp, extension FROM submitted_assignment ORDER BY 1"


@pytest.fixture(scope="module", params=FORMATS.values())
def released(request, tmp_path_factory):
    """Runs a command of the released version."""
    checkout = tmp_path_factory.mktemp("released")
    packed = subprocess.check_output(["git", "archive", "--format=zip", request.param], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(packed)).extractall(checkout)

    def run(*arguments):
        environment = {**ENVIRONMENT, "PYTHONPATH": f"{checkout / 'src'}{os.pathsep}"}
        subprocess.run(
            [sys.executable, "-m", "fourcells", *arguments],
            env=environment,
            cwd=checkout,
            check=True,
        )

    return run


@pytest.fixture(scope="module")
def its_course(released, tmp_path_factory):
    released("build", "--course", root := tmp_path_factory.mktemp("its") / "course")
    return root


def stored(course):
    with sqlite3.connect(course.root / "gradebook.db") as database:
        tables = [database.execute(query).fetchall() for query in (MARKS, COMMENTS, DATES)]
    return tables, files.contents(course.root / "submitted")


def test_every_submission_mark_comment_and_extension_is_kept(released, its_course, tmp_path):
    shutil.copytree(its_course, tmp_path / "course")
    course, at = Course(tmp_path / "course"), ["--course", tmp_path / "course"]
    configure(course, 'c.LateSubmissionPlugin.penalty_method = "zero"')
    needs_a_package = "import not_here\n" + cell(solved(course, "lab3"), "minutes-answer")["source"]
    elsewhere = solved(course, "lab3", compare_written="")
    work = {
        "marked": solved(course, "lab3"),
        "extended": solved(course, "lab3"),
        "late": solved(course, "lab3"),
        "overridden": solved(course, "lab3", minutes_answer=needs_a_package),
        "elsewhere": insert(elsewhere, "start-2", "The bank should use 0.5.", "markdown"),
        "unmarked": solved(course, "lab3"),
        "blank": blank(course, "lab3"),
        "unreadable": b"{",
    }
    days = {student: "08" if student in ("extended", "late") else "04" for student in work}
    download = {f"Lab_{s}_attempt_2027-03-{days[s]}-10-00-00_lab3.ipynb": work[s] for s in work}
    (tmp_path / "in.zip").write_bytes(zipped(download))
    released("due", "lab3", "2027-03-05 12:00", *at)
    released("grade", "lab3", tmp_path / "in.zip", *at)
    released("due", "lab3", "2027-03-09 12:00", "--student", "extended", *at)
    for student in ("marked", "extended", "late", "overridden", "elsewhere"):
        give_mark(course, "lab3", student, "compare-written", 2, f"For {student}.", extra=0.5)
    give_mark(course, "lab3", "overridden", "minutes-test", 2, "It is right.")
    released("grade", "lab3", *at)

    def scores():
        return {
            s: (row["score"], "awaiting" in row["status"])
            for s, row in grades(course, "lab3").items()
        }

    before = stored(course), scores()
    assert before[1]["extended"] == before[1]["overridden"] == ("12.5", False)
    queue = read_question(course, *open_question(course, "lab3/lab3/compare-written"))["answers"]
    shown = {answer["student"]: answer["decision"] for answer in queue}
    assert [shown["late"][part] for part in ("score", "extra", "comment")] == [2, 0.5, "For late."]
    assert shown["unmarked"]["isOpen"] and not shown["late"]["isOpen"]
    for upgrade in (["grade", "lab3"], ["build"], ["grade", "lab3"]):
        assert "Final scores that changed" not in invoke(course, *upgrade)
        assert (stored(course), scores()) == before
    assert "For marked." in feedback(course, "lab3", "marked")
    assert marks(course, "lab3", "overridden")["minutes"].comment == "It is right."
    assert "FindSubmissions" in (course.root / "nbgrader_config.py").read_text()


def test_sources_that_it_copied_still_build_and_pass(released, tmp_path):
    released("sources", tmp_path / "mine")
    fourcells("build", "--sources", tmp_path / "mine", "--course", tmp_path / "course")
    # The changelog's steps for known answers and for labels.
    known = tmp_path / "mine" / "grader_tests" / "lab1.yaml"
    replace_in(known, "Misses and false alarms", "False positives and false negatives")
    replace_in(known, "File is not the figure that was saved", "Figure not understood, held: true")
    replace_in(known.with_suffix(".py"), "numbers(got[column], want[column],", "numbers(got[column], want[column], by_position=True,")  # fmt: skip
    assert "get their scores" in fourcells("verify", "lab1", "lab3", "--sources", tmp_path / "mine")


def test_notebooks_from_its_handout_lose_nothing_by_the_new_wording(its_course, tmp_path):
    shutil.copytree(its_course, tmp_path / "course")
    course = Course(tmp_path / "course")
    for name in ("lessons", "lab2", "lab3"):
        for template in load_assignment(course, name).templates.values():
            hand_in(course.folder("submitted", name, "right"), template, reference(template))
            hand_in(course.folder("submitted", name, "blank"), template, {})
    typed = solved(course, "lab3", compare_written="")
    cell(typed, "compare-question")["source"] += "\nThe bank should use 0.5, as fraud costs more."
    submit(course, "lab3", "typed", typed)
    before = {t.name: t.cells for a in course.assignments() for t in load_assignment(course, a).templates.values()}  # fmt: skip

    invoke(course, "build")
    for name in ("lessons", "lab2", "lab3"):
        invoke(course, "grade", name)
        right, empty = (grades(course, name)[student] for student in ("right", "blank"))
        assert (right["auto_score"], right["note"]) == (right["auto_max"], "")
        assert (empty["score"], empty["status"]) == ("0", "graded")
    assert marks(course, "lab3", "typed")["compare"].answer.text.startswith("The bank should")

    def names(cells):
        return {n for c in cells if c.is_code for s in statements(c.source) for n in s.binds}

    now = {t.name: t.cells for a in course.assignments() for t in load_assignment(course, a).templates.values()}  # fmt: skip
    assert {name: names(cells) - names(now[name]) for name, cells in before.items()} == dict.fromkeys(before, set())  # fmt: skip
