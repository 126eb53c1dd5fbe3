"""A notebook that runs alone: its first cell carries the files that it needs."""

import base64
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

from fourcells.authoring.compile import METADATA
from labkit.notebook.cells import SET_UP_ID, Cell, as_notebook
from labkit.notebook.saved import SET_UP_END, SET_UP_START

# JupyterLab and VS Code fold by the first, and Colab by the second.
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}


def one_file(
    name: str, released: list[Cell], contents: Mapping[str, bytes], data_paths: list[str]
) -> str:
    """Return notebook `name` as JSON. Of `contents` it carries labkit, its checks and its data."""
    prefixes = ("labkit/", f"checks/{name}.", "checks/course.json")
    carried = {n: c for n, c in contents.items() if n in data_paths or n.startswith(prefixes)}
    code = Path(__file__).with_name("set_up.txt").read_text("utf-8")
    code = code.replace("PACKED", base64.b64encode(zipped(carried)).decode())
    metadata = {**FOLDED, "editable": False, "deletable": False}
    set_up = Cell(SET_UP_ID, "code", f"{SET_UP_START}\n{code}{SET_UP_END}", metadata)
    return json.dumps(as_notebook([set_up, *released], METADATA), indent=1) + "\n"


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        for path, content in contents.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o644 << 16
            file.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
