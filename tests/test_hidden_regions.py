"""The shell itself keeps a hidden region's text and outputs from later cells, in a single run."""

import pytest

from fourcells.model.limits import Limits
from fourcells.sandbox.pool import Pool
from fourcells.sandbox.protocol import GradedCell
from fourcells.sandbox.setup import Setup

VISIBLE = "print('visible')"
HIDDEN_REGIONS = [
    "print(90417); display(90417)\n90417",
    "import os, sys; os.write(1, b'90417'); print(90417, file=sys.stderr)",
    "assert False, 90417",
    "def check():\n    return 90417\nawait __import__('asyncio').sleep(0, check())",
    "import matplotlib.pyplot as plt; plt.title('90417');",
    "!echo 90417",
]
READ_STATE = """%history -o
import linecache, sys
shell = get_ipython()
print(In, Out, _, _i, _ii, shell.history_manager.outputs, shell.last_execution_result)
print(vars(sys).get('last_value'), [v for k, v in linecache.cache.items() if k.startswith('<')])"""


@pytest.fixture(scope="module")
def pool():
    with Pool(Setup({}, (), (), Limits(), True), 1) as pool:
        yield pool


def run_cells(pool, *cells):
    return pool.call("tests.judge_functions:run_cells", cells)


@pytest.mark.parametrize("region", HIDDEN_REGIONS)
def test_hidden_outputs_are_tagged_and_not_kept(pool, region):
    outputs, later_outputs = run_cells(
        pool, GradedCell(f"{VISIBLE}\n{region}", VISIBLE), READ_STATE
    )
    assert [(o.text, o.is_hidden) for o in outputs[:1]] == [("visible\n", False)]
    assert outputs[1:] and all(output.is_hidden for output in outputs[1:])
    assert VISIBLE in later_outputs[0].text and not any(output.fault for output in later_outputs)
    assert "90417" not in repr(later_outputs)


@pytest.mark.parametrize(
    ("code", "released_code", "expected"),
    [
        ("1\n0.5", "1", ["0.5"]),
        ("1\n0.5;", "1", []),
        ("1;\n0.5", "1;", ["0.5"]),
        ("1\n# 2", "1", ["1"]),
    ],
)
def test_the_last_value_is_that_of_the_whole_cell(pool, code, released_code, expected):
    (outputs,) = run_cells(pool, GradedCell(code, released_code))
    assert [output.data["text/plain"] for output in outputs] == expected


def test_stderr_counts_after_the_output_limit(pool):
    code = "import sys; print('x' * 200_000); print('wrong', file=sys.stderr)"
    (outputs,) = run_cells(pool, GradedCell(code, code))
    assert (outputs[-1].stream, outputs[-1].text) == ("stderr", "wrong\n")


def test_exit_fails_a_test_and_no_other_cell(pool):
    other_outputs, test_outputs = run_cells(pool, "exit()", GradedCell("exit()", "exit()"))
    assert other_outputs == [] and test_outputs[0].fault.name == "SystemExit"
