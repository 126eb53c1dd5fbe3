"""Let multiprocessing's pools and locks work without /dev/shm, which submissions would share."""

import ctypes
import mmap
import multiprocessing
import multiprocessing.pool
import multiprocessing.synchronize
import multiprocessing.util
from typing import Any

SEMAPHORE_BYTES = 64


def use_unnamed_semaphores() -> None:
    """They live in memory that only a process and its own forks can see."""
    lock_type: Any = multiprocessing.synchronize.SemLock
    initialise = ctypes.CDLL(None).sem_init
    # Python does not own this memory, so it is kept for as long as the process lives.
    kept: list[mmap.mmap] = []

    def create(lock: Any, kind: int, value: int, maxvalue: int, *, ctx: Any) -> None:
        kept.append(mmap.mmap(-1, SEMAPHORE_BYTES))
        address = ctypes.addressof(ctypes.c_char.from_buffer(kept[-1]))
        initialise(ctypes.c_void_p(address), True, value)
        lock.__setstate__((address, kind, maxvalue, None))
        multiprocessing.util.register_after_fork(lock, lambda own: own._semlock._after_fork())

    lock_type.__init__ = create
    multiprocessing.set_start_method("fork", force=True)
    # A pool of processes ends by signalling its workers, which is forbidden.
    multiprocessing.Pool = multiprocessing.pool.ThreadPool  # type: ignore[assignment]
