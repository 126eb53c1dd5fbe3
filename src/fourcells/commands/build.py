from pathlib import Path

import click

from fourcells.authoring.freshness import is_current
from fourcells.commands.options import FOLDER, sources_option
from fourcells.model.sources import Sources
from fourcells.model.stamp import Stamp


@click.command()
@click.option("--course", "root", type=FOLDER, required=True, help="The folder to make or update.")
@sources_option
def build(root: Path, sources: Path | None) -> None:
    """Submissions and marks are kept. A course remembers its --sources."""
    whole = f"{update_course(root, sources).settings.name}.zip is the whole course"
    click.echo(f"Handouts for students: {root / 'handouts'} ({whole})")
    for path in sorted(root.glob("exams/*.json")):
        click.echo(
            f"{path.stem} is kept apart. For its file: fourcells exam {path.stem} --hand-out"
        )


def update_course(root: Path, sources: Path | None) -> Sources:
    """Build the course at `root` unless it is current, and return the sources that it uses."""
    found = Sources.find(sources or Stamp.read(root).sources)
    if is_current(root, found):
        click.echo(f"{root} is up to date.")
    else:
        _build(root, found)
        click.echo(f"{root} is built.")
    return found


def _build(root: Path, sources: Sources) -> None:
    # Importing nbgrader takes longer than finding that there is nothing to build.
    from fourcells.authoring import build as building
    from fourcells.authoring.packages import make_packages
    from fourcells.commands.say import say, say_waiting
    from fourcells.proof.reference import prove_new
    from fourcells.results.changes import remember_all_scores

    packages = make_packages(sources)
    course = building.open_course(root)
    prove_new(course, sources, packages)
    with course.locked(say_waiting):
        remember_all_scores(course)
        for note in building.build(course, sources, packages):
            say(note)
