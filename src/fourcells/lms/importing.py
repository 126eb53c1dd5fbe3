"""Put one student's uploads into submitted/. What they replace is kept, and can come back."""

import contextlib
import dataclasses
import re
import shutil
import time
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path

from fourcells import files
from fourcells.errors import Refusal
from fourcells.grading.finding import may_be_notebook
from fourcells.lms import belonging
from fourcells.lms.layouts import Upload
from fourcells.lms.unpacking import IMPORTED, MAX_NAME_BYTES, RECEIPT, unpack
from fourcells.model.assignment import TIMESTAMP
from fourcells.model.course import Course
from fourcells.model.loading import load_assignment
from fourcells.model.origin import Origin, System
from fourcells.results.lateness import in_utc, time_text


@dataclass
class Options:
    system: System | None = None
    zone: tzinfo | None = None
    # Whose a single notebook is.
    student: str | None = None
    # Make this download the whole class, or this notebook its student's work.
    replace: bool = False
    same_term: bool = False


@dataclass
class Intake:
    system: System
    has_times: bool
    students: int = 0
    # File, student and outcome.
    rows: list[tuple[str, str, str]] = field(default_factory=list)
    gone_back: list[str] = field(default_factory=list)
    not_in_download: list[str] = field(default_factory=list)
    # Paths outside ASCII whose encoding the zip does not declare.
    undeclared_names: list[str] = field(default_factory=list)

    def note(self, uploads: list[Upload], outcome: str) -> None:
        self.rows += [(upload.entry.path, upload.student, outcome) for upload in uploads]

    @property
    def left_out(self) -> list[tuple[str, str, str]]:
        return [row for row in self.rows if not row[2].startswith((IMPORTED, RECEIPT))]


class Importer:
    def __init__(self, course: Course, name: str, options: Options, intake: Intake) -> None:
        self.course, self.name, self.options, self.intake = course, name, options, intake
        self.assignments = []
        for each in course.assignments():
            # One that is still being written has no work to mistake for this.
            with contextlib.suppress(Refusal):
                self.assignments.append(load_assignment(course, each))

    def arrival(self, own: list[Upload]) -> datetime | None:
        times = [upload.time for upload in own if upload.time]
        return in_utc(max(times).replace(tzinfo=self.options.zone)) if times else None

    def take(self, own: list[Upload]) -> None:
        if problem := _identity_problem(own):
            self.intake.note(own, problem)
            return
        own = _latest(own, self.intake)
        student, unpacked = own[0].student, unpack(own)
        main = max(own, key=lambda u: (may_be_notebook(Path(u.filename)), u.origin.attempt))
        contents = unpacked.contents
        if main.time:
            contents[TIMESTAMP] = time_text(main.time.replace(tzinfo=self.options.zone)).encode()
        elif self.options.student and (stamp := self._folder(student) / TIMESTAMP).is_file():
            contents[TIMESTAMP] = stamp.read_bytes()
        origin = dataclasses.replace(
            main.origin,
            attempt=max(upload.origin.attempt for upload in own),
            fingerprint=files.digest(part for file in sorted(contents.items()) for part in file),
            imported=in_utc(datetime.now()),
            left_out=" ".join(unpacked.left_out),
        )
        if obstacle := self._obstacle(student, origin):
            self.intake.note(own, f"{obstacle}; add --replace to use this one")
            return
        self._write(student, contents, origin)
        for upload, outcome in zip(own, unpacked.outcomes, strict=True):
            self.intake.note([upload], outcome)
        self.intake.students += 1

    def put_away(self, student: str) -> None:
        self._replaced(student).mkdir(parents=True, exist_ok=True)
        self._folder(student).rename(self._replaced(student) / str(time.time_ns()))

    def _folder(self, student: str) -> Path:
        return self.course.folder("submitted", self.name, student)

    def _replaced(self, student: str) -> Path:
        return self.course.root / "replaced" / "submitted" / student / self.name

    def _earlier_import(self, student: str, origin: Origin) -> Path | None:
        kept = sorted(self._replaced(student).glob("*"), reverse=True)
        return next((f for f in kept if Origin.read(f).fingerprint == origin.fingerprint), None)

    def _obstacle(self, student: str, origin: Origin) -> str:
        """Why the work that is here should stay. A slip can always be undone."""
        folder = self._folder(student)
        here = Origin.read(folder)
        if not folder.exists():
            return ""
        is_replaced_by_hand = here.stands_for == origin.fingerprint != here.fingerprint
        if is_replaced_by_hand and not (self.options.replace or self.options.student):
            return "a notebook that was given with --student stands in its place"
        if here.system is not origin.system:
            obstacle = f"this id already has work from {here.system}"
        elif origin.attempt and origin.attempt < here.attempt:
            obstacle = "a later attempt is already in the course"
        else:
            return ""
        notebooks = [path.read_bytes() for path in files.below(folder) if may_be_notebook(path)]
        fits = belonging.assignments_of(notebooks, self.assignments)
        is_foreign = bool(fits) and self.name not in fits
        if self.options.replace or is_foreign or self._earlier_import(student, origin):
            self.intake.gone_back.append(student)
            return ""
        return obstacle

    def _write(self, student: str, contents: dict[str, bytes], origin: Origin) -> None:
        folder = self._folder(student)
        here = Origin.read(folder)
        if here.fingerprint == origin.fingerprint:
            is_late = origin.is_late or (here.is_late and here.system is System.MOODLE)
            dataclasses.replace(origin, imported=here.imported, is_late=is_late).write(folder)
            return
        staged = folder.with_name(f".{folder.name}.part")
        shutil.rmtree(staged, ignore_errors=True)
        if earlier := self._earlier_import(student, origin):
            # It comes back with any repair that was made to it by hand.
            shutil.copytree(earlier, staged)
        else:
            for name, content in contents.items():
                files.write(staged / name, content)
        origin.write(staged)
        if folder.exists():
            self.put_away(student)
        staged.rename(folder)


def _identity_problem(own: list[Upload]) -> str:
    people = {(upload.student, upload.origin.name) for upload in own}
    if len(people) > 1:
        names = ", ".join(sorted(name or student for student, name in people))
        return f"{names} would share one id; rename the files to tell them apart"
    student = own[0].student
    is_too_long = len(student.encode(errors="replace")) > MAX_NAME_BYTES
    if student.startswith(".") or "/" in student or is_too_long or not student.isprintable():
        return "that name cannot be a student's id; rename it"
    return ""


def _latest(own: list[Upload], intake: Intake) -> list[Upload]:
    """The files of the student's last attempt. Where the order is unknown, all are kept."""
    if not all(upload.origin.attempt for upload in own):
        return own
    newest: dict[str, str] = {}
    for upload in own:
        newest[_series(upload)] = max(newest.get(_series(upload), ""), upload.origin.attempt)
    for upload in own:
        if upload.origin.attempt != newest[_series(upload)]:
            intake.note([upload], "a later attempt replaces it" if upload.filename else RECEIPT)
    return [upload for upload in own if upload.origin.attempt == newest[_series(upload)]]


def _series(upload: Upload) -> str:
    """Canvas numbers each file and not each attempt, and names a new version lab1-1.ipynb."""
    if upload.origin.system is not System.CANVAS:
        return ""
    return re.sub(r"-\d+(?=\.\w+$)", "", upload.filename)
