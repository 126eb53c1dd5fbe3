"""The known answers beside each test module, and notebooks made from them."""

import copy
import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import yaml

from fourcells import files
from fourcells.authoring.clearing import without_markers
from fourcells.errors import Refusal
from fourcells.model.assignment import Question, Template
from fourcells.model.sources import Sources
from labkit.notebook.cells import Json, as_notebook


class Wrong(msgspec.Struct, forbid_unknown_fields=True):
    code: str = ""
    swap: tuple[str, str] | None = None
    # What the diagnosis must be called, if that matters.
    mistake: str = ""
    about: str = ""
    # The part marks that it earns, and whether it goes to a marker.
    points: float = 0
    held: bool = False


class Listed(msgspec.Struct, forbid_unknown_fields=True):
    points: float | None = None
    right: list[str] = []
    wrong: list[Wrong] = []
    # Mutants that are still right, and why.
    harmless: dict[str, str] = {}


@dataclass(frozen=True)
class Known:
    question: Question
    code: str
    points: float
    is_right: bool
    mistake: str = ""
    summary: str = ""
    is_held: bool = False

    @property
    def cell(self) -> str:
        return self.question.answer_cells[0]


def reference(template: Template) -> dict[str, str]:
    """The solution of each answer cell, by the cell's id. Written ones lose their rubrics."""
    return {
        cell.id: re.sub(
            r"(?s)\*\*Rubric.*", "", without_markers(template.full_source[cell.id])
        ).strip()
        for cell in template.cells
        if cell.is_students
    }


def read_listed(sources: Sources, template: Template) -> dict[Question, Listed]:
    """What the notebook's YAML file says of each machine-checked question."""
    path = sources.tests / f"{template.name}.yaml"
    asked = {q.name: q for q in template.questions if not q.is_written}
    try:
        loaded = yaml.safe_load(path.read_bytes()) if path.is_file() else {}
        listed = msgspec.convert(loaded or {}, dict[str, Listed])
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise Refusal(f"Mend {path}: {error}") from error
    if unknown := listed.keys() - asked.keys():
        raise Refusal(f"{path} lists {min(unknown)!r}, which is no question of its notebook.")
    return {question: listed.get(name, Listed()) for name, question in asked.items()}


def known_answers(sources: Sources, template: Template) -> list[Known]:
    solutions, found = reference(template), []
    for question, listed in read_listed(sources, template).items():
        points = question.points if listed.points is None else listed.points
        found += [Known(question, code, points, is_right=True) for code in listed.right]
        found += [_wrong(question, solutions[question.answer_cells[0]], w) for w in listed.wrong]
    return found


def _wrong(question: Question, solution: str, wrong: Wrong) -> Known:
    old, new = wrong.swap or (solution, wrong.code)
    if old not in solution:
        raise Refusal(
            f"The solution of {question.notebook}'s {question.name!r} has no {old!r} to swap."
        )
    summary = wrong.about or (f"`{old}` → `{new}`" if wrong.swap else f"`{new}`")
    summary = " ".join(summary.split()).replace("→ ``", "left out")
    return Known(
        question,
        solution.replace(old, new),
        wrong.points,
        False,
        wrong.mistake,
        summary,
        wrong.held,
    )


def filled_in(template: Template, answers: dict[str, str]) -> Json:
    """The released notebook as a student would save it, with these cells written."""
    cells = [replace(cell, source=answers.get(cell.id, cell.source)) for cell in template.cells]
    return copy.deepcopy(as_notebook(cells, template.metadata))


def hand_in(folder: Path, template: Template, answers: dict[str, str]) -> None:
    files.write(folder / f"{template.name}.ipynb", json.dumps(filled_in(template, answers)))
