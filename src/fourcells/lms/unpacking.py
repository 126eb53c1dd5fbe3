"""The files of one student's upload, as they will lie in submitted/."""

import io
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from fourcells.errors import Refusal
from fourcells.grading.finding import may_be_notebook
from fourcells.lms import archive
from fourcells.lms.layouts import Upload
from fourcells.model.assignment import RECEIPTS
from labkit.notebook.saved import MAX_BYTES, too_large

MAX_OWN_ZIP_FILES = 2000
MAX_NAME_BYTES = 120
MAX_DEPTH = 8
IMPORTED, RECEIPT = "imported", "the system's record of the attempt"


@dataclass
class Unpacked:
    contents: dict[str, bytes] = field(default_factory=dict)
    # What became of each upload, in order.
    outcomes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def notebooks(self) -> list[bytes]:
        return [content for name, content in self.contents.items() if may_be_notebook(Path(name))]


def unpack(uploads: list[Upload]) -> Unpacked:
    unpacked = Unpacked()
    for upload in uploads:
        try:
            unpacked.outcomes.append(_add_upload(upload, unpacked.contents))
        except Refusal as refusal:
            unpacked.outcomes.append(refusal.message)
            unpacked.left_out.append(refusal.message)
    return unpacked


def _add_upload(upload: Upload, contents: dict[str, bytes]) -> str:
    name = upload.filename
    if not name:
        return RECEIPT
    if upload.entry.size > MAX_BYTES:
        raise Refusal(f"{name} {too_large(upload.entry.size)}.")
    try:
        if not name.lower().endswith(".zip"):
            _add(contents, name, upload.entry.read())
            return IMPORTED if may_be_notebook(Path(name)) else f"{IMPORTED}: not a notebook"
        inside = archive.list_zip(
            io.BytesIO(upload.entry.read()), name, MAX_OWN_ZIP_FILES, MAX_BYTES
        )
        notebooks = [entry for entry in inside if may_be_notebook(Path(entry.path))]
        # Files keep their places relative to the first notebook.
        top = str(PurePosixPath(notebooks[0].path).parent) if notebooks else "."
        for entry in inside:
            _add(contents, entry.path.removeprefix(f"{top}/"), entry.read())
    except archive.UNREADABLE:
        raise Refusal(f"{name} is damaged or locked with a password.") from None
    return f"{IMPORTED}: {len(notebooks)} notebook(s) among its {len(inside)} files"


def _add(contents: dict[str, bytes], filename: str, content: bytes) -> None:
    """Under a name that any file system takes, and that clashes with no other."""
    *folders, wanted = map(_safe_name, PurePosixPath(filename).parts[-MAX_DEPTH:])
    above = ["/".join(folders[: depth + 1]) for depth in range(len(folders))]
    if any(folder in contents or folder.lower() in RECEIPTS for folder in above):
        folders = []
    path, number = "/".join([*folders, wanted]), len(contents)
    while path.lower() in RECEIPTS or any(f"{name}/".startswith(f"{path}/") for name in contents):
        number += 1
        path = "/".join([*folders, f"{number}-{wanted}"])
    contents[path] = content


def _safe_name(name: str) -> str:
    short = name.encode(errors="replace")[-MAX_NAME_BYTES:].decode(errors="ignore")
    return short.replace("\0", "").lstrip(".") or "file"
