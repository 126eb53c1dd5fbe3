"""Run each request in a running asyncio event loop, as ipykernel does."""

import asyncio
import contextvars
import os
from collections.abc import Coroutine
from typing import Any

# How long unfinished tasks run after a cell. A real kernel's loop runs until the next request.
BACKGROUND_TASK_SECONDS = 0.005


class EventLoop:
    def __init__(self) -> None:
        # One context for all cells: `decimal` and NumPy keep their settings in context variables.
        self._context = contextvars.copy_context()
        self._loop: asyncio.AbstractEventLoop | None = None

    def run_coroutine(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run `coroutine` to its end. A KeyboardInterrupt while it awaits cancels it."""
        if self._loop is None:
            self._loop = asyncio.new_event_loop()
            asyncio.set_event_loop(self._loop)
        loop = self._loop
        task = loop.create_task(_exit_if_forked(coroutine), context=self._context)
        task.add_done_callback(lambda task: loop.stop())
        while not task.done():
            try:
                loop.run_forever()
            except KeyboardInterrupt:
                task.cancel()
            except SystemExit:  # Raised by a background task.
                continue
        if asyncio.all_tasks(loop):
            timer = loop.call_later(BACKGROUND_TASK_SECONDS, loop.stop)
            try:
                loop.run_forever()
            finally:
                timer.cancel()
        if not task.cancelled():
            task.result()

    def close(self) -> None:
        """Forked processes must not share a selector. The next run creates a new loop."""
        if self._loop:
            self._loop.close()
        self._loop = None


async def _exit_if_forked(coroutine: Coroutine[Any, Any, None]) -> None:
    """A process that student code forked must not go on to answer the judge's requests."""
    pid = os.getpid()
    try:
        await coroutine
    finally:
        if os.getpid() != pid:
            os._exit(0)
