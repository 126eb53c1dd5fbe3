"""Which data files an assignment ships, and which only its hidden tests see."""

import fnmatch
import re
from pathlib import Path

from fourcells import files
from fourcells.authoring.places import AuthorsFaults, read_source
from fourcells.model.sources import LABKIT, SETTINGS, Sources

CREDITS = "README.md"
MAX_HIDDEN_BYTES = 20 * 2**20


def shipped_files(sources: Sources, assignment: str, code: str, tests: str) -> dict[str, Path]:
    """The files of data/ that this code names, or that a labkit module in use does."""
    available = _listed(sources.root / "data")
    for module in LABKIT.glob("*.py"):
        if re.search(rf"labkit(\.| import .*\b){module.stem}\b", code + tests):
            code += read_source(module)
    patterns = sources.settings.of(assignment).data
    wanted = {name for name in available if _is_named(name, code)}
    for pattern in patterns:
        if not (matches := fnmatch.filter(available, pattern)):
            raise AuthorsFaults([f"{sources.root / SETTINGS}: no file of data/ is {pattern!r}."])
        wanted.update(matches)
    if not (sources.root / SETTINGS).exists():
        # With no settings to list them in, a file that nothing names may be needed anywhere.
        everything = "".join(read_source(p) for p in sources.paths() if p.suffix == ".py")
        wanted |= {name for name in available if not _is_named(name, everything)}
    if wanted and CREDITS in available:
        wanted.add(CREDITS)
    return {name: path for name, path in available.items() if name in wanted}


def hidden_files(sources: Sources, test: str) -> dict[str, Path]:
    """The files that a hidden test names. They travel inside it."""
    available = _listed(sources.root / "data") | _listed(sources.tests / "data")
    named = {name: path for name, path in available.items() if _is_named(name, test)}
    if sum(path.stat().st_size for path in named.values()) > MAX_HIDDEN_BYTES:
        most = MAX_HIDDEN_BYTES // 2**20
        raise AuthorsFaults([f"A hidden test reads over {most} MB: {', '.join(named)}."])
    return named


def _listed(folder: Path) -> dict[str, Path]:
    paths = [path for path in files.below(folder) if path.suffix != ".py"]
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _is_named(name: str, text: str) -> bool:
    """By its path in data/, or by that of a folder that it is in."""
    folders = [f"data/{folder}" for folder in Path(name).parents if folder.name]
    patterns = [rf"{re.escape(folder)}/?(?=[\"'*{{])" for folder in folders]
    return bool(
        re.search("|".join([rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", *patterns]), text)
    )
