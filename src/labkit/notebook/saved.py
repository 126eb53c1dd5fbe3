"""Read the cells of a notebook that a student saved, whichever editor saved it."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from labkit.notebook.cells import SET_UP_ID, Json
from labkit.verdict import ShortError

MAX_BYTES = 100 * 2**20
MAX_CELLS = 1000
MAX_TEXT = 2**20
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[\w+/=]+")
# The first and last lines of the cell that brings a one-file handout's other files.
SET_UP_START = '# @title Set-up: run this cell first { display-mode: "form" }'
SET_UP_END = "# End of the set-up."


class Unreadable(ShortError):
    """The message completes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class SavedRun:
    """What a cell did on the student's own machine, as far as the file shows."""

    count: int | None = None
    printed: str = ""
    error: str = ""
    has_stderr: bool = False


@dataclass
class SavedCell:
    is_code: bool
    text: str
    # What the cell's id and its nbgrader metadata call it.
    ids: list[str] = field(default_factory=list)
    is_read_only: bool = False
    run: SavedRun = SavedRun()
    metadata: Json = field(default_factory=dict)
    # The attachments that the text does not refer to.
    unused_attachments: Json = field(default_factory=dict)


def read_saved(path: Path) -> list[SavedCell]:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise Unreadable(too_large(size))
    return parse_saved(path.read_bytes())


def too_large(size: int) -> str:
    return f"is {size / 2**20:.1f} MB, and the limit is {MAX_BYTES // 2**20} MB"


def parse_saved(content: bytes) -> list[SavedCell]:
    try:
        notebook = json.loads(content)
        sheets = notebook.get("worksheets") or [notebook]
        cells = [_cell(cell) for sheet in sheets for cell in sheet["cells"]]
        cells = [own for cell in cells if (own := _without_set_up(cell))]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Unreadable(_what_it_is(content)) from None
    if len(cells) > MAX_CELLS or sum(len(without_pictures(c.text)) for c in cells) > MAX_TEXT:
        raise Unreadable(f"has more than {MAX_CELLS} cells or {MAX_TEXT:,} characters in them")
    return cells


def without_pictures(text: str) -> str:
    return PICTURE.sub("picture", text)


def _without_set_up(cell: SavedCell) -> SavedCell | None:
    """Whatever the set-up now holds, it is never run. What was typed around it is kept."""
    before, start, _ = cell.text.partition(SET_UP_START)
    _, end, after = cell.text.rpartition(SET_UP_END)
    if not (start or end or SET_UP_ID in cell.ids):
        return cell
    own = (before if start else "") + (after if end else "")
    ids = [name for name in cell.ids if name != SET_UP_ID]
    return SavedCell(cell.is_code, own.strip("\n"), ids, run=cell.run) if own.strip() else None


def _cell(cell: Json) -> SavedCell:
    text = "".join(cell.get("source") or cell.get("input") or "").replace("\r\n", "\n")
    metadata = _mapping(cell.get("metadata"))
    ids = [_mapping(metadata.get("nbgrader")).get("grade_id"), cell.get("id"), metadata.get("id")]
    return SavedCell(
        is_code=cell.get("cell_type") == "code",
        text=_with_attachments(text.encode(errors="replace").decode(), cell.get("attachments")),
        ids=[name for name in ids if isinstance(name, str)],
        is_read_only=metadata.get("editable") is False,
        run=_run(cell),
        metadata=metadata,
        unused_attachments={
            name: content
            for name, content in _mapping(cell.get("attachments")).items()
            if name not in text and quote(name, errors="replace") not in text
        },
    )


def _with_attachments(text: str, attachments: Any) -> str:
    """Put pasted pictures in the text, as Colab does, and drop any other attachment."""
    for name, versions in _mapping(attachments).items():
        for kind, content in _mapping(versions).items():
            address = f"data:{kind};base64,{''.join(_text(content).split())}"
            if PICTURE.fullmatch(address):
                link = re.compile(
                    f"attachment:({re.escape(name)}|{re.escape(quote(name))})(?![\\w.])"
                )
                text = link.sub(address, text, 1)
    return text


def _run(cell: Json) -> SavedRun:
    listed, count = cell.get("outputs"), cell.get("execution_count")
    outputs = [_mapping(output) for output in listed] if isinstance(listed, list) else []
    errors = [f"{o.get('ename')}: {o.get('evalue')}" for o in outputs if "ename" in o]
    return SavedRun(
        # A kernel counts from 1. Some editors save 0 for a cell that never ran.
        count=count if isinstance(count, int) and count > 0 else None,
        printed="".join(_text(output.get("text")) for output in outputs)[:2000],
        error="".join(errors)[:2000],
        has_stderr=any(output.get("name") == "stderr" for output in outputs),
    )


def _text(value: Any) -> str:
    return "".join(map(str, value)) if isinstance(value, list) else str(value or "")


def _mapping(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _what_it_is(content: bytes) -> str:
    start = content[:200].lstrip(b"\xef\xbb\xbf \r\n\t")
    kinds = {b"%PDF": "a PDF", b"PK": "a zip or Word file", b"<": "a web page"}
    for signature, kind in kinds.items():
        if start.startswith(signature):
            return f"is {kind}, not a notebook"
    if not start:
        return "is empty"
    return "is cut short or damaged" if start.startswith(b"{") else "is not a notebook"
