from pathlib import Path
from typing import Any

import click

from fourcells import files
from fourcells.commands.options import FILE, course_option, unconfined_option
from fourcells.commands.say import say, say_list, say_waiting
from fourcells.commands.summaries import say_changes
from fourcells.errors import Refusal
from fourcells.lms import export as exporting
from fourcells.lms.gradescope import write_autograder
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.results.classmates import cross_check
from fourcells.results.publish import publish
from fourcells.results.standing import read_standings
from fourcells.spreadsheet import to_csv


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "--gradebook", type=FILE, required=True, help="The CSV that you exported from the LMS."
)
@course_option
@click.option("--column", help="The heading of the grade's column.  [default: found by name]")
@click.option("--id-column", help="The heading of the students' ids, if it is not the usual one.")
@click.option(
    "--roster", type=FILE, help="A CSV that pairs UserId with OrgDefinedId, for Brightspace."
)
@click.option("--scale", is_flag=True, help="Scale the scores to the LMS's maximum.")
@click.option("--overwrite", is_flag=True, help="Replace grades that were changed in the LMS.")
def export(name: str, root: Path, **options: Any) -> None:
    """Work that is unmarked or needs attention is held back."""
    course = Course(root)
    with course.locked(say_waiting):
        assignment = open_assignment(course, name)
        cross_check(course, assignment)
        if not (standings := read_standings(course, assignment)):
            raise Refusal(f"Nothing is submitted for {name}. Run `fourcells grade` first.")
        done = exporting.export(course, assignment, standings, exporting.Options(**options))
        standings = read_standings(course, assignment)
        say_changes(course, name, standings, publish(course, assignment, standings))
    column = done.book.sheet.header[done.book.grade_column]
    say(f"{len(done.filled)} final grades are filled into the column {column!r}.")
    if done.book.most_points is None:
        say("The file does not say what the assignment is out of. Check that in the LMS.")
    lists = {
        "Changed in the LMS, and left. --overwrite replaces them": done.changed_in_lms,
        "Grades in the LMS that the upload replaces": done.replaced,
        "Capped, since Moodle skips a grade above the maximum": done.capped,
        "Held back, their cells left as they were": done.held_back,
        "Submitted, but not in the gradebook": done.not_in_gradebook,
        "In the gradebook, but not submitted": done.not_submitted,
    }
    notes = course.results(name) / "export-notes.csv"
    rows = [(heading, item) for heading, items in lists.items() for item in items]
    files.write(notes, to_csv([("note", "student"), *rows]))
    for heading, items in lists.items():
        say_list(heading, items, notes)
    say(f"Import into {done.book.system}: {done.grades}")
    use = "to upload" if done.is_feedback_uploadable else "to send yourself, a page a student"
    say(f"Feedback {use}: {done.feedback}")


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@course_option
@unconfined_option
def gradescope(name: str, root: Path, unconfined: bool) -> None:
    course = Course(root)
    path = write_autograder(course, open_assignment(course, name), not unconfined)
    say(f"Upload {path} under Configure Autograder. It holds the solutions: keep it from students.")
