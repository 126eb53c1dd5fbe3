"""Find answers that an extension stored outside a cell's text, as e2xgrader does its choices."""

import json
import re

from fourcells import files
from labkit.notebook.cells import Cell
from labkit.notebook.saved import SavedCell

# Metadata keys that editors and grading tools write for their own use.
EDITOR_KEY = re.compile(
    r"""
    nbgrader | fourcells | id | name | tags | editable | deletable | trusted | collapsed | scrolled
    | autoscroll | jupyter | slideshow | format | raw_mimetype | execution | ExecuteTime | hidden
    | heading_collapsed | code_folding | hide_input | hide_output | run_control | init_cell
    | lines_to_\w+ | jp-\w+ | toc.* | colab.* | outputId | executionInfo | cellView | vscode
    | pycharm | datalore | deepnote.* | cell_id | source_hash | execution_\w+ | _uuid | _cell_guid
    | _kg_.* | _execution_state | papermill | cocalc | nteract | gather
    | application/vnd\.databricks.*
    """,
    re.X,
)
MAX_QUOTED_CHARACTERS = 500


def find_stored_answers(saved: list[SavedCell], released: list[Cell]) -> dict[str, str]:
    """By answer cell id, the JSON of the metadata and attachments that its release lacks."""
    answer_cells = {cell.id: cell for cell in released if cell.is_students}
    stored_answers = {}
    for cell in saved:
        for cell_id in answer_cells.keys() & cell.ids:
            changes = {
                key: value
                for key, value in cell.metadata.items()
                if not EDITOR_KEY.fullmatch(key)
                and value != answer_cells[cell_id].metadata.get(key)
            }
            for name, content in cell.unused_attachments.items():
                changes[f"attachment {name}"] = (
                    f"SHA-256 {files.digest([json.dumps(content)])[:12]}"
                )
            if changes:
                stored_answers[cell_id] = json.dumps(changes, sort_keys=True)
    return stored_answers


def describe_stored_answer(stored_answer: str) -> str:
    """The reason for review, for a value of `find_stored_answers`."""
    return (
        "The cell's text is unchanged, but its metadata or attachments may hold the answer: "
        f"`{stored_answer[:MAX_QUOTED_CHARACTERS]}`"
    )
