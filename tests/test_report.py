"""The report, the names in it, and the reasons in a student's feedback."""

import json
import random
import re
from urllib.parse import unquote

import pytest
import yaml
from bs4 import BeautifulSoup

from fourcells.marking.order import similar_together
from fourcells.model.loading import load_assignment
from fourcells.results import feedback as pages
from fourcells.results.likeness import alike_pairs
from fourcells.results.standing import read_standings
from fourcells.safe_html import safe_markdown
from tests.helpers import (
    ROOT,
    blank,
    cell,
    feedback,
    give_mark,
    grade_download,
    grades,
    invoke,
    solved,
    submit,
)

CLASSMATES = yaml.safe_load((ROOT / "tests/classmates.yaml").read_text())
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def report(course, name):
    return BeautifulSoup((course.results(name) / "report.html").read_text(), "html.parser")


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").main.get_text(" ").split())


@pytest.mark.parametrize("question", CLASSMATES)
def test_only_copies_are_paired(packages, question):
    is_code = "def " in CLASSMATES[question]["answers"][0]
    handout = [each.source for each in packages[question.split("/")[0]].notebooks[0].blank]
    answers = {str(number): text for number, text in enumerate(CLASSMATES[question]["answers"])}
    assert alike_pairs(answers, handout, is_code) == []
    copies = CLASSMATES[question]["copies"]
    answers |= {f"copy of {copy['of']}": copy["text"] for copy in copies}
    found = {pair.students for pair in alike_pairs(answers, handout, is_code)}
    planted = {(str(copy["of"]), f"copy of {copy['of']}") for copy in copies}
    # A renamed copy of short or ordinary code shares too little that is unusual.
    least = {"team_shares/figure": 0, "capstone/threshold": 3}.get(question, 4)
    assert found <= planted and len(found) >= least


def test_the_handout_and_what_many_share_pair_nobody():
    answers = dict(enumerate(CLASSMATES["lab1/explain"]["answers"]))
    quoted = CLASSMATES["lab2/decide"]["answers"][0]
    assert len(alike_pairs(answers | {"a": quoted, "b": quoted}, [], False)) == 1
    assert alike_pairs(answers | {"a": quoted, "b": quoted}, [quoted], False) == []
    assert alike_pairs(answers | dict.fromkeys("abcdefgh", quoted), [], False) == []


def test_a_copy_is_marked_next_to_its_original():
    question = CLASSMATES["lab3/compare"]
    texts = [*question["answers"], *(copy["text"] for copy in question["copies"])]
    shuffled = random.Random(1).sample(texts, len(texts))
    order = [shuffled[at] for at in similar_together(shuffled)]
    assert sorted(order) == sorted(texts)
    for copy in question["copies"]:
        assert abs(order.index(copy["text"]) - order.index(texts[copy["of"]])) == 1


def test_the_report_says_who_to_talk_to(course):
    written = CLASSMATES["lab3/compare"]
    wrong = cell(solved(course, "lab3"), "outcomes-answer")["source"].replace(">=", ">")
    work = {
        "Ada Quill": solved(course, "lab3", outcomes_answer=wrong, compare_written=written["answers"][written["copies"][0]["of"]]),
        "Ben <b>Oak": solved(course, "lab3", compare_written=written["copies"][0]["text"]),
        "Cy van Dam": blank(course, "lab3"),
    }  # fmt: skip

    def download(name, first_id, notebooks):
        folders = [f"{who}_{first_id + n}_assignsubmission_file" for n, who in enumerate(work)]
        files = {f"{f}/{name}.ipynb": nb for f, nb in zip(folders, notebooks, strict=True)}
        grade_download(course, name, files)

    # Moodle numbers the same students afresh for each assignment.
    download("assessment", 20, [solved(course, "assessment")] * 2 + [blank(course, "assessment")])
    download("lab3", 10, work.values())
    assert [row["name"] for row in grades(course, "lab3").values()] == list(work)
    with course.gradebook() as gradebook:
        assert (gradebook.find_student("10").first_name, gradebook.find_student("10").last_name) == ("Ada", "Quill")  # fmt: skip
        assert not any("<" in f"{s.first_name}{s.last_name}" for s in gradebook.students)

    page = report(course, "lab3")
    mistake, pair = page.find_all("details")
    assert "Question 1: counting outcomes" in mistake.summary.text
    assert mistake.a.text == "10 (Ada Quill)"
    assert "Ada Quill" in (course.results("lab3") / unquote(mistake.a["href"])).read_text()
    assert "10 (Ada Quill) and 11 (Ben <b>Oak)" in pair.summary.text
    shown = [side.text for side in pair.select(".sides .text")]
    assert shown == [cell(work[who], "compare-written")["source"] for who in list(work)[:2]]
    assert pair.mark.text.lower() in shown[1].lower()
    struggling = page.find("h2", string="Struggling across assignments").find_next("ul")
    assert struggling.text.strip() == "Cy van Dam: assessment 0%, lab3 0%."


def test_canvas_gives_whole_names_at_export_and_an_instructors_own_stay(course, tmp_path):
    notebook = blank(course, "lab3")
    grade_download(course, "lab3", {"quillada_401_9001_lab3.ipynb": notebook, "oakben_402_9002_lab3.ipynb": notebook})  # fmt: skip
    assert grades(course, "lab3")["401"]["name"] == "quillada"
    with course.gradebook() as gradebook:
        gradebook.update_or_create_student("402", first_name="Benny", last_name="Oak")
    (tmp_path / "g.csv").write_text('Student,ID,lab3 (7)\n"Quill, Ada",401,\n"Oak, Ben",402,\n')
    invoke(course, "export", "lab3", "--gradebook", tmp_path / "g.csv")
    assert [row["name"] for row in grades(course, "lab3").values()] == ["Ada Quill", "Benny Oak"]
    assert "for Ada Quill" in feedback(course, "lab3", "401")


def test_overrides_and_extra_credit_are_named_and_counted_once(course):
    pictured = solved(course, "lab3", compare_written='So $x^2$. <img src="attachment:a b.png" width=300>'.replace("a b", "a%20b"))  # fmt: skip
    cell(pictured, "compare-written")["attachments"] = {"a b.png": {"image/png": PIXEL}}
    submit(course, "lab3", "ada", pictured)
    submit(course, "lab3", "ben", blank(course, "lab3"))
    invoke(course, "grade", "lab3")
    assert "Question 5 has no answer." in words(feedback(course, "lab3", "ben"))
    give_mark(course, "lab3", "ada", "outcomes-test", 0, "It is **copied**: $a < b$.")
    give_mark(course, "lab3", "ada", "compare-written", 3, extra=2)
    give_mark(course, "lab3", "ben", "ratios-test", 3, "You sent it by mail.")
    give_mark(course, "lab3", "ben", "outcomes-test", 0.5, "For the sketch.")
    invoke(course, "grade", "lab3")

    html = feedback(course, "lab3", "ada")
    assert "12 of 13 points, with 2 of extra credit." in words(html)
    assert "Points: 0 of 3. A marker looked at this answer, and changed its score from 3 to 0." in words(html)  # fmt: skip
    assert "Points: 3 of 3, plus 2 extra credit." in words(html)
    assert "<strong>copied</strong>: <math" in html and "<msup>" in html
    assert f'src="data:image/png;base64,{PIXEL}" width="300"' in html
    assert "Question 2 has no answer" not in feedback(course, "lab3", "ben")
    assignment = load_assignment(course, "lab3")
    as_notebook = pages.notebook(course, assignment, read_standings(course, assignment)[0])
    for shown in (html, str(json.loads(as_notebook))):
        assert "✓ Question 1" not in shown and "✓ Question 2" in shown and "from 3 to 0" in shown

    rates, bands = report(course, "lab3").find_all("table")
    for row in rates.find_all("tr")[1:]:
        assert sum(int(count.text) for count in row.find_all("td")[1:]) == 2
    assert re.search(r"2 to under 4\s*1\b", bands.get_text(" "))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("A miss is $5 and an alarm $1.", "A miss is $5 and an alarm $1."),
        (r"$\frac{a}{b}$", "<mfrac>"),
        ("$$\nx_1\n$$", '<math display="block">'),
        (r"$\text{a<b}$", "a&lt;b"),
        (r"$\frac{$", r"<code>$\frac{$</code>"),
        (r"$\def\a{\a\a}\a$", "<code>"),
        ("![](https://example.org/a.png)", "a picture that is not in the notebook"),
        ("one<br>two", "one<br>two"),
    ],
)
def test_markdown_and_formulas(typed, shown):
    assert shown in safe_markdown(typed)


def test_the_report_ranks_mistakes_by_students(course):
    swapped = "def minutes_lost(a, b, c, d): return a * d + b * c"
    first_only = "def cheapest_thresholds(t, c): return [t[c.index(min(c))]]"
    classes = {
        "a": {"minutes_answer": swapped, "cheapest_answer": first_only},
        "b": {"cheapest_answer": first_only},
        "c": {},
        "d": {"cheapest_answer": ""},
    }
    for student, changes in classes.items():
        submit(course, "lab3", student, solved(course, "lab3", **changes))
    invoke(course, "grade", "lab3")
    text = " ".join(
        re.sub("<[^>]*>", " ", (course.results("lab3") / "report.html").read_text()).split()
    )
    assert (
        "2 · Tie not reported Question 4: the cheapest threshold. Lesson 6. a b 1 · Costs" in text
    )
    assert "mistakes 3 1 0 0 Question 4: the cheapest threshold 1 2 1 0" in text
    assert "10 to under 12 1 8 to under 10 2 6 to under 8 1" in text
