"""Explain an error whose cause is in another cell: one that failed, has not run, or is blank."""

import builtins
import contextlib
import difflib
import re
from collections.abc import Iterable

from IPython import get_ipython

from labkit import folder, history
from labkit.faults import Fault
from labkit.notebook.saved import Unreadable, read_saved
from labkit.notebook.statements import Statement, statements

RUN_CELLS_ABOVE = "run the cells above first. After a restart, they all need to run again."
CALLED_NAME = re.compile(r"(?<![\w.])(\w+) *\(")
# The minimum difflib ratio for one name to be a misspelling of another.
MIN_NAME_SIMILARITY = 0.8


def explain_fault(fault: Fault, used_names: Iterable[str]) -> str:
    """Return the cause of `fault` in code that uses `used_names`, or "" if none is known."""
    if fault.missing_name:
        return explain_undefined_name(fault.missing_name)
    if fault.name == "NotImplementedError" or "ellipsis" in fault.message.lower():
        return explain_placeholder(used_names)
    if fault.name == "TypeError" and fault.message.endswith("object is not callable"):
        return _explain_shadowed_function(fault.line)
    return ""


def explain_failed_definition(name: str) -> str:
    """Return how the cell that binds `name` failed, or "" if it did not."""
    if not (failure := history.get_failed_definition(name)):
        return ""
    if failure.is_stale:
        effect = f"`{name}` is still your earlier answer"
    elif failure.value is history.UNDEFINED or history.is_placeholder(name):
        effect = f"`{name}` is not set"
    else:
        effect = f"`{name}` may be incomplete"
    if failure.external_cause:
        # A chain of failed cells has one root cause, which is the first line.
        root_cause = failure.external_cause.partition("\n")[0]
        return f"{root_cause}\nThat stopped the cell that sets `{name}`, so {effect}. Run it again."
    is_interrupted = failure.error_name == "KeyboardInterrupt"
    event = "was interrupted" if is_interrupted else f"stopped with {failure.error_name}"
    return f"The cell that sets `{name}` {event}, so {effect}. Fix that cell, and run it again."


def explain_undefined_name(name: str) -> str:
    """Return why `name` has no value, or "" if no cell is known to bind it."""
    if explanation := explain_failed_definition(name):
        return explanation
    *earlier_cells, running_cell = history.list_executed_cells() or [""]
    if name in _collect_bound_names(cell for cell in earlier_cells if cell != running_cell):
        # The cell failed before labkit was imported, skipped the assignment, or deleted the name.
        return (
            f"`{name}` is not defined, although a cell that sets it has run. If that cell shows "
            f"an error, {RUN_CELLS_ABOVE} If not, check that it always sets `{name}`."
        )
    if name in _collect_bound_names(_find_cells_above(running_cell)):
        return f"No cell that sets `{name}` has run, so {RUN_CELLS_ABOVE}"
    return ""


def explain_placeholder(used_names: Iterable[str]) -> str:
    """Return which of `used_names`, or of the names that their functions use, is unanswered."""
    for name in filter(history.is_placeholder, expand_function_uses(used_names)):
        return explain_failed_definition(name) or (
            f"`{name}` has no answer yet, and this code needs it. Write that answer first."
        )
    return ""


def explain_misspelled_answer(name: str) -> str:
    """Return which of the student's names resembles the missing `name`, or "" if none does."""
    candidates = {
        candidate.lower(): candidate
        for candidate in history.last_definitions()
        if candidate != name and candidate in get_ipython().user_ns
    }
    expected_names = _collect_bound_names(_read_released_cells())
    for match in difflib.get_close_matches(name.lower(), candidates, cutoff=MIN_NAME_SIMILARITY):
        if candidates[match] not in expected_names:
            return (
                f"Nothing is named `{name}`, but you set `{candidates[match]}`. Check the "
                f"spelling. If you meant another variable, {RUN_CELLS_ABOVE}"
            )
    return ""


def advise_on_unknown_name(fault: Fault) -> str:
    """Return the possible causes of a NameError that `explain_fault` cannot explain."""
    name = fault.missing_name
    order_advice = f"If a cell above sets `{name}`, {RUN_CELLS_ABOVE}"
    name_advice = f'Check the spelling of `{name}` (True, False, float("nan")).'
    if not re.search(rf"\b{name} *[.(\[]", fault.line):
        name_advice = f'If `{name}` is text, put it in quotes: "{name}". {name_advice}'
    # If the notebook's cells are known, none above binds `name`, except in an unsaved edit.
    advice = [name_advice, order_advice] if _find_notebook_cells() else [order_advice, name_advice]
    return "\n".join(advice)


def expand_function_uses(names: Iterable[str]) -> list[str]:
    """Return `names`, followed by the global names that their functions use, transitively."""
    definitions, expanded = history.last_definitions(), list(dict.fromkeys(names))
    for name in expanded:
        if name in definitions and definitions[name].is_function:
            expanded += sorted(definitions[name].uses.difference(expanded))
    return expanded


def _explain_shadowed_function(line: str) -> str:
    namespace, executed = get_ipython().user_ns, _list_statements(history.list_executed_cells())
    functions = {n for s in executed if s.is_function or s.is_import for n in s.binds}
    for name in CALLED_NAME.findall(line):
        was_function = name in functions or hasattr(builtins, name)
        if was_function and name in namespace and not callable(namespace[name]):
            return (
                f"A variable named `{name}` has replaced the function `{name}`. Rename the "
                "variable. Then restart, and run all the cells."
            )
    return ""


def _find_cells_above(running_cell: str) -> list[str]:
    """Return the notebook's cells above `running_cell`, or all of them if it is not located."""
    cells, names = _find_notebook_cells(), _collect_bound_names([running_cell])
    same_text = [i for i, cell in enumerate(cells) if cell.strip() == running_cell.strip()]
    same_names = [i for i, cell in enumerate(cells) if names & _collect_bound_names([cell])]
    return cells[: max(same_text or same_names, default=len(cells))]


def _find_notebook_cells() -> list[str]:
    """Return the code cells of the notebook that best matches what has run. It is only a guess."""
    executed = history.list_executed_cells()
    texts = {statement.text for statement in _list_statements(executed)}
    names = _collect_bound_names(executed)

    def count_matches(cells: list[str]) -> int:
        candidates = _list_statements(cells)
        shared_names = names & _collect_bound_names(cells)
        return len(texts.intersection(each.text for each in candidates)) + len(shared_names)

    notebooks = _read_code_cells("*.ipynb") + _read_code_cells("checks/*.json")
    return max(notebooks, key=count_matches, default=[])


def _read_released_cells() -> list[str]:
    return [cell for cells in _read_code_cells("checks/*.json") for cell in cells]


def _read_code_cells(pattern: str) -> list[list[str]]:
    """Return the code of each readable notebook that matches the glob `pattern`."""
    notebooks = []
    for path in sorted(folder.path.glob(pattern)):
        with contextlib.suppress(Unreadable, OSError):
            notebooks.append([cell.text for cell in read_saved(path) if cell.is_code])
    return notebooks


def _list_statements(cells: Iterable[str]) -> list[Statement]:
    return [statement for cell in cells for statement in statements(cell)]


def _collect_bound_names(cells: Iterable[str]) -> set[str]:
    return {name for statement in _list_statements(cells) for name in statement.binds}
