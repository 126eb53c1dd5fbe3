"""Describe an error in a student's code, and say whether that code alone explains it."""

import ast
import linecache
import re
import traceback
from dataclasses import dataclass
from types import FrameType, ModuleType

from labkit.notebook.statements import parse

# Errors about values and names. Any other may come from the machine, its files or its libraries.
LOGIC_ERRORS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    NameError,
    RecursionError,
    StopIteration,
    SyntaxError,
    TypeError,
    ValueError,
)
# Another version of Python or of a library may well accept these.
OTHER_VERSION = re.compile(r"unexpected keyword argument|takes .* positional|^f-string")


@dataclass(frozen=True)
class Fault:
    name: str
    message: str = ""
    # The nearest built-in class. Unlike the rest, it cannot carry hidden rows into feedback.
    builtin: str = "Exception"
    is_own_logic: bool = False
    missing_name: str = ""
    # The line that the cell had reached, and the text of the student's last line to run.
    line_number: int = 0
    line: str = ""
    # The student's function that was running.
    function: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.message}" if self.message else self.name


def from_error(error: BaseException) -> Fault:
    frames = _own_frames(list(traceback.walk_tb(error.__traceback__)))
    is_syntax = isinstance(error, SyntaxError) and not frames
    return Fault(
        name=type(error).__name__,
        message=str(error)[:300].encode(errors="replace").decode(),
        builtin=next(k for k in type(error).__mro__ if k.__module__ == "builtins").__name__,
        is_own_logic=_is_own_logic(error),
        missing_name=(error.name or "") if isinstance(error, NameError) else "",
        line_number=getattr(error, "lineno", 0) or 0 if is_syntax else _cell_line(frames),
        line=(getattr(error, "text", "") or "").strip() if is_syntax else _last_line(frames),
    )


def from_overrun(frame: FrameType | None) -> Fault:
    """Code that has used up its time is at fault only in a `while` loop: else it is just slow."""
    frames = _own_frames(list(traceback.walk_stack(frame))[::-1])
    loops = [own for own, number in frames if _is_in_while_loop(own, number)]
    running = [*(own for own, _ in frames), *loops]
    return Fault(
        name="Stopped",
        is_own_logic=bool(loops),
        line_number=_cell_line(frames),
        line=_last_line(frames),
        function=running[-1].f_code.co_name if running else "",
    )


def is_own(frame: FrameType) -> bool:
    """Whether it runs the notebook's own code, which IPython gives the name `In`."""
    return "In" in frame.f_globals


def _is_own_logic(error: BaseException) -> bool:
    if type(error).__module__ != "builtins" or not isinstance(error, LOGIC_ERRORS):
        return False
    if isinstance(error, AttributeError):
        owner = error.obj if isinstance(error.obj, type) else type(error.obj)
        is_plain = owner is not ModuleType and owner.__module__ in ("builtins", "__main__")
        return is_plain and error.name is not None
    return not OTHER_VERSION.search(str(error))


def _own_frames(frames: list[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    """Outermost first."""
    return [(frame, number) for frame, number in frames if is_own(frame)]


def _cell_line(frames: list[tuple[FrameType, int]]) -> int:
    return frames[0][1] or 0 if frames else 0


def _last_line(frames: list[tuple[FrameType, int]]) -> str:
    if not frames:
        return ""
    frame, number = frames[-1]
    return linecache.getline(frame.f_code.co_filename, number or 0).strip()


def _is_in_while_loop(frame: FrameType, number: int) -> bool:
    tree = parse("".join(linecache.getlines(frame.f_code.co_filename)))
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)] if tree else []
    return any(loop.lineno <= (number or loop.lineno) <= (loop.end_lineno or 0) for loop in loops)
