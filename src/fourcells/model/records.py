"""What nbgrader's tables have no column for, kept beside them so that one commit covers both."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec
from nbgrader.api import Gradebook
from sqlalchemy import JSON, Column, MetaData, String, Table, inspect, select

from fourcells.model.rubric import Ticks
from fourcells.model.storage_format import FORMAT, require_supported_format
from fourcells.model.verdict import Answer, Basis, Verdict
from labkit.verdict import Outcome

TABLE = Table(
    "fourcells_record",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("record", JSON, nullable=False),
)


@dataclass
class Reasons:
    """Why a marker gave a score."""

    ticks: Ticks = field(default_factory=dict)
    # Only for a test that has no answer cell of its own, where nbgrader keeps no comment.
    comment: str = ""


@dataclass
class SetAside:
    """A marker's work on an answer that has since changed."""

    basis: Basis
    text: str
    score: float | None
    extra_credit: float | None
    comments: dict[str, str]
    is_settled: bool
    reasons: Reasons = field(default_factory=Reasons)


@dataclass
class Announced:
    """The last final score that the instructor was shown."""

    score: float
    penalty: float
    scores: dict[str, float]
    auto_scores: dict[str, float]
    work: str
    # The instructor has been told that it is no longer final.
    is_reopened: bool = False


@dataclass
class Record:
    """One student's on one assignment. Its dicts of questions go by `Question.key`."""

    format: int = FORMAT
    # Fingerprints of the assignment and of the student's files, as they were graded.
    fingerprint: str = ""
    work: str = ""
    problem: str = ""
    # A wait or a fault of the grader's cut the run short, so the next one tries again.
    was_cut_short: bool = False
    notes: dict[str, list[str]] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict)
    reasons: dict[str, Reasons] = field(default_factory=dict)
    set_aside: dict[str, list[SetAside]] = field(default_factory=dict)
    # In UTC. It waits here until nbgrader can keep it: on a submission, after the due date.
    extension_until: datetime | None = None
    announced: Announced | None = None
    # The grades that the LMS may hold because we exported them.
    exported: list[float] = field(default_factory=list)


def load(
    gradebook: Gradebook, assignment: str, students: Collection[str] | None = None
) -> dict[str, Record]:
    if not inspect(gradebook.db.connection()).has_table(TABLE.name):
        return {}
    query = TABLE.select().where(TABLE.c.assignment == assignment)
    if students is not None:
        query = query.where(TABLE.c.student.in_(students))
    return {row.student: _record(row.record) for row in gradebook.db.execute(query)}


def submitters(gradebook: Gradebook) -> list[tuple[str, str]]:
    """Each assignment and student whose work the grader has seen."""
    return [(assignment, student) for assignment, student, _ in _with_field(gradebook, "work")]


def problems(gradebook: Gradebook) -> list[tuple[str, str, str]]:
    """Each assignment and student whose work could not be graded, and why."""
    return _with_field(gradebook, "problem")


def _with_field(gradebook: Gradebook, name: str) -> list[tuple[str, str, str]]:
    """It spares reading every record."""
    if not inspect(gradebook.db.connection()).has_table(TABLE.name):
        return []
    value = TABLE.c.record[name].as_string()
    query = select(TABLE.c.assignment, TABLE.c.student, value).where(value != "")
    return sorted(map(tuple, gradebook.db.execute(query)))


def save(gradebook: Gradebook, assignment: str, records: dict[str, Record]) -> None:
    """The caller commits."""
    if not records:
        return
    TABLE.create(gradebook.db.connection(), checkfirst=True)
    own = (TABLE.c.assignment == assignment) & TABLE.c.student.in_(records)
    gradebook.db.execute(TABLE.delete().where(own))
    rows = [
        {"assignment": assignment, "student": student, "record": msgspec.to_builtins(record)}
        for student, record in records.items()
    ]
    gradebook.db.execute(TABLE.insert(), rows)


def _record(stored: dict[str, Any]) -> Record:
    require_supported_format(stored.get("format", 1), "A record in the gradebook")
    return msgspec.convert(stored, Record) if "format" in stored else _from_format_1(stored)


def _from_format_1(stored: dict[str, Any]) -> Record:
    record = Record(problem=stored["problem"], notes=stored["notes"])
    for notebook, fingerprints in stored["answers"].items():
        for cell, fingerprint in fingerprints.items():
            verdict, basis = Verdict(Outcome.WRITTEN), Basis(fingerprint)
            if old := stored["verdicts"].get(notebook, {}).get(cell):
                verdict = Verdict(Outcome(old["kind"]), old["message"], mistake=old["mistake"])
                verdict.lesson, verdict.advice = old["lesson"], old["advice"]
                verdict.doubt = "The grader lacked something." if old["needs_review"] else ""
                basis = Basis(fingerprint, outcome=verdict.outcome)
            record.answers[f"{notebook}/{cell}"] = Answer(verdict, basis)
    return record
