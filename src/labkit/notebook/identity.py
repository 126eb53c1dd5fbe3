"""Whose numbers an exam was answered for. It is read from the text, which no code can alter."""

import ast
import re
from dataclasses import dataclass

from labkit.notebook.saved import SavedCell
from labkit.notebook.statements import parse, statements
from labkit.own_numbers import EARLIER_ID, ID_NAME, STAMP, plain_id

# Captures the exam's name and its set. Handouts of version 0.2.0 have no set.
SHOW_CALL = re.compile(r"""show_own\(\s*["'](\w+)["'][^)]*?(?:exam_set=["'](\w+)["'],?\s*)?\)""")


@dataclass
class Identity:
    student_id: str = ""
    # Why the answers may be for other numbers than this id's. Stored marks depend on the wording.
    doubt: str = ""
    # Another id whose numbers the notebook showed before.
    earlier_id: str = ""
    # Whether the source or the outputs name the expected set.
    has_set: bool = False


def identify(saved: list[SavedCell], own_set: str, exam_name: str) -> Identity:
    settings = [s for c in saved if c.is_code for s in statements(c.text) if ID_NAME in s.binds]
    typed = list(dict.fromkeys(_typed(each.text) for each in settings if not each.is_placeholder))
    printed = "\n".join(cell.run.printed for cell in saved)
    stamps = list(dict.fromkeys(STAMP.findall(printed)))
    calls = {call for cell in saved if cell.is_code for call in SHOW_CALL.findall(cell.text)}
    student_id = next(filter(None, typed), stamps[0][0] if stamps else "")
    return Identity(
        student_id,
        _find_id_conflict(typed, stamps, own_set) or _find_other_exam(calls, own_set, exam_name),
        earlier_id=next(iter(EARLIER_ID.findall(printed)), ""),
        has_set=any(exam_set == own_set for _, exam_set in [*stamps, *calls]),
    )


def _find_id_conflict(typed: list[str], stamps: list[tuple[str, str]], own_set: str) -> str:
    if not any(typed):
        seen = f" The saved numbers are for {stamps[0][0]!r}." if stamps else ""
        return f"No id is typed in.{seen}"
    student_id = next(filter(None, typed))
    if len(typed) > 1:
        return f"The id is set to {student_id!r}, and also to something else."
    for other, other_set in stamps:
        if other_set != own_set:
            return "The saved numbers come from another exam's handout."
        if other != student_id:
            return f"The id is {student_id!r}, but the saved numbers are for {other!r}."
    return ""


def _find_other_exam(calls: set[tuple[str, str]], own_set: str, exam_name: str) -> str:
    for name, exam_set in sorted(calls):
        if name != exam_name:
            return f"This notebook is another exam's handout: {name}."
        if exam_set not in ("", own_set):
            return f"This notebook is another exam's handout: set {exam_set}, and not {own_set}."
    return ""


def _typed(statement: str) -> str:
    value = getattr(tree.body[0], "value", None) if (tree := parse(statement)) else None
    return plain_id(value.value) if isinstance(value, ast.Constant) else ""
