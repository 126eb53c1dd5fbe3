"""Gather each assignment's notebooks with all the files that go with them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
import yaml

from fourcells import files
from fourcells.authoring import data
from fourcells.authoring.compile import METADATA, Compiled, compile_course, compile_sitting
from fourcells.authoring.exam import Exam
from fourcells.authoring.places import AuthorsFaults
from fourcells.model.sitting import Sitting
from fourcells.model.sources import ENVIRONMENT, LABKIT, SETTINGS, Sources
from labkit.notebook.cells import Role, as_notebook


@dataclass
class Package:
    name: str
    notebooks: list[Compiled]
    # By their paths in source/NAME. The first are those that its grades depend on.
    content: dict[str, bytes]
    extras: dict[str, bytes]
    warm_up: str
    is_handed_out: bool
    # The paths of the data files that each notebook needs, by its name.
    data_of: dict[str, list[str]]

    @property
    def exam(self) -> Exam | None:
        return self.notebooks[0].exam

    @property
    def files(self) -> dict[str, bytes]:
        return self.content | self.extras

    @property
    def fingerprint(self) -> str:
        return files.digest(part for file in sorted(self.content.items()) for part in file)


def make_packages(sources: Sources) -> list[Package]:
    notebooks, settings = compile_course(sources), sources.settings
    names = list(dict.fromkeys(notebook.assignment for notebook in notebooks))
    if settings.name in names:
        raise AuthorsFaults([f"{settings.name!r} names both the course and an assignment."])
    if unknown := [name for name in settings.assignments if name not in names]:
        raise AuthorsFaults([f"{sources.root / SETTINGS}: there is no assignment {unknown[0]!r}."])
    return [
        _package(name, [n for n in notebooks if n.assignment == name], notebooks, sources)
        for name in names
    ]


def sitting_package(sources: Sources, name: str, sitting: Sitting) -> Package:
    return _package(name, [compile_sitting(sources, name, sitting)], [], sources)


def _package(name: str, own: list[Compiled], course: list[Compiled], sources: Sources) -> Package:
    settings = sources.settings
    chosen = settings.of(own[0].exam.sitting.exam if own[0].exam else name)
    content = {}
    for notebook in own:
        source = nbformat.from_dict(as_notebook(notebook.cells, METADATA))
        content[f"{notebook.name}.ipynb"] = nbformat.writes(source).encode()
        if notebook.questions:
            content[f"checks/{notebook.name}.py"] = notebook.checks.encode()
        if notebook.exam:
            numbers = json.dumps(notebook.exam.handout, separators=(",", ":"))
            content[f"checks/{notebook.name}.numbers.json"] = numbers.encode()
    data_of = {}
    for notebook in own:
        tests = "\n".join(cell.source for cell in notebook.cells if cell.role is Role.TEST)
        shipped = data.shipped_files(sources, name, code_that_students_run(notebook), tests)
        content |= {f"data/{filename}": path.read_bytes() for filename, path in shipped.items()}
        data_of[notebook.name] = [f"data/{filename}" for filename in shipped]

    extras = {f"labkit/{filename}": text for filename, text in files.contents(LABKIT).items()}
    environment = next(
        s.root / ENVIRONMENT for s in (sources, Sources.find()) if (s.root / ENVIRONMENT).exists()
    )
    extras[ENVIRONMENT] = environment.read_bytes()
    needs = " ".join(_pip_packages(environment))
    readme = Path(__file__).with_name("student_readme.txt").read_text("utf-8")
    extras["README.md"] = readme.format(
        title=settings.title, first=own[0].name, packages=needs
    ).encode()
    if own[0].is_lesson:
        extras["checks/course.json"] = _contents(course, sources)
        for notebook in (notebook for notebook in own if notebook.header.practises):
            extras[f"checks/{notebook.name}.json"] = _practised(notebook, course).practice()
    else:
        # The hand-in cell repairs the student's notebook from these, as the grader does.
        blank = [cell.to_json() for cell in own[0].blank]
        needed = [path for path in content if not path.endswith(".ipynb")]
        extras[f"checks/{name}.json"] = json.dumps({"cells": blank, "files": needed}).encode()
    warm_up = f"{settings.warm_up}\n{chosen.warm_up}"
    return Package(name, own, content, extras, warm_up, chosen.hand_out, data_of)


def _pip_packages(environment: Path) -> list[str]:
    """Those of environment.yml, by the names that pip knows, and quoted for a shell."""
    listed = yaml.safe_load(environment.read_bytes())["dependencies"]
    needs = [
        need for each in listed for need in (each["pip"] if isinstance(each, dict) else [each])
    ]
    return [
        f'"{need.replace("-base", "")}"'
        for need in needs
        if not re.match(r"(python|pip)\b(?!-)", need)
    ]


def code_that_students_run(notebook: Compiled) -> str:
    cells = [cell for cell in notebook.cells if cell.is_code and cell.role is not Role.TEST]
    return "\n".join([notebook.checks, *(cell.source for cell in cells)])


def _practised(notebook: Compiled, course: list[Compiled]) -> Exam:
    for other in course:
        if other.exam and other.name == notebook.header.practises:
            return other.exam
    raise AuthorsFaults(
        [f"{notebook.name} practises {notebook.header.practises!r}, which is no exam."]
    )


def _contents(notebooks: list[Compiled], sources: Sources) -> bytes:
    """The list of the course that the start notebook shows."""
    listed = [
        {
            "name": notebook.name,
            "assignment": notebook.assignment,
            "title": notebook.title,
            "minutes": notebook.header.minutes,
            "questions": notebook.questions,
        }
        for notebook in notebooks
        if notebook.questions and not notebook.exam
        if sources.settings.of(notebook.assignment).hand_out
    ]
    return json.dumps(listed, indent=1).encode()
