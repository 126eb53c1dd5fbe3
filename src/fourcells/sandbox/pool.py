"""The grader's side of the sandbox: start the fork server, and hand work to its judges."""

import contextlib
import multiprocessing
import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from fourcells.errors import Refusal
from fourcells.sandbox import confinement, scratch
from fourcells.sandbox.protocol import DISK_FULL_STATUS
from fourcells.sandbox.setup import Setup

SERVER_EXIT_SECONDS = 1


def require_confinement() -> None:
    if reason := confinement.unavailable():
        raise Refusal(
            f"This machine cannot confine student code: {reason}. Grade on Linux 5.13 or later "
            "with libseccomp (a virtual machine will do), or pass --unconfined to let "
            "submissions read and change all that you can."
        )


def default_size() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self, setup: Setup, size: int) -> None:
        if setup.is_confined:
            require_confinement()
        self.size = size
        self._temporary_directory = Path(tempfile.gettempdir())
        # The judges share one copy of the handout, and each kernel has its own.
        required_bytes = (size + 1) * scratch.measure_files(setup.handout).byte_count
        scratch.require_free_space(self._temporary_directory, required_bytes)
        self._scratch = Path(tempfile.mkdtemp(prefix="fourcells-")).resolve()
        pipes = [multiprocessing.Pipe() for _ in range(size)]
        descriptors = [theirs.fileno() for _, theirs in pipes]
        self._server = subprocess.Popen(
            [sys.executable, "-P", "-c", _launch_code()],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            pass_fds=descriptors,
            cwd=self._scratch,
            env=_environment(self._scratch),
            start_new_session=True,
            bufsize=0,
        )
        assert self._server.stdin
        self._lifeline = self._server.stdin
        self._lifeline.write(pickle.dumps((setup, descriptors)))
        self._idle: queue.SimpleQueue[Connection] = queue.SimpleQueue()
        for ours, theirs in pipes:
            theirs.close()
            self._idle.put(ours)

    def call(self, function: str, *arguments: Any) -> Any:
        """Run "module:function" in the next free judge, whose kernel it is given first.

        It goes by name so that this process need not import the libraries that judging does.
        """
        judge = self._idle.get()
        try:
            judge.send((function, arguments))
            result, error = judge.recv()
        except (EOFError, OSError) as lost:
            with contextlib.suppress(subprocess.TimeoutExpired):
                if self._server.wait(SERVER_EXIT_SECONDS) == DISK_FULL_STATUS:
                    raise scratch.make_disk_full_error(self._temporary_directory) from lost
            raise Refusal("The sandbox stopped. Run the command again to finish.") from lost
        finally:
            self._idle.put(judge)
        if error:
            raise error
        return result

    def close(self) -> None:
        """Ends every judge and kernel too, so that a thread waiting on one wakes at once."""
        self._lifeline.close()
        self._server.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


def _launch_code() -> str:
    """Start the server with this process's import path, and none of its environment."""
    path = [os.path.abspath(entry) for entry in sys.path if entry]
    return (
        f"import sys; sys.path[:] = {path!r}; from fourcells.sandbox.forkserver import main; main()"
    )


def _environment(scratch: Path) -> dict[str, str]:
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return {
        **one_thread,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), "/usr/bin", "/bin"]),
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "LANG": "C.UTF-8",
        # `getpass.getuser` would otherwise need /etc/passwd.
        "USER": "student",
        # Read once, before any fork: matplotlib takes seconds to rebuild its list of fonts.
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
        "JOBLIB_MULTIPROCESSING": "0",
        # Otherwise each thread reserves 64 MB of the address space that the memory limit counts.
        "MALLOC_ARENA_MAX": "2",
        "PIP_NO_INDEX": "1",
        "PYTHONHASHSEED": "0",
        "NBGRADER_EXECUTION": "autograde",
    }
