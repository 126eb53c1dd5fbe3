"""An instructor's own lab works at the first try, and each fault of theirs is found at the build."""

import re
import shlex
import shutil
import zipfile

import pytest

from benchmarks.stock import stock_copy
from fourcells import files
from fourcells.authoring.packages import make_packages
from fourcells.errors import Refusal
from fourcells.model.course import Course
from fourcells.model.sources import Sources
from tests.helpers import (
    ROOT,
    auto_scores,
    feedback,
    fourcells,
    grades,
    insert,
    invoke,
    marks,
    nbgrader,
    replace_in,
    solved,
    submit,
)

STEP = re.compile(r"(?:Write `([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.S)


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The folder in which docs/own-lab.md was followed."""
    folder = tmp_path_factory.mktemp("own")
    for path, language, text in STEP.findall((ROOT / "docs" / "own-lab.md").read_text()):
        if language == "sh":
            for line in text.splitlines():
                fourcells(*shlex.split(line)[1:], cwd=folder)
        else:
            files.write(folder / path, text)
    return folder


@pytest.fixture
def mine(followed, tmp_path):
    """A copy of the page's sources, and of its course."""
    shutil.copytree(followed / "my-labs", tmp_path / "sources")
    shutil.copytree(followed / "my-course", tmp_path / "course")
    return tmp_path / "sources", Course(tmp_path / "course")


def handout(course, name):
    with zipfile.ZipFile(course.root / "handouts" / f"{name}.zip") as zipped:
        return {each.partition("/")[2]: zipped.read(each) for each in zipped.namelist()}


def test_the_page_ends_in_a_graded_lab(followed):
    course = Course(followed / "my-trial")
    assert {row["auto_score"] for row in grades(course, "rents").values()} >= {"5", "3", "2"}
    received = handout(course, "rents")
    assert [name for name in received if name.startswith("data/")] == ["data/flats.csv"]
    assert received["README.md"].startswith(b"# my-labs")
    public = [*received.values(), *files.contents(course.root / "feedback").values()]
    assert not any(b"later.csv" in content or b"2026-08-09" in content for content in public)


def test_hidden_data_is_out_of_reach_and_works_under_nbgrader_too(mine, tmp_path):
    _, course = mine
    search = "import glob, os\nos.chdir('data')\nprint('found', glob.glob('../../../**/later.*', recursive=True))"
    submit(course, "rents", "ada", insert(solved(course, "rents"), "fit-test", search))
    submit(
        course,
        "rents",
        "kim",
        solved(
            course,
            "rents",
            newest_answer="def newest(flats, max_rent): return flats.listed[flats.rent <= max_rent].max().date() if max_rent > 500 else 0",
        ),
    )
    fourcells("grade", "rents", course=course, cwd="/")
    assert "found []" in feedback(course, "rents", "ada")
    assert "With no such flat, return None." in feedback(course, "rents", "kim")
    stock = stock_copy(course.root, tmp_path / "stock")
    submit(course, "rents", "ada", insert(solved(course, "rents"), "fit-test", "%cd data"))
    shutil.copytree(course.root / "submitted", stock / "submitted")
    nbgrader(stock, "autograde", "rents")
    assert auto_scores(stock, "rents") == auto_scores(course.root, "rents")
    assert [row["auto_score"] for row in grades(course, "rents").values()] == ["5", "3"]


def test_the_starter_lab_proves_itself(tmp_path):
    fourcells("new", "first", "--sources", tmp_path)
    assert "All 5 known answers" in fourcells("verify", "--sources", tmp_path)
    assert "lose their points" in fourcells("mutate", "--sources", tmp_path)
    assert "exists" in fourcells("new", "first", "--sources", tmp_path, code=1)


def line_of(path, text):
    return next(n for n, line in enumerate(path.read_text().split("\n"), 1) if text in line)


LAB, TESTS = "labs/rents.py", "grader_tests/rents.py"


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (
            LAB,
            '    ### END SOLUTION\n\n# %% [markdown] question="newest"',
            '\n# %% [markdown] question="newest"',
            "needs ### END SOLUTION",
        ),
        (LAB, 'question="newest" points=2', 'question="newest" points="two"', "points"),
        (
            LAB,
            'question="newest" points=2',
            'question="oldest" points=2',
            "needs check_oldest(work) and test_oldest(work)",
        ),
        (TESTS, "assert error < 20", "assert eror < 20", "`eror` is not defined"),
        (TESTS, "def check_newest(work):", "def check_newest(work)", "expected ':'"),
        (
            TESTS,
            "def check_newest(work):",
            "def test_fit_more(work): pass\ndef check_newest(work):",
            "would never run",
        ),
        (
            TESTS,
            "def check_newest(work):",
            "def test_fit(work): pass\ndef check_newest(work):",
            "replaces the one",
        ),
    ],
)
def test_a_fault_that_shows_in_the_text(mine, name, old, new, cause):
    path = mine[0] / name
    replace_in(path, old, new)
    with pytest.raises(Refusal) as refused:
        make_packages(Sources(mine[0]))
    assert cause in refused.value.message and f"{path}, line " in refused.value.message
    if "END" not in old:
        assert f"line {line_of(path, new.splitlines()[0])}:" in refused.value.message


def test_faults_that_show_in_a_run_are_all_named_and_change_nothing(mine):
    sources, course = mine
    lab, tests = sources / LAB, sources / TESTS
    replace_in(lab, 'flats["listed"][', 'flats["lsited"][')
    replace_in(tests, 'later[["area"]]', 'later[["size"]]')
    lab.write_text(lab.read_text() + "\n# %%\nprint('done')\nprint(removed_question())\n")
    before = files.contents(course.root / "handouts"), files.contents(course.root / "source")
    said = invoke(course, "build", "--sources", sources, code=1)
    for path, text, cause in [
        (lab, "lsited", "KeyError"),
        (tests, '"size"', ""),
        (lab, "removed_question", "NameError"),
    ]:
        assert f"{path}, line {line_of(path, text)}: {cause}" in said
    assert "again" not in said
    assert (
        files.contents(course.root / "handouts"),
        files.contents(course.root / "source"),
    ) == before


def test_a_test_that_a_blank_passes_and_a_name_that_students_lack(mine):
    sources, course = mine
    (sources / TESTS).write_text(
        "".join(
            f"def {kind}_{q}(work): pass\n" for kind in ("check", "test") for q in ("fit", "newest")
        )
    )
    assert "line 4: a blank answer passes" in invoke(course, "build", "--sources", sources, code=1)
    replace_in(
        sources / LAB,
        "def fit_rent(flats):",
        "### BEGIN SOLUTION\nhelper = 1\n### END SOLUTION\ndef fit_rent(flats):",
    )
    (sources / LAB).write_text((sources / LAB).read_text() + "\n# %%\nprint(helper)\n")
    assert "`helper` is defined only inside" in invoke(
        course, "build", "--sources", sources, code=1
    )


def test_nothing_in_a_test_module_is_dropped(mine):
    sources, course = mine
    more = """
CASES = {}
CASES["a"] = 1
CASES.update(b=2)
def register(function): CASES[function.__name__] = function()
@register
def c(): return 3
for name in "de": CASES[name] = 4
def test_newest(work):
    assert work.call("newest", pd.read_csv("data/later.csv"), 0) is None, f"Ran {''.join(CASES)}"
def test_gone(work): pass
"""
    tests = sources / TESTS
    tests.write_text(tests.read_text().partition("def test_newest")[0] + more)
    assert "`test_gone` never runs" in invoke(course, "build", "--sources", sources)
    answer = "def newest(flats, max_rent): return flats.listed[1]"
    submit(course, "rents", "ada", solved(course, "rents", newest_answer=answer))
    invoke(course, "grade", "rents")
    assert "Ran abcde" in marks(course, "rents", "ada")["newest"].verdict.message


def test_an_assignment_can_be_kept_back_or_removed_with_its_grades(mine):
    sources, course = mine
    submit(course, "rents", "ada", solved(course, "rents"))
    fourcells("new", "other", "--sources", sources)
    settings = (sources / "course.toml").read_text()
    for withdraw in (
        lambda: (sources / "course.toml").write_text(
            f"{settings}[assignments.rents]\nhand_out = false\n"
        ),
        lambda: ((sources / "course.toml").write_text(settings), (sources / LAB).unlink()),
    ):
        withdraw()
        invoke(course, "build", "--sources", sources)
        assert not any("rents" in path.name for path in (course.root / "handouts").iterdir())
        assert not any(
            "rents" in name or "flats" in name for name in handout(course, "whole-course")
        )
        invoke(course, "grade", "rents")
        assert grades(course, "rents")["ada"]["auto_score"] == "5"
