"""A lost point is final only when the fault is shown to be the student's."""

import base64
import os
from collections import defaultdict

import pytest

from fourcells.model.loading import load_assignment
from fourcells.proof.known import hand_in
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
    marks,
    solved,
    strip,
    submit,
)

FULL, FINAL, MARKER = "full marks", "a final loss", "a marker"
RIGHT = "def minutes_lost(a, b, c, d): return a * c + b * d"
WRONG = "def minutes_lost(a, b, c, d): return a * d + b * c"
ESSAY = "The bank should use 0.5, since a miss costs more."
COUNTS = "true_negatives, false_positives, false_negatives, true_positives = 161, 27, 3, 9"
NOISE = [
    "from google.colab import files",
    "import pandas as pd\nmine = pd.read_csv('C:/Users/me/data.csv')",
    "def unused(): return 1",
    "1 / 0",
    "def (",
]
BLANK = None
CASES = defaultdict(dict)


def case(name, result, answer=RIGHT, *edits, at="lab3/minutes"):
    """The reference notebook with this answer to one question, and then these edits."""
    assignment, question = at.split("/")
    CASES[assignment][name] = (question, result, answer, edits)


def added(after, source, kind="code"):
    return lambda nb: insert(nb, after, source, kind)


def ran(cell_id, count, text="", error=""):
    """What the student's saved file shows for a cell."""
    output = {"output_type": "stream", "name": "stdout", "text": text}
    if error:
        output = {"output_type": "error", "ename": "CheckFailed", "evalue": error, "traceback": []}
    return lambda nb: cell(nb, cell_id).update(execution_count=count, outputs=[output])


def draft(source):
    return lambda nb: copy_cell(nb, "minutes-answer", "start-2", source)


def no_ids(nb):
    strip(nb, ids=True)


def body(line):
    return f"import numpy as np\ndef minutes_lost(a, b, c, d):\n    {line}\n    return a*c + b*d"


TICKED = ran("minutes-test", 5, "✓ Question 3: passes this check.")

case("wrong_draft_above", FULL, RIGHT, draft(WRONG))
case("wrong_draft_above_with_no_ids", FULL, RIGHT, draft(WRONG), no_ids)
case("wrong_draft_below", FULL, RIGHT, added("minutes-test", WRONG))
case("below_its_check", FULL, BLANK, added("minutes-test", RIGHT))
case("at_the_very_end", FULL, BLANK, added("hand-in", RIGHT))
case("in_a_text_cell_at_the_end", FULL, BLANK, added("hand-in", f"```\n{RIGHT}\n```", "markdown"))
case("under_a_cell_magic", FULL, BLANK, added("minutes-question", f"%%time\n{RIGHT}"))
case("changes_folder", FULL, f"%cd .\n{RIGHT}")
case("fails_below_the_answer", FULL, f"{RIGHT}\nopen('notes.txt')")
case("with_noise", FULL, RIGHT, *(added("start-2", code) for code in NOISE))

case(
    "reads_an_address_first",
    MARKER,
    f"import pandas as pd\npd.read_csv('http://127.0.0.1:9/x.csv')\n{RIGHT}",
)
case(
    "old_style_first",
    MARKER,
    f"import matplotlib.pyplot as plt\nplt.style.use('seaborn-whitegrid')\n{RIGHT}",
    TICKED,
)
case("own_slip_first", MARKER, f"\n\nprint(nothing)\n{RIGHT}")
case("stray_words_in_the_cell", MARKER, f"{RIGHT}\nthis is my answer")
case(
    "helper_never_reached",
    MARKER,
    "def minutes_lost(a, b, c, d): return times(a, c) + b * d",
    added("start-2", "import not_here\ndef times(x, y): return x * y"),
)
case(
    "helper_below",
    MARKER,
    "def minutes_lost(a, b, c, d): return times(a, c) + b * d",
    added("hand-in", "def times(x, y): return x * y"),
)
case(
    "helper_in_a_deleted_cell",
    MARKER,
    "def minutes_lost(a, b, c, d): return times(a, c) + b * d",
    TICKED,
)
case("name_from_an_older_numpy", MARKER, body("np.NaN"))
case("keyword_from_an_older_numpy", MARKER, body("np.reshape([1], newshape=1)"))
case("writes_outside_its_folder", MARKER, body("open('/etc/notes', 'w')"))
case(
    "other_value_than_at_home", MARKER, "def minutes_lost(a, b, c, d): return a + b + c + d", TICKED
)
case("crashes", MARKER, body("import os; os._exit(1)"))
case("slow", MARKER, body("for _ in range(10**12): pass"))
case("waits", MARKER, body("import time; time.sleep(99)"))
case("mended_below_the_check", MARKER, WRONG, added("minutes-test", RIGHT))
case(
    "overwritten_by_a_try",
    MARKER,
    RIGHT,
    added("minutes-answer", "minutes_lost = minutes_lost(1, 2, 3, 4)"),
)
case("misspelt_name", MARKER, RIGHT.replace("minutes_lost", "minute_lost"))
case("other_name_at_the_end", MARKER, BLANK, added("hand-in", RIGHT.replace("minutes_lost", "q3")))
case("commented_out", MARKER, f"# {RIGHT}")
case("placeholder_left_above", MARKER, body("raise NotImplementedError"))
case("answered_in_words", MARKER, BLANK, added("minutes-answer", "It is a c + b d.", "markdown"))

case("wrong", FINAL, WRONG)
case(
    "wrong_with_noise",
    FINAL,
    WRONG,
    *(added("start-2", code) for code in NOISE),
    added("hand-in", ESSAY, "markdown"),
)
case("wrong_and_fails_below", FINAL, f"{WRONG}\nimport not_here")
case("wrong_twice", FINAL, WRONG, draft(WRONG.replace("+", "-")))
case("wrong_under_an_old_tick", FINAL, WRONG, TICKED)
case(
    "changed_since_its_tick",
    FINAL,
    "def minutes_lost(a, b, c, d): return a+b+c+d",
    TICKED,
    ran("minutes-answer", 9),
)
case(
    "passes_only_its_check",
    FINAL,
    "def minutes_lost(a, b, c, d): return int(a * c + b * d)",
    TICKED,
)
case(
    "import_repeated_in_a_broken_cell",
    FINAL,
    "def minutes_lost(a, b, c, d): return labkit and 0",
    added("start-2", "import not_here\nimport labkit"),
)
case("divides_by_zero", FINAL, body("1 / 0"))
case("misspelt_variable", FINAL, body("aa"))
case("no_such_method", FINAL, body("[a].sum()"))
case("syntax_error", FINAL, "def minutes_lost(a, b, c, d)\n    return a * c + b * d")
case(
    "failed_at_home_too",
    FINAL,
    body("np.nothing"),
    ran("minutes-test", 5, error="AttributeError: module 'numpy' has no attribute 'nothing'"),
)
case("endless", FINAL, body("while True: pass"))
case("blank", FINAL, BLANK)
case("blank_with_scratch", FINAL, BLANK, added("start-2", "import math\nprint(messages)\nsize = 3"))

for name, result, edit in [
    ("text_at_the_end", MARKER, added("hand-in", ESSAY, "markdown")),
    ("text_above_its_question", MARKER, added("cheapest-test", ESSAY, "markdown")),
    ("text_printed", MARKER, added("compare-written", f"print({ESSAY!r})")),
    ("text_printed_far_away", MARKER, added("start-2", f"print({ESSAY!r})")),
    ("text_in_a_variable", MARKER, added("hand-in", f"answer = '''{ESSAY}'''")),
    ("text_typed_as_code", MARKER, added("hand-in", ESSAY)),
    ("no_text_but_old_code", FINAL, added("compare-question", "# print(costs)")),
    ("no_text_but_scratch", FINAL, added("compare-written", "print('cost:', costs)")),
]:
    case(name, result, BLANK, edit, at="lab3/compare")

case("retyped_as_a_tuple", FULL, BLANK, added("cells-question", COUNTS), at="assessment/cells")
case(
    "half_in_another_cell",
    FULL,
    "true_positives = 9\nfalse_positives = 27\nfalse_negatives = ...\ntrue_negatives = ...",
    added("cells-question", "false_negatives, true_negatives = 3, 161"),
    at="assessment/cells",
)
case(
    "other_names",
    MARKER,
    BLANK,
    added("hand-in", "tn, fp, fn, tp = 161, 27, 3, 9"),
    at="assessment/cells",
)
case(
    "own_division_by_zero",
    FINAL,
    "silent_precision = 0 / 0\nsilent_recall = 0",
    at="assessment/undefined",
)

TRANSPOSED = "def neighborhood_matrix(results, name):\n    own = results[results.neighborhood == name]\n    return confusion_matrix(own.model, own.truth, labels=[False, True])"
case("transposed_on_colab", FINAL, TRANSPOSED, added("start-1", NOISE[0]), at="lab1/matrix")
case("no_such_column", FINAL, TRANSPOSED.replace("own.model", "own['modle']"), at="lab1/matrix")

MODEL = """from sklearn.neighbors import KNeighborsClassifier
def malignant_scores(data_fit, truth_fit, data_new):
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(25, algorithm="brute"))
    return model.fit(data_fit, truth_fit).predict_proba(data_new)[:, 1]"""
case("neighbours", FULL, MODEL, at="capstone/model")


@pytest.fixture(scope="module")
def graded(copy_course):
    course = copy_course()
    configure(course, "c.Limits.cell_seconds = 2")
    for name, cases in CASES.items():
        for student, (question, _, answer, edits) in cases.items():
            notebook = solved(course, name)
            own = f"{question}-{'written' if question == 'compare' else 'answer'}"
            cell(notebook, own)["source"] = answer or cell(blank(course, name), own)["source"]
            for edit in edits:
                edit(notebook)
            submit(course, name, student, notebook)
        invoke(course, "grade", name)
    return course


@pytest.mark.parametrize(("name", "student"), [(n, s) for n in CASES for s in CASES[n]])
def test_who_decides(graded, name, student):
    question, result, _, _ = CASES[name][student]
    found = marks(graded, name, student)
    mark = found.pop(question)
    is_full = mark.score == mark.question.points
    assert (MARKER if mark.awaits_marker else FULL if is_full else FINAL) == result, mark.verdict
    if result == MARKER:
        assert mark.verdict.doubt or "is a guess" in grades(graded, name)[student]["note"]
        assert mark.verdict.doubt in grades(graded, name)[student]["note"]
    if student.startswith("text_"):
        assert ESSAY in cell(autograded(graded, name, student), "compare-written")["source"]
    others = [mark for mark in found.values() if not mark.question.is_written]
    assert all(mark.score == mark.question.points for mark in others)


def test_a_blank_beside_a_file_that_could_hold_the_answer(course):
    notebook = solved(course, "lab3", compare_written="")
    submit(course, "lab3", "essay", {"lab3.ipynb": notebook, "my answers.docx": b"PK"})
    submit(course, "lab3", "export", {"lab3.ipynb": notebook, "lab3.html": b"", "README.md": b""})
    assert "could be in my answers.docx" in invoke(course, "grade", "lab3")
    assert [row["status"] for row in grades(course, "lab3").values()] == [
        "awaiting marks",
        "graded",
    ]


def test_a_large_pasted_picture_is_shown_and_not_redone(course):
    picture = f"data:image/png;base64,{base64.b64encode(os.urandom(900_000)).decode()}"
    submit(course, "lab3", "ada", solved(course, "lab3", compare_written=f"![]({picture})"))
    invoke(course, "grade", "lab3")
    assert grades(course, "lab3")["ada"]["auto_score"] == "10"
    assert f'src="{picture}"' in feedback(course, "lab3", "ada")
    page = course.folder("feedback", "lab3", "ada") / "lab3.html"
    page.write_text(feedback(course, "lab3", "ada") + "as it was")
    assert "0 run" in invoke(course, "grade", "lab3")
    assert page.read_text().endswith("as it was")


def test_a_lesson_runs_only_the_cells_that_an_answer_rests_on(course):
    template = load_assignment(course, "lessons2").templates["lesson9_calibration"]
    borrowed = "def brier(y_true, y_prob): return metrics['Brier'](y_true, y_prob)"
    hand_in(course.folder("submitted", "lessons2", "ada"), template, {"brier-answer": borrowed})
    invoke(course, "grade", "lessons2")
    assert marks(course, "lessons2", "ada")["brier"].score == 1
    path = course.folder("autograded", "lessons2", "ada") / "lesson9_calibration.ipynb"
    assert "99% sure" in path.read_text() and "1/6: 567" not in path.read_text()
