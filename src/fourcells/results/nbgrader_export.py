"""The table of `nbgrader export`, in nbgrader's own columns and with a status."""

from nbgrader import api

from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.model.marks import load_submissions
from fourcells.results.standing import Standing, Status, read_standings

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "status"),
)
NOT_SUBMITTED = "not submitted"


def list_export_rows(
    course: Course, gradebook: api.Gradebook, names: list[str], student_ids: list[str]
) -> list[list[str]]:
    """Return the header and the rows. Empty `names` or `student_ids` select all."""
    students = {student.id: student for student in gradebook.students}
    rows: list[list[object]] = [list(COLUMNS)]
    for entry in (entry for entry in gradebook.assignments if entry.name in names or not names):
        standings = {}
        if course.students(entry.name):
            assignment = open_assignment(course, entry.name)
            standings = {each.student: each for each in read_standings(course, assignment)}
        submissions = load_submissions(gradebook, entry.name)
        for student_id in students | standings:
            if student_ids and student_id not in student_ids:
                continue
            student = students.get(student_id) or api.Student(id=student_id)
            standing = standings.get(student_id)
            *scores, status = _get_scores(standing, has_gradebook_row=student_id in submissions)
            timestamp = standing.lateness.handed_in if standing else None
            person = [student_id, student.last_name, student.first_name, student.email]
            rows.append(
                [entry.name, entry.duedate, timestamp, *person, *scores, entry.max_score, status]
            )
    return [["" if value is None else str(value) for value in row] for row in rows]


def _get_scores(standing: Standing | None, has_gradebook_row: bool) -> list[object]:
    """Return the raw score, the late penalty, the score and the status."""
    if standing is None and not has_gradebook_row:
        return [0.0, 0.0, 0.0, NOT_SUBMITTED]
    if standing is None or not standing.is_final:
        return [None, None, None, standing.status if standing else Status.NOT_GRADED]
    penalty = standing.lateness.penalty
    scores = (standing.score + penalty, penalty, standing.score)
    return [*(round(float(score), 4) for score in scores), standing.status]
