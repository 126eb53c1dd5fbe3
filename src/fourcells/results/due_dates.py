"""Set due dates, extensions, and when late work came."""

import contextlib
from datetime import datetime, timedelta

from nbgrader import api

from fourcells import files
from fourcells.errors import Refusal
from fourcells.model import records
from fourcells.model.assignment import TIMESTAMP
from fourcells.model.course import Course
from fourcells.results.lateness import in_utc, time_text


def set_due(course: Course, name: str, when: datetime) -> None:
    """nbgrader counts an extension from the due date, and each must still end when it did."""
    with course.gradebook() as gradebook:
        entry, due = gradebook.find_assignment(name), in_utc(when)
        kept = records.load(gradebook, name)
        for submission in (each for each in entry.submissions if each.extension and entry.duedate):
            end = entry.duedate + submission.extension
            submission.extension = max(end - due, timedelta())
            if not submission.extension:
                kept.setdefault(submission.student_id, records.Record()).extension_until = end
        records.save(gradebook, name, {s: r for s, r in kept.items() if r.extension_until})
        entry.duedate = due
        gradebook.db.commit()


def set_extension(course: Course, name: str, when: datetime, student: str) -> bool:
    """Whether the student has work that it applies to. If not, it waits for some."""
    with course.gradebook() as gradebook:
        due = gradebook.find_assignment(name).duedate
        if due is None or in_utc(when) < due:
            raise Refusal(f"An extension must end after the due date of {name}. Set that first.")
        record = records.load(gradebook, name, [student]).get(student, records.Record())
        try:
            gradebook.find_submission(name, student).extension = in_utc(when) - due
            record.extension_until = None
        except api.MissingEntry:
            record.extension_until = in_utc(when)
        records.save(gradebook, name, {student: record})
        gradebook.db.commit()
    return record.extension_until is None


def remove_extension(course: Course, name: str, student: str) -> None:
    if student not in read_due_dates(course, name)[1]:
        raise Refusal(f"{student} has no extension for {name}.")
    with course.gradebook() as gradebook:
        with contextlib.suppress(api.MissingEntry):
            gradebook.find_submission(name, student).extension = None
        kept = records.load(gradebook, name, [student])
        for record in kept.values():
            record.extension_until = None
        records.save(gradebook, name, kept)
        gradebook.db.commit()


def read_due_dates(course: Course, name: str) -> tuple[datetime | None, dict[str, datetime]]:
    """The class's date, and the end of each student's extension. They are in UTC."""
    with course.gradebook() as gradebook:
        entry, kept = gradebook.find_assignment(name), records.load(gradebook, name)
        ends = {s.student_id: s.duedate for s in entry.submissions if s.extension and entry.duedate}
        ends |= {student: r.extension_until for student, r in kept.items() if r.extension_until}
        return entry.duedate, dict(sorted(ends.items()))


def set_handed_in(course: Course, name: str, when: datetime, student: str) -> None:
    if student not in course.students(name):
        raise Refusal(f"{student} has not submitted {name}. The ids are in grades.csv.")
    files.write(course.folder("submitted", name, student) / TIMESTAMP, time_text(when))


def read_waiting_extensions(course: Course, name: str) -> list[str]:
    """The students who have an extension and no work."""
    with course.gradebook() as gradebook:
        kept = records.load(gradebook, name)
    return [student for student, r in kept.items() if r.extension_until and not r.work]
