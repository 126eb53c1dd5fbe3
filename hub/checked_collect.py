"""nbgrader's collect, for a folder that students write to.

nbgrader's own only warns of work handed in under another's name. It also follows links with the
instructor's rights, so a link to source/ would be collected as the student's notebook. And it
takes the time of a submission from a name that the student's own process chose.
"""

import contextlib
import os
import re
import secrets
import shutil
import stat
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nbgrader.exchange import ExchangeError
from nbgrader.exchange.default import ExchangeCollect
from nbgrader.utils import parse_utc


class CheckedCollect(ExchangeCollect):
    src_records: list[dict[str, Any]]

    def _path_to_record(self, path: str) -> dict[str, Any]:
        """Refuse before the latest is chosen, so that a forgery cannot displace real work."""
        try:
            record = super()._path_to_record(path)
            folder = Path(path)
            if folder.is_symlink() or not folder.is_dir():
                raise ValueError("it is not a folder")
            if folder.owner() != record["username"]:
                raise ValueError(f"it was handed in by {folder.owner()}")
            if self.get_size(path) > 1000 * self.coursedir.max_dir_size:
                raise ValueError("it is too big")
            record["timestamp"] = _last_change(folder)
        except (ExchangeError, KeyError, OSError, OverflowError, ValueError) as error:
            self.log.warning("Refused %r: %s", os.path.basename(path), error)
            return {"username": None, "timestamp": parse_utc("2000-01-01")}
        return record

    def init_src(self) -> None:
        super().init_src()
        self.src_records = [record for record in self.src_records if record["username"]]

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        """Copy by descriptor: the student can swap a file for a link at any moment."""
        student = os.lstat(src).st_uid
        Path(dest).mkdir()
        for folder, _, names, descriptor in os.fwalk(src):
            for name in names:
                path = Path(folder, name).relative_to(src)
                try:
                    _copy_own_file(name, descriptor, student, dest / path)
                except OSError as error:
                    self.log.warning("Left out %r: %s", str(dest / path), error.strerror or error)
        # Read after the copy, so that no change that was copied is later than it.
        _mend_receipts(Path(dest), f"{_last_change(Path(src)):%Y-%m-%d %H:%M:%S.%f} UTC")


def _last_change(folder: Path) -> datetime:
    """In UTC. A file's change time is the system's own: its owner can only move it forward."""
    times = [folder.lstat().st_ctime]
    for _, folders, names, descriptor in os.fwalk(folder):
        for name in folders + names:
            with contextlib.suppress(FileNotFoundError):
                times.append(os.lstat(name, dir_fd=descriptor).st_ctime)
    return datetime.fromtimestamp(max(times), UTC).replace(tzinfo=None)


def _mend_receipts(folder: Path, timestamp: str) -> None:
    """One damaged receipt would stop Collect or Release Feedback for the whole class."""
    path = folder / "submission_secret.txt"
    secret = path.read_text("latin-1") if path.is_file() else ""
    if not re.fullmatch("[0-9a-f]+", secret):
        secret = secrets.token_hex(64)
    for receipt, text in ((path, secret), (folder / "timestamp.txt", timestamp)):
        if receipt.is_dir():
            shutil.rmtree(receipt)
        receipt.write_text(text)


def _copy_own_file(name: str, folder: int, student: int, target: Path) -> None:
    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
    with open(os.open(name, flags, dir_fd=folder), "rb") as source:
        about = os.fstat(source.fileno())
        if not stat.S_ISREG(about.st_mode) or about.st_uid != student:
            raise OSError("it is not a file of the student's own")
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
