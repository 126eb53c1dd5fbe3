"""nbgrader's own commands are safe in a built course, and so are its files."""

import json
import stat
import subprocess

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from benchmarks.stock import ENVIRONMENT, SCRIPTS
from fourcells import files
from tests.helpers import (
    configure,
    fourcells,
    give_mark,
    grades,
    insert,
    invoke,
    nbgrader,
    read_csv,
    replace_in,
    solved,
    submit,
)

AUTOTESTS = """
python3:
  dispatch: "type({{snippet}})"
  normalize: "str({{snippet}})"
  check: 'assert {{snippet}} == "{{value}}", "{{message}}"'
  templates:
    default: [{test: "{{snippet}}", fail: wrong value}]
"""


@pytest.fixture
def course(copy_course, lab3_course):
    return copy_course(lab3_course)


def run_failing_nbgrader(course, *arguments):
    command = [SCRIPTS / "nbgrader", *arguments]
    result = subprocess.run(
        command, cwd=course.root, env=ENVIRONMENT, capture_output=True, text=True
    )
    assert result.returncode != 0
    return result.stderr


def write_quiz(course, test_source):
    def make_cell(name, source, **fields):
        grading = {"grade": False, "solution": False, "locked": False, "grade_id": name, **fields}
        return new_code_cell(source, metadata={"nbgrader": {**grading, "schema_version": 3}})

    solution = "def square(x):\n    ### BEGIN SOLUTION\n    return x * x\n    ### END SOLUTION"
    cells = [
        make_cell("square", solution, solution=True),
        make_cell("tested", test_source, grade=True, locked=True, points=2),
    ]
    kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python"}}
    files.write(course.root / "source/quiz/quiz.ipynb", json.dumps(new_notebook(cells=cells, metadata=kernel)))  # fmt: skip
    files.write(course.root / "autotests.yml", AUTOTESTS)


def test_autotests_and_headers_work_as_under_nbgrader(course):
    files.write(course.root / "header.ipynb", json.dumps(new_notebook(cells=[new_markdown_cell("Honour code")])))  # fmt: skip
    configure(course, 'c.IncludeHeaderFooter.header = "header.ipynb"')
    write_quiz(course, "### AUTOTEST square(3)")
    nbgrader(course.root, "generate_assignment", "quiz")
    for student, body in {"right": "x ** 2", "wrong": "x + x"}.items():
        notebook = json.loads((course.root / "release/quiz/quiz.ipynb").read_bytes())
        assert "".join(notebook["cells"][0]["source"]) == "Honour code"
        notebook["cells"][1]["source"] = f"def square(x): return {body}"
        submit(course, "quiz", student, notebook)
    invoke(course, "grade", "quiz")
    assert [row["score"] for row in grades(course, "quiz").values()] == ["2", "0"]

    configure(course, "c.Limits.cell_seconds = 31")
    invoke(course, "build")
    assert "Honour code" not in (course.root / "release/lab3/lab3.ipynb").read_text()


def test_a_test_that_checks_nothing_is_refused(course):
    write_quiz(course, "# To do\n### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS")
    assert "has no statement" in run_failing_nbgrader(course, "generate_assignment", "quiz")
    replace_in(course.root / "nbgrader_config.py", '"nbgrader.preprocessors.InstantiateTests",', "")
    write_quiz(course, "assert square\n### AUTOTEST square(3)")
    nbgrader(course.root, "generate_assignment", "quiz")
    assert "never filled in" in invoke(course, "grade", "quiz", code=1)


def test_export_gives_only_final_scores(course):
    for student in ("marked", "unmarked", "changed"):
        submit(course, "lab3", student, solved(course, "lab3"))
    submit(course, "lab3", "unreadable", {"lab3.ipynb": b"{"})
    invoke(course, "grade", "lab3")
    for student in ("marked", "changed"):
        give_mark(course, "lab3", student, "compare-written", 2)
    submit(course, "lab3", "changed", solved(course, "lab3", minutes_answer=""))
    submit(course, "lab3", "new", solved(course, "lab3"))
    with course.gradebook() as gradebook:
        gradebook.add_student("absent", last_name="=1+1, Jr")
    nbgrader(course.root, "export", "--to", "all.csv")
    rows = {row["student_id"]: row for row in read_csv(course.root / "all.csv")}
    assert {student: (row["score"], row["status"]) for student, row in rows.items()} == {
        "marked": ("12.0", "graded"),
        "unmarked": ("", "awaiting marks"),
        "unreadable": ("", "needs attention"),
        "changed": ("", "not graded"),
        "new": ("", "not graded"),
        "absent": ("0.0", "not submitted"),
    }
    assert rows["absent"]["last_name"] == "'=1+1, Jr"


def test_validate_runs_only_the_courses_own_notebooks(course, tmp_path):
    evidence = tmp_path / "ran"
    notebook = insert(solved(course, "lab3"), "start-2", f"open({str(evidence)!r}, 'w')")
    submit(course, "lab3", "ada", notebook)
    (tmp_path / "emailed.ipynb").write_text(json.dumps(notebook))
    for path in ("submitted/ada/lab3/lab3.ipynb", tmp_path / "emailed.ipynb"):
        assert "use `fourcells grade`" in run_failing_nbgrader(course, "validate", path)
    assert not evidence.exists()
    assert "Success!" in nbgrader(course.root, "validate", "source/lab3/lab3.ipynb")


def test_only_handouts_and_settings_are_readable_by_other_accounts(course):
    def list_readable(mask):
        paths = [path for path in course.root.glob("[!.]*") if path.stat().st_mode & mask]
        return {path.name for path in paths}

    submit(course, "lab3", "ada", solved(course, "lab3"))
    fourcells("grade", "lab3", course=course, umask=0o022)
    public = {"handouts", "nbgrader_config.py"}
    assert list_readable(stat.S_IRWXG | stat.S_IRWXO) == public
    configure(course, "c.CourseDirectory.groupshared = True")
    invoke(course, "build")
    assert list_readable(stat.S_IRWXO) == public
    assert {"source", "gradebook.db", "submitted", "exams"} <= list_readable(stat.S_IWGRP)
