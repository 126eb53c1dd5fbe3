"""Take the solutions and hidden tests out of a source notebook."""

import re

import nbformat
from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions, LockCells
from traitlets import default

from labkit.notebook.cells import Cell, Json, as_notebook, read_cells

PLACEHOLDER = "raise NotImplementedError  # Replace this line with your code."


class ClearAnswers(ClearSolutions):
    """nbgrader's own, except that a cell of `name = ...` lines gets no other placeholder."""

    @default("code_stub")
    def _code_stub(self) -> dict[str, str]:
        return {"python": PLACEHOLDER}

    @default("text_stub")
    def _text_stub(self) -> str:
        return "*Double-click here, and replace this line with your answer.*"

    def preprocess_cell(self, cell: NotebookNode, resources: Json, index: int) -> tuple:
        if cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell):
            _require_statement(cell)
        cell, resources = super().preprocess_cell(cell, resources, index)
        if utils.is_solution(cell) and re.search(r"^\w+ = \.\.\.", cell.source, re.M):
            cell.source = cell.source.replace(f"\n{PLACEHOLDER}", "").rstrip()
        return cell, resources


def _require_statement(test_cell: NotebookNode) -> None:
    lines = [line.strip() for line in test_cell.source.splitlines()]
    if all(line.startswith("#") for line in lines if line):
        raise ValueError(
            f"The test cell {test_cell.metadata.nbgrader.grade_id!r} has no statement, so any "
            "answer would pass it."
        )


def blank_cells(cells: list[Cell], metadata: Json) -> list[Cell]:
    """The cells as students receive them."""
    notebook = nbformat.from_dict(as_notebook(cells, metadata))
    for step in (LockCells, ClearAnswers, ClearHiddenTests):
        notebook, _ = step().preprocess(notebook, {})
    return read_cells(notebook)


def without_markers(solution: str) -> str:
    """A solution as a student would write it."""
    markers = r"^ *### (BEGIN|END) SOLUTION\n?|^\w+ = \.\.\..*\n"
    return re.sub(markers, "", solution, flags=re.M).strip()
