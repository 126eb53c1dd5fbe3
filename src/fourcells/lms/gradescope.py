"""Pack an assignment, its tests and the runner as a Gradescope autograder."""

import dataclasses
import importlib.metadata
import sys
import zipfile
from pathlib import Path

import msgspec

from fourcells import files
from fourcells.grading.judges import find_imports, imports
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.sources import LABKIT, PACKAGE

NEEDED = """
    click ipykernel ipython jupyter-client latex2mathml markdown-it-py matplotlib msgspec nbformat
    nh3 pandas psutil
"""
# Not installed where the zip is made on a Mac, so their versions cannot be read.
LINUX_ONLY = "landlock>=1.0.0.dev5\npyseccomp\n"
# Gradescope's Ubuntu may have an older Python than the course needs, so uv supplies one.
SETUP = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
if ! python3 -c 'import ensurepip, sys; assert sys.version_info >= (3, 15)' 2>/dev/null; then
    apt-get update && apt-get install -y python3-pip libseccomp2
    python3 -m pip install --target uv uv
    uv/bin/uv venv --seed --python {python} venv
else
    python3 -m venv venv
fi
venv/bin/python -m pip install -r requirements.txt
venv/bin/python -c 'import matplotlib.pyplot'
"""
RUN = """#!/usr/bin/env bash
# Gradescope runs this in /autograder.
PYTHONPATH=source/code exec source/venv/bin/python -m fourcells.lms.gradescope_run {arguments}
"""


def write_autograder(course: Course, assignment: Assignment, is_confined: bool) -> Path:
    name = assignment.name
    pins = "".join(f"{need}=={importlib.metadata.version(need)}\n" for need in _needs(assignment))
    scripts = {
        "setup.sh": SETUP.format(python="{}.{}".format(*sys.version_info)),
        "run_autograder": RUN.format(arguments="confined" if is_confined else "unconfined"),
    }
    code = {n: data for n, data in files.contents(PACKAGE).items() if not n.startswith("content/")}
    folders = {
        "code/fourcells": code,
        "code/labkit": files.contents(LABKIT),
        "handout": {filename: path.read_bytes() for filename, path in assignment.handout.items()},
    }
    # One submission gains nothing from a warm-up, and the files are found anew there.
    packed = vars(dataclasses.replace(assignment, warm_up="")) | {
        "release": "handout",
        "handout": {},
    }
    target = course.results(name) / "gradescope.zip"
    with (
        files.replacing(target) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as zipped,
    ):
        for filename, script in scripts.items():
            executable = zipfile.ZipInfo(filename)
            executable.external_attr = 0o100755 << 16
            zipped.writestr(executable, script)
        zipped.writestr("requirements.txt", pins + LINUX_ONLY)
        zipped.writestr("assignment.json", msgspec.json.encode(packed))
        for folder, contents in folders.items():
            for filename, content in contents.items():
                zipped.writestr(f"{folder}/{filename}", content)
    return target


def _needs(assignment: Assignment) -> list[str]:
    """The runner's packages, and those that the assignment imports."""
    providers = importlib.metadata.packages_distributions()
    names = set(imports(assignment, assignment.warm_up).values())
    for module in LABKIT.glob("*.py") if "labkit" in names else []:
        names |= set(find_imports(module.read_text("utf-8")).values())
    imported = {need for name in names for need in providers.get(name, [])}
    return sorted((imported | set(NEEDED.split())) - {"fourcells"})
