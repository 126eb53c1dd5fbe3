"""What a course's nbgrader_config.py plugs into nbgrader. Stored courses use these names."""

import atexit
import fnmatch
import math
import threading
from pathlib import Path
from typing import Any, ClassVar

import nbformat
from jupyter_client import AsyncKernelManager
from nbconvert.exporters import Exporter, NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import BasePlugin, ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Bool, Float, default
from traitlets.config import Config

from fourcells import files
from fourcells.authoring.clearing import ClearAnswers
from fourcells.errors import Refusal
from fourcells.grading.judges import Judges
from fourcells.grading.run import course_judges
from fourcells.grading.store import store
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.loading import load_assignment, open_assignment
from fourcells.results.changes import remember_scores
from fourcells.results.feedback import page
from fourcells.results.nbgrader_export import list_export_rows
from fourcells.results.standing import read_standings
from fourcells.safe_html import safe_markdown
from fourcells.spreadsheet import to_csv
from labkit.notebook.cells import Json, as_notebook
from labkit.own_numbers import fill

__all__ = [
    "ClearAnswers",
    "DailyPenalty",
    "ExportFinalScores",
    "FindSubmissions",
    "FeedbackExporter",
    "GradeConfined",
    "OwnNotebookKernelManager",
    "ShowRubric",
    "safe_markdown",
]


def _course(config: Config) -> Course:
    return Course(Path(CourseDirectory(config=config).root), config)


class DailyPenalty(BasePlugin):
    """Takes a share of the score for each day, or part of a day, that work is late."""

    share = Float(0.1, min=0, max=1, help="The share lost for each day.").tag(config=True)
    grace_minutes = Float(0, min=0, help="The days start after this.").tag(config=True)

    def late_submission_penalty(self, student_id: str, score: float, seconds: float) -> float:
        days = math.ceil(max(0, seconds - 60 * self.grace_minutes) / 86_400)
        return score * min(1, self.share * days)


class FindSubmissions(NotebookExporter):
    """nbgrader skips a file with another name, after it has deleted the graded copy.

    This offers it the names that it expects. GradeConfined then finds the real files.
    """

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        course = _course(self.config)
        self._submitted = course.folder("submitted", ".")
        for folder in map(Path, parent.assignments):
            assignment = open_assignment(course, folder.name)
            student = folder.parent.name
            remember_scores(course, assignment, read_standings(course, assignment, [student]))
            names = fnmatch.filter(assignment.templates, parent.coursedir.notebook_id)
            parent.assignments[str(folder)] = [str(folder / f"{name}.ipynb") for name in names]

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        if self._submitted not in Path(filename).resolve().parents:
            return super().from_filename(filename, resources, **options)
        return self.from_notebook_node(nbformat.v4.new_notebook(), resources, **options)


class GradeConfined(NbGraderPreprocessor):
    """Repairs, runs and scores a submission just as `fourcells grade` does."""

    unconfined = Bool(False, help="Let student code do all that you can.").tag(config=True)

    # nbgrader makes a new preprocessor for each notebook, and the pool is slow to start.
    _pools: ClassVar[dict[tuple[Path, str, bool], Judges]] = {}
    _one_at_a_time: ClassVar = threading.Lock()

    def preprocess(self, notebook: NotebookNode, resources: Json) -> tuple:
        course, about = _course(self.config), resources["nbgrader"]
        assignment, student = open_assignment(course, about["assignment"]), about["student"]
        name = about["notebook"]
        if name not in assignment.templates:
            return nbformat.v4.new_notebook(), resources
        folder = course.folder("submitted", assignment.name, student)
        with self._one_at_a_time, course.locked(), course.gradebook() as gradebook:
            graded = self._pool(course, assignment).grade(folder, name)
            store(gradebook, assignment, {student: graded})
        if graded.problem:
            raise Refusal(graded.problem)
        made = as_notebook(graded.notebooks[name].cells, assignment.templates[name].metadata)
        return nbformat.from_dict(made), resources

    def _pool(self, course: Course, assignment: Assignment) -> Judges:
        key = (course.root, assignment.fingerprint, self.unconfined)
        if key not in self._pools:
            while self._pools:
                self._pools.popitem()[1].close()
            self._pools[key] = course_judges(course, assignment, not self.unconfined, 1)
            atexit.register(self._pools[key].close)
        return self._pools[key]


class FeedbackExporter(Exporter):
    """nbgrader's own feedback page would show scripts from students and tests from us."""

    @default("file_extension")
    def _file_extension(self) -> str:
        return ".html"

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> Any:
        course, about = _course(self.config), resources["nbgrader"]
        assignment = load_assignment(course, about["assignment"])
        (standing,) = read_standings(course, assignment, [about["student"]])
        resources["output_extension"] = self.file_extension
        return page(course, assignment, standing, [about["notebook"]]), resources


class ExportFinalScores(ExportPlugin):
    """`nbgrader export` with a status column, and no number for a score that is not final."""

    def export(self, gradebook: Gradebook) -> None:
        course, path = _course(self.config), Path(self.to or "grades.csv")
        names, students = (list(map(str, given)) for given in (self.assignment, self.student))
        try:
            rows = list_export_rows(course, gradebook, names, students)
        except Refusal as refusal:
            raise SystemExit(refusal.message) from refusal
        self.log.info("Exporting grades to %s", path)
        files.write(path, to_csv(rows, lineterminator="\n"))


class OwnNotebookKernelManager(AsyncKernelManager):
    """`nbgrader validate` runs a notebook unconfined, so it may run only the course's own."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        course = _course(self.config)
        trusted = [course.folder(step, ".").resolve() for step in ("source", "release")]
        # The validator changes to the notebook's directory before it starts a kernel.
        is_trusted = any(map(Path.cwd().is_relative_to, trusted))
        if not (is_trusted or self.config.GradeConfined.get("unconfined")):
            raise SystemExit(
                f"`nbgrader validate` would run a notebook in {Path.cwd()} unconfined. It runs "
                "only those in source/ and release/. For a student's, use `fourcells grade`."
            )


class ShowRubric(NbGraderPreprocessor):
    """Adds rubrics, and why an answer is held, as Formgrader shows a page. No file has them."""

    def preprocess(self, notebook: NotebookNode, resources: Json) -> tuple:
        if "submission_id" not in resources:
            return notebook, resources
        course = _course(self.config)
        assignment = load_assignment(course, resources["assignment_id"])
        template = assignment.templates.get(resources["notebook_id"])
        with course.gradebook() as gradebook:
            student = gradebook.find_submission_notebook_by_id(
                resources["submission_id"]
            ).student.id
        (standing,) = read_standings(course, assignment, [student])
        own = [m for m in standing.marks if m.question.notebook == resources["notebook_id"]]
        marks = {mark.question.cell: mark for mark in own}
        cells = []
        for cell in notebook.cells:
            cells.append(cell)
            if template and (mark := marks.get(cell.id)):
                rubric = template.full_source[cell.id] if mark.question.is_written else ""
                rubric = fill(rubric, mark.answer.fields)
                if lines := f"{mark.verdict.doubt}\n\n{rubric}".strip().splitlines():
                    quoted = "\n".join(
                        f"> {line}" for line in ["**For the marker only**", "", *lines]
                    )
                    cells.append(nbformat.v4.new_markdown_cell(quoted))
        notebook.cells = cells
        return notebook, resources
