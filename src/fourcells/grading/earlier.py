"""Work begun on an earlier release: the course's old words are not the student's."""

import dataclasses

from fourcells.model.assignment import Template
from labkit.notebook.cells import Cell, tidy
from labkit.notebook.saved import SavedCell
from labkit.notebook.statements import statements


def as_released_now(saved: list[SavedCell], template: Template) -> list[SavedCell]:
    """Each cell of an earlier release takes today's text, and keeps what was typed into it."""
    if not template.earlier:
        return saved
    current = {cell.id: cell for cell in template.cells}
    defined = {name for cell in template.cells for name in _bound(cell)}
    saved = _without_removed_answers(saved, template)
    texts, updated = {tidy(cell.text) for cell in saved}, []
    for cell in saved:
        old = _origin(cell, template)
        # An answer may rest on a name that only the old cell defines.
        if old is None or _bound(old) - defined:
            updated.append(cell)
            continue
        typed, now = _typed(cell, old), current.get(old.id)
        # When cells are removed, the next ones take their ids.
        is_same_cell = now and (now.is_students or tidy(now.source) not in texts)
        if now and is_same_cell and (now.role, now.kind) == (old.role, old.kind):
            updated.append(dataclasses.replace(cell, text="\n".join([now.source, *typed])))
        elif typed:
            updated.append(SavedCell(False, "\n".join(typed)))
    return updated


def _without_removed_answers(saved: list[SavedCell], template: Template) -> list[SavedCell]:
    """An answer to a removed question is no stray work, unless another question may need it."""
    asked = {cell.id for cell in template.cells if cell.is_students}
    removed = {cell.id for cell in template.earlier if cell.is_students} - asked
    if not removed or asked - {name for cell in saved for name in cell.ids}:
        # A question that the notebook lacks may be a removed one under a new name.
        return saved
    gone = {n for n, cell in enumerate(saved) if removed & {*cell.ids} and not asked & {*cell.ids}}
    code = {n: statements(cell.text) for n, cell in enumerate(saved) if cell.is_code}
    needed = {name for question in template.questions for name in question.names}
    while True:
        needed |= {name for n in code.keys() - gone for each in code[n] for name in each.uses}
        used = {n for n in code.keys() & gone if any(each.binds & needed for each in code[n])}
        if not used:
            return [cell for n, cell in enumerate(saved) if n not in gone]
        gone -= used


def _origin(cell: SavedCell, template: Template) -> Cell | None:
    """The earlier cell that this one is. Only text cells are known again after an edit."""
    answers = {each.id for each in template.cells if each.is_students}.intersection(cell.ids)
    text = tidy(cell.text)
    candidates = [
        version
        for version in (*template.cells, *template.earlier)
        if version.is_code == cell.is_code and answers <= {version.id}
        if tidy(version.source) == text
        or (version.id in cell.ids and not version.is_code and not version.is_students)
    ]
    best = min(candidates, key=lambda version: len(_typed(cell, version)), default=None)
    return best if best and best not in template.cells else None


def _typed(cell: SavedCell, version: Cell) -> list[str]:
    known = tidy(version.source).splitlines()
    return [line for line in tidy(cell.text).splitlines() if line and line not in known]


def _bound(cell: Cell) -> set[str]:
    return (
        {name for each in statements(cell.source) for name in each.binds} if cell.is_code else set()
    )
