"""What more than one command says about a class."""

from fourcells.commands.say import say, say_list
from fourcells.model.course import Course
from fourcells.results.changes import LOG, Change
from fourcells.results.standing import Standing


def say_changes(
    course: Course, name: str, standings: list[Standing], changes: list[Change]
) -> None:
    listed = [f"{c.student}: from {c.before} to {c.after}. {c.reason}" for c in changes]
    say_list("Final scores that changed", listed, course.results(name) / LOG)
    for pending in standings[0].pending_sittings if standings else []:
        say(
            f"Feedback shows only the score until {pending} is graded. Export {name} again then. "
            f"If nobody will sit it, run `fourcells exam {pending} --cancel`."
        )
    if late := sum(bool(s.lateness.penalty) for s in standings if s.has_score):
        say(f"{late} of {len(standings)} were penalised for lateness.")
    if undated := sum(standing.lateness.needs_due_date for standing in standings):
        say(
            f"{undated} are marked late, and lose nothing: {name} has no date from `fourcells due`."
        )
    if untimed := [s.label for s in standings if s.has_score and s.lateness.needs_time]:
        say_list(
            "Late, with no time to work the penalty out from",
            untimed,
            course.results(name) / "grades.csv",
        )
        say(f'Give each with `fourcells due {name} "TIME" --student ID --handed-in`.')
