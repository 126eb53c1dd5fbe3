"""Where the notebook's data and checks lie."""

import os
from pathlib import Path

from labkit.verdict import ShortError

# Fixed at import, so that a later change of folder loses nothing.
path = Path.cwd()


def is_unattended() -> bool:
    """Whether a grader or a validator is running the notebook, and not a student."""
    return "NBGRADER_EXECUTION" in os.environ


def require_file(relative_path: str) -> None:
    """Raise ShortError, with its likely cause, if a student's `relative_path` is missing."""
    if is_unattended() or (path / relative_path).is_file():
        return
    if not path.is_dir():
        raise ShortError(f"The folder {path} was moved or renamed. Restart, and run all the cells.")
    raise ShortError(
        f"There is no file {relative_path} in {path}. If the notebook has a set-up cell, run it. "
        "If not, move the notebook back beside its checks folder, and restart."
    )
