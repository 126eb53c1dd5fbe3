"""One notebook's run in the sandbox: its cells, the calls from its tests, and what went wrong."""

import dataclasses
import re
from collections.abc import Iterable
from pathlib import Path

from fourcells.grading import outputs
from fourcells.grading.program import Program, Step
from fourcells.sandbox.kernel import Cause, Kernel, Stopped
from fourcells.sandbox.protocol import GradedCell, Response, Task
from labkit.answers import Reply, Request
from labkit.faults import Fault
from labkit.notebook.cells import Cell, Json
from labkit.notebook.statements import statements
from labkit.verdict import NO_INPUT

# Code that has used up one limit gets this share of it from then on.
SECOND_CHANCE = 1 / 30
LEAST_SECONDS = 0.1
# Only the wording of a note comes from here. Whose fault an error is, `doubt` decides.
EXPLANATIONS = {
    "ModuleNotFoundError": "needs a package that the grader lacks",
    "ImportError": "needs a package that the grader lacks",
    "FileNotFoundError": "needs a file that the grader lacks",
    "PermissionError": "needs a file or a connection that the grader forbids",
    "OSError": "needs a file or a connection that the grader lacks",
    "MemoryError": "ran out of memory",
}
# What a shell command or a library prints when the sandbox refuses it something.
REFUSAL_MESSAGE = re.compile(
    r"Permission denied|Operation not permitted|No space left on device|File too large"
    r"|name resolution|Could not resolve host|unable to resolve host|sh: .*not found"
)


@dataclasses.dataclass
class OutOfTime(Exception):
    cause: Cause


class Session:
    def __init__(self, kernel: Kernel, program: Program, own_files: dict[str, Path]) -> None:
        self.kernel, self.program, self.own_files = kernel, program, own_files
        self.notes: list[str] = []
        # Why each cell that stopped early did so, by its id.
        self.faults: dict[str, Fault] = {}
        # The first match of REFUSAL_MESSAGE in each cell's printed output, by its id.
        self.refusals: dict[str, str] = {}
        self.has_waited = False
        self._has_run_hidden_code = False
        # In an exam, the id that picks the student's numbers.
        self.student_id = ""
        self._budget = outputs.OutputBudget(kernel.limits)
        self._finished: list[str | GradedCell] = []
        self._too_slow: set[str] = set()
        self._processor_seconds = self._waited_seconds = 0.0
        kernel.start(own_files)

    def start_new_run(self) -> Session:
        """A session in a new process, where code that timed out here keeps its short limit."""
        session = Session(self.kernel, self.program, self.own_files)
        session._too_slow = set(self._too_slow)
        return session

    def run_cell(self, cell: Cell) -> list[Json]:
        """Run one of the notebook's cells, and return what it showed."""
        name = describe_cell(cell)
        try:
            shown = self.run_code(cell.source, cell.id)
        except Stopped as stop:
            self.notes.append(f"{name} {stop}, and was stopped.")
            self.faults[cell.id] = _in_cell(fault_of(stop), cell.source)
            return [outputs.error("Stopped", f"This cell {stop}, and was stopped.")]
        if shown.is_cut:
            self.notes.append(f"{name} showed too much, and its output was cut.")
        if shown.fault:
            self.faults[cell.id] = shown.fault
            if shown.fault.builtin in EXPLANATIONS:
                # Students read the notes, and an error's message could quote a hidden test.
                error = shown.fault.builtin if self._has_run_hidden_code else shown.fault
                self.notes.append(f"{name} {EXPLANATIONS[shown.fault.builtin]} ({error}).")
            elif shown.fault.message == NO_INPUT:
                self.notes.append(f"{name} stopped at input(), which the grader cannot answer.")
        return shown.outputs

    def run_code(self, task: str | GradedCell, cell_id: str) -> outputs.Shown:
        """Run code at that cell's place in the notebook."""
        code = task if isinstance(task, str) else task.code
        self._has_run_hidden_code |= isinstance(task, GradedCell) and code != task.released_code
        used = {name for each in statements(code) if not each.is_function for name in each.uses}
        reached = self._reached(used, cell_id) + [
            step for step in self.program.steps_of(cell_id) if not step.statement.is_function
        ]
        response = self._request(reached, task)
        self._finished.append(task)
        if refusal := REFUSAL_MESSAGE.search("".join(output.text for output in response.outputs)):
            self.refusals.setdefault(cell_id, refusal[0])
        shown = self._budget.accept(response.outputs)
        return dataclasses.replace(shown, fault=shown.fault and _in_cell(shown.fault, code))

    def ask(self, cell_id: str, requests: list[Request]) -> list[Reply]:
        names = {request.name for request in requests}
        return self._request(self._reached(names, cell_id), requests).replies

    def _reached(self, names: Iterable[str], cell_id: str) -> list[Step]:
        """The student's functions that code using these names may call."""
        needed = self.program.needed(names, cell_id)
        return [step for step in needed if step.statement.is_function]

    def _request(self, reached: list[Step], task: Task) -> Response:
        limits = self.kernel.limits
        seconds = limits.cell_seconds
        if any(step.statement.text in self._too_slow for step in reached):
            seconds = max(seconds * SECOND_CHANCE, LEAST_SECONDS)
        left = limits.notebook_seconds - self._processor_seconds
        try:
            return self.kernel.request(min(seconds, max(left, LEAST_SECONDS)), task)
        except Stopped as stop:
            self.has_waited |= stop.cause is Cause.WAITING
            if stop.cause is Cause.PROCESSOR_TIME:
                self.kernel.processor_seconds = min(seconds, left)
            if stop.cause is not Cause.OTHER:
                self._blame(reached, stop)
            raise
        finally:
            self._count_time()
            if not self.kernel.is_running:
                self._restart()

    def _blame(self, reached: list[Step], stop: Stopped) -> None:
        running = [s for s in reached if stop.fault and stop.fault.function in s.statement.binds]
        self._too_slow |= {step.statement.text for step in running or reached}

    def _count_time(self) -> None:
        self._processor_seconds += self.kernel.processor_seconds
        self._waited_seconds += self.kernel.waited_seconds
        if self._processor_seconds >= self.kernel.limits.notebook_seconds:
            raise OutOfTime(Cause.PROCESSOR_TIME)
        if self._waited_seconds >= self.kernel.limits.notebook_seconds:
            raise OutOfTime(Cause.WAITING)

    def _restart(self) -> None:
        """Bring a new process to where the last one was before the cell that ended it."""
        self.kernel.start(self.own_files)
        earlier, self._finished = self._finished, []
        for code in earlier:
            try:
                self._request([], code)
            except Stopped:
                continue
            self._finished.append(code)


def describe_cell(cell: Cell) -> str:
    first_line = cell.source.strip().split("\n")[0][:60]
    return f"The cell that starts `{first_line}`"


def fault_of(stop: Stopped) -> Fault:
    """A wait, a crash or a broken limit may be the machine's doing, wherever the code stood."""
    fault = stop.fault or Fault("Stopped")
    is_own_logic = fault.is_own_logic and stop.cause is Cause.PROCESSOR_TIME
    return dataclasses.replace(fault, message=f"it {stop}", is_own_logic=is_own_logic)


def _in_cell(fault: Fault, code: str) -> Fault:
    """IPython drops a cell's leading empty lines before it counts."""
    dropped = code[: len(code) - len(code.lstrip())].count("\n")
    return dataclasses.replace(fault, line_number=fault.line_number + dropped)
