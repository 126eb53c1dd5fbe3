"""An instructor's ordinary slips lose nothing, and no score changes unannounced."""

import json
import shutil
from datetime import datetime, timedelta

import pytest

from fourcells import files
from fourcells.model.course import Course
from labkit.notebook import saved
from tests.helpers import (
    autograded,
    configure,
    feedback,
    fourcells,
    give_mark,
    grade_download,
    grades,
    insert,
    invoke,
    lab3_sources,
    marks,
    nbgrader,
    read_csv,
    replace_in,
    solved,
    submit,
)

WRONG = "def minutes_lost(a, b, c, d): return 0"
DAILY = 'c.AssignLatePenalties.plugin_class = "fourcells.plugins.DailyPenalty"'


def result(course, student="ada"):
    row = grades(course, "lab3")[student]
    return row["score"], row["status"]


def regrade(course, **changes):
    submit(course, "lab3", "ada", solved(course, "lab3", **changes))
    return invoke(course, "grade", "lab3")


def ten(course, **changes):
    """Worth 10, with nothing to mark."""
    return solved(course, "lab3", compare_written="", **changes)


def test_another_assignments_download_is_refused_whole(course):
    grade_download(course, "lab3", {"ada_11_500_lab3.ipynb": ten(course)})
    before = files.contents(course.root / "submitted")
    wrong = {f"s_1{n}_90{n}_lab2.ipynb": solved(course, "lab2") for n in (1, 2)}
    said = grade_download(course, "lab3", wrong | {"s_13_903_a.ipynb": ten(course)}, code=1)
    assert "mostly work on lab2" in said
    assert files.contents(course.root / "submitted") == before


def test_any_import_can_be_undone(course):
    right = {"ada_11_500_lab3.ipynb": ten(course)}
    other_section = {"ada_11_900_lab3.ipynb": ten(course, minutes_answer=WRONG)}
    other_section["kim_12_901_lab3.ipynb"] = ten(course)
    grade_download(course, "lab3", right)
    assert "11 (ada): from 10 to 8" in grade_download(course, "lab3", other_section)
    assert "11 (ada): from 8 to 10" in grade_download(course, "lab3", right)

    never_imported = {"ada_11_400_lab3.ipynb": ten(course, minutes_answer=WRONG + " + 1")}
    assert "add --replace" in grade_download(course, "lab3", never_imported)
    grade_download(course, "lab3", never_imported, "--replace")
    assert list(grades(course, "lab3")) == ["11"] and result(course, "11") == ("8", "graded")
    assert len(list(course.root.glob("replaced/submitted/12/lab3/*/lab3.ipynb"))) == 1


def test_a_changed_verdict_reopens_a_confirmed_mark(course):
    answer = "def minutes_lost(a, b, c, d): return times(a, c) + b * d"
    for helper, wanted in [("import gone\n", "awaiting marks"), ("", "graded")]:
        notebook = ten(course, minutes_answer=answer)
        submit(
            course,
            "lab3",
            "ada",
            insert(notebook, "start-2", f"{helper}times = lambda x, y: x * y"),
        )
        invoke(course, "grade", "lab3")
        assert wanted in result(course)[1]
        if helper:
            give_mark(course, "lab3", "ada", "minutes-test", 0)
    assert result(course) == ("10", "graded")


def test_a_comment_and_extra_credit_go_and_come_with_their_answer(course):
    regrade(course)
    give_mark(course, "lab3", "ada", "compare-written", 3, "Excellent.", extra=1)
    said = regrade(course, compare_written="")
    assert "ada: from 14 to 10. The student's files changed: Question 5 went from 4 to 0" in said
    assert "Excellent." not in feedback(course, "lab3", "ada")
    assert "ada: from 10 to 14" in regrade(course)
    assert "Excellent." in feedback(course, "lab3", "ada")
    assert "Final scores" not in regrade(course)
    log = read_csv(course.results("lab3") / "changes.csv")
    assert [(row["from"], row["to"]) for row in log] == [("14", "10"), ("10", "14")]


@pytest.mark.parametrize("edit", ['"compare" points=1', '"renamed" points=3'])
def test_a_mark_goes_and_comes_with_its_question_and_maximum(course, tmp_path, edit):
    regrade(course)
    give_mark(course, "lab3", "ada", "compare-written", 2, "Nearly.")
    lab3_sources(tmp_path / "edited")
    lab, original = tmp_path / "edited/labs/lab3.py", '"compare" points=3'
    replace_in(lab, original, edit)
    assert "1 marks are set aside" in invoke(course, "build", "--sources", tmp_path / "edited")
    assert "ada: from 12 to " in invoke(course, "grade", "lab3")
    assert "awaiting marks" in result(course)[1]
    replace_in(lab, edit, original)
    invoke(course, "build")
    invoke(course, "grade", "lab3")
    assert result(course) == ("12", "graded")
    assert marks(course, "lab3", "ada")["compare"].comment == "Nearly."


def test_a_daily_penalty_needs_a_real_time(course):
    configure(course, DAILY, "c.DailyPenalty.grace_minutes = 15")
    due = ["due", "lab3", "--timezone", "UTC"]
    invoke(course, *due, "2027-03-01 12:00")
    assert "waits for that exact id" in invoke(course, *due, "2027-03-05 12:00", "--student", "14")
    late = {f"s_LATE_{n}_9{n}_lab3.ipynb": ten(course) for n in (11, 12, 13, 14)}
    assert "no time to work the penalty out from" in grade_download(course, "lab3", late, "--same-term")  # fmt: skip
    assert result(course, "11") == ("10", "awaiting a time")
    with course.gradebook() as gradebook:
        assert gradebook.find_submission("lab3", "11").timestamp is None

    for student in ("11", "14"):
        submit(course, "lab3", student, {"timestamp.txt": b"2027-03-05 19:12:00 UTC"})
    invoke(course, *due, "2027-03-01 12:10", "--student", "12", "--handed-in")
    assert "2 of 4 were penalised for lateness" in invoke(course, "grade", "lab3")
    assert [row["score"] for row in grades(course, "lab3").values()] == ["5", "10", "10", "9"]
    with course.gradebook() as gradebook:
        assert gradebook.find_submission("lab3", "14").extension.days == 4
        assert gradebook.find_submission_notebook("lab3", "lab3", "11").late_submission_penalty == 5

    configure(
        course,
        "del c.AssignLatePenalties.plugin_class",
        'c.LateSubmissionPlugin.penalty_method = "zero"',
    )
    assert "the late penalty went from 5 to 10" in invoke(course, "grade", "lab3")
    assert result(course, "13") == ("0", "graded"), "a flat penalty needs no time"


def test_late_work_that_may_have_outrun_its_extension_waits_for_a_time(course):
    configure(course, DAILY)
    days_ago = [f"{datetime.now() - timedelta(days=n):%Y-%m-%d %H:%M}" for n in (5, 4, 3)]
    invoke(course, "due", "lab3", days_ago[0])
    invoke(course, "due", "lab3", days_ago[2], "--student", "11")
    grade_download(course, "lab3", {"s_LATE_11_911_lab3.ipynb": ten(course)})
    assert result(course, "11") == ("10", "awaiting a time")
    invoke(course, "due", "lab3", days_ago[1], "--student", "11", "--handed-in")
    invoke(course, "grade", "lab3")
    assert result(course, "11") == ("10", "graded")


def test_dates_are_listed_in_the_zone_last_given_and_an_extension_can_go(course):
    configure(course, DAILY)
    assert "has no due date" in invoke(course, "due", "lab3")
    invoke(course, "due", "lab3", "2027-03-01 12:00", "--timezone", "Asia/Tokyo")
    grade_download(course, "lab3", {"Lab_ada_attempt_2027-03-02-11-00-00_lab3.ipynb": ten(course)})
    for student in ("ada", "typo"):
        invoke(course, "due", "lab3", "2027-03-03 09:00", "--student", student)
    assert "ada: from 9 to 10" in invoke(course, "grade", "lab3")
    assert "typo: until 2027-03-03 09:00 JST" in invoke(course, "due", "lab3")
    for student in ("ada", "typo"):
        invoke(course, "due", "lab3", "--student", student, "--remove")
    assert invoke(course, "due", "lab3") == "lab3 is due at 2027-03-01 12:00 JST.\n"
    assert "ada: from 10 to 9" in invoke(course, "grade", "lab3")


def test_a_late_plug_in_in_the_course_folder(course):
    plug_in = "from nbgrader.plugins import BasePlugin\nclass Two(BasePlugin):\n def late_submission_penalty(self, student_id, score, total_seconds_late): return 2"
    (course.root / "late.py").write_text(plug_in)
    configure(course, 'c.AssignLatePenalties.plugin_class = "late.Two"')
    invoke(course, "due", "lab3", "2027-03-01 12:00")
    submit(course, "lab3", "ada", {"lab3.ipynb": ten(course), "timestamp.txt": b"2027-03-04"})
    fourcells("grade", "lab3", course=course)
    assert result(course) == ("8", "graded")
    (course.root / "late.py").write_text("1 / 0")
    assert "or a plug-in that it names" in fourcells("status", course=course, code=1)


def test_last_years_course_does_not_take_this_years_class(course):
    def download(year, students):
        return {f"Lab_{s}_attempt_{year}-03-04-10-00-00_lab3.ipynb": ten(course) for s in students}

    invoke(course, "due", "lab3", "2026-03-05 12:00")
    grade_download(course, "lab3", download(2026, ["ada", "kim"]))
    before = files.contents(course.root / "submitted")
    for new in (download(2027, ["ada", "lou"]), {"lou_LATE_7_9_lab3.ipynb": ten(course)}):
        assert "fourcells build --course NEW" in grade_download(course, "lab3", new, code=1)
    assert files.contents(course.root / "submitted") == before
    submit(course, "lab3", "max", {"lab3.ipynb": ten(course), "timestamp.txt": b"2027-03-04"})
    assert "new term" in invoke(course, "grade", "lab3", code=1)
    assert "1 run" in invoke(course, "grade", "lab3", "--same-term")


def test_the_gradebook_stays_inside_a_course_with_an_odd_name(tmp_path, tmp_path_factory):
    sources = lab3_sources(tmp_path_factory.mktemp("sources"))
    fourcells("build", "--sources", sources, "--course", root := tmp_path / "ML? %41 [2027]")
    course = Course(root)
    submit(course, "lab3", "ada", ten(course))
    invoke(course, "grade", "lab3")
    assert "ada" in nbgrader(root, "db", "student", "list")
    assert list(tmp_path.iterdir()) == [root] and result(course) == ("10", "graded")
    shutil.move(root / "gradebook.db", tmp_path / "ML")
    assert f"is at {tmp_path / 'ML'}. Move it" in invoke(course, "status", code=1)
    assert "Move it" in invoke(course, "build", code=1)
    (tmp_path / "ML").unlink()
    assert "gradebook.db is missing" in invoke(course, "grade", "lab3", code=1)
    assert not (root / "gradebook.db").exists()


def test_a_single_notebook(course, tmp_path):
    for name, options in [("lab3", []), ("kim_lab3", []), ("lab3", ["--student", "ada"])]:
        (path := tmp_path / f"{name}.ipynb").write_text(json.dumps(ten(course)))
        invoke(course, "grade", "lab3", path, *options)
    assert {s: row["score"] for s, row in grades(course, "lab3").items()} == dict.fromkeys(
        ["ada", "kim", "lab3"], "10"
    )


def test_a_notebook_past_the_limit_is_named(course):
    grade_download(course, "lab3", {"ada_7_9_lab3.ipynb": b" " * (saved.MAX_BYTES + 2**20)})
    assert grades(course, "lab3")["7"]["note"] == "lab3.ipynb is 101.0 MB, and the limit is 100 MB."


def test_nbgraders_own_autograde_regrades_a_renamed_file(course):
    submit(course, "lab3", "ada", {"lab3-1.ipynb": solved(course, "lab3")})
    invoke(course, "grade", "lab3")
    give_mark(course, "lab3", "ada", "compare-written", 2)
    submit(course, "lab3", "ada", {"lab3-1.ipynb": solved(course, "lab3", minutes_answer=WRONG)})
    nbgrader(course.root, "autograde", "lab3", "--student", "ada", "--force")
    assert WRONG in str(autograded(course, "lab3", "ada"))
    said = invoke(course, "grade", "lab3")
    assert "0 run" in said and "ada: from 12 to 10" in said


def test_an_emailed_notebook_outlasts_the_download_that_it_replaces(course, tmp_path):
    download = {"Lab_ada_attempt_2027-03-04-10-00-00_lab3.pdf": b"%PDF"}
    invoke(course, "due", "lab3", "2027-03-04 09:00")
    grade_download(course, "lab3", download)
    (emailed := tmp_path / "mine.ipynb").write_text(json.dumps(ten(course)))
    assert "add --student" in invoke(course, "grade", "lab3", emailed, code=1)
    invoke(course, "grade", "lab3", emailed, "--student", "ada")
    assert "stands in its place" in grade_download(course, "lab3", download)
    assert result(course) == ("10", "repaired") and course.students("lab3") == ["ada"]
    assert "Late by 1:00:00." in grades(course, "lab3")["ada"]["note"]
    newer = {"Lab_ada_attempt_2027-03-05-10-00-00_lab3.ipynb": ten(course, minutes_answer=WRONG)}
    grade_download(course, "lab3", newer)
    assert result(course) == ("8", "graded")
