from pathlib import Path

import click

from fourcells.authoring.key import write_key
from fourcells.authoring.new import new_lab
from fourcells.authoring.site import build_site
from fourcells.commands.options import FOLDER, sources_option
from fourcells.commands.say import say
from fourcells.model.sources import Sources


@click.command()
@click.argument("name")
@click.option("--sources", type=FOLDER, required=True, help="Your sources, or a new folder.")
def new(name: str, sources: Path) -> None:
    """Writes a small lab that works, with its tests and known answers."""
    for path in new_lab(name, sources):
        say(f"Wrote {path}")
    _say_how_to_build(sources)


@click.command()
@click.argument("target", type=FOLDER)
def sources(target: Path) -> None:
    Sources.find().copy_to(target)
    _say_how_to_build(target)


def _say_how_to_build(root: Path) -> None:
    say(f"Edit the files in {root}, then run `fourcells build --sources {root} --course DIR`.")


@click.command()
@click.argument("target", type=FOLDER)
@sources_option
def key(target: Path, sources: Path | None) -> None:
    write_key(target, Sources.find(sources))
    say(f"The answer key is in {target}. Keep it from students.")


@click.command()
@click.argument("target", type=FOLDER)
@sources_option
def site(target: Path, sources: Path | None) -> None:
    build_site(target, Sources.find(sources))
    say(f"Open {target / 'index.html'}")
