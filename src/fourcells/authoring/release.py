"""Write an assignment's source/ folder, and have nbgrader make release/ from it."""

import contextlib
import json
import logging
import os
import shutil
from pathlib import Path

from nbgrader.converters import GenerateAssignment, NbGraderException

from fourcells import files
from fourcells.authoring.align import align_gradebook
from fourcells.authoring.compile import Compiled
from fourcells.authoring.packages import Package
from fourcells.errors import Refusal
from fourcells.model.assignment import read_notebook
from fourcells.model.course import Course
from fourcells.model.loading import read_grade_cells
from labkit.notebook.cells import Cell, as_notebook


def release(course: Course, package: Package) -> list[str]:
    """Returns what the instructor should know about it."""
    name, source = package.name, course.folder("source", package.name)
    files.write(course.warm_up_file(name), package.warm_up)
    with course.gradebook() as gradebook:
        stored_cells = read_grade_cells(gradebook, name)
    if _is_released(course, package, stored_cells):
        return []
    notes = _back_up_hand_edits(course, name)
    notes += align_gradebook(course, name, {n.name: n.cells for n in package.notebooks})
    for notebook in package.notebooks:
        _keep_earlier_cells(course, notebook)
    files.write(course.built_marker(name), "")
    # nbgrader copies every other file in this folder to students.
    shutil.rmtree(source, ignore_errors=True)
    for filename, content in package.files.items():
        files.write(source / filename, content)
    _generate(course, name)
    files.write(course.built_marker(name), " ".join(_fingerprints(course, name)))
    if count := len(course.students(name)):
        notes.append(
            f"{name} has changed. Run `fourcells grade {name}` on its {count} submissions."
        )
    return notes


def _is_released(course: Course, package: Package, stored: set[tuple[str, str, float]]) -> bool:
    """Whether source/, release/ and the gradebook all hold this very package."""
    name = package.name
    if files.contents(course.folder("source", name)) != package.files:
        return False
    asked = {(n.name, c.id, c.points) for n in package.notebooks for c in n.cells}
    is_known = stored == {each for each in asked if each[2] is not None}
    return is_known and _marked(course, name) == _fingerprints(course, name)


def _marked(course: Course, name: str) -> list[str]:
    marker = course.built_marker(name)
    return marker.read_text().split() if marker.is_file() else []


def _fingerprints(course: Course, name: str) -> list[str]:
    return [files.digest(files.below(course.folder(step, name))) for step in ("source", "release")]


def _keep_earlier_cells(course: Course, notebook: Compiled) -> None:
    """Students still hold the last release, and the grader must know its words from theirs."""
    kept = course.earlier_file(notebook.assignment, notebook.name)
    released = course.folder("release", notebook.assignment) / f"{notebook.name}.ipynb"
    known = read_notebook(kept)[1] if kept.is_file() else []
    # nbgrader does not write atomically, so a killed build can leave a truncated notebook.
    with contextlib.suppress(FileNotFoundError, Refusal):
        known += read_notebook(released)[1]
    current = {_version(cell) for cell in notebook.blank}
    if earlier := {_version(cell): cell for cell in known if _version(cell) not in current}:
        files.write(kept, json.dumps(as_notebook(list(earlier.values()), {})))


def _version(cell: Cell) -> tuple[str, str]:
    """Blank answers look alike, and only their ids tell a removed one from the rest."""
    return cell.source, cell.id if cell.is_students else ""


def _back_up_hand_edits(course: Course, assignment: str) -> list[str]:
    source, (now, _) = course.folder("source", assignment), _fingerprints(course, assignment)
    is_interrupted = course.built_marker(assignment).is_file() and not _marked(course, assignment)
    if not source.is_dir() or is_interrupted or now in _marked(course, assignment):
        return []
    backup = course.root / "replaced" / "source" / f"{assignment}-{now[:8]}"
    shutil.copytree(source, backup, dirs_exist_ok=True)
    return [f"{source} was changed since the last build. That version is kept in {backup}."]


class _Generate(GenerateAssignment):
    def init_notebooks(self) -> None:
        """nbgrader reads the course's path as a pattern, so a [ or a ? in it goes astray."""
        directory = self.coursedir
        source = directory.format_path(directory.source_directory, ".", directory.assignment_id)
        names = [path.name for path in Path(source).glob("*.ipynb")]
        self.assignments = {source: [os.path.join(source, name) for name in names]}


def _generate(course: Course, assignment: str) -> None:
    course.directory.assignment_id = assignment
    log = logging.getLogger("fourcells.nbgrader")
    log.setLevel(logging.ERROR)
    converter = _Generate(course.directory, config=course.config, log=log, force=True)
    # A compiled notebook is complete: the hand-in cell would take a header for the student's text.
    converter.preprocessors = [
        step for step in converter.preprocessors if "IncludeHeaderFooter" not in str(step)
    ]
    try:
        converter.start()
    except NbGraderException as error:
        raise Refusal(f"nbgrader could not release {assignment}. Its reason is above.") from error
