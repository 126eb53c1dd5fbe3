"""An assignment as the grader needs it: blank notebooks, their tests, and a fingerprint."""

import functools
import json
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from fourcells import files
from fourcells.errors import Refusal
from fourcells.model.limits import Limits
from fourcells.model.sources import LABKIT, PACKAGE
from labkit.notebook.cells import Cell, Json, read_cells
from labkit.own_numbers import ID_NAME

TIMESTAMP = "timestamp.txt"
# What nbgrader's exchange adds to a submission.
RECEIPTS = (TIMESTAMP, "submission_secret.txt")


@dataclass(frozen=True)
class Question:
    notebook: str
    # The id of the cell that carries the points.
    cell: str
    name: str
    # Such as "Question 2". The title names the notebook too, where the assignment has several.
    label: str
    title: str
    points: float
    is_written: bool
    # The cells that hold the answer. nbgrader keeps a marker's comment on each.
    answer_cells: tuple[str, ...]
    # The names that the answer must define.
    names: frozenset[str] = frozenset()
    is_compiled: bool = True
    topic: str = ""
    # For a written question: the cells whose outputs its marker needs to see.
    result_cells: tuple[str, ...] = ()
    # In an exam, the section whose numbers it uses.
    section: str = ""

    @property
    def asks_for_id(self) -> bool:
        return self.is_compiled and self.names == {ID_NAME} and not self.points

    @property
    def heading(self) -> str:
        return f"{self.title}: {self.topic}" if self.topic else self.title

    @property
    def key(self) -> str:
        return f"{self.notebook}/{self.cell}"


@dataclass
class Template:
    name: str
    metadata: Json
    # The cells as released, and the source of each as the instructor wrote it.
    cells: list[Cell]
    full_source: dict[str, str]
    questions: list[Question]
    # Cells that earlier releases had, and that this one has changed or lost.
    earlier: list[Cell] = field(default_factory=list)


@dataclass
class Assignment:
    name: str
    release: Path
    limits: Limits
    templates: dict[str, Template]
    # The course's files that a notebook finds beside it, and those that a student's may replace.
    handout: dict[str, Path]
    replaceable: list[str] = field(default_factory=list)
    # Code that the sandbox runs once, before any submission.
    warm_up: str = ""

    @functools.cached_property
    def fingerprint(self) -> str:
        """Changes with the tests, the data, the limits or the runner."""
        runner = [PACKAGE / "grading", PACKAGE / "sandbox", LABKIT]
        return files.digest(
            [
                msgspec.json.encode([self.templates, self.limits], order="deterministic"),
                *self.replaceable,
                files.hash_files(self.handout),
                *(path for root in runner for path in files.below(root)),
            ]
        )

    @property
    def questions(self) -> list[Question]:
        return [question for each in self.templates.values() for question in each.questions]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def auto_points(self) -> float:
        return sum(question.points for question in self.questions if not question.is_written)


def work_fingerprint(submission: Path) -> str:
    """Changes with the paths and contents of the files that a student handed in."""
    try:
        paths = files.by_name(submission)
        return files.hash_files({n: path for n, path in paths.items() if n not in RECEIPTS})
    except (OSError, RecursionError) as error:
        return str(error)


def read_notebook(path: Path) -> tuple[Json, list[Cell]]:
    """The metadata and cells of one of the course's own notebooks."""
    try:
        notebook = json.loads(path.read_bytes())
        return notebook["metadata"], read_cells(notebook)
    except (ValueError, KeyError, TypeError) as error:
        raise Refusal(
            f"{path} is not a whole notebook ({error!r}). Run the command that writes it again: "
            "`fourcells build`, `nbgrader generate_assignment` or `fourcells grade --force`."
        ) from error
