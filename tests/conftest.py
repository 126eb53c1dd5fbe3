import os
import re
import shutil

import pytest

from fourcells.authoring.packages import make_packages
from fourcells.model.course import Course
from fourcells.model.sources import Sources
from tests.helpers import fourcells, lab3_sources


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A course with no submissions. Tests only read it."""
    root = tmp_path_factory.mktemp("built")
    fourcells("build", "--course", root)
    return Course(root)


@pytest.fixture(scope="session")
def lab3_course(tmp_path_factory):
    """A course with one small lab and no submissions. Tests only read it."""
    root, sources = tmp_path_factory.mktemp("parent") / "course", tmp_path_factory.mktemp("sources")
    fourcells("build", "--course", root, "--sources", lab3_sources(sources), umask=0o022)
    return Course(root)


@pytest.fixture(scope="session")
def copy_course(request, tmp_path_factory):
    def copy(original=None):
        original = original or request.getfixturevalue("built")
        root = tmp_path_factory.mktemp("course") / "cours d'été"
        shutil.copytree(original.root, root)
        return Course(root)

    return copy


@pytest.fixture
def course(copy_course):
    return copy_course()


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(
            "browser tests need chromium on PATH"
        )
    with playwright.chromium.launch(executable_path=path, args=["--disable-quic"]) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1200, "height": 900}) as context:
        context.set_default_timeout(20_000)
        context.outside = []

        def refuse(route):
            context.outside.append(route.request.url)
            route.abort()

        context.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), refuse)
        yield context.new_page()


@pytest.fixture(scope="session")
def packages():
    return {package.name: package for package in make_packages(Sources.find())}


def pytest_collection_modifyitems(items):
    """nbval compares an output's plain text. Its HTML may hold a picture and a script."""
    for notebook in {item.parent for item in items if item.path.suffix == ".ipynb"}:
        notebook.skip_compare += ("text/html",)
