"""One ordinary nbgrader assignment, graded once for a student of each kind."""

import json

import pytest
from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.utils import determine_grade

from benchmarks.ordinary import answer, autograded_test, generate, graded
from fourcells import files
from fourcells.grading.hidden_state import may_reveal_hidden_state
from fourcells.grading.program import Program
from fourcells.marking.showing import read_bodies
from fourcells.model.course import Course
from fourcells.model.limits import Limits
from fourcells.model.loading import load_assignment
from fourcells.model.questions import make_template
from fourcells.sandbox.pool import Pool
from fourcells.sandbox.protocol import GradedCell
from fourcells.sandbox.setup import Setup
from labkit.notebook.cells import Cell
from tests.helpers import configure, invoke, marks
from tests.test_ordinary import hidden, solution

# Each hidden region holds this number, and no visible code does.
SECRET = "90417"
CHOICE = {"type": "singlechoice", "choice": []}
STDERR_TEST = 'import sys\nif triple(1) != 3:\n    print("triple(1) is wrong", file=sys.stderr)'
PRINTING_TEST = f"""print(f"Expected 6, got {{triple(2)}}")
assert triple(2) == 6
{
    hidden(f'''secret_input = {SECRET}
def check_secret():
    assert triple({SECRET}) == 3 * {SECRET}, {SECRET}
print("checking", secret_input)
display(secret_input)
check_secret()
[secret_input]''')
}"""
EXTENDED_TEST = f"""cases = [4]
{hidden(f"cases += [{SECRET}]")}
for case in cases:
    print("trying", case)
    assert triple(case) == 3 * case, f"wrong for {{case}}"
"""
NESTED_TEST = f"""def test_triple():
    assert triple(5) == 15, "five"
{hidden(f"    assert triple({SECRET}) % 3 == 0, {SECRET}")}
test_triple()"""
choice_cell = graded(new_markdown_cell("- a\n- b"), "choice", solution=True, grade=True, points=1)
choice_cell.metadata.extended_cell = CHOICE
NOTEBOOKS = {
    "part1": [
        new_markdown_cell("# Part 1"),
        answer("triple", "def triple(x):\n" + solution("return 3 * x", "    ")),
        autograded_test("stderr", STDERR_TEST, 1),
        autograded_test("printing", PRINTING_TEST, 1),
        autograded_test("extended", EXTENDED_TEST, 1),
        autograded_test("nested", NESTED_TEST, 1),
        answer("figure", solution("pass"), grade=True, points=1),
        choice_cell,
        new_code_cell("# Scratch"),
    ],
    "part2": [
        new_markdown_cell("# Part 2"),
        new_code_cell("%run part1.ipynb"),
        answer("nine", solution("nine = triple(3)")),
        autograded_test("uses_part1", "assert nine == 9", 1),
        answer("half", "def half(x: int):\n" + solution("return x / 2", "    ")),
        autograded_test("annotations", "assert half.__annotations__['x'] is int and half(1)", 1),
    ],
}
AUTOGRADED = ("stderr", "printing", "extended", "nested", "uses_part1", "annotations")
RIGHT = {
    "triple": "def triple(x): return 3 * x",
    "nine": "nine = triple(3)",
    "half": "def half(x: int): return x / 2",
}
FAILS_HIDDEN = {"triple": "def triple(x): return 3 * x if x < 99 else 1"}
WRONG = {"triple": "def triple(x): return x**3 + 1"}
WRONG_HALF = {"half": "def half(x: int): return 0"}
LAST_CELLS = {
    "history": "%history",
    "inputs": "print(In, _i, _ii, _iii, _ih, _i3, Out, _, __)",
    "linecache": "import linecache\nprint([v for k, v in linecache.cache.items() if 'ipython-input' in k])",
    "last_error": "import sys\nprint(repr(getattr(sys, 'last_value', None)))",
    "source": "import inspect\nprint(inspect.getsource(test_triple))",
    "whos": "%whos",
    "globals": "print({k: v for k, v in globals().items() if isinstance(v, int | list)})",
    "variable": "print(cases)",
    "error": "open(str(cases))",
    "notebook": "%notebook saved.ipynb\nprint(open('saved.ipynb').read())",
}
SVG_CELL = """%config InlineBackend.figure_formats = ["svg"]
import matplotlib.pyplot as plt
plt.plot([1]); plt.show()
display({"application/vnd.plotly.v1+json": {}}, raw=True)"""
# By cell name or text: the new source, or else the fields to replace.
STUDENTS = {
    "right": {},
    "wrong": WRONG,
    "warns": {
        "triple": "import warnings\ndef triple(x):\n    warnings.warn(str(x))\n    return 3 * x"
    },
    "debugs": {
        "triple": "import sys\ndef triple(x):\n    print(x, file=sys.stderr)\n    return 3 * x"
    },
    "records": {
        "triple": "calls = []\ndef triple(x):\n    calls.append(x)\n    return 3 * x",
        "# Scratch": "print('calls', calls)",
    },
    "script": {
        "nine": "open('nine.sh', 'w').write('#!/bin/sh\\necho 9')\n!chmod +x nine.sh\nlines = !./nine.sh\nnine = int(lines[0])"
    },
    "refused": {"nine": "!cat /proc/self/mountinfo > table\nnine = 9 * bool(open('table').read())"},
    "only_part2": {},
    "svg": {"figure": SVG_CELL},
    "chooses": {"choice": {"metadata": {"extended_cell": CHOICE | {"choice": ["1"]}}}},
    "attaches": {"choice": {"attachments": {"diagram.png": {"image/png": "AAAA"}}}},
    "collapses": {"choice": {"metadata": {"jupyter": {"source_hidden": True}, "colab": {}}}},
    "count_zero": WRONG_HALF | {"annotations": {"execution_count": 0}},
    "saved_pass": WRONG_HALF | {"annotations": {"execution_count": 7}},
    "saved_stderr": WRONG
    | {
        "stderr": {
            "execution_count": 7,
            "outputs": [{"output_type": "stream", "name": "stderr", "text": "triple(1) is wrong"}],
        }
    },
    "venv": {},
    "many_files": {"nine": "import time; time.sleep(0.6); nine = 9"},
    "renamed": {},
    **{f"reads_{name}": FAILS_HIDDEN | {"# Scratch": code} for name, code in LAST_CELLS.items()},
}
OWN_FILES = {
    "venv": {"env/pyvenv.cfg": "", **{f"env/lib/{n}.ipynb": "" for n in range(60)}},
    "many_files": {f"images/{n // 100}/{n}.png": "" for n in range(5100)},
}


def make_submission(root, student):
    contents = dict(OWN_FILES.get(student, {}))
    for name in ["part2"] if student == "only_part2" else NOTEBOOKS:
        notebook = json.loads((root / "release/ps1" / f"{name}.ipynb").read_bytes())
        for cell in notebook["cells"]:
            key = cell["metadata"].get("nbgrader", {}).get("grade_id", "".join(cell["source"]))
            change = (RIGHT | STUDENTS[student]).get(key, {})
            change = {"source": change} if isinstance(change, str) else change
            cell |= change | {"metadata": cell["metadata"] | change.get("metadata", {})}
        contents[f"{name} (1).ipynb" if student == "renamed" else f"{name}.ipynb"] = json.dumps(
            notebook
        )
    return contents


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("cases")
    files.write(root / "nbgrader_config.py", "c = get_config()")
    files.write(root / "source/ps1/unused.py", "from __future__ import annotations")
    generate(root, "ps1", NOTEBOOKS)
    course = Course(root)
    configure(course, "c.Limits.cell_seconds = 60")
    for student in STUDENTS:
        for name, text in make_submission(root, student).items():
            files.write(root / "submitted" / student / "ps1" / name, text)
    invoke(course, "grade", "ps1")
    return course


def read_feedback(course, student, notebook="part1"):
    return (course.folder("feedback", "ps1", student) / f"{notebook}.html").read_text()


def get_result(course, student, question):
    mark = marks(course, "ps1", student)[question]
    return mark.auto_score, "review" if mark.awaits_marker else "final"


@pytest.mark.parametrize("student", ["right", "warns", "script", "venv", "many_files", "renamed"])
def test_right_answers_get_full_marks(course, student):
    assert {get_result(course, student, name) for name in AUTOGRADED} == {(1, "final")}


@pytest.mark.parametrize(
    ("student", "question", "expected"),
    [
        ("wrong", "stderr", (0, "final")),
        ("debugs", "stderr", (0, "review")),
        ("refused", "uses_part1", (0, "review")),
        ("only_part2", "uses_part1", (0, "review")),
        ("count_zero", "annotations", (0, "final")),
        ("saved_pass", "annotations", (0, "review")),
        ("saved_stderr", "stderr", (0, "final")),
        ("reads_history", "printing", (0, "final")),
        ("reads_history", "extended", (0, "final")),
        ("reads_history", "nested", (0, "final")),
        ("right", "choice", (0, "final")),
        ("collapses", "choice", (0, "final")),
    ],
)
def test_lost_points(course, student, question, expected):
    assert get_result(course, student, question) == expected


@pytest.mark.parametrize(("student", "text"), [("chooses", '["1"]'), ("attaches", "diagram.png")])
def test_an_answer_outside_the_text_needs_review(course, student, text):
    mark = marks(course, "ps1", student)["choice"]
    assert mark.awaits_marker and text in mark.verdict.doubt


def test_visible_output_and_messages_are_in_the_feedback(course):
    page = read_feedback(course, "wrong")
    for text in ("Expected 6, got 9", "triple(1) is wrong", "trying 4", "wrong for 4", "five"):
        assert text in page
    assert "calls [1, 2, 2, 4, 5]" in read_feedback(course, "records")
    assert "assert triple(2) == 6" in read_feedback(course, "reads_history")


def test_no_hidden_text_or_value_reaches_a_student(course):
    paths = [
        *course.root.glob("feedback/*/ps1/*.html"),
        *course.root.glob("autograded/*/ps1/*.ipynb"),
    ]
    assert len(paths) == 4 * len(STUDENTS)
    assert [path for path in paths if f"{SECRET}" in path.read_text()] == []
    assert read_feedback(course, "reads_history").count("A hidden test did not pass") == 6


def test_nbgrader_reads_the_same_scores_from_the_autograded_notebook(course):
    for student in ("right", "wrong", "warns", "debugs"):
        notebook = json.loads(
            (course.folder("autograded", "ps1", student) / "part1.ipynb").read_bytes()
        )
        for cell in from_dict(notebook).cells:
            if cell.id in AUTOGRADED:
                assert determine_grade(cell)[0] == get_result(course, student, cell.id)[0]


def test_a_timeout_in_a_hidden_line_shows_no_line():
    cell = GradedCell(
        f"def test():\n    while {SECRET}: pass\ntest()", "def test():\n    pass\ntest()"
    )
    with Pool(Setup({}, (), (), Limits(cell_seconds=0.3), True), 1) as pool:
        attempt = pool.call("tests.judge_functions:run_test", cell)
    assert "ran for more than 0.3 seconds" in attempt.verdict.message
    assert SECRET not in attempt.verdict.message and not attempt.is_message_withheld


def test_the_marker_sees_an_svg_and_is_told_of_a_dropped_output(course):
    assignment = load_assignment(course, "ps1")
    question = next(question for question in assignment.questions if question.name == "figure")
    ((_, body),) = read_bodies(course, assignment, question, ["svg"])
    assert 'src="data:image/svg+xml;base64,' in body
    assert "not shown: application/vnd.plotly.v1+json" in body


@pytest.mark.parametrize(
    ("hidden_code", "later_code", "expected"),
    [
        ("assert f(7) == 7", "print(f(1))", False),
        ("np.testing.assert_equal(f(7), 7)", "print(np.pi)", False),
        ("x = f(7)", "x = 1\nprint(x)", False),
        ("for x in [7]: assert f(x)", "for x in [1]: print(x)", False),
        ("x = f(7)", "%matplotlib inline\nprint(1)", False),
        ("x = f(7)", "print(x)", True),
        ("x = f(7)", "x += 1", True),
        ("x = f(7)", "if False: x = 1\nprint(x)", True),
        ("x = f(7)", "print(read_x())", True),
        ("items.append(7)", "print(items)", True),
        ("assert not items.append(7)", "print(items)", True),
        ("assert add_item(7)", "print(items)", True),
        ("assert append_to(items, 7)", "print(items)", True),
        ("x = 7", "%whos", True),
        ("x = 7", "x?", True),
        ("x = 7", "!echo $x", True),
        ("x = 7", "print(vars())", True),
    ],
)
def test_a_second_run_is_used_only_where_hidden_state_can_be_read(
    hidden_code, later_code, expected
):
    definitions = """import numpy as np
items = []
def f(n): return n
def read_x(): return x
def add_item(n):
    items.append(n)
    return True
def append_to(target, n):
    target.append(n)
    return True"""
    cells = [new_code_cell(definitions), autograded_test("test", "", 1), new_code_cell(later_code)]
    cells = [Cell.from_json(cell) for cell in cells]
    sources = {cell.id: cell.source for cell in cells} | {"test": hidden(hidden_code)}
    template = make_template("notebook", {}, cells, sources, True)
    assert may_reveal_hidden_state(Program(cells, cells), template) is expected
