"""The cells of kernel_cells.txt get the same outputs and scores here as under stock nbgrader.

A line `#%%` starts a cell. It may name a section, and may have one of these flags:

- `[type]`: the text holds a path or a time, so only the score is compared.
- `[warning]`: the cell only warns, which costs its points under nbgrader and not here.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade

from benchmarks.ordinary import KERNEL, autograded_test
from benchmarks.stock import ENVIRONMENT
from fourcells import files
from fourcells.model.limits import Limits
from fourcells.sandbox.pool import Pool
from fourcells.sandbox.setup import Setup
from tests.judge_functions import POINTS

PARTS = re.split(
    r"^#%%(.*)\n", Path(__file__).with_name("kernel_cells.txt").read_text(), flags=re.M
)
HEADERS, SOURCES = PARTS[1::2], [source.removesuffix("\n") for source in PARTS[2::2]]
HANDOUT = {
    "given.txt": "a\nb\n",
    "given.sh": "#!/bin/sh\necho given\n",
    "sibling.ipynb": json.dumps(new_notebook(cells=[new_code_cell("from_sibling = 0.25")])),
}
# The cell `square.__annotations__` shows that these compiler flags do not reach a notebook.
WARM_UP = ("from __future__ import annotations", "import nbformat, numpy.random, pandas")
TEXT_TYPES = ("text/plain", "text/html", "text/markdown", "text/latex")


def run_in_ipykernel(directory):
    cells = [autograded_test(str(index), source, POINTS) for index, source in enumerate(SOURCES)]
    notebook = new_notebook(cells=cells, metadata=KERNEL)
    with pytest.MonkeyPatch.context() as patch:
        # Under pytest, ipykernel does not capture file descriptors.
        patch.delenv("PYTEST_CURRENT_TEST")
        patch.setenv("PATH", ENVIRONMENT["PATH"])
        patch.setenv("IPYTHONDIR", str(directory.with_name("ipython")))
        patch.setenv("NBGRADER_EXECUTION", "autograde")
        patch.setenv("USER", "student")
        Execute(timeout=120).preprocess(notebook, {"metadata": {"path": str(directory)}})
    return [(map(convert_nbformat, c.outputs), get_stock_score(c)) for c in notebook.cells]


def get_stock_score(cell):
    """None where nbgrader stops, since the cell's value exceeds its points."""
    try:
        return determine_grade(cell)[0]
    except ValueError:
        return None


def convert_nbformat(output):
    if output.output_type == "stream":
        return output.name, output.text
    if output.output_type == "error":
        return "error", (output.ename, output.evalue)
    return output.output_type, output.data


def convert_sandbox(output):
    if output.fault:
        return "error", (output.fault.name, output.fault.message)
    if output.stream:
        return output.stream, output.text
    return "execute_result" if output.is_last_value else "display_data", output.data


def normalize_outputs(outputs):
    normalized = []
    for kind, content in outputs:
        if kind == "error":
            # A syntax error names its cell, and the grader words its own refusal of input().
            has_own_text = content[0].endswith(
                ("SyntaxError", "IndentationError", "StdinNotImplementedError")
            )
            content = (content[0], "" if has_own_text else content[1][:300])
        elif isinstance(content, dict):
            content = {name: content[name] if name in TEXT_TYPES else "" for name in content}
            if 'class="dataframe"' in content.get("text/html", ""):
                del content["text/plain"]
        elif normalized and normalized[-1][0] == kind:
            content = normalized.pop()[1] + content
        # ipykernel runs `!command` in a pseudo-terminal.
        normalized.append(
            (kind, content.replace("\r\n", "\n") if isinstance(content, str) else content)
        )
    return normalized


def is_match(header, expected, actual):
    """Compare two pairs of a cell's normalized outputs and its score."""
    (expected_outputs, expected_score), (actual_outputs, actual_score) = expected, actual
    if "[warning]" in header:
        has_same_types = [kind for kind, _ in actual_outputs] == [k for k, _ in expected_outputs]
        return has_same_types and (expected_score, actual_score) == (0, POINTS)
    if "[type]" in header:
        return bool(actual_outputs) and actual_score == expected_score
    return actual == expected


def test_outputs_and_scores_match_ipykernel(tmp_path):
    handout = tmp_path / "handout"
    for name, text in HANDOUT.items():
        files.write(handout / name, text)
    (handout / "given.sh").chmod(0o755)
    with Pool(Setup(files.by_name(handout), WARM_UP, (), Limits(), True), 1) as pool:
        stock_results = run_in_ipykernel(shutil.copytree(handout, tmp_path / "stock"))
        sandbox_results = pool.call("tests.judge_functions:run_as_tests", SOURCES)
    assert {score for _, score in stock_results} >= {0, 0.5, POINTS}
    mismatches = []
    for header, source, (stock_outputs, stock_score), (outputs, score) in zip(
        HEADERS, SOURCES, stock_results, sandbox_results, strict=True
    ):
        expected = normalize_outputs(stock_outputs), stock_score
        actual = normalize_outputs(map(convert_sandbox, outputs)), score
        if not is_match(header, expected, actual):
            mismatches.append(f"{source}\n  expected {expected}\n  actual   {actual}")
    if mismatches:
        pytest.fail("\n\n".join(mismatches), pytrace=False)
