"""Students' names, in nbgrader's own table."""

import re

from nbgrader import api

# Formgrader writes a name into its pages as it is.
MARKUP = re.compile(r'[<>&"]')


def load(gradebook: api.Gradebook) -> dict[str, str]:
    """By id. A student who is known by id alone is left out."""
    rows = gradebook.db.query(api.Student.id, api.Student.first_name, api.Student.last_name)
    named = {student: f"{first or ''} {last or ''}".strip() for student, first, last in rows}
    return {student: name for student, name in named.items() if name not in ("", student)}


def label(student: str, name: str) -> str:
    return f"{student} ({name})" if name else student


def fill_in(gradebook: api.Gradebook, offered: dict[str, str]) -> None:
    """A whole name stays. One word, such as Canvas puts in a file's name, gives way to more."""
    for student in gradebook.db.query(api.Student).filter(api.Student.id.in_(offered)):
        first, last = _split(offered[student.id])
        is_unnamed = student.last_name in (None, "", student.id)
        if not student.first_name and (first or is_unnamed):
            student.first_name, student.last_name = first, last or MARKUP.sub("", student.id)
    gradebook.db.commit()


def _split(name: str) -> tuple[str, str]:
    name = " ".join(MARKUP.sub(" ", name).split())
    if "," in name:
        last, _, first = name.partition(",")
    else:
        first, _, last = name.rpartition(" ")
    return first.strip()[:128], last.strip()[:128]
