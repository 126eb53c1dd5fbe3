"""Inside a student's process: run each cell or call that the judge asks for, and reply in JSON."""

import json
import pickle
import random
import signal
import socket
import sys
from types import FrameType

from fourcells.sandbox.protocol import Response, Task
from fourcells.sandbox.shell import Shell
from labkit import faults
from labkit.answers import Responder

STOP_SIGNALS = (signal.SIGINT, signal.SIGPROF)
SECONDS_BETWEEN_INTERRUPTS = 0.05


def answer_requests(channel: socket.socket, shell: Shell) -> None:
    _seed()
    responder = Responder(shell.user_ns)
    requests, to_json = channel.makefile("rb"), json.JSONEncoder(default=vars).encode
    channel.sendall(b"\n")
    while True:
        reply = _Request(*pickle.load(requests)).reply(shell, responder)
        channel.sendall(to_json(reply).encode() + b"\n")


def _seed() -> None:
    """One file gets one score, even if it asks for chance without a seed."""
    random.seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)
        # Where `default_rng()` and `RandomState()` get their entropy.
        numpy_random.bit_generator.randbits = random.Random(0).getrandbits


class _Request:
    def __init__(self, seconds: float, task: Task) -> None:
        self.seconds, self.task = seconds, task
        self.stopped_at: faults.Fault | None = None
        self.is_running = False

    def reply(self, shell: Shell, responder: Responder) -> Response:
        reply = Response()
        for number in STOP_SIGNALS:
            signal.signal(number, self._interrupt)
        try:
            self.is_running = True
            signal.setitimer(signal.ITIMER_PROF, self.seconds, SECONDS_BETWEEN_INTERRUPTS)
            if isinstance(task := self.task, list):
                reply.replies = shell.call_silently(lambda: responder.respond(task))
            else:
                reply.outputs = shell.run(task)
            self.is_running = False
        except KeyboardInterrupt:
            self.is_running = False
        signal.setitimer(signal.ITIMER_PROF, 0)
        return Response(stopped_at=self.stopped_at) if self.stopped_at else reply

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        if self.is_running:
            self.stopped_at = self.stopped_at or faults.from_overrun(frame)
            raise KeyboardInterrupt
