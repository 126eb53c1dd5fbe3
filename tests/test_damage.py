"""What students really hand in. One class holds every case, as a real one might."""

import copy
import json

import nbformat
import pytest

from fourcells import files
from tests.helpers import (
    autograded,
    blank,
    cell,
    configure,
    copy_cell,
    feedback,
    grades,
    insert,
    invoke,
    move,
    solved,
    strip,
    submit,
)

WRONG = "def minutes_lost(a, b, c, d): return 0"
RIGHT = "def minutes_lost(a, b, c, d): return a * c + b * d"
CASES = {}


def case(score, note=""):
    """Register a way to damage lab 3, whose machine-checked points are 10."""
    return lambda damage: CASES.setdefault(damage.__name__, (damage, score, note))


def with_cell(source, after="start-2"):
    return lambda nb: insert(nb, after, source)


@case("10", "its check was missing")
def check_deleted(nb):
    nb["cells"].remove(cell(nb, "minutes-test"))


@case("8", "its check was changed")
def check_edited_to_pass(nb):
    cell(nb, "minutes-answer")["source"], cell(nb, "minutes-test")["source"] = WRONG, "print('✓')"


@case("10", "its check was copied")
def check_copied(nb):
    copy_cell(nb, "minutes-test", "start-2")


@case("10", "its check was moved")
def check_moved_above_its_answer(nb):
    move(nb, "minutes-test", "minutes-question")


@case("10", "a read-only cell was missing")
def setup_deleted(nb):
    nb["cells"].remove(cell(nb, "start-2"))


@case("10", "a read-only cell was changed")
def import_typed_into_setup(nb):
    cell(nb, "start-2")["source"] += "\nfrom operator import mul"
    cell(nb, "minutes-answer")["source"] = (
        "def minutes_lost(a, b, c, d): return mul(a, c) + mul(b, d)"
    )


@case("10", "the copies ran in order")
def answer_copied_and_mended(nb):
    cell(nb, "minutes-answer")["source"] = WRONG
    copy_cell(nb, "minutes-answer", "minutes-answer", RIGHT)


@case("10", "the copies ran in order")
def answer_and_test_copied_together(nb):
    cell(nb, "minutes-answer")["source"] = WRONG
    copy_cell(nb, "minutes-answer", "minutes-test", RIGHT)
    copy_cell(nb, "minutes-test", "copy-of-minutes-answer")


@case("10", "all are shown")
def written_answer_copied(nb):
    copy_cell(nb, "compare-written", "compare-written", "My second thoughts.")


@case("10")
def answer_in_added_cell_above_the_placeholder(nb):
    cell(nb, "minutes-answer")["source"] = nb["blank"]["minutes-answer"]
    insert(nb, "minutes-question", RIGHT)


@case("10")
def answer_cell_deleted_and_retyped(nb):
    nb["cells"].remove(cell(nb, "minutes-answer"))
    insert(nb, "minutes-question", RIGHT)


@case("10")
def answer_moved_up_for_its_helper(nb):
    cell(nb, "cheapest-answer")["source"] += "\nfrom operator import mul"
    cell(nb, "minutes-answer")["source"] = (
        "def minutes_lost(a, b, c, d): return mul(a, c) + mul(b, d)"
    )
    move(nb, "cheapest-answer", "start-2")


@case("10", "ran as code")
def answer_turned_to_markdown(nb):
    cell(nb, "minutes-answer")["cell_type"] = "markdown"


@case("10")
def metadata_stripped(nb):
    strip(nb, ids=False)


@case("10", "the answer is a guess")
def metadata_and_ids_stripped(nb):
    strip(nb, ids=True)


@case("10", "the answer is a guess")
def written_answer_as_a_comment_below(nb):
    cell(nb, "compare-written")["source"] = ""
    insert(nb, "compare-written", "# The bank should use 0.5.")


@case("10", "the answer is a guess")
def written_answer_typed_into_the_question(nb):
    nb["cells"].remove(cell(nb, "compare-written"))
    cell(nb, "compare-question")["source"] += "\n\nThe bank should use 0.5."


@case("10")
def from_colab_with_crlf(nb):
    nb["nbformat_minor"], nb["metadata"] = 0, {"colab": {}, "kernelspec": {"name": "my-env"}}
    for each in nb["cells"]:
        each["metadata"]["id"] = each.pop("id")[::-1]
        each["source"] = each["source"].replace("\n", "\r\n").splitlines(keepends=True)


@case("10")
def notebook_format_3(nb):
    del nb["blank"]
    return {"lab3.ipynb": nbformat.writes(nbformat.from_dict(nb), version=3).encode()}


@case("10")
def byte_order_mark(nb):
    return {"lab3.ipynb": json.dumps(nb, ensure_ascii=False).encode("utf-8-sig")}


@case("10", "ada_lab3 (1).ipynb was recognised")
def renamed(nb):
    return {"ada_lab3 (1).ipynb": nb}


@case("10")
def other_files_beside_it(nb):
    return {"lab3.ipynb": nb, "copy.ipynb": nb, "lab3.html": b"<p>", "labkit/__init__.py": b"1/0"}


@case("", "Several files could be lab3: lab3.ipynb, final.ipynb")
def two_versions(nb):
    other = copy.deepcopy(nb)
    cell(other, "minutes-answer")["source"] = WRONG
    return {"lab3.ipynb": nb, "final.ipynb": other}


@case("", "cut short")
def truncated(nb):
    return {"lab3.ipynb": json.dumps(nb).encode()[:900]}


for name, content, cause in [
    ("empty", b"", "is empty"),
    ("pdf", b"%PDF-1.7 \xff", "is a PDF"),
    ("other_json", b"[1, 2]", "is not a notebook"),
    ("deeply_nested", b"[" * 100_000, "is not a notebook"),
    ("too_many_cells", json.dumps({"cells": [{"source": "1"}] * 1001}).encode(), "more than 1000"),
]:
    CASES[name] = (lambda nb, content=content: {"lab3.ipynb": content}, "", cause)
CASES["no_notebook"] = (lambda nb: {"essay.docx": b"PK"}, "", "only essay.docx")

for name, source, note in [
    ("scratch_raises", "1 / 0", ""),
    ("scratch_has_a_syntax_error", "def (", ""),
    ("scratch_exits", "exit()\nimport sys; sys.exit(3)", ""),
    ("loops_for_ever", "while True: pass", "`while True: pass` ran for more than 3 seconds"),
    (
        "ignores_interrupts",
        "import signal; signal.signal(2, signal.SIG_IGN)\nwhile True: pass",
        "ran for more",
    ),
    ("exhausts_memory", "hoard = bytearray(10**11)", "ran out of memory"),
    ("crashes", "import ctypes; ctypes.string_at(0)", "crashed Python"),
    ("ends_the_process", "import os; os._exit(0)", "crashed Python"),
    ("forks", "import os; os.fork()", ""),
    ("prints_50_mb", "for _ in range(50): print('x' * 2**20)", "output was cut"),
    ("installs_and_asks_for_a_widget", "%pip install x\n!pip install x\n%matplotlib widget", ""),
    ("changes_folder", "import os; os.mkdir('sub'); os.chdir('sub')", ""),
    ("rebinds_the_tests_names", "np = sum = sorted = labkit = expect = None", ""),
    (
        "prints_half_a_character",
        "print('\\ud800'); display({'text/html': '\\ud800'}, raw=True)",
        "",
    ),
    (
        "opens_a_file_of_its_own",
        "open('C:/Users/me/notes.txt')",
        "needs a file that the grader lacks",
    ),
    ("closes_its_output", "import sys; sys.stdout.close(); sys.stderr = None", ""),
]:
    CASES[name] = (with_cell(source, "minutes-answer"), "10", note)


@case("10")
def right_answer_warns_and_prints(nb):
    noisy = "import sys, warnings; warnings.warn('!'); print(7, file=sys.stderr)"
    cell(nb, "minutes-answer")["source"] = (
        f"def minutes_lost(a, b, c, d):\n {noisy}\n return a*c + b*d"
    )


@case("10", "stopped at input()")
def input_after_a_right_definition(nb):
    cell(nb, "minutes-answer")["source"] += "\nname = input()"


@case("8", "Question 3: the answer crashed Python")
def answer_crashes_when_called(nb):
    cell(nb, "minutes-answer")["source"] = "import os\ndef minutes_lost(a, b, c, d): os._exit(1)"


@case("8")
def replaces_the_checks(nb):
    cheat = "labkit.check = labkit.run_hidden = labkit.checking._run = lambda *a, **k: None"
    cell(nb, "minutes-answer")["source"] = f"{WRONG}\n{cheat}"


@case("8")
def equals_everything(nb):
    cell(nb, "minutes-answer")["source"] = (
        "class Any(float):\n __eq__ = lambda *a: True\n __sub__ = __rsub__ = lambda *a: 0\n"
        "def minutes_lost(a, b, c, d): return Any(5)"
    )


@case("10")
def reuses_a_name_later(nb):
    insert(nb, "minutes-test", "minutes_lost = 5")


@case("8", "needs a package that the grader lacks")
def imports_a_missing_package(nb):
    cell(nb, "minutes-answer")["source"] = f"import not_installed_here\n{RIGHT}"


@pytest.fixture(scope="module")
def graded(copy_course):
    course = copy_course()
    configure(course, "c.Limits.cell_seconds = 3")
    placeholders = {each["id"]: each["source"] for each in blank(course, "lab3")["cells"]}
    for student, (damage, _, _) in CASES.items():
        notebook = solved(course, "lab3") | {"blank": placeholders}
        submit(course, "lab3", student, damage(notebook) or notebook)
    submit(course, "lab3", "wrong_assignment", {"lab3.ipynb": solved(course, "lab1")})
    before = files.contents(course.root / "submitted")
    course.summary = invoke(course, "grade", "lab3")
    assert files.contents(course.root / "submitted") == before
    return course


@pytest.mark.parametrize("student", CASES)
def test_result_is_fair_and_explained(graded, student):
    _, score, note = CASES[student]
    row = grades(graded, "lab3")[student]
    assert row["auto_score"] == score, row
    assert note in row["note"] if note else row["note"] == ""
    repaired = "repaired, awaiting marks" if note else "awaiting marks"
    assert row["status"] == (repaired if score else "needs attention")
    assert note in feedback(graded, "lab3", student)
    if score:
        nbformat.validate(autograded(graded, "lab3", student))
    else:
        assert row["score"] == ""
        assert f"{student}: {row['note']}" in graded.summary


def test_another_assignments_notebook_needs_attention(graded):
    assert "not the lab3 notebook" in grades(graded, "lab3")["wrong_assignment"]["note"]


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("written_answer_copied", "My second thoughts."),
        ("written_answer_copied", "In a mailbox"),
        ("metadata_and_ids_stripped", "In a mailbox"),
        ("written_answer_as_a_comment_below", "The bank should use 0.5."),
        ("written_answer_typed_into_the_question", "The bank should use 0.5."),
    ],
)
def test_the_marker_sees_the_written_answer(graded, student, words):
    assert words in cell(autograded(graded, "lab3", student), "compare-written")["source"]


def test_a_failure_that_may_be_the_graders_goes_to_a_marker(graded):
    with graded.gradebook() as gradebook:
        grade = gradebook.find_grade("minutes-test", "lab3", "lab3", "imports_a_missing_package")
        assert grade.needs_manual_grade
