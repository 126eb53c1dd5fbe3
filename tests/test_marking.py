"""The marking page and the assistants' shares, by keyboard in real Chromium."""

import contextlib
import json
import os
import re
import signal

import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.stock import SCRIPTS
from tests.helpers import (
    blank,
    cell,
    feedback,
    fourcells,
    give_mark,
    grades,
    invoke,
    jupyter,
    marks,
    solved,
    submit,
    wait_for,
)

ATTACK = "<script>window.owned=1</script><img src=x onerror='window.owned=1'></script>"
TEXTS = {
    "ada": "Use 0.9 for mail, since $\\frac{1}{2}$ of it matters.",
    "ben": "Use 0.9 for both of them.",
    "ben2": "Use  0.9 for both of them.\n",
    "cy": f"If a<b and b>c, use 0.3. {ATTACK} [x](javascript:alert(1))",
}
WRITTEN, HELD, SURE = "compare-written", "minutes-test", "outcomes-test"


@pytest.fixture(scope="module")
def graded(copy_course):
    course = copy_course()
    right = cell(solved(course, "lab3"), "minutes-answer")["source"]
    shows = {"text/html": ATTACK, "application/javascript": "owned=1", "image/png": f'">{ATTACK}'}
    noisy = f"{right}\ndisplay({shows!r}, raw=True)\nprint({ATTACK!r})"
    for student, text in TEXTS.items():
        code = noisy if student == "cy" else right
        notebook = solved(course, "lab3", compare_written=text, minutes_answer=code)
        submit(course, "lab3", student, notebook)
    held = solved(course, "lab3", compare_written="", minutes_answer=f"import not_here\n{right}")
    submit(course, "lab3", "dee", held)
    submit(course, "lab3", "eve", blank(course, "lab3"))
    submit(course, "lab3", "=cmd", {"<img src=x onerror=owned=1>.pdf": b"%PDF"})
    invoke(course, "grade", "lab3")
    return course


@pytest.fixture
def course(copy_course, graded):
    return copy_course(graded)


@contextlib.contextmanager
def serving(course, home, **options):
    command = [SCRIPTS / "fourcells", "mark", "--course", course.root]
    with jupyter(command, home, home, **options) as (address, token):
        yield f"{address}/fourcells/mark?token={token}"


@pytest.fixture
def address(course, tmp_path):
    with serving(course, tmp_path) as address:
        yield address


def press(page, *keys):
    """Each key waits for the answer, as a marker does."""
    for key in keys:
        expect(page.locator("#body")).not_to_have_text("Loading…")
        page.keyboard.press(key)


def open_question(page, address, question):
    page.goto(f"{address}#lab3/lab3/{question}")
    page.wait_for_url(f"**%2F{question}")
    expect(page.locator("#body")).not_to_have_text("Loading…")


def write(page, key, text):
    press(page, key)
    page.keyboard.type(text)


def find(page, student):
    write(page, "f", student)
    press(page, "Enter")


def saved(page):
    expect(page.get_by_role("status")).to_have_text("Everything is saved")


def scores(course, question="compare"):
    own = {student: marks(course, "lab3", student)[question] for student in TEXTS}
    return {student: None if mark.awaits_marker else mark.score for student, mark in own.items()}


def assert_accessible(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()


def test_a_class_is_marked_by_keyboard(course, page, address):
    stranger = page.request.post(address.replace("mark?", "call/overview?no"))
    assert stranger.status == 403 and "lab3" not in stranger.text()
    page.goto(address.partition("?")[0])
    assert "/login" in page.url
    page.goto(address)
    expect(page.locator("#overview")).to_contain_text("=cmd: No notebook was handed in, only <img")
    assert_accessible(page)

    expect(page.get_by_role("link", name="Question 3")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#body")).to_contain_text("whose cell stopped at import not_here")
    press(page, "Enter")
    expect(page.locator("#hint")).to_contain_text("Choose a score first")
    press(page, "a", "Enter")
    expect(page.get_by_role("link", name="Question 5")).to_be_focused()
    assert marks(course, "lab3", "dee")["minutes"].score == 2

    page.keyboard.press("Enter")
    expect(page.locator("#model")).to_contain_text("Model-written answer")
    expect(page.locator("#progress")).to_have_text("0 of 3 marked")
    assert_accessible(page)
    keyboard = page.context.new_cdp_session(page)
    for _ in range(3):
        expect(page.locator("#body")).to_contain_text("se 0.")
        assert not any(name in page.locator("main").inner_text() for name in ("ada", "ben"))
        if "both" in page.locator("#body").inner_text():
            expect(page.locator("#who")).to_contain_text("the same from 2 students")
            # The key 1 on a French keyboard, and the key C on a Russian one.
            for key, code in [("&", "Digit1"), ("с", "KeyC")]:
                keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})  # fmt: skip
            page.keyboard.type(f"Say *why*. {ATTACK}")
        elif page.locator("#body mfrac").count():
            press(page, "a")
        else:
            expect(page.locator("#body")).to_contain_text("If a<b and b>c, use 0.3. <script>")
            press(page, "0")
        press(page, "Enter")
    expect(page.locator("#overview")).to_contain_text("Nothing awaits a marker.")
    assert scores(course) == {"ada": 3, "ben": 1, "ben2": 1, "cy": 0}

    open_question(page, address, WRITTEN)
    find(page, "cy")
    press(page, "n", "q", "2", "Enter")
    saved(page)
    assert marks(course, "lab3", "cy")["compare"].comment == f"Say *why*. {ATTACK}"
    press(page, "u")
    expect(page.locator("#who")).to_contain_text(": cy")
    saved(page)
    assert (scores(course)["cy"], marks(course, "lab3", "cy")["compare"].comment) == (0, "")
    open_question(page, address, HELD)
    find(page, "cy")
    expect(page.locator("#body pre").last).to_have_text(ATTACK)
    assert page.evaluate("window.owned") is None

    page.get_by_role("link", name="All questions").click()
    page.get_by_role("link", name="The report on lab3").click()
    assert grades(course, "lab3")["ben"]["score"] == "11" and "'=cmd" in grades(course, "lab3")
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("summary", has_text="3 of 4 · a bank threshold").click()
    for link in (None, "ben2"):
        if link:
            page.locator("details[open]").get_by_role("link", name=link).click()
        assert page.locator("script, [onerror]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert_accessible(page)
    reason = page.locator(".mark", has_text="Question 5").first
    expect(reason).to_contain_text("Earned 1: a mailbox threshold")
    expect(reason).to_contain_text("Missed 1: a bank threshold")
    expect(reason).to_contain_text("Say why. <script>")
    assert reason.bounding_box()["width"] > 340 and page.context.outside == []
    assert "mailbox threshold" not in feedback(course, "lab3", "eve")


def test_typed_scores_overrides_and_a_changed_rubric(course, page, address):
    give_mark(course, "lab3", "cy", WRITTEN, 2.5, "From Formgrader.")
    open_question(page, address, WRITTEN)
    find(page, "cy")
    expect(page.locator("#total")).to_have_text("2.5 of 3")
    expect(page.locator("#comment")).to_have_value("From Formgrader.")
    find(page, "ada")
    press(page, "a", "Enter")
    find(page, "ben2")
    write(page, "s", "15")
    press(page, "Enter")
    expect(page.locator("#hint")).to_contain_text("from 0 to 3")
    press(page, "Escape")
    write(page, "s", "1,5")
    press(page, "Enter", "1", "2", "i")
    assert_accessible(page)
    page.get_by_label("Points of item 1").fill("0,5")
    page.keyboard.press("Enter")
    expect(page.locator("#total")).to_have_text("1.5 of 3")
    press(page, "ArrowRight")
    saved(page)
    assert scores(course) == {"ada": 2.5, "ben": 1.5, "ben2": 1.5, "cy": 2.5}

    # Points that move to a new item must not be lost by those who were marked without it.
    write(page, "i", "Names the <costs>.")
    write(page, "Tab", "0.5\n")
    expect(page.locator("#progress")).to_contain_text("2 of 4 marked")
    assert scores(course) == {"ada": None, "ben": None, "ben2": 1.5, "cy": 2.5}
    find(page, "ada")
    press(page, "4", "Enter")
    saved(page)
    assert scores(course)["ada"] == 3

    open_question(page, address, SURE)
    find(page, "ada")
    press(page, "0", "Enter")
    expect(page.locator("#hint")).to_contain_text("give the student a reason")
    write(page, "c", "It is your friend's code.\n")
    wait_for(lambda: "changed its score from 3 to 0" in feedback(course, "lab3", "ada"))
    assert scores(course, "outcomes") == {"ada": 0, "ben": 3, "ben2": 3, "cy": 3}

    open_question(page, address, WRITTEN)
    find(page, "ada")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="The whole notebook").click()
    formgrader = opened.value
    expect(formgrader.get_by_text("a mailbox threshold, tied to")).to_be_visible()
    expect(formgrader.locator(f"input#{WRITTEN}")).to_have_value("3")
    formgrader.locator(f"input#{WRITTEN}").fill("1")
    formgrader.keyboard.press("Tab")
    wait_for(lambda: "Points: 1 of 3" in feedback(course, "lab3", "ada"))
    assert "Earned" not in feedback(course, "lab3", "ada")
    formgrader.goto(page.locator("#notebook").evaluate("a => a.href").replace("ada", "cy"))
    expect(formgrader.get_by_text("If a<b and b>c, use 0.3. <script>")).to_be_visible()
    assert formgrader.evaluate("window.owned") is None


def test_a_stale_formgrader_overwrites_nothing(course, page, address):
    open_question(page, address, WRITTEN)
    find(page, "ada")
    page.goto(page.locator("#notebook").evaluate("a => a.href"))
    alerts, score = [], page.locator(f"input#{WRITTEN}")
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
    expect(score).to_have_class(re.compile("needs_manual_grade"))

    def give(text):
        score.fill("")
        score.press_sequentially(text)
        page.keyboard.press("Tab")
        return marks(course, "lab3", "ada")["compare"].manual_score

    assert (give("2"), give("1,5"), alerts) == (2, 1.5, [])
    page.locator(f"#{WRITTEN}-comment").fill("Say why.")
    page.keyboard.press("Tab")
    assert marks(course, "lab3", "ada")["compare"].comment == "Say why."
    give_mark(course, "lab3", "ada", WRITTEN, 3)
    assert give("0") == 3
    page.reload()
    expect(score).to_have_value("3")
    submit(course, "lab3", "ada", solved(course, "lab3", compare_written="Another answer."))
    invoke(course, "grade", "lab3")
    assert give("2") is None
    assert len(alerts) == 2 and all("has changed" in alert for alert in alerts)


def test_a_stale_page_overwrites_nothing(course, page, address):
    # The page is kept from noticing, as it would be in the seconds before it next looks.
    page.add_init_script("addEventListener('focus', (e) => e.stopImmediatePropagation(), true)")
    page.add_init_script("setInterval = () => {}")
    other = page.context.new_page()
    for tab in (page, other):
        open_question(tab, address, WRITTEN)
        find(tab, "ada")
    press(other, "a", "Enter")
    saved(other)
    press(page, "1", "Enter")
    refused = page.get_by_role("alertdialog")
    expect(refused).to_contain_text(
        "It now has 3 of 3 (items 1, 2, 3), so 1 of 3 (items 1) was not"
    )
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(refused).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#total")).to_have_text("3 of 3")

    find(other, "ada")
    submit(course, "lab3", "ada", solved(course, "lab3", compare_written="Use 0.5 for mail."))
    fourcells("grade", "lab3", course=course)
    press(page, "2", "Enter")
    expect(refused).to_contain_text("has changed since it was read")
    assert scores(course)["ada"] is None
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.locator("#notice")).to_contain_text("changed elsewhere")
    expect(other.locator("#total")).to_have_text("– of 3")
    expect(other.locator("#body")).to_contain_text("It had 3 out of 3")
    expect(other.locator("ins").first).to_have_text("0.5")

    # The ticks come back with their answer, under the rubric as it is now.
    press(other, "i")
    other.get_by_label("Points of item 3").fill("0.5")
    other.keyboard.press("Enter")
    wait_for(lambda: marks(course, "lab3", "cy")["compare"].rubric.items[2].points == 0.5)
    submit(course, "lab3", "ada", solved(course, "lab3", compare_written=TEXTS["ada"]))
    fourcells("grade", "lab3", course=course)
    assert scores(course)["ada"] == 2.5 and "Earned 0.5" in feedback(course, "lab3", "ada")


def test_a_mark_outlives_a_server_that_dies_in_mid_save(course, page, tmp_path):
    with serving(course, tmp_path) as address:
        open_question(page, address, WRITTEN)
        find(page, "ada")
        (server,) = [p for p in psutil.Process().children() if "jupyterlab" in p.cmdline()]
        with course.locked(), page.expect_request("**/call/save"):
            press(page, "a", "Enter")
            expect(page.get_by_role("status")).to_have_text("Saving…")
            os.kill(server.pid, signal.SIGKILL)
        expect(page.get_by_role("alertdialog")).to_contain_text("Your last marks are not saved")
        page.keyboard.press("Escape")
        expect(page.get_by_role("alertdialog")).to_be_visible()
        assert scores(course)["ada"] is None
    port = int(address.split(":")[2].split("/")[0])
    with serving(course, tmp_path, port=port) as address:
        page.context.new_page().goto(address)
        expect(page.get_by_role("alertdialog")).to_be_hidden()
        assert scores(course)["ada"] == 3
        find(page, "cy")
        press(page, "1", "Enter")
        saved(page)
    assert grades(course, "lab3")["cy"]["score"] == "11"


def test_assistants_mark_shares_with_no_server(course, page, tmp_path):
    invoke(course, "share", "lab3", "Ana M", "../bo")
    shares = sorted((course.results("lab3") / "shares").iterdir())
    assert [path.name for path in shares] == ["lab3-Ana-M.html", "lab3-bo.html"]
    page.context.set_offline(True)
    page.on("dialog", lambda leaving: leaving.accept())
    returned = []
    for path in shares:
        for _ in range(2):
            page.goto(path.as_uri())
            page.reload()
            expect(page.locator("a.open").first).to_be_focused()
            page.keyboard.press("Enter")
            expect(page.locator("#marking")).to_be_visible()
            assert_accessible(page)
            press(page, "a", "Enter")
        expect(page.locator("#overview")).to_contain_text("Your share is marked.")
        expect(page.get_by_role("status")).to_contain_text("not yet in a file: 2")
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        returned.append(tmp_path / download.value.suggested_filename)
        download.value.save_as(returned[-1])
        saved(page)
    assert page.evaluate("window.owned") is None and page.context.outside == []

    give_mark(course, "lab3", "ben", WRITTEN, 1)
    submit(course, "lab3", "cy", solved(course, "lab3", compare_written="Another answer."))
    invoke(course, "grade", "lab3")
    (tmp_path / "cut.json").write_bytes(returned[0].read_bytes()[:-9])
    for wrong in (tmp_path / "cut.json", shares[0]):
        assert "not a whole file of marks" in invoke(course, "merge", *returned, wrong, code=1)
    assert scores(course)["ada"] is None
    said = invoke(course, "merge", *returned)
    assert "Question 5, ben: It now has 1 of 3, so 3 of 3 (items 1, 2, 3) was not saved." in said
    assert "Question 5, cy: The answer, or its grading, has changed" in said
    assert scores(course) == {"ada": 3, "ben": 1, "ben2": 3, "cy": None}
    assert grades(course, "lab3")["dee"]["score"] == "10"
    assert invoke(course, "merge", *returned).count(": 0 new marks") == 2
    assert "ben: from 11 to 13" in invoke(course, "merge", *returned, "--overwrite")
    assert scores(course)["cy"] is None

    content = json.loads(returned[1].read_text())
    for change in content["changes"]:
        change["was"], change["now"] = change["now"], {"score": 30}
    returned[1].write_text(json.dumps(content))
    assert "A score is from 0 to 3" in invoke(course, "merge", returned[1])
    assert 30 not in scores(course).values()
