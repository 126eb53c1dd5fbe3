"""The stored course of version 0.2.0 opens whole. tests/fixtures/README.md describes it."""

import contextlib
import json
import shutil
import sqlite3
import tarfile

import pytest

from fourcells import files
from fourcells.model.course import Course
from tests.helpers import (
    ROOT,
    cell,
    exam_sources,
    feedback,
    grades,
    invoke,
    lab3_sources,
    marks,
    submit,
)

FINAL_SCORES = {
    "lab3": {"extended": "13", "late": "10.4", "onefile": "10.5", "overridden": "12", "ticked": "12.5"},
    "exam": {"clean": "23", "cleared": "23"},
}  # fmt: skip
AWAITING_MARKS = {"lab3": {"assisted1", "assisted2", "suspended"}, "exam": {"held", "reviewed"}}


@pytest.fixture(scope="module")
def archive_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("format2")
    with tarfile.open(ROOT / "tests/fixtures/format2.tar.xz") as archive:
        archive.extractall(directory)
    return directory


@pytest.fixture(scope="module", params=["regraded", "rebuilt"])
def upgraded_course(request, archive_directory, tmp_path_factory):
    """Regraded with the tests that 0.2.0 stored, or rebuilt from today's sources first."""
    directory = tmp_path_factory.mktemp("upgraded")
    course = Course(shutil.copytree(archive_directory / "course", directory / "course"))
    if request.param == "rebuilt":
        invoke(course, "build", "--sources", exam_sources(lab3_sources(directory / "sources")))
        assert not list(course.root.glob("handouts/exam*"))
        assert (course.root / "exam-handouts/exam.ipynb").is_file()
        config = (course.root / "nbgrader_config.py").read_text()
        assert config.count("InstantiateTests") == config.count("ExportFinalScores") == 1
    for name in FINAL_SCORES:
        assert "Final scores that changed" not in invoke(course, "grade", name)
    return course


@pytest.fixture
def course(upgraded_course, tmp_path):
    return Course(shutil.copytree(upgraded_course.root, tmp_path / "course"))


@pytest.mark.parametrize("name", FINAL_SCORES)
def test_scores_and_statuses_are_unchanged(upgraded_course, name):
    rows = grades(upgraded_course, name)
    assert {s: r["score"] for s, r in rows.items() if r["status"] == "graded"} == FINAL_SCORES[name]
    assert {s for s, r in rows.items() if r["status"] == "awaiting marks"} == AWAITING_MARKS[name]


def test_submissions_and_exam_numbers_are_unchanged(upgraded_course, archive_directory):
    original = archive_directory / "course"
    assert files.contents(upgraded_course.root / "submitted") == files.contents(
        original / "submitted"
    )
    expected, actual = (
        json.loads((root / "exams/exam.json").read_bytes())
        for root in (original, upgraded_course.root)
    )
    assert (actual["seed"], actual["pools"]) == (expected["seed"], expected["pools"])


def test_override_survives(upgraded_course):
    mark = marks(upgraded_course, "lab3", "overridden")["minutes"]
    assert (mark.auto_score, mark.score, mark.comment) == (0, 1, "The method was right on paper.")


def test_edited_rubric_survives(upgraded_course):
    mark = marks(upgraded_course, "lab3", "ticked")["compare"]
    assert [item.points for item in mark.rubric.items] == [1.5, 0.5, 1]
    assert [mark.ticks[item.id] for item in mark.rubric.items] == [True, False, True]
    page = feedback(upgraded_course, "lab3", "ticked")
    assert "a mailbox threshold, with its reason." in page and "Comment for ticked." in page


def test_extension_survives(upgraded_course):
    listing = invoke(upgraded_course, "due", "lab3")
    assert "2027-03-05 12:00 CET" in listing and "extended: until 2027-03-09 12:00 CET" in listing


def test_suspended_mark_returns_with_its_answer(course):
    (earlier,) = (course.root / "replaced/submitted/suspended/lab3").glob("*/lab3.ipynb")
    submit(course, "lab3", "suspended", json.loads(earlier.read_bytes()))
    invoke(course, "grade", "lab3")
    mark = marks(course, "lab3", "suspended")["compare"]
    assert (mark.score, mark.awaits_marker, mark.comment) == (2, False, "Comment for suspended.")


def test_exam_review_state_survives(upgraded_course):
    held, reviewed = (marks(upgraded_course, "exam", s) for s in ("held", "reviewed"))
    assert held["id"].awaits_marker and "'s200'" in held["id"].verdict.doubt
    assert not reviewed["id"].awaits_marker and reviewed["explain_leak"].score == 2


def test_unmerged_marks_file_still_merges(course, archive_directory):
    assert "2 new marks" in invoke(course, "merge", archive_directory / "lab3-assistant-marks.json")
    rows = grades(course, "lab3")
    assert (rows["assisted1"]["score"], rows["assisted2"]["score"]) == ("13", "11.5")
    assert "Comment from the assistant." in feedback(course, "lab3", "assisted1")


def test_saved_one_file_notebook_is_graded(course, archive_directory):
    path = archive_directory / "saved-lab3.ipynb"
    invoke(course, "grade", "lab3", path, "--student", "newcomer", "--same-term")
    row = grades(course, "lab3")["newcomer"]
    assert (row["auto_score"], row["note"]) == ("10", f"{path.name} was recognised as lab3.ipynb.")
    written = cell(json.loads(path.read_bytes()), "compare-written")["source"]
    assert marks(course, "lab3", "newcomer")["compare"].answer.text == "".join(written)


@pytest.mark.parametrize("store", ["course", "record", "exam", "marks"])
def test_newer_format_is_refused_and_unchanged(archive_directory, tmp_path, store):
    directory = shutil.copytree(archive_directory, tmp_path / "copy")
    course, command = Course(directory / "course"), ["grade", "exam"]
    if store == "course":
        (course.root / ".fourcells-format").write_text("99")
    elif store == "record":
        with (
            contextlib.closing(sqlite3.connect(course.root / "gradebook.db")) as database,
            database,
        ):
            database.execute(
                "UPDATE fourcells_record SET record = json_set(record, '$.format', 99)"
            )
    else:
        path = course.root / "exams/exam.json"
        if store == "marks":
            command = ["merge", path := directory / "lab3-assistant-marks.json"]
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format": 99}))
    before = files.contents(directory)
    assert "has format 99" in invoke(course, *command, code=1)
    assert files.contents(directory) == before
