"""List the files of a zip or a folder, refusing any that is too big or that reaches outside."""

import functools
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO

from fourcells import files
from fourcells.errors import Refusal

MAX_FILES = 50_000
MAX_BYTES = 4 * 2**30
UTF8_NAME = 0x800
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)


@dataclass
class Entry:
    path: str
    size: int
    read: Callable[[], bytes]
    # The zip format then says code page 437, which some archivers do not follow.
    has_undeclared_encoding: bool = False


def list_download(source: Path) -> list[Entry]:
    if not source.is_dir():
        return list_zip(source, source.name, MAX_FILES, MAX_BYTES)
    found = [
        Entry(_composed(path.relative_to(source).as_posix()), path.stat().st_size, path.read_bytes)
        for path in files.below(source)
    ]
    _limit(source.name, [entry.size for entry in found], MAX_FILES, MAX_BYTES)
    return found


def list_zip(file: Path | IO[bytes], label: str, most_files: int, most_bytes: int) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except UNREADABLE:
        raise Refusal(f"{label} is not a zip, or is cut short. Download it again.") from None
    members = archive.infolist()
    _limit(label, [member.file_size for member in members], most_files, most_bytes)
    entries = []
    for member in members:
        path = PureWindowsPath(_composed(member.filename))
        if path.root or ".." in path.parts or (path.drive and member.filename[2:3] in "/\\"):
            raise Refusal(f"{label} is refused: the path {member.filename!r} leaves its folder.")
        is_litter = any(part.startswith(".") or part in files.IGNORED for part in path.parts)
        if not member.is_dir() and not is_litter and path.parts:
            read = functools.partial(archive.read, member)
            # zipfile replaces `filename` with the name in Info-ZIP's Unicode field.
            is_declared = member.flag_bits & UTF8_NAME or member.filename != member.orig_filename
            is_undeclared = not (is_declared or member.filename.isascii())
            entries.append(Entry(path.as_posix(), member.file_size, read, is_undeclared))
    return entries


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _limit(label: str, sizes: list[int], most_files: int, most_bytes: int) -> None:
    if len(sizes) > most_files or sum(sizes) > most_bytes:
        raise Refusal(
            f"{label} is refused: it holds {len(sizes):,} files and {sum(sizes) // 2**20:,} MB, "
            f"and the limits are {most_files:,} and {most_bytes // 2**20:,} MB. Split it."
        )
