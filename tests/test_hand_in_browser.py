"""Which file the hand-in cell checks, in real JupyterLab in Chromium."""

import json
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from tests.helpers import JUPYTERLAB, jupyter, one_file

WRONG = "def minutes_lost(a, b, c, d): return a * d + b * c"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("server")
    with jupyter(JUPYTERLAB, root, tmp_path_factory.mktemp("home")) as (address, token):
        yield root, address, token


class Editor:
    """A solved lab 3, open in its own directory and workspace."""

    def __init__(self, page, server, built):
        root, address, token = server
        self.page, self.name = page, secrets.token_hex(4)
        self.directory = root / self.name
        self.directory.mkdir()
        (self.directory / "lab3.ipynb").write_text(json.dumps(one_file(built, "lab3")))
        (self.directory / "notes.txt").write_text("")
        page.set_viewport_size({"width": 1200, "height": 6000})
        page.goto(f"{address}/lab/workspaces/{self.name}/tree/{self.name}/lab3.ipynb?token={token}")
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
        self.hand_in = page.locator(".jp-CodeCell", has_text="labkit.hand_in")
        self.output = self.hand_in.locator(".jp-OutputArea")

    def choose_menu_item(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def run_all(self):
        self.choose_menu_item("Run", "Run All Cells")

    def run_hand_in(self):
        self.hand_in.locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")

    def replace_answer(self, source):
        self.page.locator(".jp-CodeCell", has_text="def minutes_lost").locator(
            ".cm-content"
        ).click()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(source)

    def select_tab(self, name):
        self.page.locator("#jp-main-dock-panel .lm-TabBar-tab", has_text=name).click()

    def open_file(self, name):
        self.page.locator(".jp-DirListing-item", has_text=name).dblclick()

    def choose_context_menu_item(self, locator, item):
        locator.click(button="right")
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def hold_saves(self):
        """Leave each save request pending, until `page.unroute_all()` releases it."""
        self.page.route(
            "**/api/contents/**", lambda route: route.request.method == "PUT" or route.continue_()
        )


@pytest.fixture
def editor(page, server, built):
    return Editor(page, server, built)


def test_a_moved_notebook_is_found_and_not_the_blank_in_its_place(editor, built):
    page, target = editor.page, editor.directory.parent / f"target-{editor.name[::-1]}"
    target.mkdir()
    editor.run_all()
    expect(editor.output).to_contain_text("Hand in this one file: lab3.ipynb")
    item = page.locator(".jp-DirListing-item", has_text="lab3.ipynb")
    editor.choose_context_menu_item(item, "Cut")
    page.locator(".jp-BreadCrumbs-home").click()
    editor.open_file(target.name)
    expect(page.locator(".jp-DirListing-item")).to_have_count(0)
    editor.choose_context_menu_item(page.locator(".jp-DirListing-content"), "Paste")
    expect(item).to_have_count(1)
    shutil.copy(built.root / "handouts/lab3.ipynb", editor.directory)

    editor.run_hand_in()
    expect(editor.output).to_contain_text(f"Hand in this one file: {target / 'lab3.ipynb'}")
    expect(editor.output).to_contain_text("Every question is answered")


def test_with_another_tab_current_it_waits_and_saves_only_its_own_notebook(editor):
    editor.open_file("notes.txt")
    editor.page.locator(".jp-FileEditor .cm-content").click()
    editor.page.keyboard.insert_text("unsaved draft")
    editor.select_tab("lab3.ipynb")
    editor.replace_answer(WRONG)
    editor.run_all()
    editor.select_tab("notes.txt")
    expect(editor.output).to_contain_text("Waiting for this notebook to be saved")
    assert "Question" not in editor.output.text_content()

    editor.select_tab("lab3.ipynb")
    expect(editor.output).to_contain_text("✗ Question 3: wrong value")
    assert (editor.directory / "notes.txt").read_text() == ""


def test_it_waits_for_a_slow_save_and_gives_no_verdict_without_one(editor):
    editor.run_all()
    expect(editor.output).to_contain_text("Every question is answered")
    editor.hold_saves()
    # JupyterLab ignores the cell's first request to save, since this one is in progress.
    editor.page.keyboard.press("Control+S")
    editor.replace_answer(WRONG)
    editor.run_hand_in()
    expect(editor.output).to_contain_text("Waiting for this notebook to be saved")
    assert "Question" not in editor.output.text_content()
    editor.page.unroute_all()
    expect(editor.output).to_contain_text("✗ Question 3: wrong value")

    editor.hold_saves()
    editor.replace_answer("from labkit import saving; saving.SAVE_TIMEOUT_SECONDS = 1")
    editor.run_all()
    expect(editor.output).to_contain_text("The notebook has not been checked")
    assert "Question" not in editor.output.text_content()
    assert "Hand in" not in editor.output.text_content()
