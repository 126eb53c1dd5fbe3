from collections.abc import Collection
from pathlib import Path

import click

from fourcells import files
from fourcells.authoring.packages import make_packages
from fourcells.commands.options import sources_option
from fourcells.commands.say import say
from fourcells.errors import Refusal
from fourcells.model.sources import Sources
from fourcells.proof import verify as verifying
from fourcells.proof.draws import DRAWS
from fourcells.proof.mutation import try_mutants
from fourcells.proof.reference import record_proven


@click.command()
@click.argument("names", metavar="[ASSIGNMENTS]...", nargs=-1)
@sources_option
@click.option(
    "--table",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write what the tests catch, as Markdown.",
)
@click.option("--record", is_flag=True, help="Let builds skip running the solutions that pass.")
def verify(names: tuple[str, ...], sources: Path | None, table: Path | None, record: bool) -> None:
    found = Sources.find(sources)
    packages = make_packages(found)
    all_names = [package.name for package in packages]
    _require_known(names, all_names)
    packages = [package for package in packages if package.name in names or not names]
    verified = [verifying.verify(found, package) for package in packages]
    if faults := [fault for each in verified for fault in each.faults]:
        raise Refusal("Mend these tests or known answers:\n\n" + "\n\n".join(faults))
    if table:
        existing_page = table.read_text("utf-8") if table.is_file() else ""
        files.write(table, verifying.catches_page(verified, all_names, existing_page))
    if record:
        record_proven(found, packages, all_names)
    for package in (package for package in packages if package.exam):
        say(
            f"{package.name}: in {DRAWS:,} draws of each section, right answers pass, and each "
            "known mistake loses points and is told from the others."
        )
    say(f"All {sum(each.count for each in verified)} known answers get their scores and messages.")


@click.command()
@click.argument("notebooks", nargs=-1)
@sources_option
def mutate(notebooks: tuple[str, ...], sources: Path | None) -> None:
    found = Sources.find(sources)
    packages = make_packages(found)
    _require_known(notebooks, [n.name for p in packages for n in p.notebooks if n.questions])
    results = []
    for each in try_mutants(found, packages, notebooks):
        say(f"{each.notebook}: {each.count - each.survivors} of {each.count} lose their points")
        results.append(each)
    if faults := [fault for each in results for fault in each.faults]:
        advice = "Strengthen the test, or list a mutant that is still right under `harmless`:"
        raise Refusal("\n".join([advice, *faults]))
    total, right = sum(each.count for each in results), sum(each.survivors for each in results)
    say(f"{total} mutants: {total - right} lose their points, and {right} are still right answers.")


def _require_known(names: Collection[str], known: list[str]) -> None:
    if unknown := set(names) - set(known):
        raise Refusal(f"There is no {min(unknown)!r}. Choose from: {', '.join(sorted(known))}.")
