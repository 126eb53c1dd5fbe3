"""Write graded submissions to autograded/ and nbgrader's gradebook, a batch to a transaction."""

import json

from nbgrader import api

from fourcells import files
from fourcells.model import marks, records
from fourcells.model.assignment import Assignment, read_notebook
from fourcells.model.course import Course
from fourcells.model.graded import Graded
from fourcells.model.verdict import Answer, Basis, Verdict
from labkit.notebook.cells import as_notebook
from labkit.verdict import Outcome


def write_notebooks(course: Course, assignment: Assignment, student: str, graded: Graded) -> None:
    target = course.folder("autograded", assignment.name, student)
    for name, result in graded.notebooks.items():
        notebook = as_notebook(result.cells, assignment.templates[name].metadata)
        files.write(target / f"{name}.ipynb", json.dumps(notebook))
    for path in target.glob("*.ipynb"):
        if path.stem not in graded.notebooks:
            path.unlink()
    course.copy_receipts(assignment.name, student, "autograded")


def adopt_earlier_marks(
    course: Course, gradebook: api.Gradebook, assignment: Assignment, students: list[str]
) -> None:
    """Work that nbgrader alone has graded has no record of what its marks were given for."""
    kept = records.load(gradebook, assignment.name)
    unknown = [s for s in students if s not in kept or not (kept[s].work or kept[s].answers)]
    adopted = {}
    for student in marks.load_submissions(gradebook, assignment.name, unknown):
        record = adopted[student] = kept.get(student, records.Record())
        for path in course.folder("autograded", assignment.name, student).glob("*.ipynb"):
            texts = {f"{path.stem}/{cell.id}": cell.source for cell in read_notebook(path)[1]}
            for question in (q for q in assignment.questions if q.is_written and q.key in texts):
                text = texts[question.key]
                basis = Basis(files.digest(text.split()))
                record.answers[question.key] = Answer(Verdict(Outcome.WRITTEN), basis, text)
    records.save(gradebook, assignment.name, adopted)
    gradebook.db.commit()


def store(gradebook: api.Gradebook, assignment: Assignment, batch: dict[str, Graded]) -> None:
    session, entry = gradebook.db, gradebook.find_assignment(assignment.name)
    kept = records.load(gradebook, assignment.name, batch)
    known = {s.id for s in session.query(api.Student.id).filter(api.Student.id.in_(batch))}
    submissions = marks.load_submissions(gradebook, assignment.name, batch)
    names = marks.cell_names(gradebook)
    with session.no_autoflush:
        for student, graded in batch.items():
            if student not in known:
                session.add(api.Student(id=student))
            if student not in submissions and not graded.problem:
                submissions[student] = _new_submission(entry, student)
                session.add(submissions[student])
            record = kept.setdefault(student, records.Record())
            _update_record(record, assignment, graded)
            if submission := submissions.get(student):
                _update_rows(record, marks.rows_of(submission, assignment.questions, names), graded)
    records.save(gradebook, assignment.name, kept)
    session.commit()


def _new_submission(assignment: api.Assignment, student: str) -> api.SubmittedAssignment:
    """As Gradebook.add_submission, less its commit."""
    submission = api.SubmittedAssignment(assignment_id=assignment.id, student_id=student)
    for notebook in assignment.notebooks:
        entry = api.SubmittedNotebook(notebook=notebook, assignment=submission)
        entry.grades = [api.Grade(cell_id=c.id) for c in notebook.grade_cells + notebook.task_cells]
        entry.comments = [
            api.Comment(cell_id=c.id) for c in notebook.solution_cells + notebook.task_cells
        ]
    return submission


def _update_record(record: records.Record, assignment: Assignment, graded: Graded) -> None:
    record.problem, record.was_cut_short = graded.problem, graded.was_cut_short
    if graded.problem or graded.notebooks.keys() == assignment.templates.keys():
        record.fingerprint, record.work, record.notes = assignment.fingerprint, graded.work, {}
    record.notes |= {name: result.notes for name, result in graded.notebooks.items()}


def _update_rows(record: records.Record, all_rows: list[marks.Rows], graded: Graded) -> None:
    for rows in all_rows:
        if graded.problem:
            # No point outlives the file that earned it.
            marks.set_aside(record, rows)
        elif result := graded.notebooks.get(rows.question.notebook):
            answer = result.answers[rows.question.key]
            marks.replace_answer(record, rows, answer, _auto_score(answer))
            for comment in rows.comments.values():
                is_blank = answer.verdict.outcome is Outcome.NO_ANSWER
                comment.auto_comment = "No response." if is_blank else None


def _auto_score(answer: Answer) -> float | None:
    return None if answer.verdict.outcome is Outcome.WRITTEN else answer.verdict.earned
