"""The site in a real browser: Chromium, or with SITE_BROWSER a Firefox."""

import os
import re
import shutil
from urllib.parse import urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.helpers import fourcells
from tests.pages import readout
from tests.test_leaks import leaks, secrets_of, unpacked

FIREFOX = os.environ.get("SITE_BROWSER")
# Between them, these have every kind of content.
SAMPLES = ["lesson1_accuracy", "lesson7_ranking", "lesson12_multiclass", "reference", "notebooks"]

if FIREFOX:

    @pytest.fixture
    def page(playwright):
        with playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=shutil.which(FIREFOX),
            # Playwright waits for ever on a page that Back takes from Firefox's memory.
            firefox_user_prefs={"browser.sessionhistory.max_total_viewers": 0},
        ) as firefox:
            context = firefox.new_context(viewport={"width": 1200, "height": 900})
            yield context.new_page()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    fourcells("site", folder)
    return folder


def visit(page, site, name):
    page.goto((site / f"{name}.html").as_uri())


@pytest.mark.parametrize("colours", ["light", "dark", "cream", "tinted", "contrast"])
def test_axe_finds_nothing(page, site, colours):
    visit(page, site, "index")
    page.get_by_label("Colours").select_option(colours)
    for name in [p.stem for p in site.glob("*.html")] if colours == "light" else SAMPLES[1:3]:
        visit(page, site, name)
        assert page.evaluate("document.documentElement.dataset.colours") == colours
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        found = Axe().run(page)
        assert found.violations_count == 0, f"{name}\n{found.generate_report()}"
    assert FIREFOX or page.context.outside == []


def test_it_offers_what_it_points_at_and_no_answer(built, site):
    offered = {path.stem for path in site.glob("downloads/*")}
    assert {"lesson0_spam", "lesson13_groups", "lab1", "lab6", "capstone"} <= offered
    assert not offered & {"assessment", "exam"}
    received = {}
    for path in site.glob("*.html"):
        received[path.name] = re.sub(rb"</?span[^>]*>", b"", path.read_bytes())
        article = BeautifulSoup(path.read_text(), "html.parser").article
        targets = [urldefrag(link["href"]).url for link in article.select("a[href]")]
        assert [t for t in targets if "://" not in t and not (site / t).exists()] == []
        assert not re.search(r"NotImplementedError|= \.\.\.\n|letter in quotes|\$\$", article.text)
    for path in site.glob("downloads/*"):
        received |= unpacked(path)
    assert leaks(received, secrets_of(built)) == []


def test_practices_are_answered_on_the_page(page, site):
    visit(page, site, "lesson7_ranking")
    number, choice = page.locator(".practice").all()
    for typed, said in [("0,75", "counts as a half"), ("x", "Type a number"), ("7/8", "✓ Right")]:
        number.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        expect(number.get_by_role("status")).to_contain_text(said)
    for option, said, reasons in [("(a)", "That is accuracy", 1), ("(c)", "✓ Right", 3)]:
        choice.get_by_label(option).check()
        choice.get_by_role("button").click()
        expect(choice.get_by_role("status")).to_contain_text(said)
        expect(choice.locator(".reason:visible")).to_have_count(reasons)


def test_back_shows_what_is_in_force(page, site):
    visit(page, site, "lesson6_thresholds")
    explorer = page.locator(".labkit-explorer").first
    explorer.get_by_label("Cost of a false negative").fill("5")
    page.locator("a.next-page").click()
    page.wait_for_url("**/lesson7_ranking.html")
    page.get_by_label("Colours").select_option("cream")
    page.get_by_label("Text size").select_option("large")
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_contain_text("Lesson 6")
    expect(page.get_by_label("Colours")).to_have_value("cream")
    expect(page.get_by_label("Text size")).to_have_value("large")
    cost = explorer.get_by_label("Cost of a false negative").input_value()
    assert float(readout(explorer)["cost"]) == float(cost) + 1


@pytest.mark.parametrize(("size", "pixels"), [("normal", 16), ("large", 19), ("larger", 23)])
def test_each_text_size_fits_each_screen(page, site, size, pixels):
    visit(page, site, "index")
    page.get_by_label("Text size").select_option(size)
    for name in SAMPLES:
        visit(page, site, name)
        for width in (360, 1024, 1280, 1440):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, width)
        assert page.locator("article p").first.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= pixels  # fmt: skip


def test_on_a_phone(page, site):
    page.set_viewport_size({"width": 390, "height": 700})
    visit(page, site, "lesson12_multiclass")
    report = page.locator(".cell_output pre", has_text="macro avg").first
    assert report.evaluate("pre => pre.scrollWidth > pre.clientWidth")
    picture = page.locator(".cell_output img").last
    assert picture.evaluate("img => img.getBoundingClientRect().width / img.naturalWidth") > 0.75
    page.get_by_role("button", name="Lessons").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".sidebar-drawer :focus")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Lessons")).to_be_focused()


def test_search_marks_what_it_found(page, site):
    visit(page, site, "index")
    page.get_by_role("textbox", name="Search").fill("reciprocal")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="Lesson 4").click()
    expect(page.locator("article .highlighted").first).to_have_css("background-color", "rgb(255, 233, 77)")  # fmt: skip


@pytest.mark.skipif(bool(FIREFOX), reason="Firefox cannot be told to use the print style")
def test_a_printed_page_has_nothing_on_top_of_its_text(page, site):
    visit(page, site, "lesson1_accuracy")
    page.emulate_media(media="print")
    floating = """[...document.querySelectorAll("body *")].filter((each) => each.checkVisibility()
        && each.innerText?.trim() && getComputedStyle(each).position === "fixed").map((each) => each.className)"""
    assert page.evaluate(floating) == []
    expect(page.locator("table.dataframe").first).to_contain_text("sold_in_30_days")
