"""Time what a student waits for: each cell and check, the hand-in, and the explorer."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from benchmarks.stock import SCRIPTS
from fourcells.model.assignment import Template
from fourcells.model.course import Course
from fourcells.model.loading import load_assignment
from fourcells.proof.known import reference
from labkit.explorer import as_output
from labkit.notebook.cells import HAND_IN_ID
from tests.helpers import one_file
from tests.pages import open_explorer

# The student's functions are wrapped, so that their own time can be taken away.
STOPWATCH = """
import functools, time, labkit
spent, overheads, real_check = [0], {}, labkit.check
def timing(function):
    @functools.wraps(function)
    def timed(*arguments):
        started = time.perf_counter()
        result = function(*arguments)
        spent[0] += time.perf_counter() - started
        return result
    return timed
def timed_check(notebook, question):
    name = FUNCTIONS.get(question)
    if name:
        globals()[name] = timing(globals()[name])
    spent[0], started = 0, time.perf_counter()
    real_check(notebook, question)
    overheads[f"{notebook} {question}"] = time.perf_counter() - started - spent[0]
labkit.check = timed_check
"""
DRAG = """async () => {
  const slider = document.querySelector("[type=range]");
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  let [work, started] = [0, performance.now()];
  for (let step = 0; step < 100; step++) {
    const before = performance.now();
    slider.value = step / 100;
    slider.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    work += performance.now() - before;
    await frame();
  }
  return [work / 100, 100000 / (performance.now() - started)];
}"""


def seconds_of(cell: nbformat.NotebookNode) -> float:
    start, end = (
        datetime.fromisoformat(cell.metadata.execution[step])
        for step in ("iopub.execute_input", "shell.execute_reply")
    )
    return (end - start).total_seconds()


def time_notebook(course: Course, assignment: str, template: Template) -> dict[str, float]:
    """Run the one-file handout in an empty folder. Returns each check's own seconds."""
    functions = {
        cell.removesuffix("-answer"): code[4 : code.index("(")]
        for cell, code in reference(template).items()
        if code.startswith("def ")
    }
    saved = json.dumps(one_file(course, template.name, assignment))
    notebook, new_cell = nbformat.reads(saved, 4), nbformat.v4.new_code_cell
    set_up, first, *rest = [cell for cell in notebook.cells if cell.cell_type == "code"]
    report = new_cell("import json; print(json.dumps(overheads))")
    notebook.cells = [
        set_up,
        first,
        new_cell(f"FUNCTIONS = {functions}\n{STOPWATCH}"),
        *rest,
        report,
    ]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, f"{template.name}.ipynb").write_text(saved)
        NotebookClient(notebook).execute(cwd=scratch, stderr=subprocess.DEVNULL)
    hand_in = f"{seconds_of(rest.pop()):.1f} s" if rest[-1].id == HAND_IN_ID else ""
    others = [seconds_of(cell) for cell in rest]
    print(
        f"| {template.name} | {seconds_of(set_up):.1f} s | {seconds_of(first):.1f} s "
        f"| {max(others):.1f} s | {sum(others):.1f} s | {hand_in} |",
        flush=True,
    )
    return json.loads(report.outputs[0].text)


def time_notebooks(course: Course, names: list[str]) -> None:
    overheads: dict[str, float] = {}
    print("| Notebook | Set-up | First cell | Slowest other | All others | Hand-in |")
    for name in names or course.assignments():
        for template in load_assignment(course, name).templates.values():
            overheads |= time_notebook(course, name, template)
    slowest, median = (
        max(overheads, key=overheads.__getitem__),
        statistics.median(overheads.values()),
    )
    print(f"{len(overheads)} checks, beyond the student's code: median {median * 1000:.0f} ms")
    print(f"  slowest: {slowest}, {overheads[slowest] * 1000:.0f} ms")


def time_explorer(chromium: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for rows in (600, 100_000):
            scores = np.random.default_rng().random(rows)
            truth = np.random.default_rng().random(rows) < scores
            started = time.perf_counter()
            as_output(truth, scores)
            in_kernel = time.perf_counter() - started
            open_explorer(page, truth, scores)
            work, rate = page.evaluate(DRAG)
            print(
                f"explorer, {rows} rows: {in_kernel:.2f} s in the kernel; "
                f"{work:.1f} ms a move, {rate:.0f} frames a second"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([SCRIPTS / "fourcells", "build", "--course", scratch], check=True)
        time_notebooks(Course(Path(scratch)), sys.argv[1:])
    if path := shutil.which("chromium"):
        time_explorer(path)
