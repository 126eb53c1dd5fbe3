"""Random sequences of harmless edits lose no point, and of imports and regrades lose no mark."""

import copy
import json
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fourcells.grading.run import course_judges
from fourcells.grading.store import store, write_notebooks
from fourcells.lms.importing import Options
from fourcells.lms.intake import take_in
from fourcells.model.loading import load_assignment
from labkit.notebook.statements import statements
from labkit.verdict import Outcome
from tests.helpers import give_mark, marks, solved, strip, zipped

SEEDED = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
SCRATCH = ["", "x = 1", "print('hello')", "1 / 0", "import not_here", "%pwd", "def mine(): pass"]


def copy_a_cell(cells, chosen, to, chance):
    cells.insert(to, {**copy.deepcopy(chosen), "id": f"copy{chance.random()}"})


def move_a_cell(cells, chosen, to, chance):
    cells.remove(chosen)
    cells.insert(to, chosen)


def retype_a_cell(cells, chosen, to, chance):
    """Into a new cell, nearby or not. The old one is left as the handout had it, or deleted."""
    at = cells.index(chosen)
    new = {"cell_type": chosen["cell_type"], "source": chosen["source"], "metadata": {}}
    if chance.random() < 0.5:
        cells.remove(chosen)
    else:
        chosen["source"] = chosen.get("blank", "")
    cells.insert(chance.choice([at, at + 1, at + 2, to]), new)


def change_a_cells_type(cells, chosen, to, chance):
    if "blank" in chosen:
        chosen["cell_type"] = "markdown" if chosen["cell_type"] == "code" else "code"


def split_a_cell(cells, chosen, to, chance):
    lines = chosen["source"].split("\n")
    starts = [s.first_line - 1 for s in statements(chosen["source"])][1:]
    if starts := starts if chosen["cell_type"] == "code" else range(1, len(lines)):
        at = chance.choice(starts)
        second = {**copy.deepcopy(chosen), "id": "second-half", "source": "\n".join(lines[at:])}
        chosen["source"] = "\n".join(lines[:at])
        cells.insert(cells.index(chosen) + 1, second)


def add_a_cell(cells, chosen, to, chance):
    kind, source = chance.choice([("code", chance.choice(SCRATCH)), ("markdown", "A note.")])
    cells.insert(to, {"cell_type": kind, "source": source, "metadata": {}})


def strip_the_ids(cells, chosen, to, chance):
    strip({"cells": chance.choice([cells, [chosen]])}, ids=True)


EDITS = [
    copy_a_cell,
    move_a_cell,
    retype_a_cell,
    change_a_cells_type,
    split_a_cell,
    add_a_cell,
    strip_the_ids,
]


@pytest.mark.parametrize(("name", "count"), [("lab3", 150), ("assessment", 150), ("lab1", 25)])
def test_harmless_edits_never_lower_a_final_grade(built, tmp_path, name, count):
    assignment = load_assignment(built, name)
    right = solved(built, name)
    for own, released in zip(right["cells"], assignment.templates[name].cells, strict=True):
        own |= {"blank": released.source} if released.is_students else {}
    outcomes = []

    @settings(SEEDED, max_examples=count)
    @given(
        st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 10**6)), min_size=1, max_size=8)
    )
    def grade(edits):
        cells = copy.deepcopy(right["cells"])
        for edit, seed in edits:
            chance = random.Random(seed)
            answers = [each for each in cells if "blank" in each]
            chosen = chance.choice(chance.choice([cells, answers or cells]))
            edit(cells, chosen, chance.randrange(len(cells) + 1), chance)
        (tmp_path / f"{name}.ipynb").write_text(json.dumps({**right, "cells": cells}))
        graded = judges.grade(tmp_path)
        assert not graded.problem
        for key, answer in graded.notebooks[name].answers.items():
            outcomes.append(answer.verdict.outcome)
            assert outcomes[-1] in (Outcome.PASSED, Outcome.WRITTEN) or answer.verdict.doubt, key

    with course_judges(built, assignment, True, 1) as judges:
        grade()
    held = [outcome for outcome in outcomes if outcome not in (Outcome.PASSED, Outcome.WRITTEN)]
    assert len(held) < 0.02 * len(outcomes), "repair, and not a marker, should do most of this"


ESSAYS = ["Use 0.5.", "Use 0.9.", ""]
CODE = ["def minutes_lost(a, b, c, d): return a * c + b * d", "import gone\nminutes_lost = 1", ""]
IMPORT = st.tuples(st.just("import"), st.sampled_from(ESSAYS), st.sampled_from(CODE))
MARK = st.tuples(st.just("mark"), st.sampled_from(["compare", "minutes"]), st.integers(0, 2))
OTHER = st.tuples(st.sampled_from(["regrade", "unreadable"]), st.none(), st.none())


def test_no_sequence_of_imports_marks_and_regrades_loses_a_mark(course, tmp_path):
    assignment, students = load_assignment(course, "lab3"), iter(range(1000, 9999))

    def regrade(student):
        graded = judges.grade(course.folder("submitted", "lab3", student))
        write_notebooks(course, assignment, student, graded)
        with course.gradebook() as gradebook:
            store(gradebook, assignment, {student: graded})

    def hand_in(student, content):
        (tmp_path / "in.zip").write_bytes(
            zipped({f"Ada_{student}_assignsubmission_file/lab3.ipynb": content})
        )
        take_in(course, assignment, tmp_path / "in.zip", Options())
        regrade(student)

    @settings(SEEDED, max_examples=15)
    @given(IMPORT, st.lists(st.one_of(IMPORT, MARK, MARK, OTHER), min_size=6, max_size=14))
    def play(first, steps):
        student, given_marks, now = str(next(students)), {}, {}
        every_version = [("import", essay, code) for essay, code in zip(ESSAYS, CODE, strict=True)]
        for number, (action, one, other) in enumerate([first, *steps, *every_version]):
            if action == "import":
                now = {"compare": one, "minutes": other}
                hand_in(student, solved(course, "lab3", compare_written=one, minutes_answer=other))
            elif action == "unreadable":
                now = {}
                hand_in(student, "cut short")
            elif action == "regrade":
                regrade(student)
            elif now:
                mark = given_marks[one, now[one]] = (other, f"Comment {number}", number % 2)
                give_mark(
                    course,
                    "lab3",
                    student,
                    "compare-written" if one == "compare" else "minutes-test",
                    *mark,
                )
            found = marks(course, "lab3", student)
            for question, answer in now.items():
                mark = found[question]
                wanted = given_marks.get((question, answer), (None, "", 0))
                assert (mark.manual_score, mark.comment, mark.extra_credit) == wanted
                assert not (mark.awaits_marker and mark.manual_score is not None)

    with course_judges(course, assignment, True, 1) as judges:
        play()
