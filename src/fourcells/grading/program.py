"""A repaired notebook as a list of statements, to ask which of them an answer rests on."""

from collections.abc import Iterable
from dataclasses import dataclass

from labkit.notebook.cells import Cell, Role
from labkit.notebook.statements import Statement, statements


@dataclass(frozen=True, eq=False)
class Step:
    number: int
    cell: Cell
    statement: Statement
    # Whether the student wrote it. The handout's own lines in an answer cell are not theirs.
    is_students: bool


class Program:
    def __init__(self, cells: list[Cell], released: list[Cell]) -> None:
        self.cells = cells
        self.released = {cell.id: cell.source for cell in released}
        self.steps: list[Step] = []
        self._ends: dict[str, int] = {}
        for cell in cells:
            if cell.is_code and cell.role is not Role.TEST and not cell.only_shows:
                given = {each.text for each in statements(self.released.get(cell.id, ""))}
                for statement in statements(cell.source):
                    is_own = statement.text not in given and not statement.is_placeholder
                    self.steps.append(Step(len(self.steps), cell, statement, is_own))
            self._ends[cell.id] = len(self.steps)

    def steps_of(self, cell_id: str) -> list[Step]:
        return [step for step in self.steps if step.cell.id == cell_id]

    def binders(self, name: str) -> list[Step]:
        return [step for step in self.steps if name in step.statement.binds]

    def definition(self, name: str, cell_id: str) -> Step | None:
        """The statement that has set the name by the end of that cell."""
        return self._last_binder(name, self._ends[cell_id])

    def needed(self, names: Iterable[str], cell_id: str) -> list[Step]:
        """All that these names rest on at the end of that cell, in the notebook's order."""
        end = self._ends[cell_id]
        found: set[Step] = set()
        waiting = [(name, end) for name in names]
        while waiting:
            for step in self._makers(*waiting.pop()):
                if step not in found:
                    found.add(step)
                    # A function looks its names up when it is called.
                    at = end if step.statement.is_function else step.number
                    waiting += [(used, at) for used in step.statement.uses]
        return sorted(found, key=lambda step: step.number)

    def idle_cells(self) -> set[str]:
        """The ids of a lesson's own cells that nothing of the student's rests on."""
        idle = {cell.id for cell in self.cells if cell.is_demonstration}
        while True:
            used = {name for s in self.steps if s.cell.id not in idle for name in s.statement.uses}
            # A call such as `np.mean()` alters no module.
            changed = used - {
                n for s in self.steps if s.statement.is_import for n in s.statement.binds
            }
            wanted = {
                s.cell.id
                for s in self.steps
                if used & s.statement.binds or changed & s.statement.alters
            }
            if not idle & wanted:
                return idle
            idle -= wanted

    def _last_binder(self, name: str, before: int) -> Step | None:
        return next((s for s in reversed(self.steps[:before]) if name in s.statement.binds), None)

    def _makers(self, name: str, before: int) -> list[Step]:
        binder = self._last_binder(name, before)
        if binder is None:
            return []
        if binder.statement.is_import or binder.statement.is_function:
            return [binder]
        later = self.steps[binder.number : before]
        return [binder, *(step for step in later if name in step.statement.alters)]
