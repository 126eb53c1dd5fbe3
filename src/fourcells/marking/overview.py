"""What awaits a person in each assignment, for the marking page's first screen."""

from collections import Counter

from nbgrader import api

from fourcells.model import names, records
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.model.marks import query_rows
from labkit.notebook.cells import Json


def read_overview(course: Course) -> list[Json]:
    """Each assignment that has work, with how much of each question awaits a person."""
    with course.gradebook() as gradebook:
        known_as = names.load(gradebook)
        problems = {(name, student): why for name, student, why in records.problems(gradebook)}
        places = (api.SubmittedAssignment.student_id, api.Notebook.name, api.BaseCell.name)
        grades = query_rows(gradebook, api.Grade, api.Assignment.name, *places)
        waiting = grades.filter(api.Grade.needs_manual_grade).all()
    present = {name: set(course.students(name)) for name in course.assignments()}
    counts = Counter(
        f"{name}/{notebook_name}/{cell}"
        for name, student, notebook_name, cell in waiting
        if student in present.get(name, ()) and (name, student) not in problems
    )
    return [
        {
            "name": name,
            "questions": [
                {"id": f"{name}/{q.key}", "heading": q.heading, "open": counts[f"{name}/{q.key}"]}
                for q in open_assignment(course, name).questions
            ],
            "attention": [
                f"{names.label(student, known_as.get(student, ''))}: {problems[name, student]}"
                for student in sorted(students)
                if (name, student) in problems
            ],
        }
        for name, students in present.items()
        if students
    ]
