"""Let questions come and go in mid-term. nbgrader alone refuses once there are submissions."""

import shutil
import time
from typing import Any

from nbgrader import api

from fourcells.model import marks, records
from fourcells.model.assignment import Question
from fourcells.model.course import Course
from labkit.notebook.cells import Cell, Role, cell_id, question_of


def align_gradebook(course: Course, assignment: str, notebooks: dict[str, list[Cell]]) -> list[str]:
    """Add and remove the gradebook's notebooks and cells. Marks on the others are untouched."""
    with course.gradebook() as gradebook:
        entry = gradebook.update_or_create_assignment(assignment)
        if not entry.num_submissions:
            return []
        stored = {notebook.name: notebook for notebook in entry.notebooks}
        before = {
            name: {c.name for c in notebook.source_cells} for name, notebook in stored.items()
        }
        after = {name: set(_graded_cells(notebook)) for name, notebook in notebooks.items()}
        notes = _back_up(course, gradebook) if before != after else []
        notes += _set_marks_aside(gradebook, entry, notebooks)
        for name in stored.keys() - notebooks.keys():
            gradebook.remove_notebook(name, assignment)
        for name, notebook in notebooks.items():
            if name not in stored:
                stored[name] = gradebook.add_notebook(name, assignment)
                gradebook.db.add_all(
                    api.SubmittedNotebook(notebook=stored[name], assignment=submission)
                    for submission in entry.submissions
                )
            _align_cells(gradebook.db, stored[name], _graded_cells(notebook))
            gradebook.db.commit()
    return notes


def _set_marks_aside(
    gradebook: api.Gradebook, entry: api.Assignment, notebooks: dict[str, list[Cell]]
) -> list[str]:
    """A mark does not count on a question that is removed, or that has a new maximum."""
    worth = {
        (name, cell.id): cell.points for name, notebook in notebooks.items() for cell in notebook
    }
    changed = {
        (notebook.name, cell.name): cell.max_score
        for notebook in entry.notebooks
        for cell in notebook.grade_cells
        if worth.get((notebook.name, cell.name)) != cell.max_score
    }
    if not changed:
        return []
    questions = [_stored_question(*place, points) for place, points in changed.items()]
    kept, names = records.load(gradebook, entry.name), marks.cell_names(gradebook)
    count = 0
    for student, submission in marks.load_submissions(gradebook, entry.name).items():
        record = kept.setdefault(student, records.Record())
        for rows in marks.rows_of(submission, questions, names):
            count += marks.set_aside(record, rows, rows.question.points)
    records.save(gradebook, entry.name, kept)
    gradebook.db.commit()
    if not count:
        return []
    return [
        f"{entry.name}: {count} marks are set aside, as their questions are gone or changed."
        " They come back if the questions do."
    ]


def _stored_question(notebook: str, cell: str, points: float) -> Question:
    name = question_of(cell)
    answers = (cell, cell_id(name, Role.ANSWER))
    return Question(notebook, cell, name, name, name, points, False, answers)


def _graded_cells(cells: list[Cell]) -> dict[str, Cell]:
    return {cell.id: cell for cell in cells if cell.grading}


def _back_up(course: Course, gradebook: api.Gradebook) -> list[str]:
    if gradebook.engine.name == "sqlite":
        backup = course.root / "replaced" / f"gradebook-{time.time_ns()}.db"
        backup.parent.mkdir(exist_ok=True)
        shutil.copy(gradebook.engine.url.database, backup)
        return [f"Questions were added or removed. The gradebook as it was is kept in {backup}."]
    return []


def _align_cells(session: Any, notebook: api.Notebook, cells: dict[str, Cell]) -> None:
    known = {cell.name for cell in notebook.source_cells}
    for cell in [*notebook.source_cells, *notebook.grade_cells, *notebook.solution_cells]:
        if cell.name not in cells:
            for table in (api.Grade, api.Comment):
                session.query(table).filter_by(cell_id=cell.id).delete()
            session.delete(cell)
    for name in cells.keys() - known:
        cell, place = cells[name], {"name": name, "notebook": notebook}
        session.add(api.SourceCell(cell_type=cell.kind, **place))
        rows = []
        if (points := cell.points) is not None:
            rows.append((api.Grade, api.GradeCell(max_score=points, cell_type=cell.kind, **place)))
        if cell.is_students:
            rows.append((api.Comment, api.SolutionCell(**place)))
        session.add_all(stored for _, stored in rows)
        session.flush()
        for table, stored in rows:
            session.add_all(table(cell_id=stored.id, notebook=s) for s in notebook.submissions)
