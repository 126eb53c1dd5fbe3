"""Start a lab from a small one that works."""

import json
import shutil
from pathlib import Path
from string import Template

from fourcells import files
from fourcells.authoring.compile import NAME
from fourcells.errors import Refusal
from fourcells.model.sources import ENVIRONMENT, NOTEBOOK_FOLDERS, SETTINGS, Sources

STARTER = Path(__file__).with_name("starter")


def new_lab(name: str, root: Path) -> list[Path]:
    """Returns the files that it wrote. A new folder becomes a course with this one lab."""
    if not NAME.fullmatch(name):
        raise Refusal(f"Name the lab in lower-case letters, digits and _, and not {name!r}.")
    wanted = {
        root / "labs" / f"{name}.py": "lab.txt",
        root / "grader_tests" / f"{name}.py": "tests.txt",
        root / "grader_tests" / f"{name}.yaml": "answers.txt",
    }
    rivals = [root / folder / f"{name}.py" for folder in NOTEBOOK_FOLDERS]
    if taken := [path for path in [*wanted, *rivals] if path.exists()]:
        raise Refusal(f"{taken[0]} exists. Choose another name.")
    root.mkdir(0o700, parents=True, exist_ok=True)
    written = []
    if not any((root / each).exists() for each in (SETTINGS, *NOTEBOOK_FOLDERS)):
        title = json.dumps(root.resolve().name, ensure_ascii=False)
        files.write(root / SETTINGS, f'title = {title}\nname = "whole-course"\n')
        written.append(root / SETTINGS)
    if not (root / ENVIRONMENT).exists():
        shutil.copyfile(Sources.find().root / ENVIRONMENT, root / ENVIRONMENT)
    for folder in (root / "data", root / "grader_tests" / "data"):
        folder.mkdir(parents=True, exist_ok=True)
    for path, starter in wanted.items():
        text = Template((STARTER / starter).read_text("utf-8"))
        files.write(path, text.substitute(title=name.replace("_", " ").capitalize()))
    return [*written, *wanted]
