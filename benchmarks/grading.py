"""Time `fourcells grade` beside nbgrader's default runner. docs/speed.md has the method."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import psutil

from benchmarks import ordinary
from benchmarks.stock import ENVIRONMENT, SCRIPTS, stock_copy
from fourcells.model.course import Course
from fourcells.proof.sample import submit_class
from labkit.notebook.cells import read_cells

GRADED = ("lab1", "lab2", "lab3", "team_shares", "assessment", "capstone", "lab4", "lab5", "lab6")
# How many submissions two stock processes, and the floor, are timed on.
PAIR_SIZE, FLOOR_SIZE = 8, 24


def timed(folder: Path, program: str, *arguments: object) -> float:
    started = time.perf_counter()
    command = [str(SCRIPTS / program), *map(str, arguments)]
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
    return time.perf_counter() - started


def stock_seconds(built: Path, name: str, submissions: list[Path]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        course = stock_copy(built, Path(scratch, "stock"))
        for folder in submissions:
            shutil.copytree(folder, course / "submitted" / folder.name)
        return sum(timed(course, "nbgrader", s, name) for s in ("autograde", "generate_feedback"))


def floor_seconds(course: Path, name: str, submissions: list[Path]) -> float:
    """The cells and tests alone, each notebook in a fork of a warm process, on one core."""
    source = json.loads((course / "source" / name / f"{name}.ipynb").read_bytes())
    tests = {cell["id"]: cell["source"] for cell in source["cells"] if cell["id"].endswith("-test")}
    skipped = {cell.id for cell in read_cells(source) if cell.only_shows}
    run = {cell["id"] for cell in source["cells"] if "outputs" in cell} - skipped
    notebooks = [json.loads((s / name / f"{name}.ipynb").read_bytes()) for s in submissions]
    code = [
        ["".join(tests.get(c["id"], c["source"])) for c in notebook["cells"] if c["id"] in run]
        for notebook in notebooks
    ]
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(course / "release" / name, scratch, dirs_exist_ok=True)
        floor = subprocess.check_output(
            [sys.executable, Path(__file__).with_name("floor.py")],
            input=json.dumps(code).encode(),
            cwd=scratch,
            env={
                **os.environ,
                "OMP_NUM_THREADS": "1",
                "OPENBLAS_NUM_THREADS": "1",
                "NBGRADER_EXECUTION": "autograde",
            },
        )
    return float(floor.split()[-1])


def new_class(built: Path, name: str, size: int) -> Path:
    course = built.with_name(f"{name}-{size}")
    shutil.rmtree(course, ignore_errors=True)
    shutil.copytree(built, course)
    submit_class(Course(course), name, size)
    return course


def stock_for_class(
    built: Path, name: str, submissions: list[Path], size: int
) -> tuple[float, float, float]:
    """Stock's seconds for the class, for one submission alone, and for each further one."""
    alone = stock_seconds(built, name, submissions[:1])
    # Its start-up is paid once for a class, so it must not be scaled up with the rest.
    each = (stock_seconds(built, name, submissions) - alone) / (len(submissions) - 1)
    return alone + each * (size - 1), alone, each


def compare_ordinary(course: Path, size: int, stock_size: int) -> None:
    ordinary.make_course(course)
    ordinary.submit_class(course, size)
    submissions = sorted((course / "submitted").iterdir())[:stock_size]
    stock, _, _ = stock_for_class(course, ordinary.NAME, submissions, size)
    ours = timed(course, "fourcells", "grade", ordinary.NAME, "--workers", 2)
    print(
        f"| an ordinary course | {ours:.1f} s | {stock:.0f} s | **{stock / ours:.1f}×** |",
        flush=True,
    )


def compare(built: Path, name: str, size: int, stock_size: int) -> None:
    course = new_class(built, name, size)
    submissions = sorted((course / "submitted").iterdir())[:stock_size]
    ours = timed(course, "fourcells", "grade", name, "--workers", 2)
    rerun = timed(course, "fourcells", "grade", name)
    alone = timed(new_class(built, name, 1), "fourcells", "grade", name)

    stock, stock_alone, each = stock_for_class(built, name, submissions, size)
    few = sorted((course / "submitted").iterdir())[:FLOOR_SIZE]
    halves = [few[:PAIR_SIZE:2], few[1:PAIR_SIZE:2]]
    with ThreadPoolExecutor(2) as pair:
        paired = max(pair.map(lambda half: stock_seconds(built, name, half), halves))
    start_up = stock_alone - each
    stock_pair = start_up + (paired - start_up) * size / len(few[:PAIR_SIZE])
    floor = floor_seconds(course, name, few) * size / len(few) / 2
    print(
        f"| {name} | {ours:.1f} s | {stock:.0f} s | **{stock / ours:.1f}×** "
        f"| {stock_pair / ours:.1f}× | {ours / floor:.2f}× "
        f"| {alone:.1f} s, {stock_alone / alone:.1f}× | {rerun:.1f} s |",
        flush=True,
    )


def scale(built: Path, size: int) -> None:
    course = new_class(built, "lab1", size)
    started, peak = time.perf_counter(), 0
    command = [SCRIPTS / "fourcells", "grade", "lab1", "--workers", "2"]
    with psutil.Popen(command, cwd=course, stdout=subprocess.DEVNULL) as grader:
        while grader.poll() is None:
            peak = max(peak, memory_of([grader, *grader.children(recursive=True)]))
            time.sleep(2)
    each = (time.perf_counter() - started) / size
    print(f"{size} submissions: {each * 1000:.0f} ms each, peak memory {peak / 2**20:.0f} MB")

    with Course(course).gradebook() as gradebook:
        marked = (
            "UPDATE grade SET manual_score = 1, needs_manual_grade = 0 WHERE needs_manual_grade"
        )
        gradebook.db.connection().exec_driver_sql(marked)
        gradebook.db.commit()
    with (course / "lms.csv").open("w", newline="") as file:
        students = [[student, ""] for student in Course(course).students("lab1")]
        csv.writer(file).writerows([["Username", "Lab 1"], *students])
    for arguments in (
        ["grade", "lab1"],
        ["status"],
        ["scores"],
        ["export", "lab1", "--gradebook", "lms.csv"],
    ):
        print(
            f"  fourcells {arguments[0]}: {timed(course, 'fourcells', *arguments):.1f} s",
            flush=True,
        )


def memory_of(processes: list[psutil.Process]) -> int:
    """Proportional set size, which counts a page once however many forks share it."""
    total = 0
    for process in processes:
        try:
            total += process.memory_full_info().pss
        except psutil.Error:
            continue
    return total


def building(scratch: Path) -> None:
    sources, course = scratch / "sources", scratch / "timed"
    timed(scratch, "fourcells", "sources", sources)
    build = ("fourcells", "build", "--course", course, "--sources", sources)
    ours, again = timed(scratch, *build), timed(scratch, *build)
    with (sources / "labs" / "lab3.py").open("a") as lab:
        lab.write("\n# %% [markdown]\n# One more sentence.\n")
    edited = timed(scratch, *build)
    stock = stock_copy(course, scratch / "stock")
    (stock / "gradebook.db").unlink()
    names = Course(course).assignments()
    theirs = sum(timed(stock, "nbgrader", "generate_assignment", name, "--force") for name in names)
    print(f"build: {ours:.1f} s, and nbgrader's generate_assignment alone {theirs:.1f} s")
    print(f"  unchanged: {again:.2f} s; after one edit: {edited:.1f} s")
    print(f"site: {timed(scratch, 'fourcells', 'site', 'site'):.0f} s")
    print(f"--help: {timed(scratch, 'fourcells', '--help'):.2f} s", flush=True)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--size", default=200, help="Submissions in the class.")
@click.option("--stock-size", default=8, help="How many of them stock nbgrader is timed on.")
@click.option("--large", default=2000, help="Submissions in the large class, or 0 for none.")
def main(names: tuple[str, ...], size: int, stock_size: int, large: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if not names:
            building(Path(scratch))
        timed(Path(scratch), "fourcells", "build", "--course", built := Path(scratch, "built"))
        print("| Assignment | Fourcells | Stock | Ratio | To two stock | Of floor | One | Rerun |")
        for name in names or (*GRADED, ordinary.NAME):
            if name == ordinary.NAME:
                compare_ordinary(Path(scratch, "ordinary"), size, stock_size)
            else:
                compare(built, name, size, stock_size)
        if large:
            scale(built, size)
            scale(built, large)


if __name__ == "__main__":
    main()
