"""An ordinary nbgrader course on another topic, which fourcells has had no part in building."""

import json
import random
import subprocess
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from benchmarks.stock import ENVIRONMENT, SCRIPTS
from fourcells import files

NAME = "signals"
KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
SETUP = """import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import optimize, signal, stats

readings = pd.read_csv("readings.csv")
readings.describe()"""
# Each question's signature, solution, likely mistake and test.
QUESTIONS = [
    (
        "smooth(x, width)",
        "pd.Series(x).rolling(width).mean().dropna().tolist()",
        "pd.Series(x).rolling(width).sum().dropna().tolist()",
        "assert smooth([1, 3, 5], 2) == [2, 4]",
    ),
    (
        "peaks(x)",
        "signal.find_peaks(x)[0].tolist()",
        "[int(np.argmax(x))]",
        "assert peaks([0, 2, 0, 3, 0]) == [1, 3]",
    ),
    (
        "decay(t, y)",
        "optimize.curve_fit(lambda t, k: np.exp(-k * t), t, y)[0][0]",
        "-stats.linregress(t, y).slope",
        "assert abs(decay(readings.time, np.exp(-0.3 * readings.time)) - 0.3) < 1e-6",
    ),
    (
        "by_sensor(frame)",
        "frame.groupby('sensor')['level'].median()",
        "frame.groupby('sensor')['level'].mean()",
        "assert by_sensor(readings)['a'] == readings.level[readings.sensor == 'a'].median()",
    ),
]
PLOT = "plt.plot(smooth(readings.level, 5))\nplt.title('Smoothed level');"


def graded(cell: NotebookNode, name: str, **marks: object) -> NotebookNode:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = {**plain, "grade_id": name, "schema_version": 3, **marks}
    return cell


def answer(name: str, source: str, **marks: object) -> NotebookNode:
    return graded(new_code_cell(source), name, solution=True, **marks)


def autograded_test(name: str, source: str, points: float) -> NotebookNode:
    return graded(new_code_cell(source), name, grade=True, locked=True, points=points)


def generate(root: Path, name: str, notebooks: dict[str, list[NotebookNode]]) -> None:
    for notebook, cells in notebooks.items():
        text = json.dumps(new_notebook(cells=cells, metadata=KERNEL))
        files.write(root / "source" / name / f"{notebook}.ipynb", text)
    command = [str(SCRIPTS / "nbgrader"), "generate_assignment", name]
    subprocess.run(command, cwd=root, env=ENVIRONMENT, check=True, capture_output=True)


def make_course(root: Path) -> None:
    chance = random.Random(0)
    rows = [f"{n / 100},{'abc'[n % 3]},{chance.random():.3f}" for n in range(1000)]
    files.write(root / "source" / NAME / "readings.csv", "\n".join(["time,sensor,level", *rows]))
    cells = [new_markdown_cell("# Signals"), new_code_cell(SETUP)]
    for number, (signature, solution, _, test) in enumerate(QUESTIONS):
        body = f"    ### BEGIN SOLUTION\n    return {solution}\n    ### END SOLUTION"
        cells.append(new_markdown_cell(f"Write `{signature}`."))
        cells.append(answer(f"answer{number}", f"def {signature}:\n{body}"))
        cells.append(autograded_test(f"test{number}", test, 2))
    generate(root, NAME, {NAME: [*cells, new_code_cell(PLOT)]})


def submit_class(root: Path, size: int) -> None:
    for student in range(size):
        chance = random.Random(student)
        notebook = json.loads((root / "release" / NAME / f"{NAME}.ipynb").read_bytes())
        for cell, (signature, right, wrong, _) in zip(
            notebook["cells"][3::3], QUESTIONS, strict=True
        ):
            cell["source"] = (
                f"def {signature}:  # {student}\n    return {chance.choice([right] * 3 + [wrong])}"
            )
        files.write(
            root / "submitted" / f"s{student:04}" / NAME / f"{NAME}.ipynb", json.dumps(notebook)
        )
