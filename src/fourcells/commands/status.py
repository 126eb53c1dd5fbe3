from pathlib import Path

import click

from fourcells.commands.options import course_option
from fourcells.commands.say import say, say_list, say_table
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.results.scores import write_scores
from fourcells.results.standing import read_standings

HEADER = ("assignment", "submitted", "to grade", "graded", "await marks", "need attention")


@click.command()
@course_option
def status(root: Path) -> None:
    course, rows, attention = Course(root), [], []
    for name in course.assignments():
        has_work = bool(course.students(name))
        standings = read_standings(course, open_assignment(course, name)) if has_work else []
        stale = sum(not standing.is_current for standing in standings)
        scored = [standing for standing in standings if standing.has_score]
        awaiting = sum(standing.awaits_marker for standing in scored)
        problems = [
            f"{name}, {s.label}: {s.problem}" for s in standings if s.is_current and s.problem
        ]
        rows.append((name, len(standings), stale, len(scored), awaiting, len(problems)))
        attention += problems
    say_table(HEADER, rows)
    say_list("Need attention", attention, course.root / "results")


@click.command()
@course_option
def scores(root: Path) -> None:
    """An empty cell means that nothing was handed in."""
    path, unsettled = write_scores(Course(root))
    say(f"Scores: {path}")
    if unsettled:
        say(f"{unsettled} are not final, and show their status in place of a number.")
