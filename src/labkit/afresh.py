"""Run cells in a new Python, in a folder that holds only the course's files."""

import contextlib
import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from labkit import folder
from labkit.cell_runner import RESET_LINE, Ran
from labkit.time_limit import POLL_SECONDS, TimeLimit, list_process_tree

# As in the grader. Otherwise a library's idle threads would add to the processor time.
SINGLE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Importing makes a million objects and little garbage, so collect seldom.
LAUNCH = "import gc; gc.set_threshold(100_000); from labkit.cell_runner import serve; serve()"


Run = Callable[[list[str]], list[Ran]]


@contextlib.contextmanager
def new_python(imports: list[str], course_files: list[str], cell_seconds: float) -> Iterator[Run]:
    """Gives a function that runs cells, once. Meanwhile the Python gets on with its imports."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.copytree(Path(__file__).parent, Path(scratch, "labkit"))
        for name in course_files:
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(folder.path / name, Path(scratch, name))
        settings = {"NBGRADER_EXECUTION": "validate", "MPLBACKEND": "agg", "IPYTHONDIR": scratch}
        child = subprocess.Popen(
            [sys.executable, "-c", LAUNCH, *imports],
            cwd=scratch,
            env=os.environ | SINGLE_THREAD | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        limit = TimeLimit(child.pid, cell_seconds)

        def run(cells: list[str]) -> list[Ran]:
            Path(scratch, ".cells").write_text(json.dumps(cells))
            assert child.stdin
            child.stdin.close()
            return list(_reports(child, len(cells), limit))

        try:
            yield run
        finally:
            for process in list_process_tree(limit.process):
                with contextlib.suppress(psutil.Error):
                    process.kill()
            child.wait()


def _reports(child: subprocess.Popen, count: int, limit: TimeLimit) -> Iterator[Ran]:
    """What each cell did. It ends early at one that runs too long, or that ends Python."""
    lines: queue.Queue[bytes] = queue.Queue()

    def read() -> None:
        for line in child.stdout or []:
            lines.put(line)
        lines.put(b"")

    threading.Thread(target=read, daemon=True).start()
    # The grader has its libraries imported already, so the child's start-up is not timed.
    has_started = False
    while count:
        try:
            line = lines.get(timeout=POLL_SECONDS)
        except queue.Empty:
            if has_started and (violation := limit.poll()):
                yield Ran(error="Stopped", message=violation)
                return
            continue
        if not line:
            yield Ran(error="Stopped", message="It ended Python.")
            return
        has_started = True
        limit.reset()
        if line != RESET_LINE:
            count -= 1
            yield Ran(**json.loads(line))
