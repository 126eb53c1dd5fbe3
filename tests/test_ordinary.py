"""An nbgrader course that fourcells did not build gets the scores that nbgrader gives it."""

import json
import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from benchmarks.ordinary import answer, autograded_test, generate, graded
from fourcells import files
from fourcells.model.course import Course
from tests.helpers import auto_scores, fourcells, grade_download, grades, invoke, nbgrader, zipped

SETTINGS = """c = get_config()
c.CourseDirectory.submitted_directory = "in"
c.CourseDirectory.db_url = "sqlite:///gradebook.db"
c.Autograde.exclude_overwriting = {"ps1": ["starter.py"]}
"""
AUTOTESTS = """python3:
  setup: ""
  hash: "hash({{snippet}})"
  dispatch: "type({{snippet}})"
  normalize: "str({{snippet}})"
  check: 'assert {{snippet}} == \"\"\"{{value}}\"\"\", \"\"\"{{message}}\"\"\"'
  success: "print('Success!')"
  templates:
    default:
      - {test: "{{snippet}}", fail: "{{snippet}} is not right"}
"""


def solution(code, indent=""):
    return f"{indent}### BEGIN SOLUTION\n{indent}{code}\n{indent}### END SOLUTION"


def hidden(code):
    return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


NOTEBOOKS = {
    "first": [
        new_markdown_cell("# First"),
        new_code_cell("scale = 1"),
        graded(new_code_cell("queue = [1, 2, 3]\nqueue.pop()"), "setup", locked=True),
        answer("k", "def k(x):\n" + solution("return x * scale", "    ")),
        autograded_test(
            "visible",
            f'assert k(2) == 2, "did you forget x?"\n{hidden("assert k(417) == 417, 417")}',
            2,
        ),
        autograded_test("partial", "sum(k(n) == n for n in (2, 5)) * 1.0", 2),
        autograded_test("auto", "### AUTOTEST k(3)", 1),
        autograded_test("untouched", "assert queue == [1, 2]", 1),
        answer("style", solution("pass"), grade=True, points=1),
        graded(
            new_markdown_cell(
                "Tidy up.\n=== BEGIN MARK SCHEME ===\nsecret scheme\n=== END MARK SCHEME ==="
            ),
            "task",
            task=True,
            locked=True,
            points=3,
        ),
    ],
    "second": [
        new_markdown_cell("# Second"),
        answer("load", solution("value = 4")),
        autograded_test("own_files", "assert value == 4", 1),
        autograded_test(
            "course_files",
            "import starter\nassert (starter.x, open('given.txt').read()) == (2, 'ours')",
            1,
        ),
        graded(new_markdown_cell("Because."), "why", solution=True, grade=True, points=2),
    ],
}
RIGHT = {"k": "def k(x): return x * scale", "load": "value = 4"}
STUDENTS = {
    "right": RIGHT | {"why": "It is so.", "style": "pass"},
    "blank": {},
    "forgot_x": RIGHT | {"k": "def k(x): return 5"},
    "fails_hidden": RIGHT | {"k": "def k(x): return x % 100"},
    "edits_free_cell": RIGHT | {"k": "def k(x): return x * scale // 10", "scale = 1": "scale = 10"},
    "edits_locked_cell": RIGHT | {"setup": "queue = [1, 2, 3]\nqueue.pop()\nqueue.pop()"},
    "own_module": RIGHT
    | {"load": "import mymod\nvalue = mymod.four + len(open('sub/predictions.csv').read())"},
    "only_first": RIGHT,
}
OWN_FILES = {
    "mymod.py": "four = 3",
    "sub/predictions.csv": "1",
    "starter.py": "x = 2",
    "given.txt": "mine",
}


def handed_in(root, student):
    contents = dict(OWN_FILES) if student == "own_module" else {"starter.py": "x = 2"}
    for name in ["first"] if student == "only_first" else NOTEBOOKS:
        notebook = json.loads((root / "release/ps1" / f"{name}.ipynb").read_bytes())
        for each in notebook["cells"]:
            key = each["metadata"].get("nbgrader", {}).get("grade_id", "".join(each["source"]))
            each["source"] = STUDENTS[student].get(key, each["source"])
        contents[f"{name}.ipynb"] = json.dumps(notebook)
    return contents


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    """Graded by nbgrader alone."""
    root = tmp_path_factory.mktemp("ordinary") / "course"
    given = {"nbgrader_config.py": SETTINGS, "autotests.yml": AUTOTESTS}
    for name, text in (
        given | {"source/ps1/given.txt": "ours", "source/ps1/starter.py": "x = 1"}
    ).items():
        files.write(root / name, text)
    generate(root, "ps1", NOTEBOOKS)
    for student in STUDENTS:
        for name, text in handed_in(root, student).items():
            files.write(root / "in" / student / "ps1" / name, text)
    shutil.copytree(root, root.with_name("ungraded"))
    nbgrader(root, "autograde", "ps1")
    return root


def copy_of(root, tmp_path):
    return Course(shutil.copytree(root, tmp_path / "course"))


def page(course, student, name="first"):
    return (course.folder("feedback", "ps1", student) / f"{name}.html").read_text()


@pytest.mark.parametrize("has_release", [True, False])
def test_the_scores_are_nbgraders(stock, tmp_path, has_release):
    course = copy_of(stock.with_name("ungraded"), tmp_path)
    if not has_release:
        shutil.rmtree(course.root / "release")
    before = files.contents(course.root)
    fourcells("grade", "ps1", course=course)
    assert auto_scores(course.root, "ps1") == auto_scores(stock, "ps1")
    assert grades(course, "ps1")["forgot_x"]["score"] == "4"
    after = files.contents(course.root)
    assert [name for name in before if before[name] != after[name]] == ["gradebook.db"]
    assert "did you forget x?" in page(course, "forgot_x")
    assert "A hidden test did not pass" in page(course, "fails_hidden")
    assert "417" not in page(course, "fails_hidden").partition("<main>")[2]
    assert "secret scheme" not in page(course, "right")
    nbgrader(course.root, "generate_feedback", "ps1", "--force", "--student", "right")


def test_marks_given_under_nbgrader_stay_with_their_answers(stock, tmp_path):
    course = copy_of(stock, tmp_path)
    with course.gradebook() as gradebook:
        for student in ("right", "forgot_x"):
            grade = gradebook.find_grade("why", "second", "ps1", student)
            grade.manual_score, grade.needs_manual_grade = 2, False
        gradebook.db.commit()
    shutil.copy(course.root / "in/right/ps1/second.ipynb", course.root / "in/forgot_x/ps1")
    invoke(course, "grade", "ps1")
    with course.gradebook() as gradebook:
        marks = [
            gradebook.find_grade("why", "second", "ps1", s).manual_score
            for s in ("right", "forgot_x")
        ]
    assert marks == [2, None]


def test_a_students_zip_brings_their_own_files(stock, tmp_path):
    course = copy_of(stock.with_name("ungraded"), tmp_path)
    own = {f"my work/{name}": text for name, text in handed_in(stock, "own_module").items()}
    grade_download(course, "ps1", {"ada_7_9_ps1.zip": zipped(own)}, "--replace")
    assert grades(course, "ps1")["7"]["auto_score"] == "8"


def test_status_writes_nothing(stock, tmp_path):
    course = copy_of(stock, tmp_path)
    before = files.contents(course.root)
    assert "ps1" in invoke(course, "status")
    assert files.contents(course.root) == before
