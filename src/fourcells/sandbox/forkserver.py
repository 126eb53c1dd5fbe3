"""Load the assignment's libraries once, then fork a slot and a judge for each core.

This is a new interpreter, and no submission or test passes through it or through a slot, so a
student's process inherits neither. They go only to the judges.
"""

import contextlib
import gc
import os
import pickle
import pkgutil
import signal
import socket
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from fourcells.sandbox import scratch
from fourcells.sandbox.kernel import Kernel
from fourcells.sandbox.protocol import DISK_FULL_STATUS
from fourcells.sandbox.shell import Shell
from fourcells.sandbox.slot import Slot


def main() -> None:
    try:
        _serve_pool()
    except OSError as error:
        if error.errno not in scratch.DISK_FULL_ERRORS:
            raise
        os._exit(DISK_FULL_STATUS)


def _serve_pool() -> None:
    gc.disable()
    setup, descriptors = pickle.load(sys.stdin.buffer)
    root = Path.cwd()
    handout = scratch.Handout(setup.handout)
    handout.enter(root / "judges")
    shell = Shell.create(setup.limits.cell_characters)
    shell.warm_up(setup.warm_up)
    # Left alone, the collector would touch every object, and each fork would copy them all.
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()

    slots, judges = [], []
    for number, descriptor in enumerate(descriptors):
        ours, theirs = socket.socketpair()
        slot = Slot(theirs, root / str(number), handout, setup, shell)
        kernel = Kernel(ours, slot.work, setup.limits)
        slots.append(_fork(slot.serve, [ours.fileno(), *descriptors[number:]]))
        theirs.close()
        judges.append(_fork(_Judge(descriptor, kernel).serve, descriptors[number + 1 :]))
        os.close(ours.detach())
        os.close(descriptor)

    # This returns when the grader ends, however it ends. Each slot then stops its kernel.
    sys.stdin.buffer.read()
    for judge in judges:
        os.kill(judge, signal.SIGKILL)
    for child in judges + slots:
        os.waitpid(child, 0)
    scratch.remove(root)
    os._exit(0)


class _Judge:
    def __init__(self, descriptor: int, kernel: Kernel) -> None:
        self.descriptor, self.kernel = descriptor, kernel

    def serve(self) -> None:
        grader = Connection(self.descriptor)
        while True:
            function, arguments = grader.recv()
            try:
                try:
                    result = pkgutil.resolve_name(function)(self.kernel, *arguments)
                finally:
                    self.kernel.stop()
            except Exception as error:
                grader.send((None, error))
            else:
                grader.send((result, None))


def _fork(serve: Callable[[], None], others_descriptors: list[int]) -> int:
    if child := os.fork():
        return child
    try:
        for descriptor in others_descriptors:
            os.close(descriptor)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        with contextlib.suppress(ConnectionError, EOFError):
            serve()
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)
