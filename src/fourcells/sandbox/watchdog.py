"""Limits on a whole process group, which rlimits cannot express."""

import contextlib
import os
import signal
import time
from pathlib import Path

import psutil

from fourcells.model.limits import Limits
from fourcells.sandbox.scratch import DiskUsage

SECONDS = 0.1
MAX_FILES = 5000
# Disk usage is measured one interval less often for each so many files that were submitted.
ENTRIES_PER_INTERVAL = 2000


class Clock:
    """The time that a process group takes over one request."""

    def __init__(self, group: int, interval: float) -> None:
        self.group, self.interval = group, interval
        self.processor_seconds = self.idle_seconds = self.wall_seconds = 0.0
        self._looked_at = time.monotonic()
        self._total: float | None = None

    def tick(self) -> bool:
        """Look if it is time to. Looks are counted, so a suspended grader sees no time pass."""
        if time.monotonic() - self._looked_at < self.interval:
            return False
        total = _processor_seconds(self.group)
        spent = self.interval if self._total is None else max(0, total - self._total)
        self.processor_seconds += spent
        self.idle_seconds += 0 if spent else self.interval
        self.wall_seconds += self.interval
        self._looked_at, self._total = time.monotonic(), total
        return True


def _processor_seconds(group: int) -> float:
    total = 0.0
    for process in _members(group):
        with contextlib.suppress(psutil.Error):
            used = process.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total


def breach(group: int, limits: Limits) -> str:
    threads = memory = 0
    for process in _members(group):
        with contextlib.suppress(psutil.Error):
            threads += process.num_threads()
            memory += process.memory_info().rss
        if threads > limits.processes:
            return f"started more than {limits.processes} processes or threads"
        if memory > limits.memory_mb * 2**20:
            return f"used more than {limits.memory_mb} MB of memory"
    return ""


def check_disk_usage(directory: Path, baseline: DiskUsage, limits: Limits) -> str:
    """Describe the limit that `directory` exceeds, if any. `baseline` was there at the start."""
    max_bytes = baseline.byte_count + limits.disk_mb * 2**20
    if _fills_disk(directory, max_bytes, baseline.entry_count + MAX_FILES):
        return f"wrote more than {limits.disk_mb} MB or {MAX_FILES} files"
    return ""


def signal_group(group: int, number: int) -> bool:
    try:
        os.killpg(group, number)
    except ProcessLookupError, PermissionError:
        return False
    return True


def end_group(group: int) -> None:
    """Kill the group, and wait until none of it can touch the scratch folder again."""
    signal_group(group, signal.SIGKILL)
    os.waitpid(group, 0)
    while signal_group(group, signal.SIGKILL) and _members(group):
        time.sleep(0.01)


def _members(group: int) -> list[psutil.Process]:
    found = []
    for pid in psutil.pids():
        with contextlib.suppress(OSError, psutil.Error):
            if os.getpgid(pid) == group and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                found.append(psutil.Process(pid))
    return found


def _fills_disk(scratch: Path, most_bytes: int, most_files: int) -> bool:
    folders, count, size = [str(scratch)], 0, 0
    while folders:
        try:
            for entry in os.scandir(folders.pop()):
                count += 1
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                else:
                    size += entry.stat(follow_symlinks=False).st_size
                if count > most_files or size > most_bytes:
                    return True
        except FileNotFoundError, NotADirectoryError:
            continue
        except OSError:  # A folder that cannot be measured could hold anything.
            return True
    return False
