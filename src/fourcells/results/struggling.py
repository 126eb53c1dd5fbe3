"""Who is doing badly in more than one assignment."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from nbgrader import api
from sqlalchemy import func

from fourcells.model import names, records
from fourcells.model.marks import query_rows

LOW = 0.6


@dataclass
class Struggler:
    label: str
    # The share of the settled points, by assignment. None where nothing was handed in.
    shares: dict[str, float | None]


def read_strugglers(gradebook: api.Gradebook) -> list[Struggler]:
    """Under LOW in two assignments. One that most of the class handed in counts if it is missed."""
    known_as, shares = names.load(gradebook), _shares(gradebook)
    uses = [Counter(known_as.get(student) for student in own) for own in shares.values()]
    namesakes = {name for counts in uses for name, count in counts.items() if count > 1}
    people: dict[str, dict[str, float | None]] = defaultdict(dict)
    for assignment, own in shares.items():
        for student, share in own.items():
            # Moodle gives a student a new id in each assignment.
            name = known_as.get(student, student)
            people[names.label(student, name) if name in namesakes else name][assignment] = share
    expected = {assignment for assignment, own in shares.items() if 2 * len(own) > len(people)}
    found = []
    for label, own in people.items():
        judged = {assignment: share for assignment, share in own.items() if share is not None}
        listed = dict.fromkeys(expected - own.keys()) | judged
        if sum((share or 0) < LOW for share in listed.values()) >= 2:
            found.append(Struggler(label, dict(sorted(listed.items()))))
    return sorted(found, key=lambda each: (sum(filter(None, each.shares.values())), each.label))


def _shares(gradebook: api.Gradebook) -> dict[str, dict[str, float | None]]:
    """By assignment and student. None is work that is handed in, and has no settled point yet."""
    grade, places = api.Grade, (api.Assignment.name, api.SubmittedAssignment.student_id)
    earned = func.sum(func.coalesce(grade.manual_score, grade.auto_score, 0))
    rows = (
        query_rows(gradebook, grade, *places, earned, func.sum(grade.max_score))
        .filter(grade.needs_manual_grade.is_(False))
        .group_by(*places)
    )
    shares: dict[str, dict[str, float | None]] = defaultdict(dict)
    for assignment, student in records.submitters(gradebook):
        shares[assignment][student] = None
    for assignment, student, score, most in rows:
        shares[assignment][student] = score / most if most else None
    return shares
