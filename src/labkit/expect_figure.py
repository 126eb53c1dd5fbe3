"""Compare a saved figure, as `figure_reading` recorded it, with what is expected."""

import itertools
import re
from typing import Any, NoReturn

import numpy as np

from labkit import expect, mistakes
from labkit.axis_labels import check_axis_labels, find_quantities
from labkit.figure_reading import Panel, Picture, bare_panel
from labkit.matrix_reading import Grid, as_matrix, numbered, read_grid
from labkit.quantities import MATRIX_ALTERNATIVES, PREDICTED_CLASS, TRUE_CLASS
from labkit.verdict import CheckFailed, Mistake, Outcome

WRONG_CELLS = Mistake(
    "Wrong layout of the figure",
    "Each panel should show four numbers, one in each cell of a 2 by 2 grid.",
    2,
)
SHARES_FOR_COUNTS = Mistake("Shares in place of counts", "The cells should show counts.", 2)
COUNTS_ROUNDED = Mistake(
    "Counts rounded",
    'A large count is written like 1e+02. Give the drawing function the format "d".',
    2,
)
WRONG_SIZE = Mistake(
    "Wrong figure size",
    "The saved figure is not of the size that was asked for. Unless it is given `ax=`, "
    "scikit-learn draws on a new figure of its own.",
    2,
)
STACKED = Mistake("Wrong layout of the figure", "The panels should stand side by side.", 2)
AXES_MISLABELLED = Mistake(
    "Axes mislabelled",
    "The labels on the axes do not match the cells. The true class runs down the side, "
    "and the negative class is named first.",
    2,
)
CELLS_MISNAMED = Mistake(
    "Cells misnamed",
    "A name in a cell does not match its place. Row by row, they are tn, fp, fn and tp.",
    2,
)
NOT_READ = Mistake(
    "Figure not understood",
    "This check cannot make out your figure, so a marker would have to look at it. "
    "To be sure of the points, draw it as the lessons do.",
)
CELL_NAMES = [
    r"\btn\b|true[ _-]?neg|rejection",
    r"\bfp\b|false[ _-]?pos|false alarm",
    r"\bfn\b|false[ _-]?neg|\bmiss",
    r"\btp\b|true[ _-]?pos|\bhits?\b",
]
NEGATIVE = r"\b(not?|non|false|slow|0|neg(ative)?|benign|unsold)\b"
POSITIVE = r"\b(true|fast|1|yes|pos(itive)?|malignant|sold)\b"


def require_saved(picture: Picture) -> None:
    if picture["state"] == "missing":
        raise CheckFailed(Outcome.WRONG_FORM, mistakes.NOT_SAVED)
    if picture["state"] == "other":
        cannot_read("It is not a PNG as matplotlib saved it in this run.")


def cannot_read(why: str) -> NoReturn:
    failure = CheckFailed(Outcome.WRONG_FORM, NOT_READ, why)
    failure.doubt = f"The test cannot make out the figure. {why}"
    raise failure


def panels(picture: Picture, count: int, inches: tuple[float, float] | None = None) -> list[Panel]:
    """The panels that hold a matrix, from left to right."""
    found = _matrices(picture)
    if len(found) < count:
        advice = f"The file should have {count} matrices, and it has {len(found)}."
        raise CheckFailed(Outcome.WRONG_FORM, Mistake(WRONG_CELLS.name, advice, 2))
    if len(found) > count:
        cannot_read(f"It has {len(found)} matrices, where {count} were asked for.")
    if inches:
        size(picture, inches)
    if any(
        left["right"] > (right["left"] + right["right"]) / 2
        for left, right in itertools.pairwise(found)
    ):
        raise CheckFailed(Outcome.WRONG_FORM, STACKED)
    return found


def size(picture: Picture, inches: tuple[float, float]) -> None:
    if not expect.same(picture["inches"], inches):
        detail = f"Expected {list(inches)} inches, and got {picture['inches']}"
        raise CheckFailed(Outcome.WRONG_FORM, WRONG_SIZE, detail)


def cells(panel: Panel, decimals: int | None = None) -> np.ndarray:
    """The panel's shares, top row first. A count beside each is passed over."""
    readings = _grid(panel).readings()
    written = [r for r in readings if all(re.fullmatch(rf"\d*\.\d{{{decimals}}}", t) for t in r)]
    if decimals and not written:
        detail = f"They read {', '.join(readings[0])}"
        raise CheckFailed(Outcome.WRONG_FORM, mistakes.DEFAULT_FORMAT, detail)
    shares = [reading for reading in readings if (as_matrix(reading) <= 1).all()]
    return as_matrix((written or shares or readings)[0])


def labels(panel: Panel) -> None:
    """A matrix needs no labels. Those on its axes, ticks and cells must match its layout."""
    grid = _grid(panel)
    classes = [TRUE_CLASS, PREDICTED_CLASS]
    tick_quantities = [
        find_quantities(" ".join(names), classes) for names in (grid.row_names, grid.column_names)
    ]
    is_transposed = tick_quantities == [{PREDICTED_CLASS}, {TRUE_CLASS}]
    if is_transposed or _starts_positive(grid.row_names) or _starts_positive(grid.column_names):
        expect.wrong_value(AXES_MISLABELLED)
    for place, text in enumerate(grid.cells):
        named = [n for n, name in enumerate(CELL_NAMES) if re.search(name, text.lower())]
        if named and place not in named:
            expect.wrong_value(CELLS_MISNAMED, f"One cell reads {' '.join(text.split())!r}.")
    check_axis_labels(panel, PREDICTED_CLASS, TRUE_CLASS, MATRIX_ALTERNATIVES)


def title(panel: Panel, words: str, heading: str = "") -> None:
    if words.lower() not in " ".join(f"{panel['title']} {heading}".lower().split()):
        raise CheckFailed(Outcome.WRONG_FORM, mistakes.NO_TITLE, f"Looked for the title {words!r}.")


def titled_anywhere(picture: Picture, words: str) -> None:
    require_saved(picture)
    everywhere = " ".join([picture["heading"], *(panel["title"] for panel in picture["panels"])])
    title(_matrices(picture)[0], words, everywhere)


def counts(picture: Picture, want: Any, suspects: expect.Suspects = (), titled: str = "") -> None:
    """One confusion matrix of counts. Shares or other panels may stand beside it."""
    shown = []
    for panel in _matrices(picture):
        readings = [reading for reading in _grid(panel).readings() if _holds_counts(reading)]
        right = [reading for reading in readings if expect.same(as_matrix(reading), want)]
        shown += [(panel, reading) for reading in (right or readings)[:1]]
    if not shown:
        raise CheckFailed(Outcome.WRONG_FORM, SHARES_FOR_COUNTS)
    is_right = [expect.same(as_matrix(reading), want) for _, reading in shown]
    if any(is_right) and not all(is_right):
        cannot_read("It has several matrices of counts, which differ.")
    panel, reading = shown[0]
    if not is_right[0] and any("e" in text for text in reading):
        expect.wrong_value(COUNTS_ROUNDED, f"The cells read {', '.join(reading)}.")
    expect.matrix(
        as_matrix(reading).astype(int).tolist(), want, suspects, "the cells of the figure"
    )
    labels(panel)
    if titled:
        titled_anywhere(picture, titled)


def _matrices(picture: Picture) -> list[Panel]:
    require_saved(picture)
    if found := [panel for panel in picture["panels"] if read_grid(panel)]:
        return found
    # Each cell may be a small panel of its own.
    texts = [text for panel in picture["panels"] for text in panel["texts"]]
    if len(picture["panels"]) >= 4 and read_grid(whole := bare_panel(texts)):
        return [whole]
    numbers = [len(numbered(panel)) for panel in picture["panels"]]
    has_table = any(any(map(any, panel["table"])) for panel in picture["panels"])
    if not has_table and not any(numbers):
        raise CheckFailed(Outcome.WRONG_FORM, mistakes.BLANK_FIGURE)
    if not has_table and max(numbers) < 4 and any(p["is_shaded"] for p in picture["panels"]):
        raise CheckFailed(
            Outcome.WRONG_FORM, mistakes.LOST_CLASS if max(numbers) == 1 else WRONG_CELLS
        )
    return cannot_read("Its numbers do not stand in a 2 by 2 grid.")


def _grid(panel: Panel) -> Grid:
    return read_grid(panel) or cannot_read("Its numbers do not stand in a 2 by 2 grid.")


def _holds_counts(reading: list[str]) -> bool:
    return not any("%" in text for text in reading) and not (as_matrix(reading) % 1).any()


def _starts_positive(names: list[str]) -> bool:
    """The two names must differ as the classes do: "True 0" and "True 1" start with a negative."""
    if len(names) != 2:
        return False
    first, second = (set(re.findall(r"\w+", name.lower())) for name in names)
    own, other = " ".join(first - second), " ".join(second - first)
    return not re.search(NEGATIVE, own) and bool(
        re.search(POSITIVE, own) or re.search(NEGATIVE, other)
    )
