"""Options that several commands share."""

from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import click

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _zone(ctx: click.Context, parameter: click.Parameter, name: str | None) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except ZoneInfoNotFoundError, ValueError, OSError:
        raise click.BadParameter("give a name such as Europe/Paris or America/Chicago") from None


course_option = click.option(
    "--course", "root", type=FOLDER, default=".", help="The course's folder.  [default: this one]"
)
sources_option = click.option(
    "--sources", type=FOLDER, help="Your own sources, from `fourcells new` or `fourcells sources`."
)
zone_option = click.option(
    "--timezone",
    "zone",
    callback=_zone,
    help="Such as Europe/Paris.  [default: the last one given, or this machine's]",
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Let student code read and change all that you can."
)
