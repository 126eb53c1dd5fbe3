"""Time what a marker waits for, in a class where every written answer differs."""

import json
import random
import re
import shutil
import statistics
import tempfile
import time
import timeit
from pathlib import Path

import click
import yaml
from playwright.sync_api import Page, sync_playwright

from benchmarks.grading import timed
from benchmarks.stock import SCRIPTS
from fourcells.model.course import Course
from fourcells.model.loading import load_assignment
from fourcells.proof.sample import submit_class
from fourcells.results.likeness import alike_pairs
from fourcells.results.report import report
from fourcells.results.standing import read_standings
from tests.helpers import ROOT, cell, jupyter

NAME, CELL = "lab3", "compare-written"
MARKS, SECONDS_TO_READ = 100, 0.25
# From Enter to the frame after the next answer is on the page.
STOPWATCH = """
window.waits = [];
addEventListener("keydown", async (event) => {
  if (event.key !== "Enter") return;
  const body = document.getElementById("body");
  do await new Promise(requestAnimationFrame); while (body.textContent === "Loading…");
  setTimeout(() => waits.push(performance.now() - event.timeStamp));
}, true);
"""


def submit(course: Course, size: int) -> None:
    """Each written answer is a new mixture of the test class's sentences."""
    written = yaml.safe_load((ROOT / "tests/classmates.yaml").read_text())["lab3/compare"]
    sentences = re.split(r"(?<=\.)\s", " ".join(written["answers"]))
    submit_class(course, NAME, size)
    for student in course.students(NAME):
        path = course.folder("submitted", NAME, student) / f"{NAME}.ipynb"
        notebook = json.loads(path.read_text())
        cell(notebook, CELL)["source"] = " ".join(random.sample(sentences, 4))
        path.write_text(json.dumps(notebook))


def mark(page: Page, address: str) -> str:
    page.add_init_script(STOPWATCH)
    started = time.perf_counter()
    page.goto(f"{address}#{NAME}/{NAME}/{CELL}")
    page.locator("#body .prose").wait_for()
    opening = time.perf_counter() - started
    for _ in range(MARKS):
        page.keyboard.type("a\n")
        page.wait_for_timeout(1000 * SECONDS_TO_READ)
    waits = page.evaluate("waits")
    return (
        f"opens in {opening:.1f} s; next answer in a median of {statistics.median(waits):.0f} ms, "
        f"at worst {max(waits):.0f} ms"
    )


def measure(course: Course, page: Page) -> None:
    root = course.root
    with jupyter([SCRIPTS / "fourcells", "mark"], root, root.parent) as (address, token):
        print("  with a server:", mark(page, f"{address}/fourcells/mark?token={token}"))
        started = time.perf_counter()
        page.keyboard.type("a\n")
        page.get_by_text("Everything is saved").wait_for()
        print(f"  a save is confirmed in {time.perf_counter() - started:.2f} s")
    print(f"  share: {timed(root, 'fourcells', 'share', NAME, 'one'):.1f} s")
    share = course.results(NAME) / "shares" / f"{NAME}-one.html"
    page = page.context.new_page()
    print(f"  a share of {share.stat().st_size / 2**20:.1f} MB:", mark(page, share.as_uri()))
    with page.expect_download() as download:
        page.get_by_role("button", name="Save marks to a file").first.click()
    print(f"  merge: {timed(root, 'fourcells', 'merge', download.value.path()):.1f} s")
    print(f"  grade, with nothing to run: {timed(root, 'fourcells', 'grade', NAME):.1f} s")


def time_report(course: Course) -> None:
    assignment = load_assignment(course, NAME)
    standings = read_standings(course, assignment)
    texts = {standing.student: standing.marks[-1].answer.text for standing in standings}
    whole = timeit.timeit(lambda: report(course, assignment, standings), number=1)
    similarity = timeit.timeit(lambda: alike_pairs(texts, [], is_code=False), number=1)
    print(f"  report: {whole:.2f} s, with {similarity:.2f} s for the written answers' similarity")


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(min=2 * MARKS + 10))
def main(sizes: tuple[int, ...]) -> None:
    for size in sizes or (300, 2000):
        with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
            timed(Path(scratch), "fourcells", "build", "--course", "course")
            course = Course(Path(scratch, "course"))
            submit(course, size)
            print(
                f"{size} students, graded in {timed(course.root, 'fourcells', 'grade', NAME):.0f} s"
            )
            time_report(course)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            measure(course, browser.new_context().new_page())


if __name__ == "__main__":
    main()
