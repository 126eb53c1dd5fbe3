"""Pair each graded student with their rows in the LMS's gradebook, by id and never by guess."""

import re
from collections import defaultdict
from pathlib import Path

from fourcells import files
from fourcells.errors import Refusal
from fourcells.lms.gradebook import LmsGradebook
from fourcells.lms.sheet import Row, key, read_sheet
from fourcells.model.origin import System
from fourcells.results.standing import Standing
from fourcells.spreadsheet import to_csv

# Moodle leaves these out of a folder's name.
NOT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/*?]""")


def pair(
    gradebook: LmsGradebook, standings: list[Standing], roster: dict[str, str]
) -> dict[str, list[Row]]:
    """A student has one row or none. A Moodle group has one for each member."""
    by_id, by_any_id = _indexes(gradebook)
    groups = _MoodleGroups(gradebook, standings)
    paired = {}
    owners: dict[int, Standing] = {}
    for standing in standings:
        system, student = standing.origin.system, standing.student
        known_as = _id(roster.get(_id(student), "" if system is System.BRIGHTSPACE else student))
        has_other_id = system in (System.PLAIN, System.BRIGHTSPACE) or _id(student) in roster
        rows = (by_any_id if has_other_id else by_id).get(known_as, [])
        if len(rows) > 1:
            raise Refusal(
                f"{gradebook.sheet.name} has {len(rows)} rows for {standing.label}. Keep one."
            )
        if system is System.MOODLE:
            rows = groups.rows_for(standing.origin.name, rows)
        for row in rows:
            if (other := owners.setdefault(id(row), standing)) is not standing:
                raise Refusal(
                    f"{other.label} and {standing.label} both match {gradebook.label(row)}."
                )
        paired[student] = rows
    return paired


class _MoodleGroups:
    """A group's folder carries the group's number, which can equal some participant's."""

    def __init__(self, gradebook: LmsGradebook, standings: list[Standing]) -> None:
        names = {_folder_name(standing.origin.name) for standing in standings} - {""}
        self.column = gradebook.sheet.column("Group")
        # In another language, it is the column after the id and the name that names the folders.
        for column in range(2, len(gradebook.sheet.header)):
            if self.column is None and names & {
                _folder_name(r[column]) for r in gradebook.students
            }:
                self.column = column
        self.members: dict[str, list[Row]] = defaultdict(list)
        for row in gradebook.students:
            self.members[_folder_name(self._group(row))].append(row)

    def rows_for(self, name: str, rows_by_id: list[Row]) -> list[Row]:
        folder = _folder_name(name)
        if folder and (members := self.members.get(folder)):
            if len(groups := sorted({self._group(row) for row in members})) > 1:
                raise Refusal(f"The folder {name!r} could be any of the groups {groups}.")
            return members
        return [row for row in rows_by_id if self._is_participants(folder, row)]

    def _is_participants(self, folder: str, row: Row) -> bool:
        group = _folder_name(self._group(row))
        return not group or folder.startswith(f"{group}-") or folder in map(_folder_name, row)

    def _group(self, row: Row) -> str:
        return "" if self.column is None else row[self.column]


def _folder_name(name: str) -> str:
    return " ".join(NOT_IN_FILE_NAMES.sub("", name).replace("_", " ").casefold().split())


def read_roster(path: Path) -> dict[str, str]:
    sheet = read_sheet(
        path,
        lambda headings: bool(headings & {"userid", "student"}),
        "the columns UserId and OrgDefinedId (or Username)",
    )
    ours, theirs = sheet.column("UserId", "student"), sheet.column("OrgDefinedId", "Username")
    if ours is None or theirs is None:
        raise Refusal(f"{path.name} needs a column OrgDefinedId or Username.")
    roster: dict[str, str] = {}
    for row in sheet.rows:
        if roster.setdefault(_id(row[ours]), row[theirs]) != row[theirs]:
            raise Refusal(f"{path.name} gives {row[ours]} two different ids.")
    return roster


def draft_roster(path: Path, gradebook: LmsGradebook, standings: list[Standing]) -> None:
    """A roster for the instructor to check, filled in where a name is on one row alone."""
    names = [gradebook.sheet.column("First Name"), gradebook.sheet.column("Last Name")]
    by_name: dict[str, list[str]] = {}
    for row in gradebook.students:
        name = key("".join(row[i] for i in names if i is not None))
        by_name.setdefault(name, []).append(row[gradebook.id_columns[0]])
    rows = [["UserId", "Name", "OrgDefinedId"]]
    for standing in standings:
        ids = by_name.get(key(standing.origin.name), [])
        rows.append([standing.student, standing.origin.name, ids[0] if len(ids) == 1 else ""])
    files.write(path, "\ufeff" + to_csv(rows))


def _id(text: str) -> str:
    return re.sub(r"^#?(\d+)\.0$", r"\1", text).lstrip("#").casefold()


def _indexes(gradebook: LmsGradebook) -> tuple[dict[str, list[Row]], dict[str, list[Row]]]:
    by_id: dict[str, list[Row]] = {}
    by_any_id: dict[str, list[Row]] = {}
    for row in gradebook.students:
        ids = [_id(row[i]) for i in gradebook.id_columns]
        if gradebook.system is System.MOODLE:
            # The number in "Participant 7314", in any language.
            ids[0] = re.sub(r"\D", "", ids[0])
        by_id.setdefault(ids[0], []).append(row)
        for each in set(ids) - {""}:
            by_any_id.setdefault(each, []).append(row)
    return by_id, by_any_id
