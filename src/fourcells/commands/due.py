from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from fourcells.commands.options import course_option, zone_option
from fourcells.commands.say import say, say_list, say_waiting
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.results import due_dates
from fourcells.results.changes import remember_scores
from fourcells.results.standing import read_standings

MINUTE, SHOWN = click.DateTime(["%Y-%m-%d %H:%M"]), "%Y-%m-%d %H:%M %Z"


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("when", metavar='["YYYY-MM-DD HH:MM"]', type=MINUTE, required=False)
@course_option
@click.option("--student", help="Give this student an extension until then.")
@click.option("--handed-in", is_flag=True, help="With --student: this is when the work came.")
@click.option("--remove", is_flag=True, help="With --student: take the extension away.")
@zone_option
def due(
    name: str,
    when: datetime | None,
    root: Path,
    student: str | None,
    handed_in: bool,
    remove: bool,
    zone: ZoneInfo | None,
) -> None:
    """With no time, it lists the dates. Penalties are set in nbgrader_config.py."""
    if (handed_in or remove) and not student:
        raise click.UsageError("--handed-in and --remove need --student.")
    if student and remove == bool(when):
        raise click.UsageError("With --student, give either a time or --remove.")
    course = Course(root)
    with course.locked(say_waiting):
        assignment, zone = open_assignment(course, name), course.zone(zone)
        if not (when or student):
            _say_dates(course, name, zone)
            return
        remember_scores(course, assignment, read_standings(course, assignment))
        if when:
            _set(
                course,
                name,
                when.replace(tzinfo=zone) if zone else when.astimezone(),
                student,
                handed_in,
            )
        elif student:
            due_dates.remove_extension(course, name, student)
            say(f"{student} has no extension for {name} now.")
    say("The next `fourcells grade` or `fourcells export` applies it.")


def _set(course: Course, name: str, when: datetime, student: str | None, handed_in: bool) -> None:
    if student is None:
        due_dates.set_due(course, name, when)
        say(f"{name} is due at {when:{SHOWN}}.")
    elif handed_in:
        due_dates.set_handed_in(course, name, when, student)
        say(f"{student} handed in {name} at {when:{SHOWN}}.")
    else:
        has_work = due_dates.set_extension(course, name, when, student)
        say(f"{student} has an extension for {name} until {when:{SHOWN}}. --remove undoes that.")
        if not has_work:
            say(f"No work of {student} is graded yet. This waits for that exact id.")


def _say_dates(course: Course, name: str, zone: ZoneInfo | None) -> None:
    def shown(in_utc: datetime) -> str:
        return f"{in_utc.replace(tzinfo=UTC).astimezone(zone):{SHOWN}}"

    date, ends = due_dates.read_due_dates(course, name)
    say(f"{name} is due at {shown(date)}." if date else f"{name} has no due date.")
    say_list("Extensions", [f"{student}: until {shown(end)}" for student, end in ends.items()])
