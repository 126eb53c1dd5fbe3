"""The Gradescope zip, run as the service's documentation says that it will be."""

import importlib.metadata
import json
import os
import subprocess
import sys

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.stock import ENVIRONMENT
from fourcells.grading.judges import find_imports
from fourcells.lms import gradescope
from fourcells.model.loading import load_assignment
from fourcells.model.sources import PACKAGE
from fourcells.proof.known import hand_in, reference
from tests.helpers import fourcells


def test_the_requirements_cover_what_the_runner_imports():
    pending = [*gradescope.NEEDED.split(), *gradescope.LINUX_ONLY.split()]
    installed = set()
    while pending:
        requirement = Requirement(pending.pop())
        name = canonicalize_name(requirement.name)
        if name not in installed and (not requirement.marker or requirement.marker.evaluate()):
            installed.add(name)
            pending += importlib.metadata.requires(name) or []
    # run.py and store.py use the gradebook, which the runner does not.
    paths = [path for path in PACKAGE.glob("grading/*.py") if path.stem not in ("run", "store")]
    paths += [*PACKAGE.glob("sandbox/*.py"), *PACKAGE.glob("safe_*.py"), PACKAGE / "formulas.py"]
    packages = {name for path in paths for name in find_imports(path.read_text()).values()}
    packages -= {"fourcells", "labkit", *sys.stdlib_module_names}
    providers = importlib.metadata.packages_distributions()
    assert "ipykernel" in packages
    assert {canonicalize_name(providers[name][0]) for name in packages} <= installed


def test_the_gradescope_zip_under_its_folder_contract(course, tmp_path):
    fourcells("gradescope", "lab1", course=course)
    source = tmp_path / "source"
    subprocess.run(
        [sys.executable, "-m", "zipfile", "-e", course.results("lab1") / "gradescope.zip", source],
        check=True,
    )
    if os.environ.get("CI"):
        subprocess.run(["bash", source / "setup.sh"], check=True, env=ENVIRONMENT)
    else:  # setup.sh needs the network.
        (source / "venv").symlink_to(sys.prefix)

    def autograder():
        subprocess.run(["bash", source / "run_autograder"], cwd=tmp_path, check=True)
        return json.loads((tmp_path / "results" / "results.json").read_bytes())

    assert "No notebook was handed in" in autograder()["output"]
    template = load_assignment(course, "lab1").templates["lab1"]
    answers = reference(template)
    answers["matrix-answer"] = answers["matrix-answer"].replace("[False, True]", "[True, False]")
    answers["cells-answer"] = (
        f"import os\ntry: os.listdir({str(source)!r})\nexcept PermissionError: exec({answers['cells-answer']!r})"
    )
    answers["frame-answer"] = f"import not_here\n{answers['frame-answer']}"
    hand_in(tmp_path / "submission", template, answers)
    tests = autograder()["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [
        (0, 2),
        (3, 3),
        (0, 2),
        (2, 2),
        (3, 3),
    ]
    assert ["NEEDS A MARKER" in test["name"] for test in tests] == [True] + [False] * 4
    assert "The classes are in reverse order" in tests[2]["output"]
    assert {test["visibility"] for test in tests} == {"after_published"}
