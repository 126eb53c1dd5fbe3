"""The cells of a course's notebook. Their ids are made and read here, and nowhere else."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from labkit.notebook.statements import bound_names

# A notebook, a cell, an output or their metadata, as the file format has them.
Json = dict[str, Any]


class Role(Enum):
    """The values end the ids of a question's cells, and students' notebooks store those."""

    PROSE = "prose"
    GIVEN = "given"
    PROMPT = "question"
    ANSWER = "answer"
    WRITTEN = "written"
    TEST = "test"
    ADDED = "added"


SET_UP_ID, HAND_IN_ID, HAND_IN_TEXT_ID = "set-up", "hand-in", "hand-in-text"


def cell_id(question: str, role: Role) -> str:
    return f"{question}-{role.value}"


def question_of(cell_id: str) -> str:
    return cell_id.rpartition("-")[0]


def added_id(number: int) -> str:
    return f"{Role.ADDED.value}-{number}"


def tidy(text: str) -> str:
    """The text without the white space that editors add or remove."""
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


@dataclass
class Cell:
    id: str
    kind: str
    source: str
    metadata: Json = field(default_factory=dict)
    outputs: list[Json] = field(default_factory=list)
    execution_count: int | None = None
    # The names that an answer cell is there to define.
    defines: frozenset[str] = frozenset()

    @classmethod
    def from_json(cls, cell: Json, number: int = 0) -> "Cell":
        grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
        made = cls(
            id=grade_id or cell.get("id") or f"cell-{number}",
            kind=cell["cell_type"],
            source="".join(cell["source"]),
            metadata=cell["metadata"],
            outputs=cell.get("outputs", []),
        )
        if made.role is Role.ANSWER:
            made.defines = bound_names(made.source)
        return made

    def to_json(self) -> Json:
        cell: Json = {
            "id": self.id,
            "cell_type": self.kind,
            "source": self.source,
            "metadata": self.metadata,
        }
        if self.is_code:
            cell |= {"outputs": self.outputs, "execution_count": self.execution_count}
        return cell

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    @property
    def grading(self) -> Json:
        """What nbgrader is told about the cell."""
        return self.metadata.get("nbgrader", {})

    @property
    def role(self) -> Role:
        if self.grading.get("solution"):
            return Role.ANSWER if self.is_code else Role.WRITTEN
        if self.grading.get("grade") and self.is_code:
            return Role.TEST
        if not self.metadata and self.id.startswith(f"{Role.ADDED.value}-"):
            return Role.ADDED
        if self.is_code:
            return Role.GIVEN
        return Role.PROMPT if self.id.endswith(f"-{Role.PROMPT.value}") else Role.PROSE

    @property
    def is_compiled(self) -> bool:
        """Whether `fourcells build` made the cell. An ordinary nbgrader cell has no such mark."""
        return "fourcells" in self.metadata

    @property
    def question(self) -> str:
        """The name of the question that the cell belongs to."""
        return question_of(self.id) if self.is_compiled else self.id

    @property
    def title(self) -> str:
        return self.metadata.get("fourcells", {}).get("title", self.id)

    @property
    def topic(self) -> str:
        return self.metadata.get("fourcells", {}).get("topic", "")

    @property
    def section(self) -> str:
        """In an exam, the section whose numbers its question uses."""
        return self.metadata.get("fourcells", {}).get("section", "")

    @property
    def asked(self) -> str:
        """In an exam, its question in full, with the fields not filled in."""
        return self.metadata.get("fourcells", {}).get("asked", "")

    @property
    def is_for_marker(self) -> bool:
        """Whether its outputs are shown beside the next written answer."""
        return self.metadata.get("fourcells", {}).get("for_marker", False)

    @property
    def points(self) -> float | None:
        is_scored = self.grading.get("grade") or self.grading.get("task")
        return self.grading["points"] if is_scored else None

    @property
    def is_read_only(self) -> bool:
        return self.metadata.get("editable") is False

    @property
    def is_free(self) -> bool:
        """Whether it is ordinary code, which nbgrader runs as and where the student left it."""
        return self.role is Role.GIVEN and not self.is_compiled and not self.grading.get("locked")

    @property
    def is_demonstration(self) -> bool:
        """Whether it is a lesson's code, which is there to be read and played with."""
        return self.role is Role.GIVEN and self.is_compiled and not self.is_read_only

    @property
    def is_students(self) -> bool:
        return self.role in (Role.ANSWER, Role.WRITTEN, Role.ADDED)

    @property
    def only_shows(self) -> bool:
        """Whether nothing depends on the cell, so that the grader need not run it."""
        return self.is_hand_in or self.metadata.get("fourcells", {}).get("only_shows", False)

    @property
    def is_hand_in(self) -> bool:
        return self.id in (HAND_IN_ID, HAND_IN_TEXT_ID)


def read_cells(notebook: Json) -> list[Cell]:
    return [Cell.from_json(cell, number) for number, cell in enumerate(notebook["cells"])]


def as_notebook(cells: list[Cell], metadata: Json) -> Json:
    listed = [cell.to_json() for cell in cells]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": listed}
