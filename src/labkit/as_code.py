"""Write a value as Python that a student can paste."""

import dataclasses
import functools
import math
import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

from labkit.rounding import Approximate, Derived

IMPORTS = {"np": "import numpy as np", "pd": "import pandas as pd"}


@dataclasses.dataclass(frozen=True)
class Expression:
    """An input that is too long to spell out, given as the code that makes it."""

    code: str
    imports: str = ""

    @functools.cached_property
    def value(self) -> Any:
        names: dict[str, Any] = {"np": np, "pd": pd}
        exec(self.imports, names)
        return eval(self.code, names)


def value_of(argument: Any) -> Any:
    return argument.value if isinstance(argument, Expression) else argument


def as_code(value: Any, digits: int = 17, with_margins: bool = False) -> str:
    """Floats keep `digits` significant digits. `with_margins` keeps what a derived one accepts."""

    def inner(part: Any) -> str:
        return as_code(part, digits, with_margins)

    if isinstance(value, pd.DataFrame):
        columns = {name: column.tolist() for name, column in value.items()}
        return f"pd.DataFrame({inner(columns)}{_index(value)})"
    if isinstance(value, pd.Series):
        name = "" if value.name is None else f", name={value.name!r}"
        return f"pd.Series({inner(value.tolist())}{_index(value)}{name})"
    if isinstance(value, np.ndarray):
        return f"np.array({inner(value.tolist())})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inner(key)}: {inner(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return f"({', '.join(map(inner, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, list):
        return f"[{', '.join(map(inner, value))}]"
    if isinstance(value, set | frozenset):
        return f"{type(value).__name__}([{', '.join(sorted(map(inner, value)))}])"
    if value is pd.NaT or value is pd.NA:
        return "pd.NaT" if value is pd.NaT else "pd.NA"
    if isinstance(value, pd.Interval):
        return f"pd.Interval({inner(value.left)}, {inner(value.right)}, {value.closed!r})"
    if isinstance(value, pd.Period):
        return f"pd.{value!r}"
    if isinstance(value, timedelta):
        return f"pd.{pd.Timedelta(value)!r}"
    if with_margins and isinstance(value, Approximate | Derived) and math.isfinite(value):
        return f"Approximate({inner(float(value))}, {inner(value.margin)})"
    if isinstance(value, date):
        return f"pd.Timestamp({str(value)!r})"
    if isinstance(value, np.generic):
        return inner(value.item())
    if isinstance(value, float):
        rounded = float(f"{value:.{digits}g}") if abs(value) < 1000 else float(value)
        return repr(rounded) if math.isfinite(value) else f'float("{value}")'
    return repr(value)


def call_as_code(name: str, arguments: tuple, options: Mapping[str, Any] | None = None) -> str:
    """With the imports that it needs, and a line for each argument if it is long."""
    given = [each.code if isinstance(each, Expression) else as_code(each) for each in arguments]
    given += [f"{key}={as_code(value)}" for key, value in (options or {}).items()]
    call = f"{name}({', '.join(given)})"
    if len(call) > 88:
        call = "\n".join([f"{name}(", *(f"    {_by_column(each)}," for each in given), ")"])
    imports = [line for alias, line in IMPORTS.items() if re.search(rf"\b{alias}\.", call)]
    imports += [each.imports for each in arguments if isinstance(each, Expression) and each.imports]
    return "\n".join([*dict.fromkeys(imports), call])


def _by_column(code: str) -> str:
    """A long frame or dict gets a line for each key."""
    return re.sub(r"(?<=[\])]), (?='\w+': )", ",\n        ", code) if len(code) > 84 else code


def _index(value: pd.Series | pd.DataFrame) -> str:
    labels = value.index.tolist()
    return "" if labels == list(range(len(labels))) else f", index={as_code(labels)}"
