"""What the student has run in this Python, and which definitions an error prevented."""

import re
import traceback
from dataclasses import dataclass
from typing import Any

from IPython import get_ipython

from labkit import faults
from labkit.notebook.statements import Statement, statements

UNDEFINED = object()
LEADING_BLANK_LINES = re.compile(r"\A\s*\n")


@dataclass(frozen=True)
class FailedDefinition:
    """A name whose cell stopped at or before the statement that binds it."""

    error_name: str
    # Why the cell stopped, if the cause is outside that cell.
    external_cause: str
    # The name's value when the cell stopped, or UNDEFINED.
    value: object
    # Whether `value` is an answer from an earlier run, and not a placeholder or a partial result.
    is_stale: bool


_failed_definitions: dict[str, FailedDefinition] = {}
# The values, placeholders aside, that the running cell's names had when it started.
_previous_values: dict[str, object] = {}
# The value that each name last got from a placeholder statement.
_placeholders: dict[str, object] = {}


def record_cell_start(info: Any) -> None:
    namespace = get_ipython().user_ns
    names = {name for statement in statements(info.raw_cell) for name in statement.binds}
    _previous_values.clear()
    _previous_values.update(
        {name: namespace[name] for name in names if name in namespace and not is_placeholder(name)}
    )


def record_cell_end(code: str, error: BaseException | None, external_cause: str) -> None:
    # IPython removes leading blank lines before it numbers them.
    for statement in statements(LEADING_BLANK_LINES.sub("", code)):
        is_complete = error is None or statement.last_line < _find_error_line(error)
        for name in statement.binds:
            value = get_ipython().user_ns.get(name, UNDEFINED)
            if is_complete or (statement.is_import and value is not UNDEFINED):
                _failed_definitions.pop(name, None)
                if statement.is_placeholder:
                    _placeholders[name] = value
            else:
                is_stale = name in _previous_values and _previous_values[name] is value
                _failed_definitions[name] = FailedDefinition(
                    type(error).__name__, external_cause, value, is_stale
                )
    _previous_values.clear()


def get_failed_definition(name: str) -> FailedDefinition | None:
    """Return the failure of the last cell that binds `name`, unless the value changed since."""
    failure = _failed_definitions.get(name)
    is_unchanged = failure and failure.value is get_ipython().user_ns.get(name, UNDEFINED)
    return failure if is_unchanged else None


def is_placeholder(name: str) -> bool:
    """Whether `name` is `...`, or a function that only raises NotImplementedError."""
    return get_ipython().user_ns.get(name) is _placeholders.get(name, ...)


def last_definitions() -> dict[str, Statement]:
    """The statement that was last run for each name, whether or not it got to its end."""
    cells = list_executed_cells()
    return {name: each for cell in cells for each in statements(cell) for name in each.binds}


def list_executed_cells() -> list[str]:
    """Return the source of each cell run so far. The running cell is the last."""
    return get_ipython().history_manager.input_hist_raw if get_ipython() else []


def _find_error_line(error: BaseException) -> int:
    """Return the line that the cell had reached, or 0 if it did not compile."""
    frames = traceback.walk_tb(error.__traceback__)
    return next((line or 0 for frame, line in frames if faults.is_own(frame)), 0)
