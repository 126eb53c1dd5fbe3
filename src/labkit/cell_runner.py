"""The child process of `afresh`: run each cell, and report its result on standard output."""

import contextlib
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from labkit import checking

# The child sends this line when a cell, or a call from a check, gets a new time limit.
RESET_LINE = b"\n"


@dataclass
class Ran:
    printed: str = ""
    # The kind of error that stopped the cell, and its message.
    error: str = ""
    message: str = ""


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib` asks for this, and there is no window."""

    def showtraceback(self, *arguments: object, **options: object) -> None:
        """Nobody reads it."""


def serve() -> None:
    # Whatever a cell writes, only reports reach the pipe.
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send_line(line: bytes = RESET_LINE) -> None:
        reports.write(line)
        reports.flush()

    checking.request_listeners.append(send_line)
    shell = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    for line in sys.argv[1:]:
        # The notebook's own cell will report a failure.
        with contextlib.suppress(Exception):
            exec(line, {})
    del sys.argv[1:]
    sys.stdin.read()
    send_line()
    for code in json.loads(Path(".cells").read_text()):
        with capture_output() as shown:
            result = shell.run_cell(code, store_history=True)
        ran = Ran(shown.stdout[:5000])
        if error := result.error_before_exec or result.error_in_exec:
            ran.error, ran.message = type(error).__name__, str(error)[:5000]
        send_line(json.dumps(vars(ran)).encode() + b"\n")
