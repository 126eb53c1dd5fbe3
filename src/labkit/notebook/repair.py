"""Rebuild a student's notebook from the course's cells and the student's own.

The grader and the student's last cell both run the result, so they see the same notebook.
"""

import dataclasses
import difflib
import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from labkit.notebook import prose
from labkit.notebook.cells import Cell, Role, added_id, tidy
from labkit.notebook.matching import Places, identify, in_order
from labkit.notebook.saved import SavedCell, SavedRun
from labkit.notebook.statements import statements, without

START = -1
ANSWERED_ELSEWHERE = "# Answered in another cell."


@dataclass
class Repaired:
    cells: list[Cell]
    notes: list[str] = field(default_factory=list)
    # What each cell did for the student, by its id.
    runs: dict[str, SavedRun] = field(default_factory=dict)
    # The ids of written answers that hold text found away from their question.
    far_guesses: set[str] = field(default_factory=set)
    # And of those that hold text found beside it.
    near_guesses: set[str] = field(default_factory=set)


def repair(saved: list[SavedCell], course: list[Cell]) -> Repaired:
    places = identify(saved, course)
    anchors = in_order(places, course)
    work = _StudentWork(course, _notes_on_lost_cells(saved, places, anchors, course))
    anchor = START
    for position, (cell, index) in enumerate(zip(saved, places, strict=True)):
        if index is None:
            work.take_added(cell, anchor)
        else:
            work.take_known(cell, index, anchor, is_in_place=position in anchors)
            anchor = index if position in anchors else anchor
    return work.merged()


class _StudentWork:
    """What the student wrote: answers by their course cell, and the rest by the one before it."""

    def __init__(self, course: list[Cell], notes: list[str]) -> None:
        self.course, self.result = course, Repaired([], notes)
        self.in_place: dict[int, SavedCell] = {}
        self.free: dict[int, SavedCell] = {}
        self.copies: dict[int, list[SavedCell]] = defaultdict(list)
        self.added_after: dict[int, list[SavedCell]] = defaultdict(list)

    def take_added(self, cell: SavedCell, anchor: int) -> None:
        is_from_old_release = cell.is_read_only and (
            not cell.is_code or "labkit.check(" in cell.text
        )
        if cell.text.strip() and not is_from_old_release:
            self.added_after[anchor].append(cell)

    def take_known(self, cell: SavedCell, index: int, anchor: int, is_in_place: bool) -> None:
        original = self.course[index]
        if original.role is Role.TEST and (is_in_place or original.id not in self.result.runs):
            self.result.runs[original.id] = cell.run
        if original.is_free:
            if is_in_place and cell.is_code:
                self.free[index] = cell
            else:
                self.take_added(cell, anchor)
        elif tidy(cell.text) in ("", tidy(original.source)):
            return
        elif original.role is Role.WRITTEN:
            self.copies[index].append(cell)
        elif original.role is Role.ANSWER:
            cell = self._as_code(cell, original)
            self.copies[index].append(cell)
            if is_in_place:
                self.in_place[index] = cell
            else:
                self.added_after[anchor].append(cell)
        elif own := _own_part(cell, original):
            # Code runs before the course's own version, which then has the last word.
            self.added_after[anchor if own.is_code else index].append(own)

    def merged(self) -> Repaired:
        filled = [dataclasses.replace(cell, outputs=[]) for cell in self.course]
        for index, cell in enumerate(filled):
            if len(self.copies[index]) > 1:
                fate = "all are shown" if cell.role is Role.WRITTEN else "the copies ran in order"
                self._note(cell, f"the answer cell was copied, and {fate}")
            if cell.role is Role.ANSWER:
                self._fill_code(index, cell)
            elif cell.role is Role.WRITTEN:
                self._fill_written(index, cell)
            elif cell.is_free:
                kept = self.free.get(index, SavedCell(True, ""))
                cell.source, self.result.runs[cell.id] = kept.text, kept.run
        self._guess_from_far_text(filled)

        numbers = itertools.count(1)
        for index in range(START, len(filled)):
            if index != START:
                self.result.cells.append(filled[index])
            for own in self.added_after[index]:
                kind = "code" if own.is_code else "markdown"
                self.result.cells.append(Cell(added_id(next(numbers)), kind, own.text))
                self.result.runs[self.result.cells[-1].id] = own.run
        self.result.notes = list(dict.fromkeys(self.result.notes))
        return self.result

    def _fill_code(self, index: int, cell: Cell) -> None:
        """The cell at the question is the answer. Failing that, the nearest that could be it."""
        own = self.in_place.get(index)
        if own is None and not (cell.defines and cell.defines <= self._defined_nearby(index)):
            own = self._answer_from_elsewhere(index, cell)
        if own:
            cell.source, self.result.runs[cell.id] = own.text, own.run
        # Left as it is, a placeholder would overwrite an answer given in another cell.
        answered = {name for other in self._code_elsewhere(index) for name in _answers_in(other)}
        spare = [s for s in statements(cell.source) if s.is_placeholder and s.binds & answered]
        if spare:
            cell.source = without(cell.source, spare).strip() or ANSWERED_ELSEWHERE

    def _defined_nearby(self, index: int) -> set[str]:
        nearby = [cell for gap in self._gaps_around(index) for cell in gap if cell.is_code]
        return {name for cell in nearby for name in _answers_in(cell)}

    def _answer_from_elsewhere(self, index: int, blank: Cell) -> SavedCell | None:
        for anchor in sorted(self.added_after, key=lambda anchor: abs(anchor - index + 0.25)):
            for cell in reversed(self.added_after[anchor]):
                if cell in self.copies[index]:
                    return cell
                if not (blank.defines and blank.defines <= _answers_in(cell)):
                    continue
                if not cell.is_code:
                    return self._as_code(cell, blank)
                if anchor < index:
                    return None  # It has run by the time of the check.
                self._note(blank, "the answer was further down, and ran at its question")
                return cell
        return None

    def _code_elsewhere(self, index: int) -> list[SavedCell]:
        added = [cell for gap in self.added_after.values() for cell in gap if cell.is_code]
        wanted = self.course[index].defines
        return added + [
            cell
            for other, cell in self.in_place.items()
            if other != index and not self.course[other].defines & wanted
        ]

    def _gaps_around(self, index: int) -> list[list[SavedCell]]:
        return [self.added_after[index - 1], self.added_after[index]]

    def _as_code(self, cell: SavedCell, original: Cell) -> SavedCell:
        if not cell.is_code:
            self._note(original, "the answer was in a text cell, and ran as code")
        return cell if cell.is_code else SavedCell(True, unfenced(cell.text))

    def _fill_written(self, index: int, cell: Cell) -> None:
        texts = [own.text for own in self.copies[index]]
        if not texts:
            for gap in self._gaps_around(index):
                texts += [own.text for own in gap if _words(own)]
                gap[:] = [own for own in gap if own.is_code or not _words(own)]
            if texts:
                self.result.near_guesses.add(cell.id)
                self._note(cell, "the answer is a guess, from text near its cell")
        if texts:
            cell.source = _joined(texts)

    def _guess_from_far_text(self, filled: list[Cell]) -> None:
        """Words that no question claimed may answer any written question that is blank."""
        blank = [
            cell
            for cell, original in zip(filled, self.course, strict=True)
            if cell.role is Role.WRITTEN and cell.source == original.source
        ]
        if not blank:
            return
        added = [cell for _, gap in sorted(self.added_after.items()) for cell in gap]
        texts = [words for cell in [*added, *self.in_place.values()] if (words := _words(cell))]
        for cell in blank if texts else []:
            cell.source = _joined(texts)
            self.result.far_guesses.add(cell.id)
            self._note(cell, "the answer is a guess, from text elsewhere in the notebook")

    def _note(self, cell: Cell, what: str) -> None:
        self.result.notes.append(f"{cell.title}: {what}.")


def unfenced(text: str) -> str:
    return "\n".join(line for line in text.splitlines() if not line.startswith("```"))


def _answers_in(cell: SavedCell) -> set[str]:
    found = statements(cell.text if cell.is_code else unfenced(cell.text))
    return {name for each in found if not each.is_placeholder for name in each.binds}


def _words(cell: SavedCell) -> str:
    return prose.words_in_code(cell.text) if cell.is_code else prose.words_in_text(cell.text)


def _joined(texts: list[str]) -> str:
    return "\n\n---\n\n".join(dict.fromkeys(texts))


def _own_part(cell: SavedCell, original: Cell) -> SavedCell | None:
    """What the student typed into one of the course's cells: it may hold an import or an answer."""
    known = tidy(original.source).splitlines()
    lines = tidy(cell.text).splitlines()
    if not original.is_code:
        near = difflib.get_close_matches
        lines = [line for line in lines if line not in known and not near(line, known, 1, 0.8)]
    elif original.role is Role.TEST:
        lines = [line for line in lines if line not in known]
    elif not original.is_compiled:
        # The course's own version runs too, and it may not bear running twice.
        lines = [each.text for each in statements(cell.text) if each.is_import or each.is_function]
    text = "\n".join(lines).strip("\n")
    return SavedCell(cell.is_code, text, run=cell.run) if text else None


def _notes_on_lost_cells(
    saved: list[SavedCell], places: Places, anchors: set[int], course: list[Cell]
) -> list[str]:
    count = Counter(places)
    notes = []
    for index, original in enumerate(course):
        if not (original.is_code and original.is_read_only):
            continue
        at = places.index(index) if count[index] else None
        if at is None:
            fault = "missing"
        elif count[index] > 1:
            fault = "copied"
        elif tidy(saved[at].text) != tidy(original.source):
            fault = "changed"
        elif not saved[at].is_code:
            fault = "turned into text"
        elif at not in anchors:
            fault = "moved"
        else:
            continue
        what = "its check" if original.role is Role.TEST else "a read-only cell"
        notes.append(f"{original.title}: {what} was {fault}; the course's own ran in place.")
    graded = {cell.id for cell in course if cell.is_students}
    if graded and not any(name in graded for cell in saved for name in cell.ids):
        notes.append("The cells had lost their ids, and were matched by text and position.")
    return notes
