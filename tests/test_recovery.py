"""A course recovers from lost and damaged files, and its commands touch only what they name."""

import json
import struct
import zipfile
import zlib

import pytest
from nbgrader.api import Gradebook

from fourcells import files
from fourcells.model.stamp import UNFINISHED, Stamp
from tests.helpers import (
    configure,
    copy_sources,
    fourcells,
    give_mark,
    grades,
    invoke,
    lab3_sources,
    replace_in,
    solved,
    submit,
)


@pytest.fixture(scope="module")
def graded_course(copy_course, lab3_course):
    course = copy_course(lab3_course)
    for student in ("ada", "ben"):
        submit(course, "lab3", student, solved(course, "lab3"))
    invoke(course, "grade", "lab3")
    give_mark(course, "lab3", "ada", "compare-written", 3)
    return course


@pytest.fixture
def course(copy_course, graded_course):
    return copy_course(graded_course)


@pytest.mark.parametrize("state", ["missing", "empty", "recreated by nbgrader"])
def test_build_replaces_a_lost_gradebook(course, state):
    path = course.root / "gradebook.db"
    path.unlink()
    if state == "empty":
        path.touch()
    elif state != "missing":
        Gradebook(course.directory.db_url).close()
    assert "`fourcells build`" in invoke(course, "grade", "lab3", code=1)
    assert "marks, comments, due dates and extensions are absent" in invoke(course, "build")
    assert "2 run" in invoke(course, "grade", "lab3")
    assert [(r["score"], r["status"]) for r in grades(course, "lab3").values()] == [("10", "awaiting marks")] * 2  # fmt: skip
    assert "is up to date" in invoke(course, "build")


@pytest.mark.parametrize("was_killed", [True, False])
def test_build_replaces_a_truncated_release(course, was_killed):
    path = course.root / "release/lab3/lab3.ipynb"
    whole = path.read_bytes()
    path.write_bytes(whole[:4096])
    if was_killed:
        Stamp(Stamp.read(course.root).sources, UNFINISHED).write(course.root)
        course.built_marker("lab3").write_text("")
    assert "`fourcells build`" in invoke(course, "grade", "lab3", code=1)
    assert "was changed since" not in invoke(course, "build")
    assert path.read_bytes() == whole
    invoke(course, "grade", "lab3")
    assert grades(course, "lab3")["ada"]["score"] == "13"


def test_replace_with_one_notebook_keeps_the_class(course, tmp_path):
    path = tmp_path / "lab3.ipynb"
    path.write_text(json.dumps(solved(course, "lab3", minutes_answer="")))
    assert "not in this download" not in invoke(course, "grade", "lab3", path, "--student", "ben", "--replace")  # fmt: skip
    assert {s: row["score"] for s, row in grades(course, "lab3").items()} == {
        "ada": "13",
        "ben": "8",
    }


def test_moving_a_helper_file_grades_again(course):
    directory = course.folder("submitted", "lab3", "ben")
    code = "from helper import minutes_lost"
    helper = b"def minutes_lost(misses, alarms, miss, alarm): return misses * miss + alarms * alarm"
    submit(course, "lab3", "ben", {"lab3.ipynb": solved(course, "lab3", minutes_answer=code), "hb/helper.py": helper})  # fmt: skip
    invoke(course, "grade", "lab3")
    assert grades(course, "lab3")["ben"]["auto_score"] == "8"
    (directory / "hb/helper.py").rename(directory / "helper.py")
    assert "1 run" in invoke(course, "grade", "lab3")
    assert grades(course, "lab3")["ben"]["auto_score"] == "10"


def test_zip_with_unicode_path_fields_keeps_students_apart(course, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for student, answer in {"王芳": "First.", "李明": "Second."}.items():
            info = zipfile.ZipInfo(f"{'?' * (len(archive.filelist) + 2)}/lab3.ipynb")
            field = struct.pack("<BI", 1, zlib.crc32(info.filename.encode()))
            field += f"{student}/lab3.ipynb".encode()
            info.extra = struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(info, json.dumps(solved(course, "lab3", compare_written=answer)))
    assert "encoding" not in invoke(course, "grade", "lab3", tmp_path / "class.zip")
    assert set(grades(course, "lab3")) == {"ada", "ben", "王芳", "李明"}


def test_zip_with_undeclared_encoding_is_reported(course, tmp_path):
    path = tmp_path / "class.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("Jos?/lab3.ipynb", json.dumps(solved(course, "lab3")))
    path.write_bytes(path.read_bytes().replace(b"Jos?", "José".encode("cp437")))
    assert "no encoding for names such as 'José/lab3.ipynb'" in invoke(
        course, "grade", "lab3", path
    )


def test_verifying_one_assignment_keeps_the_others_records(tmp_path):
    sources = tmp_path / "sources"
    fourcells("new", "rents", "--sources", sources)
    copy_sources(lab3_sources(sources), "grader_tests/proven.txt")
    table = tmp_path / "table.md"
    table.write_text("## lab3\n\n| An earlier row |\n\n## removed\n\n| Gone |\n")
    fourcells("verify", "rents", "--record", "--table", table, "--sources", sources)
    assert (sources / "grader_tests/proven.txt").read_text().split()[1::2] == ["lab3", "rents"]
    assert "| An earlier row |\n\n## rents" in table.read_text() and "Gone" not in table.read_text()


def test_handout_follows_the_cell_timeout(course):
    configure(course, "c.Limits.cell_seconds = 75")
    invoke(course, "build")
    with zipfile.ZipFile(course.root / "handouts/lab3.zip") as archive:
        assert json.loads(archive.read("lab3/checks/lab3.json"))["cell_seconds"] == 75


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('question="compare"', 'questoin="compare"', "unknown field `questoin`"),
        ('question="compare"', 'question="compare', "line"),
        ('question="compare" ', "", "`points` needs question="),
        ("    ### END SOLUTION", "    ### END SOLUTION\n    ## begin solution", "write ### BEGIN"),
    ],
)
def test_build_refuses_a_typo_that_would_release_an_answer(course, tmp_path, old, new, message):
    sources = lab3_sources(tmp_path / "sources")
    replace_in(sources / "labs/lab3.py", old, new)
    before = files.contents(course.root / "handouts")
    assert message in invoke(course, "build", "--sources", sources, code=1)
    assert files.contents(course.root / "handouts") == before
