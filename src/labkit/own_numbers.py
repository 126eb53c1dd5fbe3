"""A student's own numbers in an exam. The handout holds a pool of inputs, and an id picks one."""

import contextlib
import functools
import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import display

from labkit import folder

ID_NAME = "student_id"
FIELD = re.compile(r"\{\{(\w+)\}\}")
STAMP = re.compile(r"Numbers for the id (\S+), from set (\w+)\.")
EARLIER_ID = re.compile(r"Warning: your numbers have changed\. The id was (\S+) before\.")
OTHER_EXAM = (
    "The folder `checks` holds the numbers of another exam. Run this notebook's first cell again, "
    "or open the notebook in the folder that it came in."
)
NO_ID = "Type your id at the top and run that cell. Then run this one to see your own numbers."


def plain_id(typed: object) -> str:
    """Letter case and spaces do not matter. Nothing, if it is no id."""
    if not isinstance(typed, str | int) or isinstance(typed, bool):
        return ""
    return "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split())


def as_text(value: Any) -> str:
    return f"{round(value, 3):g}" if isinstance(value, float) else str(value)


def fill(text: str, fields: Mapping[str, Any], missing: str = "…") -> str:
    return FIELD.sub(lambda found: as_text(fields.get(found[1], missing)), text)


def pick(exam: Mapping[str, Any], section: str, student_id: str) -> dict[str, Any]:
    """Each section is picked on its own, so two students hardly ever share a whole exam."""
    pool = exam["pools"][section]
    digest = hashlib.sha256(f"{exam['set']} {section} {student_id}".encode(errors="replace"))
    return pool[int(digest.hexdigest(), 16) % len(pool)]


def read_exam(notebook: str) -> dict[str, Any]:
    path = folder.path / "checks" / f"{notebook}.numbers.json"
    return _read(path, path.stat().st_mtime_ns)


@functools.cache
def _read(path: Path, changed: int) -> dict[str, Any]:
    return json.loads(path.read_bytes())


def show_own(notebook: str, section: str, number: int, exam_set: str | None = None) -> None:
    """Show one of a section's texts, with your own numbers in it.

    `exam_set` names the exam session in the cell's source, where clearing outputs leaves it.
    """
    exam = read_exam(notebook)
    if exam_set not in (None, exam["set"]):
        print(OTHER_EXAM)
        return
    if not (student_id := plain_id(get_ipython().user_ns.get(ID_NAME))):
        print(NO_ID)
        return
    text = fill(exam["texts"][section][number], pick(exam, section, student_id))
    display({"text/markdown": text, "text/plain": text}, raw=True)
    print(f"Numbers for the id {student_id}, from set {exam['set']}.")
    if earlier_ids := _record_id(exam["set"], student_id):
        print(describe_id_change(earlier_ids[-1]))


def describe_id_change(earlier_id: str) -> str:
    return (
        f"Warning: your numbers have changed. The id was {earlier_id} before. "
        "If you answered a question with the earlier numbers, answer it again."
    )


def _record_id(exam_set: str, student_id: str) -> list[str]:
    """Append `student_id` to a log that outlives a restart, and return the other ids in it."""
    if folder.is_unattended():
        return []
    path = folder.path / "progress" / f"{exam_set}.ids"
    logged_ids = path.read_text("utf-8").split() if path.is_file() else []
    if student_id not in logged_ids[-1:]:
        with contextlib.suppress(OSError, UnicodeError):  # The numbers must show regardless.
            path.parent.mkdir(exist_ok=True)
            path.write_text("\n".join([*logged_ids, student_id]), "utf-8")
    return [other for other in logged_ids if other != student_id]
