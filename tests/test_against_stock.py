"""Known answers get the same scores from our runner and from nbgrader's own."""

import shutil

import pytest

from benchmarks.stock import stock_copy
from fourcells.model.loading import load_assignment
from fourcells.model.sources import Sources
from fourcells.proof.known import hand_in, known_answers, reference
from tests.helpers import GRADED, auto_scores, grades, invoke, nbgrader
from tests.test_known_answers import FULL_MARKS


def every_known_answer(template):
    """Student n holds the nth known answer of every question, so that few notebooks hold all."""
    students = {}
    for answer in known_answers(Sources.find(), template):
        number = next(n for n in range(99) if answer.cell not in students.get(f"mixed{n}", {}))
        students.setdefault(f"mixed{number}", {})[answer.cell] = answer.code
    return students


def right_and_wrong_in_turn(template):
    """Every second question is wrong, with part marks if it has any."""
    known = known_answers(Sources.find(), template)
    wrong = {k.cell: k.code for k in sorted(known, key=lambda k: k.points) if not k.is_right}
    return {"mixed": dict(list(wrong.items())[::2])}


def compare(course, stock, name):
    shutil.copytree(course.root / "submitted", stock / "submitted")
    nbgrader(stock, "autograde", name)
    invoke(course, "grade", name)
    ours, theirs = auto_scores(course.root, name), auto_scores(stock, name)
    assert ours.keys() == theirs.keys() and any(score for score, _ in theirs.values())
    # Only ours can hold an answer for a marker.
    held = {key for key in ours if ours[key] != theirs[key]}
    assert all(ours[key] == (theirs[key][0], True) for key in held) and len(held) <= 2
    rows = grades(course, name)
    assert {student for student in rows if rows[student]["note"]} == {key[0] for key in held}
    return rows


def submit_each(course, name, template, students):
    for student, answers in students.items():
        hand_in(course.folder("submitted", name, student), template, reference(template) | answers)


@pytest.mark.parametrize("name", ["lab1", "assessment", "lab6", "exam"])
def test_one_submission(course, tmp_path, name):
    for template in load_assignment(course, name).templates.values():
        students = right_and_wrong_in_turn(template) if name in GRADED else {"reference": {}}
        submit_each(course, name, template, students)
    compare(course, stock_copy(course.root, tmp_path / "stock"), name)


@pytest.mark.stock
@pytest.mark.parametrize("name", FULL_MARKS)
def test_every_known_answer(course, tmp_path, name):
    for template in load_assignment(course, name).templates.values():
        students = every_known_answer(template) if name in GRADED else {}
        submit_each(course, name, template, {"reference": {}, **students})
        hand_in(course.folder("submitted", name, "blank"), template, {})
    rows = compare(course, stock_copy(course.root, tmp_path / "stock"), name)
    assert rows["reference"]["auto_score"] == str(FULL_MARKS[name])
    assert (rows["blank"]["score"], rows["blank"]["status"]) == ("0", "graded")
