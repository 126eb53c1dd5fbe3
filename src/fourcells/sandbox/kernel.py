"""A judge's handle on one student's process. Nothing that the process sends is trusted."""

import json
import pickle
import select
import signal
import socket
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import msgspec

from fourcells.errors import Refusal
from fourcells.model.limits import Limits
from fourcells.sandbox import scratch, watchdog
from fourcells.sandbox.protocol import DISK_FULL, START, STOP, SUBMITTED_USAGE, Response, Task
from labkit.faults import Fault

POLL_SECONDS = 0.2
SECONDS_TO_OBEY = 1
# Code that computes a little between naps is given up on after this many limits of wall time.
MOST_WALL_LIMITS = 30
MAX_REPLY_BYTES = 32 * 2**20


class Cause(Enum):
    PROCESSOR_TIME = "processor time"
    WAITING = "waiting"
    OTHER = "other"


@dataclass
class Stopped(Exception):
    """Student code was stopped. The reason completes "The cell ..."."""

    reason: str
    cause: Cause
    # Where it was, if the process lived to say so.
    fault: Fault | None = None

    def __str__(self) -> str:
        return self.reason

    def __reduce__(self) -> tuple:
        return Stopped, (self.reason, self.cause, self.fault)


class Kernel:
    def __init__(self, control: socket.socket, folder: Path, limits: Limits) -> None:
        self.folder, self.limits = folder, limits
        self.is_running = False
        # `folder` is TMPDIR/POOL/SLOT/work.
        self._temporary_directory = folder.parents[2]
        self._is_disk_full = False
        # Of the last request. Quick ones are not measured.
        self.processor_seconds = self.waited_seconds = 0.0
        self._control, self._control_lines = control, control.makefile("r")

    def start(self, submitted_files: dict[str, Path] | None = None) -> None:
        """Fork a new process, in a directory that holds the handout and `submitted_files`."""
        self.stop()
        usage = scratch.measure_files(submitted_files or {})
        self._read_control()
        try:
            scratch.copy_files(submitted_files or {}, self.folder)
        except OSError as error:
            self._is_disk_full = error.errno in scratch.DISK_FULL_ERRORS
            self._require_disk_space()
            raise
        finally:
            # The slot clears the directory only after a kernel has run in it.
            self._fork(usage)
        if not self._channel.recv(1):
            self.stop()
            raise Refusal("The sandbox did not start. No student's code was at fault.")

    def _fork(self, usage: scratch.DiskUsage) -> None:
        command = START + SUBMITTED_USAGE.pack(usage.byte_count, usage.entry_count)
        self._channel, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [command], [theirs.fileno()])
        self._group, self.is_running = int(self._read_control()), True

    def stop(self) -> str:
        """End the process and all that it started. Returns the limit it broke, if any."""
        if not self.is_running:
            return ""
        self.is_running = False
        # A full disk makes right answers fail, and that must never be recorded as a score.
        is_full = scratch.is_disk_full(self._temporary_directory)
        self._channel.close()
        self._control.sendall(STOP)
        breach = self._read_control()
        if is_full and not breach:
            raise scratch.make_disk_full_error(self._temporary_directory)
        return breach

    def request(self, seconds: float, task: Task) -> Response:
        """The response, within this much processor time."""
        self.processor_seconds = self.waited_seconds = 0
        self._cause: Cause | None = None
        try:
            received = self._exchange(pickle.dumps((seconds, task)), seconds)
            response = msgspec.convert(json.loads(received), Response)
        except OSError, ValueError, RecursionError, msgspec.ValidationError:
            if breach := self.stop():
                raise Stopped(breach, Cause.OTHER) from None
            raise self._stopped(self._cause or Cause.OTHER, None) from None
        if response.stopped_at:
            raise self._stopped(self._cause or Cause.PROCESSOR_TIME, response.stopped_at)
        return response

    def _stopped(self, cause: Cause, fault: Fault | None) -> Stopped:
        reasons = {
            Cause.PROCESSOR_TIME: f"ran for more than {self.limits.cell_seconds:g} seconds",
            Cause.WAITING: f"waited for more than {self.limits.cell_seconds:g} seconds",
            Cause.OTHER: "crashed Python",
        }
        return Stopped(reasons[cause], cause, fault)

    def _exchange(self, request: bytes, seconds: float) -> bytearray:
        unsent, received = memoryview(request), bytearray()
        clock = watchdog.Clock(self._group, POLL_SECONDS)
        while not received.endswith(b"\n"):
            writers = [self._channel] if unsent else []
            can_read, can_write, _ = select.select([self._channel], writers, [], POLL_SECONDS)
            if can_write:
                unsent = unsent[self._channel.send(unsent, socket.MSG_DONTWAIT) :]
            if can_read:
                received += (chunk := self._channel.recv(2**18))
                if not chunk or len(received) > MAX_REPLY_BYTES:
                    raise ConnectionError
            if clock.tick():
                self._enforce_limits(clock, seconds)
        return received

    def _enforce_limits(self, clock: watchdog.Clock, seconds: float) -> None:
        """The process stops itself at its limit. This is for one that waits, or will not stop."""
        self.processor_seconds = clock.processor_seconds
        self.waited_seconds = max(clock.idle_seconds, clock.wall_seconds / MOST_WALL_LIMITS)
        if self.processor_seconds > seconds + SECONDS_TO_OBEY:
            self._cause = Cause.PROCESSOR_TIME
            raise TimeoutError
        if self.waited_seconds > self.limits.cell_seconds + SECONDS_TO_OBEY:
            raise TimeoutError
        if self.waited_seconds > self.limits.cell_seconds and self._cause is None:
            # The process ignores this between requests, so it cannot hit the next one.
            self._cause = Cause.WAITING
            watchdog.signal_group(self._group, signal.SIGINT)

    def _read_control(self) -> str:
        self._require_disk_space()
        line = self._control_lines.readline()
        self._is_disk_full = line.strip() == DISK_FULL
        self._require_disk_space()
        if not line:
            raise Refusal("The sandbox stopped. Run the command again to finish.")
        return line.strip()

    def _require_disk_space(self) -> None:
        """Once a write has failed for lack of space, this kernel grades nothing more."""
        if self._is_disk_full:
            raise scratch.make_disk_full_error(self._temporary_directory)
