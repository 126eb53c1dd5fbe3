"""Detect the calls that a student's code makes into a package, in Python or in C."""

import contextlib
import sys
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

from labkit import faults

# Python reserves the ids 0, 1, 2 and 5 for debuggers, coverage, profilers and optimizers.
TOOL_ID = 4


@contextlib.contextmanager
def record_calls(package: str, function: Any) -> Iterator[list[Any]]:
    """Collect the callables of `package` that the notebook's code calls, or that `function` is.

    `package` may be dotted. Calls that other libraries make into it do not count.
    """
    calls: list[Any] = []
    if not package:
        yield calls
        return

    def on_call(code: CodeType, offset: int, callee: Any, first_argument: Any) -> Any:
        if not faults.is_own(sys._getframe(1)):
            return sys.monitoring.DISABLE
        # The first argument is called from C in `map(math.sqrt, values)`.
        calls.extend(each for each in (callee, first_argument) if _belongs_to(each, package))
        return None

    def on_start(code: CodeType, offset: int) -> None:
        """Covers Python functions that are reached through C: operators, or a `partial`."""
        frame: FrameType = sys._getframe(1)
        is_inside = _is_submodule(frame.f_globals.get("__name__"), package)
        # An import alone can run the package's `__getattr__`.
        if is_inside and code.co_name != "__getattr__" and faults.is_own(frame.f_back or frame):
            calls.append(code)

    if _belongs_to(function, package):
        calls.append(function)
    events = sys.monitoring.events
    sys.monitoring.use_tool_id(TOOL_ID, "labkit")
    sys.monitoring.register_callback(TOOL_ID, events.CALL, on_call)
    sys.monitoring.register_callback(TOOL_ID, events.PY_START, on_start)
    sys.monitoring.set_events(TOOL_ID, events.CALL | events.PY_START)
    try:
        yield calls
    finally:
        sys.monitoring.set_events(TOOL_ID, events.NO_EVENTS)
        sys.monitoring.free_tool_id(TOOL_ID)


def _belongs_to(value: Any, package: str) -> bool:
    if not callable(value):
        return False
    # `functools.partial` holds its function as `func`, and a method in C names only its class.
    owners = (value, getattr(value, "func", None), getattr(value, "__objclass__", None))
    if any(_is_submodule(getattr(owner, "__module__", None), package) for owner in owners):
        return True
    # A package can export what another module defines: `heapq.heappush` is from `_heapq`.
    namespace = getattr(sys.modules.get(package), "__dict__", {})
    name = getattr(value, "__name__", None)
    is_exported = isinstance(name, str) and name in namespace.get("__all__", namespace)
    return is_exported and namespace.get(name) is value


def _is_submodule(name: object, package: str) -> bool:
    return isinstance(name, str) and f"{name}.".startswith(f"{package}.")
