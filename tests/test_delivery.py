"""The product away from its checkout: as a wheel, and as edited sources."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from benchmarks.stock import ENVIRONMENT
from fourcells.model.course import Course
from tests.helpers import ROOT, feedback, fourcells, grades, insert, solved, submit


def test_an_installed_wheel_builds_and_grades_and_hides_its_own_sources(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": tmp_path / "env"}))
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run(
        [*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT], check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run(
        [*pip, "--python", tmp_path / "env/bin/python", "install", "--no-deps", wheel], check=True
    )
    # Borrow the dependencies. A folder named in a .pth file does not bring its own .pth files.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    def installed(*arguments):
        subprocess.run(
            [tmp_path / "env/bin/fourcells", *arguments], cwd=tmp_path, env=ENVIRONMENT, check=True
        )

    installed("build", "--course", "course")
    course, solution = Course(tmp_path / "course"), packages / "fourcells/content/labs/lab1.py"
    assert solution.is_file()
    submit(
        course, "lab1", "ada", insert(solved(course, "lab1"), "start-2", f"open({str(solution)!r})")
    )
    installed("grade", "lab1", "--course", "course")
    assert grades(course, "lab1")["ada"]["auto_score"] == "12"
    assert "PermissionError" in feedback(course, "lab1", "ada")
    assert 'alt="A figure that the code drew"' in feedback(course, "lab1", "ada")
    installed("sources", "mine")
    assert (tmp_path / "mine/grader_tests/lab1.yaml").is_file()


def test_the_example_in_the_authoring_guide(tmp_path):
    fourcells("sources", mine := tmp_path / "mine")
    guide = (ROOT / "docs" / "authoring.md").read_text()
    steps = re.findall(r"Append to `(.+?)`:\n\n```\w+\n(.*?)```", guide, re.S)
    assert len(steps) == 3
    for name, text in steps:
        (mine / name).write_text(f"{(mine / name).read_text()}\n\n{text}")
    fourcells("verify", "lab3", "--sources", mine, "--table", tmp_path / "table.md")
    assert "| 10 of 12 | Ratio upside down |" in (tmp_path / "table.md").read_text()

    assert "are still right answers" in fourcells("mutate", "reference", "--sources", mine)
    tests = mine / "grader_tests" / "reference.py"
    tests.write_text("def check_balanced(work):\n    work.call('balanced_from', 8, 2, 3, 2)\n")
    assert "2 → 3 keeps its points" in fourcells("mutate", "reference", "--sources", mine, code=1)
