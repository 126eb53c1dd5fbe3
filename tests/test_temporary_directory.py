"""Wherever the temporary directory fills up, the error names it and nothing is graded."""

import re
import tempfile

import pytest

from fourcells.errors import Refusal
from fourcells.model.limits import Limits
from fourcells.sandbox import scratch
from fourcells.sandbox.pool import Pool
from fourcells.sandbox.setup import Setup

# Each of these runs in the fork server, and makes a later step fail.
FAIL_WITH_ENOSPC = """
import errno, socket
from fourcells.sandbox import scratch
def fail(*arguments, error=OSError(errno.ENOSPC, "No space left on device")):
    raise error
"""
FAILURES = {
    "server": f"{FAIL_WITH_ENOSPC}import gc; gc.freeze = fail",
    "handout": f"{FAIL_WITH_ENOSPC}scratch.Handout.enter = fail",
    "submitted files": f"{FAIL_WITH_ENOSPC}scratch.copy_files = fail",
    "after a run": "from fourcells.sandbox import scratch; scratch.MIN_FREE_BYTES = 2**70",
}


@pytest.fixture
def expected_message(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return re.escape(f"The temporary directory {tmp_path.resolve()} is full")


def test_full_before_the_sandbox_starts(expected_message, monkeypatch):
    monkeypatch.setattr(scratch, "MIN_FREE_BYTES", 2**70)
    with pytest.raises(Refusal, match=expected_message):
        Pool(Setup({}, (), (), Limits(), True), 1)


@pytest.mark.parametrize("step", FAILURES)
def test_full_while_grading(expected_message, step, tmp_path, capfd):
    with Pool(Setup({}, (FAILURES[step],), (), Limits(), True), 1) as pool:
        for _ in range(2):
            with pytest.raises(Refusal, match=expected_message):
                pool.call("tests.in_judge:run_cell", "1")
    assert "Traceback" not in capfd.readouterr().err
    assert not list(tmp_path.iterdir())
