"""Find the notebook that the student has open, or say why it cannot be found."""

import ast
import contextlib
import json
import os
import sys
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from IPython import get_ipython

from labkit import folder, history, saving
from labkit.notebook.saved import SET_UP_START, SavedCell, Unreadable, parse_saved, read_saved
from labkit.notebook.statements import bound_names, parse
from labkit.verdict import ShortError

VS_CODE_PATH_NAME = "__vsc_ipynb_file__"
# Colab's page uploads the whole notebook in its reply. Any other client may never reply.
COLAB_PAGE_TIMEOUT_SECONDS, UNKNOWN_CLIENT_TIMEOUT_SECONDS = 20, 2
NOT_CHECKED = "The notebook has not been checked."
RUN_AND_SAVE = "Restart, run all the cells, save, and run this cell again."


class Editor(Enum):
    COLAB = auto()
    # Its kernel may be on another machine, as with Colab's extension.
    VS_CODE = auto()
    JUPYTER = auto()
    UNKNOWN = auto()


@dataclass
class Opened:
    cells: list[SavedCell]
    # None in Colab, where the notebook is no file until it is downloaded.
    path: Path | None
    # Whether these are known to be the cells on the screen. If not, they match what has run.
    is_current: bool


def detect_editor() -> Editor:
    cell_id = str(_get_request_metadata().get("cellId"))
    if VS_CODE_PATH_NAME in get_ipython().user_ns or cell_id.startswith("vscode-notebook-cell:"):
        return Editor.VS_CODE
    if "google.colab" in sys.modules:
        return Editor.COLAB
    return Editor.JUPYTER if "JPY_SESSION_NAME" in os.environ else Editor.UNKNOWN


def find_notebook(name: str, answer_names: frozenset[str], filename: str = "") -> Opened | None:
    """Return the open notebook of the assignment `name`, or the file `filename` if it is given.

    Returns None if the kernel can read no such file. Raises ShortError if there is one, but it
    may be stale or another notebook. `answer_names` are the names that the questions ask for.
    """
    if filename:
        return _read_if_it_matches_history(folder.path / filename, answer_names)
    match detect_editor():
        case Editor.COLAB:
            # A notebook on Colab's machine is an uploaded copy, never the open one.
            return _request_from_colab()
        case Editor.VS_CODE:
            path = Path(get_ipython().user_ns.get(VS_CODE_PATH_NAME, ""))
            return _read_if_it_matches_history(path, answer_names) if path.is_file() else None
        case Editor.JUPYTER:
            return _save_and_read(name)
        case Editor.UNKNOWN:
            return _find_by_history(name, answer_names)


def _get_request_metadata() -> dict[str, object]:
    """Return what the editor sent with the running cell. A terminal's shell has no request."""
    return getattr(get_ipython(), "parent_header", {}).get("metadata", {})


def _request_from_colab() -> Opened | None:
    is_page = "colab" in _get_request_metadata()
    timeout = COLAB_PAGE_TIMEOUT_SECONDS if is_page else UNKNOWN_CLIENT_TIMEOUT_SECONDS
    # Colab does not document this request, so any failure is expected.
    with contextlib.suppress(Exception):
        messaging = sys.modules["google.colab"]._message
        reply = messaging.blocking_request("get_ipynb", timeout_sec=timeout)
        return Opened(parse_saved(json.dumps(reply["ipynb"]).encode()), None, is_current=True)
    return None


def _save_and_read(name: str) -> Opened:
    if path := saving.save_open_notebook():
        return Opened(_read_cells(path), path, is_current=True)
    raise ShortError(
        f"{NOT_CHECKED} This cell found no new save of it in {saving.SAVE_TIMEOUT_SECONDS} "
        "seconds.\nRun this cell again, and stay in this tab until it ends. If this message "
        f"repeats, save, and give the file's name: {_format_call(name, 'FILE.ipynb')}"
    )


def _read_if_it_matches_history(path: Path, answer_names: frozenset[str]) -> Opened:
    cells = _read_cells(path)
    if changed_names := _find_changed_names(cells, answer_names):
        raise ShortError(
            f"{NOT_CHECKED} The cell that sets `{min(changed_names)}` in the saved {path.name} "
            f"differs from what you last ran.\n{RUN_AND_SAVE}"
        )
    return Opened(cells, path, is_current=False)


def _find_by_history(name: str, answer_names: frozenset[str]) -> Opened | None:
    """Return the only notebook of the assignment `name` that matches the answers that have run."""
    candidates = []
    for path in sorted(folder.path.glob("*.ipynb")):
        with contextlib.suppress(Unreadable, OSError):
            cells = read_saved(path)
            if any(f'("{name}"' in cell.text for cell in cells if cell.is_code):
                candidates.append(Opened(cells, path, is_current=False))
    if not candidates:
        return None
    matches = [each for each in candidates if not _find_changed_names(each.cells, answer_names)]
    has_run_answers = not answer_names or answer_names & history.last_definitions().keys()
    if not (matches and has_run_answers):
        raise ShortError(
            f"{NOT_CHECKED} No saved file in {folder.path} matches the answers that you have run."
            f"\n{RUN_AND_SAVE}"
        )
    if len(matches) > 1:
        filenames = ", ".join(each.path.name for each in matches if each.path)
        raise ShortError(
            f"{NOT_CHECKED} This cell cannot tell which file is this notebook: {filenames}.\n"
            f"Save it, and give its name: {_format_call(name, 'FILE.ipynb')}"
        )
    return matches[0]


def _find_changed_names(cells: list[SavedCell], answer_names: frozenset[str]) -> set[str]:
    """Return the answers, and the names bound in `cells`, that a cell not among them last set."""
    saved_code = [cell.text for cell in cells if cell.is_code]
    saved_trees = set(map(_normalize_code, saved_code))
    last_cells = {
        name: code
        for code in history.list_executed_cells()
        if SET_UP_START not in code
        for name in bound_names(code)
    }
    names = answer_names.union(*map(bound_names, saved_code)) & last_cells.keys()
    return {name for name in names if _normalize_code(last_cells[name]) not in saved_trees}


def _normalize_code(code: str) -> str:
    """Drop comments and layout, which an editor may change as it saves."""
    with contextlib.suppress(RecursionError):
        if tree := parse(code):
            return ast.dump(tree)
    return code.strip()


def _read_cells(path: Path) -> list[SavedCell]:
    if not path.is_file():
        raise ShortError(f"There is no file {path.name} in {path.parent}.")
    try:
        return read_saved(path)
    except Unreadable as problem:
        raise ShortError(f"{path.name} {problem}. The grader could not read it either.") from None


def _format_call(name: str, filename: str) -> str:
    return f'labkit.hand_in("{name}", "{filename}")'
