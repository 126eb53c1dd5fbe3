"""The student's side of a check: look up a name, call it, and reply in plain data."""

import contextlib
import copy
import dis
import inspect
import io
import re
import tempfile
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from labkit import faults, figures, folder, plain
from labkit.call_monitor import record_calls
from labkit.plain import Handle


class Action(StrEnum):
    VALUE = "value"
    CALL = "call"
    DRAW = "draw"
    SAVED = "saved"


class Problem(StrEnum):
    MISSING = "missing"
    UNANSWERED = "unanswered"
    SIGNATURE = "signature"
    ERROR = "error"
    FORBIDDEN = "forbidden"


@dataclass(frozen=True)
class Request:
    action: Action
    name: str
    arguments: tuple = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    # The object whose attribute `name` is. With no name, the object itself.
    owner: Handle | None = None
    # A package that the function may not call.
    without: str = ""


@dataclass
class Reply:
    value: Any = None
    problem: Problem | None = None
    fault: faults.Fault | None = None
    # The function's parameters that it never reads.
    ignored: list[str] = field(default_factory=list)


class Responder:
    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace
        self._kept: list[Any] = []

    def respond(self, requests: list[Request]) -> list[Reply]:
        # nbgrader gives a test that writes to stderr no points, and a warning is no fault.
        with (
            warnings.catch_warnings(action="ignore"),
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
        ):
            return [self._guarded(request) for request in requests]

    def _guarded(self, request: Request) -> Reply:
        try:
            return self._reply(request)
        except NotImplementedError:
            return Reply(problem=Problem.UNANSWERED)
        except (Exception, SystemExit) as error:
            return Reply(problem=Problem.ERROR, fault=faults.from_error(error))

    def _reply(self, request: Request) -> Reply:
        if request.action is Action.SAVED:
            return Reply(figures.describe(folder.path / request.name))
        if request.owner is None and request.name in self._namespace:
            answer = self._namespace[request.name]
        elif request.owner and not request.name:
            answer = self._kept[request.owner.number]
        elif request.owner and hasattr(self._kept[request.owner.number], request.name):
            answer = getattr(self._kept[request.owner.number], request.name)
        else:
            return Reply(problem=Problem.MISSING)
        if request.action is Action.VALUE:
            return Reply(plain.encode(answer, self._kept))
        return self._call(answer, request)

    def _call(self, function: Any, request: Request) -> Reply:
        arguments = [self._real(argument) for argument in request.arguments]
        options = {name: self._real(option) for name, option in request.options.items()}
        is_drawing = request.action is Action.DRAW
        if not _accepts(function, len(arguments) + is_drawing, options):
            return Reply(problem=Problem.SIGNATURE)
        with figures.discarding_figures(), record_calls(request.without, function) as forbidden:
            if is_drawing:
                value = _draw(function, arguments, options)
            else:
                value = plain.encode(function(*arguments, **options), self._kept)
        if forbidden:
            return Reply(problem=Problem.FORBIDDEN)
        return Reply(value, ignored=_ignored_arguments(function))

    def _real(self, argument: Any) -> Any:
        """A copy, since cases can share an input and an answer may change what it is given."""
        return (
            self._kept[argument.number] if isinstance(argument, Handle) else copy.deepcopy(argument)
        )


def _draw(function: Any, arguments: list[Any], options: Mapping[str, Any]) -> Any:
    figures.watch_saving()
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "figure.png")
        function(*arguments, str(path), **options)
        return figures.describe(path)


def _accepts(function: Any, count: int, options: Mapping[str, Any]) -> bool:
    try:
        inspect.signature(function).bind(*range(count), **options)
    except TypeError:
        return False
    except ValueError:  # Some builtins have no signature to inspect.
        pass
    return True


def _ignored_arguments(function: Any) -> list[str]:
    if not inspect.isfunction(function):
        return []
    code = function.__code__
    # pandas's query reads arguments that are named only in a string.
    used = {*code.co_cellvars, *re.findall(r"@(\w+)", repr(code.co_consts))}
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            used.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return [name for name in code.co_varnames[: code.co_argcount] if name not in used]
