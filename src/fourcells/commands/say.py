"""Printing to the terminal."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

MOST_LISTED = 20


def say(text: str) -> None:
    """Students choose file names, and a control character in one could drive the terminal."""
    click.echo("".join(letter if letter.isprintable() else " " for letter in text))


def say_list(heading: str, items: Sequence[str], rest_in: Path | None = None) -> None:
    if not items:
        return
    say(f"{heading} ({len(items)}):")
    shown = items[:MOST_LISTED] if rest_in else items
    for item in shown:
        say(f"  {item}")
    if len(shown) < len(items):
        say(f"  …and {len(items) - len(shown)} more in {rest_in}")


def say_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    table = Table(*header, box=None, padding=(0, 1, 0, 0))
    for row in rows:
        table.add_row(*map(str, row))
    # To fit a narrow terminal, rich would cut ids and scores short.
    Console(markup=False, highlight=False, width=1000).print(table)


def say_waiting() -> None:
    click.echo("Another fourcells command is using this course. Waiting for it.", err=True)


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=2,
        disable=not console.is_terminal,
    )
