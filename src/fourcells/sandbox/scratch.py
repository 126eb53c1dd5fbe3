"""The folders that notebooks and tests run in."""

import errno
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fourcells.errors import Refusal
from labkit import folder

MIN_FREE_BYTES = 20 * 2**20
MIN_FREE_INODES = 100
DISK_FULL_ERRORS = (errno.ENOSPC, errno.EDQUOT)


@dataclass(frozen=True)
class DiskUsage:
    byte_count: int
    # Files and directories.
    entry_count: int


class Handout:
    """The files that a notebook finds beside it."""

    def __init__(self, paths: dict[str, Path]) -> None:
        self.contents = {name: path.read_bytes() for name, path in paths.items()}
        self.executables = [name for name, path in paths.items() if _is_executable(path)]
        self.usage = measure_files(paths)

    def enter(self, target: Path) -> None:
        """Write a copy, and work in it."""
        target.mkdir(parents=True)
        for name, content in self.contents.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(content)
        for name in self.executables:
            (target / name).chmod(0o755)
        os.chdir(target)
        folder.path = target


def measure_files(paths: dict[str, Path]) -> DiskUsage:
    """The usage of a copy of `paths` under their keys, with the directories that it needs."""
    parents = {PurePosixPath(parent) for parent in {os.path.dirname(name) for name in paths}}
    directories = parents.union(*(parent.parents for parent in parents))
    byte_count = sum(path.stat().st_size for path in paths.values())
    return DiskUsage(byte_count, len(paths) + len(directories))


def copy_files(paths: dict[str, Path], directory: Path) -> None:
    """Copy each of `paths` to its key in `directory`. Of its mode, only execution is kept."""
    for name, path in paths.items():
        target = directory / name
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        except FileExistsError, NotADirectoryError, IsADirectoryError:
            continue  # A file and a directory have one name, and the course's stays.
        if _is_executable(path):
            target.chmod(0o755)


def is_disk_full(directory: Path, required_bytes: int = 0) -> bool:
    """Whether writing `required_bytes` would leave less than MIN_FREE_BYTES or MIN_FREE_INODES."""
    disk = os.statvfs(directory)
    # A file system that allocates inodes on demand reports a total of 0.
    lacks_inodes = disk.f_files > 0 and disk.f_favail < MIN_FREE_INODES
    return lacks_inodes or disk.f_bavail * disk.f_frsize < required_bytes + MIN_FREE_BYTES


def require_free_space(temporary_directory: Path, required_bytes: int = 0) -> None:
    if is_disk_full(temporary_directory, required_bytes):
        raise make_disk_full_error(temporary_directory)


def make_disk_full_error(temporary_directory: Path) -> Refusal:
    return Refusal(
        f"The temporary directory {temporary_directory} is full. Free some space there, or set "
        "TMPDIR to another directory. Finished work is kept."
    )


def _is_executable(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o100)


def remove(path: Path) -> None:
    try:
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    except OSError, RecursionError:  # Student code can leave folders unreadable, or very deep.
        subprocess.run(["chmod", "-Rf", "u+rwx", path], check=False)
        subprocess.run(["rm", "-rf", path], check=True)
