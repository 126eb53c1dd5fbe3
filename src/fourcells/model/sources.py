"""Where the course's sources are, and the settings in their course.toml."""

import functools
import shutil
from dataclasses import dataclass
from pathlib import Path

import msgspec

from fourcells import files
from fourcells.errors import Refusal

NOTEBOOK_FOLDERS = ("lessons", "labs", "assignments")
FOLDERS = (*NOTEBOOK_FOLDERS, "grader_tests", "data")
SETTINGS, ENVIRONMENT = "course.toml", "environment.yml"
PACKAGE = Path(__file__).parents[1]
LABKIT = PACKAGE.with_name("labkit")


class AssignmentSettings(msgspec.Struct, forbid_unknown_fields=True):
    hand_out: bool = True
    # Whether the site offers it. By default it offers what is in lessons/ and labs/.
    on_site: bool | None = None
    # Files of data/ to ship besides those that its notebooks name. Patterns are allowed.
    data: list[str] = []
    warm_up: str = ""


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    title: str = "Fourcells"
    name: str = "fourcells"
    credit: str = ""
    about: str = ""
    warm_up: str = ""
    rivals: list[tuple[str, str]] = []
    assignments: dict[str, AssignmentSettings] = {}

    def of(self, assignment: str) -> AssignmentSettings:
        return self.assignments.get(assignment, AssignmentSettings())


@dataclass(frozen=True)
class Sources:
    root: Path

    @classmethod
    def find(cls, root: Path | None = None) -> Sources:
        """The given folder, or else the sources in the installed wheel or its checkout."""
        packaged = PACKAGE / "content"
        root = root or (packaged if packaged.is_dir() else PACKAGE.parents[1])
        if not any((root / name).is_dir() for name in NOTEBOOK_FOLDERS):
            raise Refusal(
                f"{root} has no labs, lessons or assignments folder. Start one with "
                "`fourcells new`, or copy the course's with `fourcells sources`."
            )
        return cls(root.resolve())

    @property
    def tests(self) -> Path:
        return self.root / "grader_tests"

    @functools.cached_property
    def settings(self) -> Settings:
        if not (path := self.root / SETTINGS).is_file():
            return Settings()
        try:
            return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Settings)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Refusal(f"Mend {path}: {error}.") from error

    def notebooks(self) -> list[Path]:
        return [p for name in NOTEBOOK_FOLDERS for p in sorted((self.root / name).glob("*.py"))]

    def paths(self) -> list[Path]:
        found = [path for name in FOLDERS for path in files.below(self.root / name)]
        return found + [self.root / n for n in (SETTINGS, ENVIRONMENT) if (self.root / n).is_file()]

    def copy_to(self, target: Path) -> None:
        if target.exists() and any(target.iterdir()):
            raise Refusal(f"{target} is not empty. Name a new folder.")
        target.mkdir(0o700, parents=True, exist_ok=True)
        for path in self.paths():
            copy = target / path.relative_to(self.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
