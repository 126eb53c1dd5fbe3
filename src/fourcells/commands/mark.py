import os
import re
import sys
from pathlib import Path

import click

from fourcells.commands.options import FILE, course_option
from fourcells.commands.say import say, say_list, say_waiting
from fourcells.commands.summaries import say_changes
from fourcells.errors import Refusal
from fourcells.marking import saving
from fourcells.marking.changes import read_changes
from fourcells.marking.shares import write_shares
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.results.publish import publish
from fourcells.results.standing import read_standings

SERVER_OPTIONS = [
    "--ServerApp.jpserver_extensions=fourcells.marking.server=True",
    "--LabApp.default_url=/fourcells/mark",
]
LARGEST_FILE_MB = 50


@click.command(context_settings={"ignore_unknown_options": True})
@course_option
@click.argument("jupyter_options", nargs=-1, type=click.UNPROCESSED)
def mark(root: Path, jupyter_options: tuple[str, ...]) -> None:
    """Other options, such as --port 8899, go to JupyterLab."""
    os.chdir(Course(root).root)
    say("Opening the marking page. Press Ctrl-C here when you have finished.")
    command = [sys.executable, "-P", "-m", "jupyterlab", *SERVER_OPTIONS, *jupyter_options]
    # This process becomes the server, so that Ctrl-C reaches it.
    os.execv(sys.executable, command)


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("markers", metavar="MARKER...", nargs=-1, required=True)
@course_option
def share(name: str, markers: tuple[str, ...], root: Path) -> None:
    """Each marker's name becomes part of a file's name."""
    labels = [re.sub(r"\W+", "-", marker).strip("-") for marker in markers]
    if not all(labels) or len({label.casefold() for label in labels}) < len(labels):
        raise Refusal("Give each marker a different name, in letters or digits.")
    course = Course(root)
    with course.locked(say_waiting):
        assignment = open_assignment(course, name)
        standings = read_standings(course, assignment)
        if not all(standing.is_current for standing in standings):
            raise Refusal(f"Some work is not graded yet. Run `fourcells grade {name}` first.")
        shares = write_shares(course, assignment, standings, labels)
    if not shares:
        raise Refusal(f"Nothing in {name} awaits a marker.")
    say_list("Shares", [f"{share.path}: {share.answers} answers" for share in shares])
    say("They hold model answers and students' names. Send each to its marker alone.")
    say("Next: `fourcells merge FILE...`, with the files of marks that come back.")


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=FILE)
@course_option
@click.option("--overwrite", is_flag=True, help="In a conflict, take the file's mark.")
def merge(paths: tuple[Path, ...], root: Path, overwrite: bool) -> None:
    """A file can be merged twice, or again after more marking."""
    for path in paths:
        if path.stat().st_size > LARGEST_FILE_MB * 2**20:
            raise Refusal(f"{path.name} is over {LARGEST_FILE_MB} MB, so it is no file of marks.")
    read = [(path, read_changes(path.read_bytes(), path.name)) for path in paths]
    course, touched = Course(root), set[str]()
    with course.locked(say_waiting):
        for path, changes in read:
            saved = saving.save(course, changes, overwrite)
            touched |= saved.students.keys()
            _say_merged(path, saved)
        for name in sorted(touched):
            assignment = open_assignment(course, name)
            standings = read_standings(course, assignment)
            say_changes(course, name, standings, publish(course, assignment, standings))
            say(f"{name}: {sum(standing.awaits_marker for standing in standings)} await marks.")


def _say_merged(path: Path, saved: saving.Saved) -> None:
    conflicts: list[str] = []
    changed: list[str] = []
    for each in saved.refused:
        place = f"{each.heading}, {each.student}" if each.student else each.heading
        (conflicts if each.is_conflict else changed).append(f"{place}: {each.why}")
    say(f"{path.name}: {saved.marks} new marks.")
    say_list("Rubric items added or changed. Earlier marks follow", saved.items)
    say_list("Conflicts, left as they were. --overwrite takes the file's", conflicts)
    say_list("Not taken", changed)
