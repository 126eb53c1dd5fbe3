from pathlib import Path

import click

from fourcells.commands.options import FOLDER
from fourcells.commands.say import say, say_table, say_waiting
from fourcells.model.course import Course
from fourcells.proof.sample import grade_sample
from fourcells.results.pages import points
from fourcells.sandbox import confinement


@click.command()
@click.option(
    "--course", "root", type=FOLDER, required=True, help="A course with no real students."
)
def sample(root: Path) -> None:
    course = Course(root)
    if reason := confinement.unavailable():
        say(f"The sample's code is the course's own, and runs unconfined here: {reason}.")
    header = ["student"]
    scores: dict[str, list[str]] = {}
    with course.locked(say_waiting):
        for assignment, standings in grade_sample(course, is_confined=not reason):
            say(f"{assignment.name}: {len(standings)} graded.")
            header.append(f"{assignment.name}\nof {points(assignment.auto_points)}")
            for standing in standings:
                scores.setdefault(standing.student, []).append(points(standing.auto_score))
    say("Machine-checked points of a made-up class, drawn from the known answers:")
    say_table(header, [[student, *row] for student, row in scores.items()])
    say(f"Handouts: {course.root / 'handouts'}")
    say(f"Feedback: {course.root / 'feedback'}")
    say(f"Scores and what to reteach: {course.root / 'results'}")
