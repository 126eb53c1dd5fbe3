"""Time a cell in another process as the grader does: by processor time, and by time spent idle."""

import contextlib

import psutil

POLL_SECONDS = 0.1
# Code that computes a little between sleeps is stopped after this many limits of wall time.
MAX_WALL_LIMITS = 30


class TimeLimit:
    """The limit of `seconds` on one cell, or one call from a check, in the process `pid`."""

    def __init__(self, pid: int, seconds: float) -> None:
        self.process, self.seconds = psutil.Process(pid), seconds
        self.reset()

    def reset(self) -> None:
        self.processor_seconds = self.idle_seconds = self.wall_seconds = 0.0
        self.previous_total: float | None = None

    def poll(self) -> str:
        """Return how the limit was exceeded, or "". Call it once every POLL_SECONDS.

        Polls are counted instead of reading a clock, so a suspended laptop uses no time.
        """
        total = self._measure_processor_seconds()
        if self.previous_total is not None:
            self.processor_seconds += max(0, total - self.previous_total)
            self.idle_seconds += POLL_SECONDS if total <= self.previous_total else 0
        self.previous_total = total
        self.wall_seconds += POLL_SECONDS
        if self.processor_seconds > self.seconds:
            return f"It ran for more than {self.seconds:g} seconds."
        if max(self.idle_seconds, self.wall_seconds / MAX_WALL_LIMITS) > self.seconds:
            return f"It waited for more than {self.seconds:g} seconds."
        return ""

    def _measure_processor_seconds(self) -> float:
        total = 0.0
        for process in list_process_tree(self.process):
            with contextlib.suppress(psutil.Error):
                # User and system time, of the process and of its children that have ended.
                total += sum(process.cpu_times()[:4])
        return total


def list_process_tree(root: psutil.Process) -> list[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        return [root, *root.children(recursive=True)]
    return []
