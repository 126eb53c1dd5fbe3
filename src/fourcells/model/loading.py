"""Read an assignment from a course's folders, whether fourcells or nbgrader made it."""

import json
import re
from pathlib import Path

import nbformat
from nbgrader import api, preprocessors, utils

from fourcells import files
from fourcells.errors import Refusal
from fourcells.model.assignment import Assignment, Template, read_notebook
from fourcells.model.course import Course
from fourcells.model.questions import make_template
from fourcells.model.stamp import UNFINISHED, Stamp
from labkit.notebook.cells import Cell, Json, Role, read_cells

# What `nbgrader generate_assignment` does to a notebook, short of touching the gradebook.
CLEARING = (
    "IncludeHeaderFooter LockCells ClearSolutions ClearOutput ClearHiddenTests ClearMarkScheme"
)
AUTOTEST = re.compile(r"^[ \t]*#+ *(HASHED +)?AUTOTEST\b", re.M)


def open_assignment(course: Course, name: str) -> Assignment:
    """The assignment that a user named."""
    if Stamp.read(course.root).fingerprint == UNFINISHED:
        raise Refusal("The last build of this course did not finish. Run `fourcells build`.")
    if name not in (known := course.assignments()):
        raise Refusal(f"There is no assignment {name!r}. Choose from: {', '.join(known)}.")
    assignment = load_assignment(course, name)
    if course.built_marker(name).exists():
        _require_gradebook_questions(course, assignment)
    return assignment


def _require_gradebook_questions(course: Course, assignment: Assignment) -> None:
    """A gradebook that is new, or from an old backup, does not match the built assignment."""
    with course.gradebook() as gradebook:
        stored = read_grade_cells(gradebook, assignment.name)
    if stored != {(q.notebook, q.cell, q.points) for q in assignment.questions}:
        raise Refusal(
            f"The gradebook does not hold the questions of {assignment.name} as it was built. "
            "Restore the gradebook from a backup, or run `fourcells build`."
        )


def read_grade_cells(gradebook: api.Gradebook, name: str) -> set[tuple[str, str, float]]:
    """Return (notebook, cell, points) for each question of assignment `name` in the gradebook."""
    query = (
        gradebook.db.query(api.Notebook.name, api.GradeCell.name, api.GradeCell.max_score)
        .join(api.Notebook, api.GradeCell.notebook_id == api.Notebook.id)
        .join(api.Assignment, api.Notebook.assignment_id == api.Assignment.id)
        .filter(api.Assignment.name == name)
    )
    return set(map(tuple, query))


def load_assignment(course: Course, name: str) -> Assignment:
    release, warm_up = course.folder("release", name), course.warm_up_file(name)
    if course.built_marker(name).exists():
        templates, handout = _built_templates(course, name), built_handout(release)
    else:
        templates, handout = _ordinary_templates(course, name), _source_files(course, name)
    return Assignment(
        name=name,
        release=release,
        limits=course.limits,
        templates=templates,
        handout=handout,
        replaceable=list(course.config.Autograde.get("exclude_overwriting", {}).get(name, [])),
        warm_up=warm_up.read_text("utf-8") if warm_up.is_file() else "",
    )


def built_handout(release: Path) -> dict[str, Path]:
    """The installed labkit is the one that runs."""
    named = files.by_name(release)
    return {n: p for n, p in named.items() if p.suffix != ".ipynb" and not n.startswith("labkit/")}


def _built_templates(course: Course, name: str) -> dict[str, Template]:
    paths = sorted(course.folder("source", name).glob("*.ipynb"))
    templates = []
    for path in paths:
        if not (released := course.folder("release", name) / path.name).is_file():
            raise Refusal(f"{path} has not been released. Run `fourcells build`.")
        metadata, cells = read_notebook(released)
        # `nbgrader generate_assignment` can add a header, which the source does not have.
        full_source = {cell.id: cell.source for cell in [*cells, *read_notebook(path)[1]]}
        templates.append(make_template(path.stem, metadata, cells, full_source, len(paths) == 1))
        if (earlier := course.earlier_file(name, path.stem)).is_file():
            templates[-1].earlier = read_notebook(earlier)[1]
    return {template.name: template for template in templates if template.questions}


def _source_files(course: Course, name: str) -> dict[str, Path]:
    source = course.folder("source", name)
    found = utils.find_all_files(str(source), [*course.directory.ignore, "*.ipynb"])
    return {Path(path).relative_to(source).as_posix(): Path(path) for path in sorted(found)}


def _ordinary_templates(course: Course, name: str) -> dict[str, Template]:
    """As under nbgrader, the tests are those in the gradebook, with any autotests filled in."""
    generate = f"Run `nbgrader generate_assignment {name} --force`."
    with course.gradebook() as gradebook:
        try:
            notebooks = gradebook.find_assignment(name).notebooks
        except api.MissingEntry:
            raise Refusal(f"The gradebook does not know {name}. {generate}") from None
        stored = {n.name: {c.name: c.source for c in n.source_cells} for n in notebooks}
        worth = {
            n.name: {c.name: c.max_score for c in n.grade_cells + n.task_cells} for n in notebooks
        }
    templates = {}
    for notebook in sorted(filter(worth.get, stored)):
        metadata, cells = _released(course, name, notebook, stored[notebook])
        if metadata.get("kernelspec", {}).get("language", "python") != "python":
            raise Refusal(f"{notebook} is not a Python notebook. Use `nbgrader autograde` for it.")
        if worth[notebook] != {cell.id: cell.points for cell in cells if cell.points is not None}:
            raise Refusal(f"The gradebook and {notebook}.ipynb disagree on its points. {generate}")
        full_source = {cell.id: stored[notebook].get(cell.id, cell.source) for cell in cells}
        for cell in cells:
            if cell.role is Role.TEST and AUTOTEST.search(full_source[cell.id]):
                raise Refusal(
                    f"The test {cell.id!r} of {notebook}.ipynb has an AUTOTEST line that was never "
                    "filled in, and would pass any answer. c.GenerateAssignment.preprocessors "
                    f"needs InstantiateTests, which `fourcells build` adds. {generate}"
                )
        full_source |= _solutions(course.folder("source", name) / f"{notebook}.ipynb")
        templates[notebook] = make_template(
            notebook, metadata, cells, full_source, len(stored) == 1
        )
    return templates


def _solutions(path: Path) -> dict[str, str]:
    """The gradebook has answer cells only as they were cleared."""
    cells = read_notebook(path)[1] if path.is_file() else []
    return {cell.id: cell.source for cell in cells if cell.is_students}


def _released(
    course: Course, assignment: str, name: str, stored: dict[str, str]
) -> tuple[Json, list[Cell]]:
    if (path := course.folder("release", assignment) / f"{name}.ipynb").is_file():
        return read_notebook(path)
    if not (path := course.folder("source", assignment) / f"{name}.ipynb").is_file():
        raise Refusal(f"{path} is missing.")
    notebook = nbformat.read(path, 4)
    for cell in filter(utils.is_locked, notebook.cells):
        cell.source = stored.get(cell.metadata.nbgrader.grade_id, cell.source)
    with course.own_code():
        for step in CLEARING.split():
            clear = getattr(preprocessors, step)(config=course.config)
            notebook, _ = clear.preprocess(notebook, {"nbgrader": {}})
    plain = json.loads(json.dumps(notebook))
    return plain["metadata"], read_cells(plain)
