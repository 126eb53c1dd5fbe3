"""Point an author at a line of their own files."""

from dataclasses import dataclass
from pathlib import Path

from fourcells.errors import Refusal


@dataclass(frozen=True)
class Place:
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}"

    def find(self, text: str) -> Place:
        """The first line from here on that starts with this text, or else this one."""
        lines = read_source(self.path).split("\n")
        for number in range(self.line, len(lines) + 1):
            if text.strip() and lines[number - 1].strip().startswith(text.strip()):
                return Place(self.path, number)
        return self


class AuthorsFaults(Refusal):
    """All that is wrong with the sources, so that one build finds it all."""

    def __init__(self, faults: list[str]) -> None:
        listed = "\n".join(f"- {fault}" for fault in dict.fromkeys(faults))
        super().__init__(f"Mend the sources. Nothing was built from them.\n{listed}")
        self.faults = faults


def read_source(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeError as error:
        raise AuthorsFaults([f"{path} is not saved as UTF-8: {error}."]) from error
