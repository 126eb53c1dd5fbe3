"""Turn an answer into plain data, so that no method of the student's takes part in judging it."""

import numbers
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence, Set
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Handle:
    """Names an object that is not data. The object stays in the student's process."""

    number: int


class Items(list):
    """Any sequence of the student's. It equals a tuple of the same items too."""

    def __eq__(self, other: object) -> bool:
        return super().__eq__(list(other) if isinstance(other, tuple) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def encode(value: Any, kept: list[Any]) -> Any:
    """A value that JSON can carry. Objects that are not data are added to `kept`."""
    if value is None or value is pd.NaT:
        return None
    if value is ...:
        raise NotImplementedError
    if value is pd.NA:
        return float("nan")
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, datetime | np.datetime64):
        return {"time": pd.Timestamp(value).isoformat()}
    if isinstance(value, date):
        return {"date": value.isoformat()}
    if isinstance(value, timedelta | np.timedelta64):
        return {"seconds": pd.Timedelta(value).total_seconds()}
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, complex | np.complexfloating):
        return {"complex": [float(value.real), float(value.imag)]}
    return _encode_container(value, kept)


def _encode_container(value: Any, kept: list[Any]) -> Any:
    if isinstance(value, pd.DataFrame):
        return {
            "frame": [encode(column.to_numpy(), kept) for _, column in value.items()],
            "columns": list(map(_encode_label, value.columns)),
            "index": list(map(_encode_label, value.index)),
        }
    if isinstance(value, pd.Series):
        index = list(map(_encode_label, value.index))
        return {"series": encode(value.to_numpy(), kept), "index": index}
    if isinstance(value, np.ndarray | pd.Index | pd.api.extensions.ExtensionArray):
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return array.tolist()
        return [encode(item, kept) for item in array] if array.ndim else encode(array[()], kept)
    if isinstance(value, Mapping):
        return {"dict": [[_encode_label(key), encode(item, kept)] for key, item in value.items()]}
    if isinstance(value, Sequence | Set | MappingView | Iterator):
        return [encode(item, kept) for item in value]  # type: ignore[union-attr]
    kept.append(value)
    return {"object": len(kept) - 1, "type": type(value).__name__}


def _encode_label(label: Any) -> Any:
    """A label must be comparable, so one that is not data, such as an interval, goes as text."""
    if type(label) in (str, int):
        return label
    if isinstance(label, tuple):
        return list(map(_encode_label, label))
    if isinstance(label, frozenset):
        return {"set": list(map(_encode_label, label))}
    objects: list[Any] = []
    encoded = encode(label, objects)
    return str(label) if objects else encoded


def normalize_label(label: Any) -> Any:
    """Return a key that is equal for an author's `label` and for the same one from a student."""
    if type(label) in (str, int):
        return label
    if isinstance(label, list | tuple):
        return tuple(map(normalize_label, label))
    if isinstance(label, frozenset):
        return frozenset(map(normalize_label, label))
    label = _hashable(decode(_encode_label(label), lambda handle, kind: kind))
    if isinstance(label, float) and label != label:
        return None
    return pd.Timestamp(label) if isinstance(label, date) else label


def decode(value: Any, stand_in: Callable[[Handle, str], Any]) -> Any:
    """`stand_in` makes what a test holds in place of an object, from its handle and type name."""

    def inner(part: Any) -> Any:
        return decode(part, stand_in) if isinstance(part, list | dict) else part

    def labels(part: list[Any]) -> list[Any]:
        return [_hashable(label) for label in inner(part)]

    match value:
        case list():
            return Items(map(inner, value))
        case {"frame": columns, "columns": names, "index": index}:
            frame = pd.DataFrame(dict(enumerate(inner(columns))), index=labels(index))
            frame.columns = pd.Index(labels(names), tupleize_cols=False)
            return frame
        case {"series": items, "index": index}:
            return pd.Series(inner(items), index=labels(index))
        case {"dict": pairs}:
            return {_hashable(inner(key)): inner(item) for key, item in pairs}
        case {"set": members}:
            return frozenset(labels(members))
        case {"complex": [real, imaginary]}:
            return complex(real, imaginary)
        case {"time": text}:
            return pd.Timestamp(text)
        case {"date": text}:
            return date.fromisoformat(text)
        case {"seconds": seconds}:
            return pd.Timedelta(seconds=seconds)
        case {"object": number, "type": name}:
            return stand_in(Handle(int(number)), str(name)[:40])
    return value


def _hashable(label: Any) -> Any:
    if isinstance(label, list):
        return tuple(map(_hashable, label))
    return str(label) if isinstance(label, dict | pd.Series | pd.DataFrame) else label
