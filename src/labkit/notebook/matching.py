"""Work out which of the course's cells each cell of a student's notebook is."""

import bisect
import difflib

from labkit.notebook.cells import Cell, Role, tidy
from labkit.notebook.saved import SavedCell

# For each saved cell, its index in the course's notebook, or None if the student added it.
Places = list[int | None]


def identify(saved: list[SavedCell], course: list[Cell]) -> Places:
    by_id = {cell.id: index for index, cell in enumerate(course)}
    by_text: dict[str, list[int]] = {}
    for index, original in enumerate(course):
        by_text.setdefault(tidy(original.source), []).append(index)

    places: Places = []
    latest = -1
    for cell in saved:
        place = next((by_id[name] for name in cell.ids if name in by_id), None)
        alike = by_text.get(tidy(cell.text), [])
        # The ids of prose and given cells shift when one is inserted, so there text comes first.
        is_certain = place is not None and bool(course[place].grading)
        if alike and not is_certain and place not in alike:
            place = next((index for index in alike if index > latest), alike[-1])
        places.append(place)
        latest = latest if place is None else place

    for index, wanted in enumerate(course):
        if index not in places and (position := _lookalike(wanted, saved, places)) is not None:
            places[position] = index
    return places


def in_order(places: Places, course: list[Cell]) -> set[int]:
    """The positions of the cells that still stand where the course put them."""
    known = [(at, index) for at, index in enumerate(places) if index is not None]
    kept = _longest_rise([(at, i) for at, i in known if course[i].role is not Role.TEST])
    # A test is in order if its neighbours are. Of several copies, the student last ran the last.
    tests = {
        index: at
        for at, index in known
        if course[index].role is Role.TEST
        and all((other_at < at) == (other < index) for other_at, other in kept)
    }
    return {at for at, _ in kept} | set(tests.values())


def _longest_rise(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most (position, index) pairs whose indexes rise. Of two copies, the first is kept."""
    # runs[n] is the run of n + 1 pairs that ends on the lowest index.
    runs: list[list[tuple[int, int]]] = []
    for position, index in pairs:
        length = bisect.bisect_left(runs, index, key=lambda run: run[-1][1])
        if length == len(runs) or runs[length][-1][1] != index:
            before = runs[length - 1] if length else []
            runs[length : length + 1] = [[*before, (position, index)]]
    return runs[-1] if runs else []


def _lookalike(wanted: Cell, saved: list[SavedCell], places: Places) -> int | None:
    """A cell with no usable id that is this cell of the course's, edited."""
    if wanted.is_students or wanted.role is Role.TEST:
        return None
    for position, cell in enumerate(saved):
        if places[position] is None and cell.is_code == wanted.is_code:
            words = difflib.SequenceMatcher(None, cell.text.split(), wanted.source.split())
            starts_alike = not cell.is_code and cell.text.startswith(wanted.source)
            if starts_alike or (words.real_quick_ratio() > 0.8 and words.quick_ratio() > 0.8):
                return position
    return None
