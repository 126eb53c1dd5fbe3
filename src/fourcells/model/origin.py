"""Where a submission came from, kept in its folder for the way back."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import msgspec

from fourcells import files

FILENAME = ".origin.json"


class System(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    PLAIN = "a plain folder"


@dataclass
class Origin:
    system: System = System.PLAIN
    name: str = ""
    # The name of the file or folder in the download, which feedback must reuse.
    entry: str = ""
    # Sorts a student's attempts, where the system tells them apart.
    attempt: str = ""
    is_late: bool = False
    # Of the files as they came, so that importing them again does not undo a repair by hand.
    fingerprint: str = ""
    # Of the download's files, where a single notebook was given in their place.
    stands_for: str = ""
    # In UTC.
    imported: datetime | None = None
    # Why files that came with it could not be imported.
    left_out: str = ""

    @classmethod
    def read(cls, folder: Path) -> Origin:
        try:
            return msgspec.json.decode((folder / FILENAME).read_bytes(), type=cls)
        except OSError, msgspec.DecodeError:  # A student's own upload could carry this name.
            return cls()

    def write(self, folder: Path) -> None:
        files.write(folder / FILENAME, msgspec.json.encode(self))
