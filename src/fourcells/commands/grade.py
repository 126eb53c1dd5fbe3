import shlex
import time
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from fourcells.commands.options import course_option, unconfined_option, zone_option
from fourcells.commands.say import progress_bar, say, say_list, say_waiting
from fourcells.commands.summaries import say_changes
from fourcells.lms import intake
from fourcells.lms.importing import Intake, Options
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.model.origin import System
from fourcells.results.due_dates import read_waiting_extensions
from fourcells.results.regrade import regrade
from fourcells.results.standing import Standing
from fourcells.results.term import require_submitted_this_term
from fourcells.sandbox.pool import require_confinement

SYSTEMS = {system.name.lower(): system for system in System}
DOWNLOAD = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("download", metavar="[ZIP_FOLDER_OR_NOTEBOOK]", required=False, type=DOWNLOAD)
@course_option
@click.option(
    "--system",
    type=click.Choice(list(SYSTEMS)),
    help="Where the download is from.  [default: recognised]",
)
@zone_option
@click.option("--student", help="Whose a single notebook is.  [default: from its name]")
@click.option(
    "--replace",
    is_flag=True,
    help="Put the class's earlier work away. With one notebook: its student's.",
)
@click.option("--same-term", is_flag=True, help="Go on, though the work looks like a new term's.")
@click.option("--force", is_flag=True, help="Run unchanged submissions too. Marks are kept.")
@click.option(
    "--workers", type=click.IntRange(min=1), help="Submissions at a time.  [default: one a core]"
)
@unconfined_option
def grade(
    name: str,
    download: Path | None,
    root: Path,
    system: str | None,
    zone: ZoneInfo | None,
    student: str | None,
    replace: bool,
    same_term: bool,
    force: bool,
    workers: int | None,
    unconfined: bool,
) -> None:
    """Writes grades.csv, report.html and each student's feedback."""
    course = Course(root)
    if not unconfined:
        require_confinement()
    with course.locked(say_waiting):
        assignment = open_assignment(course, name)
        if download:
            zone = course.zone(zone)
            options = Options(SYSTEMS.get(system or ""), zone, student, replace, same_term)
            taken = intake.take_in(course, assignment, download, options)
            _say_intake(course, name, download, options, taken)
        elif not same_term:
            require_submitted_this_term(course, name)
        with progress_bar() as bar:
            task = bar.add_task(name)
            done = regrade(
                course,
                assignment,
                not unconfined,
                force,
                workers,
                lambda n, of: bar.update(task, completed=n, total=of),
            )
    say(f"{name}: {done.run} run, {len(done.standings) - done.run} unchanged.")
    say_changes(course, name, done.standings, done.changes)
    _say_what_is_next(course, name, done.standings)


def _say_intake(course: Course, name: str, source: Path, options: Options, taken: Intake) -> None:
    say(f"{source.name} is from {taken.system}: {taken.students} students imported.")
    if taken.has_times:
        say(f"Its times are read as {options.zone or time.tzname[0]}. Change that with --timezone.")
    with course.gradebook() as gradebook:
        if gradebook.find_assignment(name).duedate and not taken.has_times:
            say("It holds no times, so work counts as late only if the download marks it so.")
    listing = course.results(name) / "files.csv"
    say_list("Files left out", [f"{path}: {why}" for path, _, why in taken.left_out], listing)
    if taken.undeclared_names:
        say(
            f"The zip gives no encoding for names such as {taken.undeclared_names[0]!r}. If that "
            "is garbled, unzip it, and give its folder with --replace."
        )
    say_list("Back to work from an earlier download", taken.gone_back, listing)
    if absent := len(taken.not_in_download):
        fate = "is moved to replaced/" if options.replace else "stays. --replace would remove it"
        say(f"The work of {absent} students who are not in this download {fate}.")


def _say_what_is_next(course: Course, name: str, standings: list[Standing]) -> None:
    grades = course.results(name) / "grades.csv"
    repaired = [f"{s.label}: {' '.join(s.repairs)}" for s in standings if s.repairs and s.has_score]
    say_list("Graded after repair", repaired, grades)
    held = [f"{standing.label}, {doubt}" for standing in standings for doubt in standing.doubts]
    say_list("Held for a marker", held, grades)
    attention = [f"{s.label}: {s.problem}" for s in standings if s.problem]
    say_list("Need attention, and have no score", attention, grades)
    say_list("Have an extension, and no work yet", read_waiting_extensions(course, name))
    say(f"Scores:   {grades}")
    say(f"Report:   {grades.with_name('report.html')}")
    say(f"Feedback: {course.folder('feedback', name, 'STUDENT')}")
    root = shlex.quote(str(course.root))
    if awaiting := sum(standing.awaits_marker for standing in standings):
        say(f"Next: {awaiting} await marks. Run `fourcells mark --course {root}`.")
    else:
        say(f"Next: `fourcells export {name} --gradebook FILE --course {root}`.")
