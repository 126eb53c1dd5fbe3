"""Keep feedback, grades.csv and the report current while someone marks."""

import atexit
import logging
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from tornado.ioloop import IOLoop

from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.results.publish import write_class_results, write_students_results
from fourcells.results.standing import read_standings

# The class's files take longer than one student's, so they wait for a pause.
PAUSE_SECONDS = 5
# Its key in the settings of the server.
REFRESHER = "fourcells_refresher"


class Refresher:
    def __init__(self, root: Path, log: logging.Logger) -> None:
        self.root, self.log = root, log
        # One thread does all the writing, in the order in which it was asked for.
        self.writer = ThreadPoolExecutor(1)
        self._stale: set[str] = set()
        self._timer: object | None = None
        atexit.register(self._write_stale)

    def after_marking(self, name: str, students: Collection[str]) -> None:
        self.writer.submit(self._write, name, students)
        loop = IOLoop.current()
        if self._timer:
            loop.remove_timeout(self._timer)
        self._timer = loop.call_later(PAUSE_SECONDS, self.catch_up)

    def catch_up(self) -> Future[None]:
        return self.writer.submit(self._write_stale)

    def _write_stale(self) -> None:
        while self._stale:
            self._write(self._stale.pop(), None)

    def _write(self, name: str, students: Collection[str] | None) -> None:
        try:
            course = Course(self.root)
            with course.locked():
                assignment = open_assignment(course, name)
                standings = read_standings(course, assignment, students)
                if students is None:
                    write_class_results(course, assignment, standings)
                else:
                    self._stale.add(name)
                    write_students_results(course, assignment, standings)
        except Exception:
            self.log.exception("The marks are saved, but the results of %s are not current", name)
