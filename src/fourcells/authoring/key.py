"""Run the source notebooks, solutions and hidden tests included, to make the answer key."""

import json
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from fourcells import files
from fourcells.authoring.compile import METADATA, Compiled
from fourcells.authoring.packages import Package, make_packages
from fourcells.errors import Refusal
from fourcells.model.sources import Sources
from labkit.notebook.cells import as_notebook

SCRIPTED = re.compile(r'(?s) data-state="[^"]*"|<style>.*</script>')


def unexecuted(compiled: Compiled) -> nbformat.NotebookNode:
    """The key's cells: all but the hand-in, which runs the saved notebook again."""
    cells = [cell for cell in compiled.cells if not cell.is_hand_in]
    return nbformat.from_dict(as_notebook(cells, METADATA))


def execute(packages: list[Package]) -> list[tuple[Compiled, nbformat.NotebookNode]]:
    """Each notebook that has questions, with its outputs."""

    def run(package: Package, compiled: Compiled) -> nbformat.NotebookNode:
        with tempfile.TemporaryDirectory() as scratch:
            for name, content in package.files.items():
                files.write(Path(scratch, name), content)
            client = NotebookClient(
                unexecuted(compiled), record_timing=False, coalesce_streams=True, allow_errors=True
            )
            notebook = client.execute(cwd=scratch, stderr=subprocess.DEVNULL)
        for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
            if output.output_type == "error":
                raise Refusal(f"{compiled.name} stops: {output.ename}: {output.evalue}")
        return notebook

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        runs = [
            (n, threads.submit(run, p, n)) for p in packages for n in p.notebooks if n.questions
        ]
        return [(compiled, running.result()) for compiled, running in runs]


def write_key(target: Path, sources: Sources) -> None:
    target.mkdir(0o700, parents=True, exist_ok=True)
    for compiled, notebook in execute(make_packages(sources)):
        _make_repeatable(notebook)
        files.write(target / f"{compiled.name}.ipynb", nbformat.writes(notebook) + "\n")
        files.write(target / "checks" / f"{compiled.name}.py", compiled.checks)
        if compiled.exam:
            numbers = json.dumps(compiled.exam.handout) + "\n"
            files.write(target / "checks" / f"{compiled.name}.numbers.json", numbers)
    if (sources.root / "data").exists() and not (target / "data").exists():
        (target / "data").symlink_to(os.path.relpath(sources.root / "data", target.resolve()))


def _make_repeatable(notebook: nbformat.NotebookNode) -> None:
    """Drop what differs from run to run. The explorer's still picture stands in for it."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if page := output.get("data", {}).get("text/html"):
                output.data["text/html"] = SCRIPTED.sub("", page)
