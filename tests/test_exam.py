"""Each student's own numbers, from the handout to the marking page, and the practice notebook."""

import functools
import json
import random
import re
import shutil
import zipfile
from collections import Counter

import pytest
from playwright.sync_api import expect

from fourcells.authoring.draws import Section
from fourcells.authoring.handouts import write_exam_handout
from fourcells.errors import Refusal
from fourcells.model.loading import load_assignment
from fourcells.model.sitting import read_sittings
from fourcells.results.standing import read_standings
from labkit import folder, practice
from labkit.drawn import Drawn, Numbers
from labkit.verdict import Mistake, ShortError
from tests.helpers import (  # fmt: skip
    cell,
    exam_sources,
    feedback,
    fourcells,
    give_mark,
    grades,
    invoke,
    make_answered_exam,
    marks,
    read_csv,
    read_exam_numbers,
    read_handout,
    replace_in,
    run,
    submit,
)
from tests.test_leaks import unpacked
from tests.test_marking import find, press, saved, serving


@pytest.fixture
def answered(course, packages):
    return functools.partial(make_answered_exam, course, packages["exam"].exam)


RATIOS = r"(?s)and\s(\d+)\sof\sthem.*?flags\s(\d+).*?and\s(\d+)\sof"


def with_saved_numbers(notebook, student_id, tag):
    shows = next(each for each in notebook["cells"] if "show_own" in each["source"])
    text = f"Numbers for the id {student_id}, from set {tag}.\n"
    shows["outputs"] = [{"output_type": "stream", "name": "stdout", "text": text}]
    return notebook


def test_a_student_sees_their_own_numbers_and_answers_from_them_alone(course, tmp_path):
    notebook = read_handout(course, "exam")
    assert "Type your id" in "".join(run(notebook, tmp_path).values())
    cell(notebook, "id-answer")["source"] = 'student_id = " Ada 17 "'
    shown = "\n".join(run(notebook, tmp_path).values())
    faulty, flagged, found = map(int, re.search(RATIOS, shown).groups())  # fmt: skip
    assert "Numbers for the id ada17" in shown and "{{" not in shown
    cell(notebook, "id-answer")["source"] = 'student_id = "ADA17"'
    cell(notebook, "ratios-answer")["source"] = f"precision = {found}/{flagged}\nrecall = {found}/{faulty}\nf1 = (precision + recall) / 2"  # fmt: skip
    submit(course, "exam", "ada", notebook)
    invoke(course, "grade", "exam")
    ratios = marks(course, "exam", "ada")["ratios"]
    assert (ratios.score, ratios.verdict.mistake) == (2, "Plain mean in place of F1")
    assert grades(course, "exam")["ada"]["status"] == "graded"
    assert re.search(rf"flags\s{flagged}\sparts", feedback(course, "exam", "ada"))


def test_the_handout_holds_inputs_alone_and_goes_nowhere_else(built, packages):
    received = unpacked(write_exam_handout(built, "exam"))
    text = b"".join(
        content for name, content in received.items() if "/labkit/" not in name
    ).decode()
    assert not re.search(r"Drawn|lambda|Hint|final bill is sent only|Rubric", text)
    for name, section in packages["exam"].exam.sections.items():
        pool = read_exam_numbers(built)["pools"][name]
        asked = {variable for test in section.tests.values() for variable in test.form.names}
        assert len(pool) == 2000 and not asked & set(pool[0])
        assert len({json.dumps(each) for each in pool}) > 1500
        assert pool[:20] != packages["exam"].exam.sitting.pools[name]
    whole = zipfile.ZipFile(built.root / "handouts" / "fourcells.zip").namelist()
    assert [name for name in whole if "exam." in name] == []
    assert list(built.root.glob("handouts/exam*")) == []
    assert "Exam" not in (built.folder("release", "lessons") / "checks/course.json").read_text()


def test_a_doubtful_id_goes_to_a_marker(course, answered):
    tag = read_exam_numbers(course)["set"]
    work = {
        "right": with_saved_numbers(answered("A 1", "a1"), "a1", tag),
        "number": answered(4021, "4021"),
        "missing": answered("", "m1"),
        "recovered": with_saved_numbers(answered("", "r1"), "r1", tag),
        "twin1": answered("t1"),
        "twin2": answered("T1", "t1"),
        "changed": with_saved_numbers(answered("c2", "c1"), "c1", tag),
        "other-exam": with_saved_numbers(answered("o1"), "o1", "abc123"),
        "switched": answered("s1", auc="student_id = 'a1'\nauc = 0"),
        "copier": answered("x1", "a1"),
        "blank": read_handout(course, "exam"),
    }
    for student, notebook in work.items():
        submit(course, "exam", student, notebook)
    invoke(course, "grade", "exam")
    rows = grades(course, "exam")
    final = {s: rows[s]["score"] for s in work if rows[s]["status"] == "graded"}
    assert final == {"right": "21", "number": "21", "blank": "0"}
    assert rows["recovered"]["score"] == rows["twin1"]["score"] == "21"
    for student, reason in {
        "missing": "No id is typed in.",
        "recovered": "The saved numbers are for 'r1'",
        "twin1": "the id 't1' is also used by twin2",
        "changed": "The id is 'c2', but the saved numbers are for 'c1'",
        "other-exam": "another exam's handout",
        "switched": "and also to something else",
        "copier": "and right for those of right.",
    }.items():
        assert reason in rows[student]["note"]
    assert marks(course, "exam", "changed")["ratios"].awaits_marker
    assert "those of" not in feedback(course, "exam", "copier")

    give_mark(course, "exam", "twin1", "id-test", None)
    for options in ([], ["--force"]):
        invoke(course, "grade", "exam", *options)
        assert [grades(course, "exam")[s]["status"] for s in ("twin1", "twin2")] == ["graded", "awaiting marks"]  # fmt: skip
    submit(course, "exam", "twin1", answered("t2"))
    invoke(course, "grade", "exam")
    assert grades(course, "exam")["twin2"]["status"] == "graded"


def test_the_marker_sees_each_students_own_model_answer(course, answered, page, tmp_path):
    for student in ("ada", "ben"):
        notebook = answered(student)
        cell(notebook, "report_cost-written")["source"] = "It is too low."
        submit(course, "exam", student, notebook)
    invoke(course, "grade", "exam")
    with serving(course, tmp_path) as address:
        page.goto(f"{address}#exam/exam/report_cost-written")
        expect(page.locator("#progress")).to_have_text("0 of 2 marked")
        for student in ("ada", "ben"):
            own = marks(course, "exam", student)["cheapest"].answer.fields
            find(page, student)
            expect(page.locator("#model")).to_contain_text(f"its cost of {own['lowest_cost']} includes")  # fmt: skip
            expect(page.locator("#items")).to_contain_text(f"the cost of {own['lowest_cost']} is")
            expect(page.locator("#prompt")).to_contain_text(
                f"false negative costs {own['fn_cost']},"
            )
        press(page, "1", "Enter")
        saved(page)
    assert f"the cost of {own['lowest_cost']} is probably" in feedback(course, "exam", "ben")


def test_sections_make_ups_and_rebuilds(course, answered, tmp_path):
    before = read_exam_numbers(course)
    assert "has no section 'rok'" in invoke(course, "exam", "--leave-out", "rok", code=1)
    invoke(course, "exam", "--leave-out", "roc", "--leave-out", "leak")
    assert load_assignment(course, "exam").points == 20
    assert read_exam_numbers(course)["pools"] == {k: v for k, v in before["pools"].items() if k not in ("roc", "leak")}  # fmt: skip
    assert "exam_makeup.ipynb" in invoke(course, "exam", "--make-up", "--put-back", "roc")
    assert read_exam_numbers(course, "exam_makeup")["pools"]["matrix"] != before["pools"]["matrix"]
    submit(course, "exam_makeup", "ada", answered("ada", name="exam_makeup"))
    invoke(course, "grade", "exam_makeup")
    (standing,) = read_standings(course, load_assignment(course, "exam_makeup"))
    assert (standing.score, standing.is_final) == (20, True)

    for name in ("exam", "exam_makeup"):
        submit(course, name, "both", answered("both", name=name))
    invoke(course, "grade", "exam_makeup")
    (tmp_path / "lms.csv").write_text("Username,Exam\nada,\nboth,\nsat_it_before,12\n")
    said = invoke(course, "export", "exam_makeup", "--gradebook", tmp_path / "lms.csv")
    assert "both: also sat exam" in said and "sat_it_before" not in said
    assert [row["Exam"] for row in read_csv(course.results("exam_makeup") / "upload-grades.csv")] == ["20", "", "12"]  # fmt: skip

    sources = exam_sources(tmp_path / "sources")
    replace_in(sources / "grader_tests/exam.py", "range(4, 40)", "range(5, 30)")
    fourcells("build", "--sources", sources, course=course)
    assert read_exam_numbers(course)["pools"]["matrix"] == before["pools"]["matrix"]
    assert read_sittings(course.root)["exam"].pools["roc"] == before["pools"]["roc"]
    (course.root / "exams/exam.json").unlink()
    assert "exam.json is missing" in fourcells("build", course=course, code=1)
    replace_in(sources / "assignments/exam.py", "Give the AUC.", "Give the AUC, {{auc}}.")
    assert "the field `auc` would show an answer" in fourcells("build", course=course, code=1)


def test_leaving_a_section_out_afterwards_takes_only_its_points(course, answered):
    work = {"ada": answered("ada"), "ben": answered("ben", undefined="", ratios="precision = 1")}
    written = [each["id"] for each in work["ada"]["cells"] if each["id"].endswith("-written")]
    for student, notebook in work.items():
        cell(notebook, written[0])["source"] = "Because a miss costs far more than an alarm."
        submit(course, "exam", student, notebook)
    invoke(course, "grade", "exam")
    for student in work:
        give_mark(course, "exam", student, written[0], 1)
    invoke(course, "grade", "exam")
    before = grades(course, "exam")
    lost = sum(m.score for m in marks(course, "exam", "ada").values() if m.question.section == "cost")  # fmt: skip
    assert "Run `fourcells grade exam`" in invoke(course, "exam", "--leave-out", "cost")
    said = invoke(course, "grade", "exam")
    assert "was removed" in said and "went from" not in said
    for student, row in grades(course, "exam").items():
        assert (float(row["score"]), row["status"]) == (float(before[student]["score"]) - lost, "graded")  # fmt: skip
    invoke(course, "exam", "--put-back", "cost")
    invoke(course, "grade", "exam")
    assert grades(course, "exam") == before


def test_draws_are_rejected_until_they_are_fair():
    def section(right, *wrong):
        mistakes = [(Mistake(f"slip {n}", ""), each) for n, each in enumerate(wrong)]

        def draw(chance):
            return {"a": chance.randint(1, 4), "b": chance.randint(1, 4), "any": chance.random()}

        return Section("sums", draw, draw, {"q": Drawn(Numbers(["x"]), right, mistakes)})

    pool = section(lambda n: [n.a + n.b], lambda n: [n.a * n.b], lambda n: [n.a**n.b]).pool(
        "s", 300
    )
    assert {(n["a"], n["b"]) for n in pool} == {(a, b) for a in (1, 2, 3, 4) for b in (2, 3, 4)} - {(2, 2)}  # fmt: skip
    with pytest.raises(Refusal, match="arithmetic of `x` is unkind"):
        section(lambda n: [n.a / 1009]).pool("s", 1)


@pytest.fixture
def drill(built, tmp_path, monkeypatch):
    shutil.copytree(built.folder("release", "lessons2") / "checks", tmp_path / "checks")
    monkeypatch.setattr(folder, "path", tmp_path)
    shown = []
    monkeypatch.setattr(practice, "_show", shown.append)
    return lambda: practice.Practice(chance=random.Random(0)), shown


def test_practice_marks_explains_and_returns_to_what_was_wrong(drill):
    start, shown = drill
    session, asked = start(), Counter()
    session.ask("ratios")
    faulty, flagged, found = map(int, re.search(RATIOS, shown[-1]).groups())  # fmt: skip
    with pytest.raises(ShortError, match="precision, recall, f1"):
        session.answer(...)
    with pytest.raises(ShortError, match="not a percentage"):
        session.answer(75, 50, 60)
    session.answer(found / faulty, found / flagged, f1=2 * found / (flagged + faulty))
    assert "Not yet" in shown[-1] and "Check each denominator" in shown[-1]
    assert f"Precision is {found} / {flagged} =" in shown[-1]
    session.answer(found / flagged, found / faulty, 2 * found / (flagged + faulty))
    assert "Right" in shown[-1]

    session = start()
    session.report()
    assert "| `ratios` | 0 of 1 |" in shown[-1]
    for _ in range(1200):
        session.ask()
        asked[re.search(r"answer\((\w+)", shown[-1])[1]] += 1
    assert len(asked) == 11 and asked.pop("precision") > 2.5 * max(asked.values())
    assert not any("{{" in text or "…" in text for text in shown)


def test_practice_gives_no_exam_answer_away(built):
    kinds = json.loads((built.folder("release", "lessons2") / "checks/practice.json").read_bytes())
    for kind in kinds.values():
        pool = read_exam_numbers(built)["pools"][kind["section"]]
        practised = [{name: draw["fields"][name] for name in pool[0]} for draw in kind["draws"]]
        assert not {json.dumps(each) for each in practised} & {json.dumps(each) for each in pool}
    steps = {each["step_a"] for each in read_exam_numbers(built)["pools"]["leak"]}
    assert not any(step in json.dumps(kinds["leak"]) for step in steps)
