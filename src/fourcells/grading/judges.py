"""Start a pool of judges for an assignment, and give them submissions."""

import ast
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from fourcells.model.assignment import Assignment
from fourcells.model.graded import Graded
from fourcells.sandbox.pool import Pool
from fourcells.sandbox.setup import Setup
from labkit.notebook.statements import parse, statements

JUDGING = "fourcells.grading.submission"
# Libraries put much off until it is first used, and each fork would pay for that again.
FIRST_USE = {
    "matplotlib": "import matplotlib.pyplot as plt; plt.plot([1], label='a'); plt.legend();",
    "pandas": "import pandas; pandas.DataFrame({'a': [1], 'b': [0.5]}).groupby('a').mean()",
}


class Judges:
    def __init__(
        self, assignment: Assignment, secrets: Sequence[Path], is_confined: bool, size: int
    ) -> None:
        self.assignment = assignment
        warm_up = (f"import {JUDGING}, numpy.random", *_preloads(assignment), assignment.warm_up)
        setup = Setup(assignment.handout, warm_up, tuple(secrets), assignment.limits, is_confined)
        self._pool = Pool(setup, size)

    def grade(self, folder: Path, only: str = "") -> Graded:
        """Grade every notebook of the assignment, or only the named one."""
        return self._pool.call(f"{JUDGING}:grade_folder", folder, self.assignment, only)

    def grade_all(self, folders: Sequence[Path], only: str = "") -> Iterator[tuple[Path, Graded]]:
        """Each folder with its result, as they finish."""
        threads = ThreadPoolExecutor(self._pool.size)
        try:
            running = {threads.submit(self.grade, folder, only): folder for folder in folders}
            for done in as_completed(running):
                yield running.pop(done), done.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Judges:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def imports(assignment: Assignment, more: str = "") -> dict[str, str]:
    """Each import of the notebooks, tests and helper files, with its installed package."""
    helpers = [path for path in assignment.handout.values() if path.suffix == ".py"]
    texts = [path.read_text("utf-8", errors="replace") for path in helpers]
    texts.append(more)
    for template in assignment.templates.values():
        texts += [template.full_source[cell.id] for cell in template.cells if cell.is_code]
    own = {Path(name).parts[0].removesuffix(".py") for name in assignment.handout}
    found = {line: package for text in texts for line, package in find_imports(text).items()}
    return {line: package for line, package in found.items() if package not in own}


def find_imports(code: str) -> dict[str, str]:
    """Map a statement for each absolute import in `code` to the top-level package that it loads."""
    tree = parse(code)
    trees = [tree] if tree else [parse(statement.text) for statement in statements(code)]
    packages: dict[str, str] = {}
    for node in (node for tree in trees if tree for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            packages |= {f"import {alias.name}": alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names = ", ".join(alias.name for alias in node.names)
            packages[f"from {node.module} import {names}"] = node.module
    return {line: module.partition(".")[0] for line, module in packages.items()}


def _preloads(assignment: Assignment) -> list[str]:
    found = imports(assignment)
    cells = [cell for template in assignment.templates.values() for cell in template.cells]
    if any("%run" in cell.source and ".ipynb" in cell.source for cell in cells):
        found["import nbformat"] = "nbformat"
    return [*found, *(code for package, code in FIRST_USE.items() if package in found.values())]
