"""Read a notebook's source: a jupytext percent script."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import jupytext
import msgspec
import yaml

from fourcells.authoring.places import AuthorsFaults, Place, read_source

# Metadata that jupytext and notebook editors add. It is no option of ours.
EDITOR_METADATA = frozenset(
    """cell_depth cell_marker lines_to_end_of_cell_marker lines_to_next_cell region_name title
    collapsed deletable editable id jupyter name scrolled slideshow tags
    colab vscode nbgrader pycharm""".split()  # noqa: SIM905
)
QUESTION_OPTIONS = ("points", "label", "topic", "lesson")


class Header(msgspec.Struct, forbid_unknown_fields=True):
    order: int = 1000
    minutes: int = 30
    # For a lesson: the assignment that its practices belong to.
    assignment: str = ""
    # For a practice notebook: the exam whose questions it asks.
    practises: str = ""


class CellOptions(msgspec.Struct, forbid_unknown_fields=True):
    question: str = ""
    points: Annotated[float, msgspec.Meta(ge=0)] | None = None
    label: str | int = ""
    topic: str = ""
    lesson: int | None = None
    before_check: bool = False
    only_shows: bool = False
    for_marker: bool = False
    # It stands between a question and its answer.
    before_answer: bool = False
    # It starts a section of an exam.
    section: str = ""


@dataclass
class ScriptCell:
    kind: str
    source: str
    options: CellOptions
    place: Place


def read_script(path: Path) -> tuple[Header, list[ScriptCell]]:
    text = read_source(path)
    try:
        script = jupytext.reads(text, fmt="py:percent")
    except yaml.YAMLError as error:
        raise AuthorsFaults([f"{Place(path, 1)}: the header is not YAML: {error}"]) from error
    if not script.cells:
        raise AuthorsFaults([f"{path} has no cells."])
    starts = [n for n, line in enumerate(text.split("\n"), 1) if re.match(r"\s*# ?%%(\s|$)", line)]
    # Code above the first marker is a cell too.
    starts = [1] * (len(script.cells) - len(starts)) + starts
    cells = []
    for cell, line in zip(script.cells, starts, strict=False):
        place = Place(path, line)
        options = _read_options(cell.metadata, place)
        cells.append(ScriptCell(cell.cell_type, cell.source, options, place))
    return _typed(script.metadata.get("fourcells", {}), Header, Place(path, 1)), cells


def _read_options(metadata: dict[str, object], place: Place) -> CellOptions:
    """A question that goes unrecognised would release its model answer as text."""
    if text := metadata.get("incorrectly_encoded_metadata"):
        raise AuthorsFaults([f'{place}: cannot parse the options `{text}`. Write name="value".'])
    given = {key: value for key, value in metadata.items() if key not in EDITOR_METADATA}
    options = _typed(given, CellOptions, place)
    if not options.question and (orphans := [key for key in QUESTION_OPTIONS if key in given]):
        raise AuthorsFaults([f'{place}: the option `{orphans[0]}` needs question="name".'])
    return options


def _typed[Options](given: object, kind: type[Options], place: Place) -> Options:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise AuthorsFaults([f"{place}: {error}."]) from error
