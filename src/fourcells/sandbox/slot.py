"""A slot forks one confined kernel at a time, watches it, and clears up after it."""

import contextlib
import itertools
import os
import resource
import select
import signal
import socket
import sys
import tempfile
import time
from pathlib import Path
from typing import NoReturn

import psutil

from fourcells.sandbox import scratch, watchdog
from fourcells.sandbox.broker import SyscallBroker
from fourcells.sandbox.confinement import Confinement
from fourcells.sandbox.protocol import DISK_FULL, READY, START, SUBMITTED_USAGE
from fourcells.sandbox.requests import answer_requests
from fourcells.sandbox.setup import Setup
from fourcells.sandbox.shell import Shell


class Slot:
    def __init__(
        self,
        control: socket.socket,
        home: Path,
        handout: scratch.Handout,
        setup: Setup,
        shell: Shell,
    ) -> None:
        self.control, self.handout, self.setup, self.shell = control, handout, setup, shell
        self.home, self.work = home, home / "work"

    def serve(self) -> None:
        try:
            self._serve_kernels()
        except OSError as error:
            if error.errno not in scratch.DISK_FULL_ERRORS:
                raise
            self._say(DISK_FULL)

    def _serve_kernels(self) -> None:
        self.home.mkdir()
        os.environ.update(HOME=str(self.home), TMPDIR=str(self.home))
        os.environ.pop("XDG_CACHE_HOME")
        tempfile.tempdir = self.shell.home_dir = str(self.home)
        is_confined = self.setup.is_confined
        confinement = Confinement(self.home, self.setup) if is_confined else None
        # %autoreload reads each module's file, and logs an error for those that are forbidden.
        for name in [name for name in sys.modules if name.partition(".")[0] == "fourcells"]:
            vars(sys.modules[name]).pop("__file__", None)
        while True:
            for path in self.home.iterdir():
                scratch.remove(path)
            self.handout.enter(self.work)
            self._say(READY)
            command, descriptors, *_ = socket.recv_fds(self.control, 1 + SUBMITTED_USAGE.size, 1)
            if not command.startswith(START):
                return
            byte_count, entry_count = SUBMITTED_USAGE.unpack(command[1:])
            usage = self.handout.usage
            baseline = scratch.DiskUsage(
                usage.byte_count + byte_count, usage.entry_count + entry_count
            )
            self._say(self._supervise_kernel(descriptors[0], confinement, baseline))

    def _supervise_kernel(
        self, descriptor: int, confinement: Confinement | None, baseline: scratch.DiskUsage
    ) -> str:
        """Fork a kernel that answers on `descriptor`. Return the limit that it broke, if any."""
        slot_socket, kernel_socket = socket.socketpair()
        with socket.socket(fileno=descriptor) as channel, kernel_socket:
            if (child := os.fork()) == 0:
                slot_socket.close()
                self._become_kernel(channel, confinement, kernel_socket)
        with contextlib.suppress(OSError):  # The child does the same; either may be first.
            os.setpgid(child, child)
        with contextlib.ExitStack() as stack:
            stack.callback(watchdog.end_group, child)
            self._say(str(child))
            with slot_socket:
                _, listeners, *_ = socket.recv_fds(slot_socket, 1, 1)
            broker = None
            if confinement and listeners:
                stack.callback(os.close, listeners[0])
                broker = SyscallBroker(listeners[0], confinement.brokered_names, child, self.home)
            return self._watch(child, broker, baseline)

    def _say(self, line: str) -> None:
        self.control.sendall(f"{line}\n".encode())

    def _watch(self, child: int, broker: SyscallBroker | None, baseline: scratch.DiskUsage) -> str:
        """Wait for STOP or the judge's death, and return the limit that was broken, if any."""
        poller = select.poll()
        for descriptor in [self.control.fileno(), *([broker.listener] if broker else [])]:
            poller.register(descriptor, select.POLLIN)
        breach, limits = "", self.setup.limits
        disk_period = 1 + baseline.entry_count // watchdog.ENTRIES_PER_INTERVAL
        for interval in itertools.count(1):
            if self._wait_for_stop(poller, broker):
                break
            breach = breach or watchdog.breach(child, limits)
            if interval % disk_period == 0:
                breach = breach or watchdog.check_disk_usage(self.home, baseline, limits)
            if breach or psutil.Process(child).status() == psutil.STATUS_ZOMBIE:
                watchdog.signal_group(child, signal.SIGKILL)
        self.control.recv(1)
        return breach

    def _wait_for_stop(self, poller: select.poll, broker: SyscallBroker | None) -> bool:
        """Serve the broker for one watchdog interval. True if the control socket is readable."""
        deadline = time.monotonic() + watchdog.SECONDS
        while (remaining_seconds := deadline - time.monotonic()) > 0:
            for descriptor, events in poller.poll(1000 * remaining_seconds):
                if descriptor == self.control.fileno():
                    return True
                if broker and events & select.POLLIN:
                    broker.serve_notification()
                else:  # No process uses the filter any more.
                    poller.unregister(descriptor)
        return False

    def _become_kernel(
        self, channel: socket.socket, confinement: Confinement | None, slot_socket: socket.socket
    ) -> NoReturn:
        try:
            os.setpgid(0, 0)
            self.control.close()
            self._extend_import_path()
            self.shell.capture()
            self._set_limits()
            with slot_socket:
                if confinement:
                    confinement.enter(slot_socket)
            answer_requests(channel, self.shell)
        finally:
            os._exit(0)

    def _extend_import_path(self) -> None:
        """As in IPython, the working directory hides installed packages but no standard module."""
        package_indexes = [n for n, path in enumerate(sys.path) if path.endswith("-packages")]
        index = min(package_indexes, default=0)
        sys.path[index:index] = ["", str(self.work)]

    def _set_limits(self) -> None:
        limits = self.setup.limits
        most = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_NOFILE: 128,
            resource.RLIMIT_FSIZE: limits.file_mb * 2**20,
            resource.RLIMIT_CPU: int(2 * limits.notebook_seconds) + 5,
        }
        if sys.platform == "linux":
            in_use = psutil.Process().memory_info().vms
            most[resource.RLIMIT_AS] = in_use + limits.memory_mb * 2**20
        for kind, limit in most.items():
            resource.setrlimit(kind, (limit, limit))
