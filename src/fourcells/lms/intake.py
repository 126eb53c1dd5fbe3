"""Take a download in: check that it belongs here, and account for every file."""

from pathlib import Path

from fourcells import files
from fourcells.errors import Refusal
from fourcells.grading.finding import may_be_notebook
from fourcells.lms import archive, belonging
from fourcells.lms.importing import Importer, Intake, Options
from fourcells.lms.layouts import Upload, recognise
from fourcells.model.assignment import Assignment
from fourcells.model.course import Course
from fourcells.model.origin import Origin, System
from fourcells.results.changes import remember_scores
from fourcells.results.standing import read_standings
from fourcells.results.term import require_same_term
from fourcells.spreadsheet import to_csv


def take_in(course: Course, assignment: Assignment, source: Path, options: Options) -> Intake:
    name = assignment.name
    entries, system, uploads = _read_download(course, name, source, options)
    intake = Intake(system, has_times=any(upload.time for upload in uploads))
    intake.undeclared_names = [entry.path for entry in entries if entry.has_undeclared_encoding]
    claimed = {id(upload.entry.read) for upload in uploads}
    strays = [entry for entry in entries if id(entry.read) not in claimed]
    intake.rows += [(entry.path, "", "its name does not say whose it is") for entry in strays]
    by_student: dict[str, list[Upload]] = {}
    for upload in uploads:
        by_student.setdefault(upload.student.casefold(), []).append(upload)

    importer = Importer(course, name, options, intake)
    belonging.require_own_download(name, importer.assignments, list(by_student.values()))
    earlier = course.students(name)
    if not options.same_term:
        arrivals = {own[0].student: importer.arrival(own) for own in by_student.values()}
        require_same_term(course, name, arrivals, earlier)

    remember_scores(course, assignment, read_standings(course, assignment))
    for own in by_student.values():
        importer.take(own)
    if not _is_one_notebook(source):
        intake.not_in_download = [s for s in earlier if s.casefold() not in by_student]
    if options.replace:
        for student in intake.not_in_download:
            importer.put_away(student)
    listing = to_csv([("file", "student", "outcome"), *sorted(intake.rows)])
    files.write(course.results(name) / "files.csv", listing)
    return intake


def _is_one_notebook(source: Path) -> bool:
    return source.is_file() and may_be_notebook(source)


def _read_download(
    course: Course, name: str, source: Path, options: Options
) -> tuple[list[archive.Entry], System, list[Upload]]:
    if source.resolve() in (course.root, course.folder("submitted", ".").resolve()):
        raise Refusal("That folder is the course's own. Leave it out to grade what is submitted.")
    is_one_notebook = _is_one_notebook(source)
    if options.student and not is_one_notebook:
        raise Refusal("--student goes with a single notebook. A download names its own students.")
    if is_one_notebook:
        entries = [archive.Entry(source.name, source.stat().st_size, source.read_bytes)]
    else:
        entries = archive.list_download(source)
    notebooks = [
        p for each in course.assignments() for p in course.folder("source", each).glob("*.ipynb")
    ]
    system, uploads = recognise(entries, [name, *(p.stem for p in notebooks)], options.system)
    if is_one_notebook and (options.student or not uploads):
        student = options.student or source.stem
        # The way back to the LMS stays as it was, and this counts as the latest attempt.
        came_from = Origin.read(course.folder("submitted", name, student))
        came_from.stands_for = came_from.stands_for or came_from.fingerprint
        system, uploads = came_from.system, [Upload(entries[0], student, source.name, came_from)]
    if is_one_notebook and not options.student and system is System.PLAIN:
        _require_plain_class(course, name, source)
    if not uploads:
        raise Refusal(
            f"{source} holds no student's work. Give a bulk download from Canvas, Moodle, "
            "Blackboard or Brightspace, or a folder with a notebook or subfolder for each student."
        )
    return entries, system, uploads


def _require_plain_class(course: Course, name: str, source: Path) -> None:
    """An LMS knows its students by ids, and a file's name would add a new one."""
    for student in course.students(name):
        system = Origin.read(course.folder("submitted", name, student)).system
        if system is not System.PLAIN:
            raise Refusal(
                f"Say whose {source.name} is: add --student with their id in {system}, such as "
                f"{student}."
            )
