"""The whole term in one table: a row for each student, and a column for each assignment."""

from collections import Counter, defaultdict
from pathlib import Path

from fourcells import files
from fourcells.model.course import Course
from fourcells.model.loading import open_assignment
from fourcells.model.origin import System
from fourcells.results.pages import points
from fourcells.results.standing import read_standings
from fourcells.spreadsheet import to_csv


def write_scores(course: Course) -> tuple[Path, int]:
    """A score that is not final is given as its status. Returns the file, and how many are so."""
    headings, unsettled = [], 0
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for name in filter(course.students, course.assignments()):
        assignment = open_assignment(course, name)
        headings.append(heading := f"{name} (of {points(assignment.points)})")
        standings = read_standings(course, assignment)
        uses = Counter(standing.name for standing in standings)
        for standing in standings:
            # Moodle gives a student a new id in each assignment.
            goes_by_name = standing.origin.system is System.MOODLE and uses[standing.name] == 1
            row = rows[standing.name if goes_by_name else standing.student]
            row["name"] = max(row.get("name", ""), standing.name, key=len)
            row[heading] = points(standing.score) if standing.is_final else standing.status
            unsettled += not standing.is_final
    columns = ["name", *headings]
    table = [[student, *(rows[student].get(c, "") for c in columns)] for student in sorted(rows)]
    path = course.results(".") / "scores.csv"
    files.write(path, to_csv([["student", *columns], *table]))
    return path, unsettled
