"""Match a typed word to one of a question's options, or a key to one of a dict's."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from labkit.plain import normalize_label

# An underscore, or a hyphen next to a letter. A sign, or the hyphen in "1-2", is not one.
SEPARATOR = re.compile(r"_|(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])")
# A word with brackets, quotes or emphasis around it, or with punctuation after it.
DECORATED_WORD = re.compile(r"""[(\[{"'`“‘*]*(\w+)[)\]}"'`”’*.,:;!?]*""")


def find_option(text: str, options: Sequence[str]) -> str | None:
    """Return the option that `text` stands for. The closest match wins, and a tie gives None.

    Raises ValueError if two options differ only in letter case, spacing, hyphens or underscores.
    """
    keys = [_remove_separators(option) for option in options]
    if colliding := [o for o, key in zip(options, keys, strict=True) if keys.count(key) > 1]:
        raise ValueError(f"options {colliding} differ only in letter case, spacing or hyphens.")
    normalizers: list[Callable[[str], str]] = [str, _fold, _remove_separators, _remove_punctuation]
    for normalize in normalizers:
        if matches := [option for option in options if normalize(option) == normalize(text)]:
            return matches[0] if len(matches) == 1 else None
    # "F1 score" and "recall_score" stand for "f1" and "recall".
    stem = _remove_punctuation(text).removesuffix("score")
    return next((o for o, key in zip(options, keys, strict=True) if key == stem), None)


def list_right_options(right: str | Sequence[str], options: Sequence[str]) -> list[str]:
    """Expand `right`: an option, a list of options, or a string of one-letter options."""
    names = [right] if isinstance(right, str) and right in options else list(right)
    if not names or not set(names) <= set(options):
        raise ValueError(f"right={right!r} must name one or more of the options {list(options)}.")
    return names


def select_items(items: Iterable[tuple[Any, Any]], keys: Sequence[Any]) -> dict[Any, Any]:
    """Return the value in `items` for each of `keys` that has one.

    An exact key wins. Otherwise its text matches in any letter case, unless that is ambiguous.
    """
    values = {normalize_label(label): value for label, value in items}
    labels = {key: normalize_label(key) for key in keys}
    selected = {key: values.pop(label) for key, label in labels.items() if label in values}
    missing = [key for key in keys if key not in selected]
    for key in missing:
        text = str(key).casefold()
        matches = [value for label, value in values.items() if str(label).casefold() == text]
        if len(matches) == 1 == sum(str(other).casefold() == text for other in missing):
            selected[key] = matches[0]
    return selected


def _fold(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())


def _remove_separators(text: str) -> str:
    return _fold(SEPARATOR.sub("", text))


def _remove_punctuation(text: str) -> str:
    text = _remove_separators(text)
    return match[1] if (match := DECORATED_WORD.fullmatch(text)) else text
