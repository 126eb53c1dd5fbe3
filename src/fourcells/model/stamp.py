"""What the last build left in the course folder: where its sources were, and how far it got."""

from dataclasses import dataclass
from pathlib import Path

from fourcells import files

FILENAME = ".fourcells-build"
UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Stamp:
    # An edited copy of the sources. None stands for the ones that come with fourcells.
    sources: Path | None = None
    fingerprint: str = ""

    @classmethod
    def read(cls, root: Path) -> Stamp:
        if not (root / FILENAME).is_file():
            return cls()
        sources, _, fingerprint = (root / FILENAME).read_text("utf-8").partition("\n")
        return cls(Path(sources) if sources else None, fingerprint.strip())

    def write(self, root: Path) -> None:
        files.write(root / FILENAME, f"{self.sources or ''}\n{self.fingerprint}")
