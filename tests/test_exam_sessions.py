"""An exam notebook is graded only against the numbers that it was answered for, and none leaks."""

import functools
import json
import re
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from fourcells import files
from fourcells.authoring.packages import make_packages
from fourcells.model.course import Course
from fourcells.model.sitting import Sitting, write_sitting
from fourcells.model.sources import Sources
from tests.helpers import (
    cell,
    exam_sources,
    feedback,
    fourcells,
    grades,
    invoke,
    make_answered_exam,
    read_exam_numbers,
    read_handout,
    replace_in,
    run,
    submit,
)


@pytest.fixture(scope="module")
def sources_directory(tmp_path_factory):
    return exam_sources(tmp_path_factory.mktemp("sources"))


@pytest.fixture(scope="module")
def exam_course(sources_directory, tmp_path_factory):
    root = tmp_path_factory.mktemp("exam")
    write_sitting(root, "exam", Sitting("exam", seed="fixed", size=100))
    assert "--hand-out" in fourcells("build", "--course", root, "--sources", sources_directory)
    return Course(root)


@pytest.fixture
def course(copy_course, exam_course):
    return copy_course(exam_course)


@pytest.fixture
def make_answered(course, sources_directory):
    (package,) = make_packages(Sources(sources_directory))
    return functools.partial(make_answered_exam, course, package.exam)


def test_handout_is_written_on_request_and_listing_changes_nothing(course):
    assert not list(course.root.glob("*handouts/exam*"))
    (course.root / "release/exam/exam.ipynb").unlink()
    before = files.contents(course.root)
    assert "exam has: matrix, ratios" in invoke(course, "exam")
    assert files.contents(course.root) == before

    path = course.root / "exam-handouts/exam.ipynb"
    assert f"Hand out {path}" in invoke(course, "exam", "--hand-out")
    assert "auc-answer" in path.read_text() and zipfile.is_zipfile(path.with_suffix(".zip"))
    invoke(course, "exam", "--leave-out", "roc")
    assert "auc-answer" not in path.read_text()
    assert not list(course.root.glob("handouts/exam*"))


def test_another_sessions_notebook_without_outputs_needs_review(course, make_answered):
    notebooks = {"other-build": make_answered("a1"), "untagged": make_answered("a2")}
    for each in notebooks["untagged"]["cells"]:
        each["source"] = re.sub(r', exam_set="\w+"', "", each["source"])
    invoke(course, "exam", "--redraw")
    invoke(course, "exam", "--make-up")
    notebooks["make-up"] = make_answered("a3", name="exam_makeup")
    notebooks["own"] = make_answered("a4", auc="auc = 0.0001")
    for student, notebook in notebooks.items():
        submit(course, "exam", student, notebook)
    invoke(course, "grade", "exam")
    rows = grades(course, "exam")
    assert {s for s in rows if "awaiting marks" not in rows[s]["status"]} == {"own"}
    assert rows["own"]["score"] == "19"
    assert "another exam's handout: set" in rows["other-build"]["note"]
    assert "another exam's handout: exam_makeup" in rows["make-up"]["note"]
    assert "fit no known mistake" in rows["untagged"]["note"]
    assert "has 4 submissions" in invoke(course, "exam", "--redraw", code=1)


def test_id_corrected_after_answering_warns_and_needs_review(course, make_answered, tmp_path):
    def run_all(notebook):
        node = nbformat.reads(json.dumps(notebook), 4)
        hand_in_cell = node.cells.pop()
        NotebookClient(node).execute(cwd=tmp_path)
        node.cells.append(hand_in_cell)
        return json.loads(nbformat.writes(node))

    assert "numbers have changed" not in json.dumps(run_all(make_answered("a71")))
    # Only one answer is still for the earlier numbers.
    notebook = make_answered("a17", cells=cell(make_answered("a71"), "cells-answer")["source"])
    saved = run_all(notebook)
    (tmp_path / "exam.ipynb").write_text(json.dumps(saved))
    outputs = run(saved, tmp_path)
    assert "The id was a71 before" in outputs["id-2"] and "The id was a71" in outputs["hand-in"]
    submit(course, "exam", "warned", saved)
    submit(course, "exam", "other-machine", make_answered("b17", "b71"))
    redone = make_answered("c17")
    shows = next(each for each in redone["cells"] if "show_own" in each["source"])
    shows["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "Warning: your numbers have changed. The id was c71 before."}]  # fmt: skip
    submit(course, "exam", "redone", redone)
    invoke(course, "grade", "exam")
    rows = grades(course, "exam")
    assert (rows["redone"]["score"], rows["redone"]["status"]) == ("21", "graded")
    assert "The id was 'a71' before" in rows["warned"]["note"]
    assert "wrong for the numbers of 'b17'" in rows["other-machine"]["note"]


def test_sections_keep_their_numbers(course, tmp_path):
    sources, before = exam_sources(tmp_path / "edited"), read_exam_numbers(course)
    script, tests = sources / "assignments/exam.py", sources / "grader_tests/exam.py"
    original = script.read_text()
    tests.write_text(f"{tests.read_text()}\ndraw_shares = draw_ratios\n")
    replace_in(script, 'section="ratios"', 'section="shares"')
    assert "'shares' replaces 'ratios'" in invoke(course, "build", "--sources", sources, code=1)
    assert read_exam_numbers(course) == before

    section = re.search(r'(?s)# %% \[markdown\] section="ratios".*?(?=# %% \S+ section)', original)[
        0
    ]
    script.write_text(original + "\n" + section.replace('="ratios"', '="shares"'))
    tests.write_text(
        f"{tests.read_text()}test_shares = Drawn(test_ratios.form, test_ratios.right)\n"
    )
    assert "--put-back shares" in invoke(course, "build", "--sources", sources)
    assert read_exam_numbers(course) == before
    invoke(course, "exam", "--put-back", "shares")
    assert len(read_exam_numbers(course)["pools"]["shares"]) == 100

    replace_in(script, 'question="ratios"', 'question="swap"')
    replace_in(script, 'question="shares"', 'question="ratios"')
    replace_in(script, 'question="swap"', 'question="shares"')
    assert "was built in section 'ratios'" in invoke(course, "build", code=1)


@pytest.mark.parametrize("ending", ["graded", "cancelled"])
def test_feedback_waits_for_the_make_up(course, make_answered, tmp_path, ending):
    def export_feedback():
        output = invoke(course, "export", "exam", "--gradebook", tmp_path / "lms.csv")
        with zipfile.ZipFile(course.results("exam") / "upload-feedback.zip") as archive:
            return output, archive.read("ada/feedback.html").decode()

    (tmp_path / "lms.csv").write_text("Username,Exam\nada,\n")
    submit(course, "exam", "ada", make_answered("ada"))
    invoke(course, "grade", "exam")
    assert "Question 1" in feedback(course, "exam", "ada")
    invoke(course, "exam", "--make-up")
    assert "Question" not in feedback(course, "exam", "ada")
    output, page = export_feedback()
    assert "until exam_makeup is graded" in output
    assert "21 of 27 points" in page and "Question" not in page

    if ending == "graded":
        submit(course, "exam_makeup", "ben", read_handout(course, "exam_makeup"))
        invoke(course, "grade", "exam_makeup")
    else:
        invoke(course, "exam", "exam_makeup", "--cancel")
    assert "Question 1" in feedback(course, "exam", "ada")
    assert "Question 1" in export_feedback()[1]
