"""Load the code of checks and tests, in a folder where `data/NAME` finds their files."""

import atexit
import base64
import contextlib
import functools
import linecache
import shutil
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any

from labkit import folder

FILENAME = "<test"


@dataclass(frozen=True)
class LoadedTests:
    names: dict[str, Any]
    folder: Path


def pack(content: bytes) -> str:
    """A hidden file travels inside its test, which nbgrader keeps from students."""
    return base64.b64encode(zlib.compress(content)).decode()


def load_tests(source: str, packed: tuple[tuple[str, str], ...] = ()) -> LoadedTests:
    return _load(source, packed, folder.path)


@functools.cache
def _load(source: str, packed: tuple[tuple[str, str], ...], handout: Path) -> LoadedTests:
    place = _unpack(packed, handout) if packed else handout
    names: dict[str, Any] = {"__file__": str(place / "test.py"), "__name__": __name__}
    with contextlib.chdir(place):
        exec(_compile(source), names)
    return LoadedTests(names, place)


def _compile(source: str) -> CodeType:
    """With its lines where a traceback can find them."""
    filename = f"{FILENAME} {zlib.crc32(source.encode())}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    return compile(source, filename, "exec")


@functools.cache
def _unpack(packed: tuple[tuple[str, str], ...], handout: Path) -> Path:
    place = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, place, ignore_errors=True)
    if (handout / "data").is_dir():
        shutil.copytree(handout / "data", place / "data")
    for name, text in packed:
        path = place / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.decompress(base64.b64decode(text)))
    return place
