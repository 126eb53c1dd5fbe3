"""Keep solutions, exams and grades from the other accounts on the machine."""

import contextlib
import stat
from pathlib import Path


def restrict_access(path: Path, is_group_shared: bool) -> None:
    """Limit `path` to its owner, and with `is_group_shared` to its group, whatever the umask."""
    file_mode, directory_mode = (0o660, 0o2770) if is_group_shared else (0o600, 0o700)
    mode = directory_mode if path.is_dir() else file_mode
    if stat.S_IMODE(path.stat().st_mode) != mode:
        # Only the owner may change a mode, and some file systems have none.
        with contextlib.suppress(PermissionError):
            path.chmod(mode)
