"""Each known answer gets its exact score."""

import pytest

from fourcells.model.loading import load_assignment
from fourcells.model.sources import Sources
from fourcells.proof.known import known_answers
from fourcells.proof.verify import verify
from tests.helpers import ROOT

FULL_MARKS = {
    "lab1": 12,
    "lab2": 10,
    "lab3": 10,
    "team_shares": 13,
    "assessment": 12,
    "capstone": 17,
    "lessons": 15,
    "lessons2": 21,
    "lab4": 17,
    "lab5": 16,
    "lab6": 16,
    "exam": 21,
}


@pytest.mark.parametrize("name", FULL_MARKS)
def test_each_known_answer_gets_its_score_and_message(packages, name):
    verified = verify(Sources.find(), packages[name])
    assert verified.faults == []
    assert packages[name].fingerprint in (ROOT / "grader_tests/proven.txt").read_text()
    assert verified.table in (ROOT / "docs" / "catches.md").read_text(), "run `make generated`"


def test_the_machine_checked_points(built):
    assert {n: load_assignment(built, n).auto_points for n in built.assignments()} == FULL_MARKS


def test_each_question_has_two_right_answers_and_a_wrong_one(built):
    for name in set(built.assignments()) - {"exam"}:
        for template in load_assignment(built, name).templates.values():
            known = known_answers(Sources.find(), template)
            for question in (q for q in template.questions if not q.is_written):
                own = [answer for answer in known if answer.question == question]
                assert sum(answer.is_right for answer in own) >= 2
                assert any(answer.mistake for answer in own)
