"""The command line. A command's module is imported only when it runs, so --help is instant."""

import atexit
import errno
import gc
import pkgutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

from fourcells.errors import Refusal

# Each command's module, and its line in the help.
COMMANDS = {
    "build": ("build", "Make an nbgrader course and its handouts, or update one."),
    "grade": ("grade", "Grade an LMS download, a folder, or what is in submitted/."),
    "mark": ("mark", "Mark written and held answers, one question at a time."),
    "share": ("mark", "Deal the marking out to assistants, as one HTML file each."),
    "merge": ("mark", "Take in the assistants' files of marks."),
    "status": ("status", "Show what is graded, unmarked or in need of attention."),
    "export": ("export", "Write the grades and feedback for the LMS to import."),
    "scores": ("status", "Write every student's scores for the term as one table."),
    "due": ("due", "List or set a due date, an extension, or when late work came."),
    "exam": ("exam", "Write an exam's handout, choose its sections, or add a make-up."),
    "gradescope": ("export", "Write an autograder zip for Gradescope."),
    "sample": ("sample", "Grade a made-up class, to see how it all looks."),
    "new": ("author", "Start a lab of your own."),
    "sources": ("author", "Copy the course's sources to a new folder, to edit."),
    "key": ("author", "Run the solutions, and write the answer key to a folder."),
    "site": ("author", "Build the lessons as a web site."),
    "verify": ("prove", "Grade every known right and wrong answer, and check its score."),
    "mutate": ("prove", "Check that small faults in the solutions lose points."),
}
AGAIN = "Finished work is kept: run the command again to do the rest."


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        module, summary = COMMANDS[name]
        command = pkgutil.resolve_name(f"fourcells.commands.{module}:{name}")
        command.help = f"{summary}\n\n{command.callback.__doc__ or ''}"
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # jsonschema takes a second to import this optional parser, for a format no notebook uses.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        # Importing makes a million objects and little garbage, so collect seldom, and not at exit.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo(f"\nStopped. {AGAIN}", err=True)
            ctx.exit(130)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                from fourcells.sandbox.scratch import require_free_space

                require_free_space(Path(tempfile.gettempdir()))
            raise Refusal(f"{error}. {AGAIN}") from error
        except Exception as error:
            if type(error).__module__.startswith("sqlalchemy") and hasattr(error, "orig"):
                raise Refusal(f"The gradebook could not be used: {error.orig}. {AGAIN}") from error
            raise


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fourcells")
def main() -> None:
    """Release and grade Jupyter assignments: the Fourcells course, your own, or nbgrader's.

    Start with `fourcells build --course DIR`. A week is then grade, mark and export.
    """
