"""Check that an axis label names the quantity that is plotted on that axis.

A label that names only another quantity fails. A label that names no known quantity, or that names
both the expected quantity and another, goes to review.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from labkit.figure_reading import Panel, Picture
from labkit.verdict import CheckFailed, Mistake, Outcome
from labkit.work import Work

LABEL_MISSING = Mistake("Axes not labelled", "The saved file needs a label on each axis.")
LABEL_UNKNOWN = Mistake(
    "Axis label not recognised",
    "This check cannot tell whether the label is right, so a marker would have to look at it. "
    "To be sure of the points, use the words of the question.",
)
# The names that pandas gives to the axes of a crosstab of unnamed arrays.
PLACEHOLDER = re.compile(r"(row|col) 0|none")


@dataclass(frozen=True)
class Quantity:
    """Patterns match from the start of a word, in the text that `normalize_label` returns."""

    name: str
    pattern: str
    # Accepted on this quantity's own axis if no `pattern` matches. Never a reason to fail.
    generic_pattern: str = ""


def normalize_label(label: str) -> str:
    """Return `label` as lowercase words, with "1 -" and "100% -" written as "one minus"."""
    text = re.sub(r"\\(math|text)\w*|[${}]", "", label.lower())
    text = re.sub(r"\b(1|100) *%? *([-\u2010-\u2015\u2212]|minus)", " one minus ", text)
    return " ".join(re.findall(r"[^\W_]+", text))


def find_quantities(label: str, quantities: Sequence[Quantity]) -> set[Quantity]:
    """Return the quantities that `label` names. A match inside a longer match does not count."""
    text = normalize_label(label)
    matches = [
        (*match.span(), quantity)
        for quantity in quantities
        for match in re.finditer(rf"\b(?:{quantity.pattern})", text)
    ]
    return {
        quantity
        for start, end, quantity in matches
        if not any(a <= start and end <= b and b - a > end - start for a, b, _ in matches)
    }


def check_axis_labels(
    panel: Panel, x: Quantity, y: Quantity, other_quantities: Sequence[Quantity] = ()
) -> None:
    """Check the labels that `panel` has against `x` and `y`. An axis with no label passes."""
    unknown_labels = []
    for axis, label, expected in (("x", panel["xlabel"], x), ("y", panel["ylabel"], y)):
        text = normalize_label(label)
        if not label.strip() or PLACEHOLDER.fullmatch(text):
            continue
        named = find_quantities(label, [x, y, *other_quantities])
        description = f"The {axis} axis is labelled {label[:80]!r}."
        if named and expected not in named:
            actual_name = min(quantity.name for quantity in named)
            advice = f"The label on the {axis} axis names {actual_name}, and not {expected.name}."
            raise CheckFailed(Outcome.WRONG_VALUE, Mistake("Axes mislabelled", advice), description)
        is_generic = expected.generic_pattern and re.search(
            rf"\b(?:{expected.generic_pattern})", text
        )
        if len(named) > 1 or not (named or is_generic):
            unknown_labels.append(f"{description} It should name {expected.name}.")
    if unknown_labels:
        _request_review(" ".join(unknown_labels))


def require_axis_labels(
    picture: Picture,
    panel: Panel,
    x: Quantity,
    y: Quantity,
    other_quantities: Sequence[Quantity] = (),
) -> None:
    """As `check_axis_labels`, but both axes of `panel`, which is in `picture`, need a label."""
    check_axis_labels(panel, x, y, other_quantities)
    if panel["xlabel"].strip() and panel["ylabel"].strip():
        return
    has_other_text = panel["texts"] or picture["heading"] not in panel["title"]
    has_labels_elsewhere = any(other["xlabel"].strip() for other in picture["panels"]) and any(
        other["ylabel"].strip() for other in picture["panels"]
    )
    if has_other_text or has_labels_elsewhere:
        _request_review("An axis has no label, but the figure has other text that could be one.")
    raise CheckFailed(Outcome.WRONG_FORM, LABEL_MISSING)


def grade_labelled_panel(
    work: Work,
    picture: Picture,
    find_panel: Callable[[], Panel],
    x: Quantity,
    y: Quantity,
    other_quantities: Sequence[Quantity] = (),
) -> None:
    """Give two thirds of the points if `find_panel` returns, and the rest for its labels."""
    panel = None
    with work.part("the curve", 2):
        panel = find_panel()
    if panel:
        with work.part("the labels"):
            require_axis_labels(picture, panel, x, y, other_quantities)


def _request_review(reason: str) -> NoReturn:
    failure = CheckFailed(Outcome.WRONG_FORM, LABEL_UNKNOWN, reason)
    failure.doubt = f"The test cannot judge the axis labels. {reason}"
    raise failure
