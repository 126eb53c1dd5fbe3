"""Collect a cell's streams and display messages, as nbclient does from a kernel's IOPub socket."""

import base64
import contextlib
import fcntl
import inspect
import io
import json
import os
import sys
import tempfile
import traceback
import warnings
from typing import Any

from jupyter_client.session import Session

from fourcells.sandbox.protocol import LIBRARY_CALLER, SHOWN_TYPES, Output
from labkit import faults, folder
from labkit.notebook.cells import Json

DESCRIPTORS = {"stdout": 1, "stderr": 2}
# Kept of a stream after the cell's limit is reached, so that a test's failure message survives.
STDERR_RESERVE_CHARACTERS = 2000


class OutputCollector(Session):
    """Takes the place of the `Session` on which ipykernel's display classes send messages."""

    def __init__(self, cell_characters: int) -> None:
        super().__init__()
        self.cell_characters = cell_characters
        self.kernel_pid = os.getpid()
        self.streams = [OutputStream(self, name) for name in DESCRIPTORS]
        self._descriptor_files: dict[str, io.FileIO] = {}
        self._is_in_warning = False
        self._show_warning = warnings.showwarning
        warnings.showwarning = self._show_tagged_warning
        self.start_cell()

    def restore_unusable_streams(self) -> None:
        """A redirection outlasts its cell, but a closed or missing stream fails later cells."""
        for stream in self.streams:
            current = getattr(sys, stream.name, None)
            if not hasattr(current, "write") or getattr(current, "closed", False) is True:
                setattr(sys, stream.name, stream)

    def start_cell(self) -> None:
        self.is_hidden = False
        self._clear_outputs()

    def redirect_descriptors(self) -> None:
        """Collect what C code and child processes write to file descriptors 1 and 2."""
        self.kernel_pid = os.getpid()
        for name, descriptor in DESCRIPTORS.items():
            file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            # Writers share the offset, which must follow the file's end when that is truncated.
            fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND)
            self._descriptor_files[name] = file
            os.dup2(file.fileno(), descriptor)

    def read_descriptors(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):  # Student code can replace or close them.
                stream.flush()
        for name, file in self._descriptor_files.items():
            if os.fstat(file.fileno()).st_size:
                file.seek(0)
                text = file.read(self.cell_characters + 1).decode(errors="replace")
                file.truncate(0)
                self.add_text(name, text, has_callers=False)

    def add_output(self, output: Output) -> None:
        if self._is_clear_pending:
            self._clear_outputs()
        output.is_hidden = self.is_hidden
        self.outputs.append(output)

    def add_text(self, stream: str, text: str, has_callers: bool = True) -> None:
        if not text:
            return
        if self._is_clear_pending:
            self._clear_outputs()
        is_error = stream == "stderr" and not self._is_in_warning
        # One character too many tells the grader that the rest was cut.
        length = max(self._remaining_characters + 1, self._stderr_reserve if is_error else 0)
        if length <= 0:
            return
        last = self.outputs[-1] if self.outputs else Output()
        tags = (stream, self._is_in_warning, self.is_hidden)
        if (last.stream, last.is_warning, last.is_hidden) != tags:
            last = Output(stream=stream, is_warning=self._is_in_warning)
            last.callers = _list_callers() if is_error and has_callers else []
            self.add_output(last)
        last.text += text[:length]
        self._remaining_characters -= len(text)
        self._stderr_reserve -= len(text) if is_error else 0

    def msg(self, msg_type: str, content: Any = None, *arguments: Any, **options: Any) -> Json:
        return {"msg_type": msg_type, "header": {"msg_type": msg_type}, "content": content}

    def send(self, stream: Any, msg_or_type: Any, *arguments: Any, **options: Any) -> None:
        message_type, content = msg_or_type["msg_type"], msg_or_type["content"]
        if message_type == "clear_output":
            self._is_clear_pending = True
            if not content["wait"]:
                self._clear_outputs()
            return
        data = {kind: _encode_data(kind, value) for kind, value in content["data"].items()}
        display_id = content.get("transient", {}).get("display_id")
        for earlier in self._outputs_by_display_id.get(display_id, []):
            if earlier.is_hidden == self.is_hidden:
                earlier.data = data
        if message_type != "update_display_data":
            output = Output(data=data, is_last_value=message_type == "execute_result")
            self.add_output(output)
            if display_id:
                self._outputs_by_display_id.setdefault(display_id, []).append(output)

    def _clear_outputs(self) -> None:
        self.outputs: list[Output] = []
        self._outputs_by_display_id: dict[str, list[Output]] = {}
        self._remaining_characters = self.cell_characters
        self._stderr_reserve = STDERR_RESERVE_CHARACTERS
        self._is_clear_pending = False

    def _show_tagged_warning(self, *arguments: Any, **options: Any) -> None:
        self._is_in_warning = True
        try:
            self._show_warning(*arguments, **options)
        finally:
            self._is_in_warning = False


class OutputStream(io.TextIOBase):
    """The interface of ipykernel's `OutStream`, which itself needs a ZeroMQ socket and a thread."""

    encoding = "UTF-8"

    def __init__(self, collector: OutputCollector, name: str) -> None:
        self._collector, self.name = collector, name

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text)}")
        if os.getpid() == self._collector.kernel_pid:
            self._collector.add_text(self.name, text)
        else:
            os.write(self.fileno(), text.encode(errors="replace"))
        return len(text)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        pass

    def fileno(self) -> int:
        return DESCRIPTORS[self.name]


def _encode_data(mime_type: str, value: Any) -> str:
    if mime_type not in SHOWN_TYPES:
        return ""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value if isinstance(value, str) else json.dumps(value, indent=1, default=str)


def _list_callers() -> list[str]:
    """The value of `Output.callers` for the current stack."""
    callers = set()
    for frame, _ in traceback.walk_stack(inspect.currentframe()):
        filename = frame.f_code.co_filename
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if faults.is_own(frame):
            callers.add(frame.f_code.co_qualname.partition(".")[0])
        elif filename.startswith(f"{folder.path}{os.sep}"):
            callers.add(os.path.relpath(filename, folder.path))
        elif "-packages" in filename and package not in ("IPython", "ipykernel", "fourcells"):
            callers.add(LIBRARY_CALLER)
    return sorted(callers)
