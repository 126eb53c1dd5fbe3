"""The forms that a function's result can take. Each splits a result into parts that earn marks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from labkit import expect
from labkit.equality import Within as Within
from labkit.words import select_items

Parts = dict[str, Any]
Form = Callable[[Any], Parts]


@dataclass(frozen=True)
class Lacking:
    """Stands for a part that the result does not have."""

    advice: str


@dataclass(frozen=True)
class Whole:
    what: str = "the result"

    def __call__(self, value: Any) -> Parts:
        return {self.what: value}


@dataclass(frozen=True)
class AnyOrder:
    """Numbers in a list, in any order."""

    def __call__(self, value: Any) -> Parts:
        expect.as_numbers(value, None, "the result")
        # nan has no order, so it goes last. Integers stay integers, to be compared exactly.
        return {"the result, sorted": sorted(value, key=lambda number: (number != number, number))}


@dataclass(frozen=True)
class InOrder:
    """A tuple or a list with these parts."""

    names: list[str]

    def __call__(self, value: Any) -> Parts:
        return dict(zip(self.names, expect.parts(value, self.names), strict=True))


@dataclass(frozen=True)
class Keys:
    """A dict or a series with these keys, in any letter case. An exact match comes first."""

    keys: list[Any]

    def __call__(self, value: Any) -> Parts:
        expect.require_mapping(value, self.keys)
        found = select_items(value.items(), self.keys)
        return {
            f"`{key}`": found.get(key, Lacking(f"The dict has no key {key!r}."))
            for key in self.keys
        }


@dataclass(frozen=True)
class Columns:
    """A frame. With `rows_by`, its rows go by that index or column, and else by their order."""

    columns: list[str]
    rows_by: str | None = None
    # Columns that only repeat the input, and make one part between them.
    copied: tuple[str, ...] = ()

    def __call__(self, value: Any) -> Parts:
        frame = expect.table(value, [], self.rows_by)
        if self.rows_by and not frame.index.is_unique:
            expect.wrong_form(f"The frame should have one row for each `{self.rows_by}`.", value)
        parts = {f"the column `{name}`": self._column(frame, name) for name in self.columns}
        if self.copied:
            copied = {name: self._column(frame, name) for name in self.copied}
            lacking = [column for column in copied.values() if isinstance(column, Lacking)]
            parts = {"the copied columns": lacking[0] if lacking else copied} | parts
        return parts

    def _column(self, frame: pd.DataFrame, name: str) -> Any:
        if name not in frame:
            return Lacking(f"The frame has no column {name!r}.")
        values = frame[name].tolist()
        return dict(zip(frame.index, values, strict=True)) if self.rows_by else values
