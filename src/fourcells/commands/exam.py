import itertools
import shutil
import time
from pathlib import Path

import click

from fourcells.authoring.handouts import write_exam_handout
from fourcells.commands.build import update_course
from fourcells.commands.options import course_option
from fourcells.commands.say import say, say_waiting
from fourcells.errors import Refusal
from fourcells.model import records
from fourcells.model.course import Course
from fourcells.model.sitting import (
    FOLDER,
    Sitting,
    list_other_sittings,
    read_sittings,
    write_sitting,
)
from fourcells.results.publish import refresh_sitting_feedback


@click.command()
@click.argument("name", default="exam", metavar="[EXAM]")
@course_option
@click.option("--hand-out", is_flag=True, help="Write its handout to exam-handouts/.")
@click.option("--leave-out", multiple=True, metavar="SECTION", help="Leave this section out.")
@click.option("--put-back", multiple=True, metavar="SECTION", help="Include it again.")
@click.option("--make-up", is_flag=True, help="Add another sitting, and write its handout.")
@click.option("--cancel", is_flag=True, help="Nobody will sit it, so no feedback waits for it.")
@click.option("--redraw", is_flag=True, help="Draw new numbers, if nobody holds the exam yet.")
def exam(
    name: str,
    root: Path,
    hand_out: bool,
    leave_out: tuple[str, ...],
    put_back: tuple[str, ...],
    make_up: bool,
    cancel: bool,
    redraw: bool,
) -> None:
    """The numbers of the other sections stay as they are. With no option, it lists the sections."""
    if make_up + cancel + redraw > 1:
        raise click.UsageError("Give only one of --make-up, --cancel and --redraw.")
    course = Course(root)
    needs_build = bool(leave_out or put_back or make_up or redraw)
    if needs_build or cancel or hand_out:
        with course.locked(say_waiting):
            sitting = _read_sitting(course, name)
            left_out = _select_left_out(name, sitting, leave_out, put_back)
            if make_up:
                name = _choose_make_up_name(course, sitting.exam)
            if redraw:
                _archive_sitting(course, name)
            if make_up or redraw:
                sitting = Sitting(sitting.exam, size=sitting.size)
            else:
                sitting.pools |= {s: [] for s in put_back if s not in sitting.pools}
            sitting.left_out = left_out
            sitting.is_cancelled = cancel or (sitting.is_cancelled and not hand_out)
            write_sitting(course.root, name, sitting)
        if needs_build or hand_out:
            update_course(root, None)
        with course.locked(say_waiting):
            refresh_sitting_feedback(course, list_other_sittings(course.root, name))
            if hand_out or make_up:
                say(f"Hand out {write_exam_handout(course, name)}")
    _print_sitting(name, _read_sitting(course, name))
    if make_up:
        _print_exported_feedback(course, name)


def _read_sitting(course: Course, name: str) -> Sitting:
    if name not in (sittings := read_sittings(course.root)):
        known = ", ".join(sittings) or "none until you run `fourcells build`"
        raise Refusal(f"There is no exam {name!r}. The course has: {known}.")
    return sittings[name]


def _select_left_out(
    name: str, sitting: Sitting, leave_out: tuple[str, ...], put_back: tuple[str, ...]
) -> list[str]:
    sections = list(dict.fromkeys([*sitting.pools, *sitting.left_out]))
    if unknown := {*leave_out, *put_back} - set(sections):
        raise Refusal(f"{name} has no section {min(unknown)!r}. It has: {', '.join(sections)}.")
    left_out = {*sitting.left_out, *leave_out} - set(put_back)
    if leave_out and left_out == set(sections):
        raise Refusal("An exam needs at least one section.")
    return sorted(left_out)


def _choose_make_up_name(course: Course, exam_name: str) -> str:
    sittings = read_sittings(course.root)
    names = (f"{exam_name}_makeup{n if n > 1 else ''}" for n in itertools.count(1))
    return next(name for name in names if name not in sittings)


def _archive_sitting(course: Course, name: str) -> None:
    if count := len(course.students(name)):
        raise Refusal(f"{name} has {count} submissions, so its numbers stay. Use --make-up.")
    backup = course.root / "replaced" / f"{name}-{time.time_ns()}.json"
    shutil.copyfile(course.root / FOLDER / f"{name}.json", backup)
    say(f"The earlier numbers are kept in {backup}.")


def _print_sitting(name: str, sitting: Sitting) -> None:
    say(f"{name} has: {', '.join(s for s in sitting.pools if s not in sitting.left_out)}.")
    if sitting.left_out:
        say(f"It leaves out: {', '.join(sitting.left_out)}.")
    if sitting.is_cancelled:
        say("It is cancelled. --hand-out undoes that.")


def _print_exported_feedback(course: Course, make_up_name: str) -> None:
    with course.gradebook() as gradebook:
        for name in list_other_sittings(course.root, make_up_name):
            if any(record.exported for record in records.load(gradebook, name).values()):
                say(
                    f"{name} has been exported. If students have its feedback, that answers many "
                    f"questions of {make_up_name} whose answers are not numbers."
                )
