"""The hub's Collect, without the rest of the hub."""

import getpass
import os
from datetime import UTC, datetime

from nbgrader.auth import Authenticator

from fourcells import files
from fourcells.results.lateness import in_utc, read_time
from hub.checked_collect import CheckedCollect


def test_a_student_cannot_set_the_time_back(course, tmp_path):
    student, started = getpass.getuser(), in_utc(datetime.now(UTC)).replace(microsecond=0)
    course.config.Exchange.root = str(tmp_path)
    course.directory.assignment_id = "lab3"

    def collect():
        authenticator = Authenticator(config=course.config)
        CheckedCollect(course.directory, authenticator, config=course.config, update=True).start()
        return read_time(course, "lab3", student)

    folder = tmp_path / "fourcells/inbound" / f"{student}+lab3+2020-01-01 00:00:00.000000 UTC+x"
    for name in ("lab3.ipynb", "timestamp.txt"):
        files.write(folder / name, "2020-01-01 00:00:00.000000 UTC")
        os.utime(folder / name, (0, 0))
    first = collect()
    assert first >= started and collect() == first
    (folder / "lab3.ipynb").write_text("changed after handing in")
    os.utime(folder / "lab3.ipynb", (0, 0))
    assert collect() > first
