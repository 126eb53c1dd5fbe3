"""Writing and fingerprinting files."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

IGNORED = {"__pycache__", ".ipynb_checkpoints", "__MACOSX"}


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, then replace the file in one step: a killed run leaves no half."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    try:
        yield partial
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def as_bytes(content: str | bytes) -> bytes:
    """Students' text can hold characters that UTF-8 cannot."""
    return content.encode(errors="replace") if isinstance(content, str) else content


def write(path: Path, content: str | bytes) -> None:
    data = as_bytes(content)
    if not path.is_file() or path.read_bytes() != data:
        with replacing(path) as partial:
            partial.write_bytes(data)


def below(root: Path) -> list[Path]:
    """The ordinary files under a folder, less caches, hidden files and links."""
    found = []
    for path in sorted(root.iterdir()) if root.is_dir() else []:
        if path.name.startswith(".") or path.name in IGNORED or path.is_symlink():
            continue
        if path.is_dir():
            found += below(path)
        elif path.is_file():
            found.append(path)
    return found


def by_name(root: Path) -> dict[str, Path]:
    return {path.relative_to(root).as_posix(): path for path in below(root)}


def contents(root: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in by_name(root).items()}


def digest(parts: Iterable[Path | str | bytes]) -> str:
    """A fingerprint of texts, and of files' names and contents."""
    total = hashlib.sha256()
    for part in parts:
        total.update(as_bytes(part.name + _hash_content(part) if isinstance(part, Path) else part))
        total.update(b"\0")
    return total.hexdigest()


def hash_files(paths: Mapping[str, Path]) -> str:
    """Hash files by relative path, so that moving one to another directory changes the result."""
    return digest(name + _hash_content(path) for name, path in paths.items())


def _hash_content(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
