"""Files of marks, rubric edits and resubmissions lose no marker's decision."""

import json

import pytest

from fourcells.marking.queue import open_question, read_question
from tests.helpers import (
    cell,
    give_mark,
    grades,
    invoke,
    marks,
    solved,
    submit,
)

QUESTION = "lab3/lab3/compare-written"


@pytest.fixture(scope="module")
def graded_course(copy_course, lab3_course):
    course = copy_course(lab3_course)
    for student in ("ada", "ben", "cy"):
        submit(course, "lab3", student, solved(course, "lab3", compare_written=f"By {student}."))
    invoke(course, "grade", "lab3")
    return course


@pytest.fixture
def course(copy_course, graded_course):
    return copy_course(graded_course)


class Assistant:
    """Records changes as the page of a share does."""

    def __init__(self, course, name, has_ids=True):
        self.course, self.name, self.has_ids, self.changes = course, name, has_ids, []
        question = read_question(course, *open_question(course, QUESTION))
        self.items = question["items"]
        self.answers = {answer["student"]: answer for answer in question["answers"]}

    def add_change(self, **change):
        change_id = f"{self.name}{len(self.changes)}" if self.has_ids else ""
        self.changes.append({"question": QUESTION, "id": change_id, **change})

    def mark(self, student, *indexes, score=None):
        answer = self.answers[student]
        ticks = {item["id"]: index in indexes for index, item in enumerate(self.items)}
        now = {"ticks": ticks} if score is None else {"score": score}
        self.add_change(type="mark", students=[student], version=answer["version"], was=answer["decision"], now=now)  # fmt: skip
        answer["decision"] = now

    def edit_item(self, index, **fields):
        was = self.items[index] if index < len(self.items) else None
        self.items[index : index + 1] = [(was or {"id": f"{self.name}{index}"}) | fields]
        self.add_change(type="item", was=was, now=self.items[index])

    def merge(self, *options, count=None):
        path = self.course.root / f"{self.name}.json"
        path.write_text(json.dumps({"format": 1, "changes": self.changes[:count]}))
        return invoke(self.course, "merge", path, *options)


def get_score(course, student, question="compare"):
    mark = marks(course, "lab3", student)[question]
    return None if mark.awaits_marker else mark.score


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_change_applies_once(course, has_ids):
    assistant = Assistant(course, "ana", has_ids)
    assistant.mark("ada", score=3)
    assistant.mark("ada", score=1)
    assistant.merge()
    give_mark(course, "lab3", "ada", "compare-written", 3)
    for options, count in [([], None), (["--overwrite"], None), ([], 1)]:
        assert "0 new marks" in assistant.merge(*options, count=count)
        assert get_score(course, "ada") == 3

    assistant.mark("ada", score=2)
    assert "It now has 3 of 3, so 2 of 3 was not saved" in assistant.merge()
    for score in (3, 1, 3, 1):
        assistant.mark("ben", score=score)
        assistant.merge()
        assert get_score(course, "ben") == score


def test_a_rubric_edit_applies_once(course):
    assistant = Assistant(course, "ana")
    assistant.edit_item(0, points=0.5)
    assistant.merge()
    instructor = Assistant(course, "lead")
    instructor.edit_item(0, points=1)
    instructor.merge()
    assistant.merge()
    assert marks(course, "lab3", "ada")["compare"].rubric.items[0].points == 1


@pytest.mark.parametrize("is_split_first", [False, True])
def test_conflicting_rubric_edits_send_dependent_marks_to_review(course, is_split_first):
    rewording, splitting = Assistant(course, "ana"), Assistant(course, "bo")
    rewording.edit_item(0, text="Reworded.")
    rewording.mark("ada", 0)
    splitting.edit_item(0, points=0.5)
    splitting.edit_item(3, text="The other half.", points=0.5)
    splitting.mark("ben", 0, 3)
    splitting.mark("cy", 1)
    first, second = (splitting, rewording) if is_split_first else (rewording, splitting)
    first.merge()
    assert "needs a change to the rubric that was not saved" in second.merge()
    expected = [None, 1, 1] if is_split_first else [1, None, 1]
    assert [get_score(course, student) for student in ("ada", "ben", "cy")] == expected
    assert sum(item.points for item in marks(course, "lab3", "cy")["compare"].rubric.items) == 3


def test_resubmission_does_not_undo_an_override(course):
    right = cell(solved(course, "lab3"), "outcomes-answer")["source"]
    wrong = f"{right}\ncount_outcomes = lambda *arguments: (9, 9, 9, 9)"
    # The first answer, the marker's score, and the second answer.
    cases = {"lowered": (right, 0, right), "raised": (wrong, 2, wrong), "fixed": (wrong, 2, right)}
    for student, (first, _, _) in cases.items():
        submit(course, "lab3", student, solved(course, "lab3", outcomes_answer=first))
    invoke(course, "grade", "lab3")
    for student, (_, score, second) in cases.items():
        give_mark(course, "lab3", student, "outcomes-test", score, "A reason.")
        submit(
            course, "lab3", student, solved(course, "lab3", outcomes_answer=f"{second}\n# Again")
        )
    for options in ([], ["--force"]):
        invoke(course, "grade", "lab3", *options)
        assert [get_score(course, student, "outcomes") for student in cases] == [None, None, 3]
    assert "A marker gave 0" in grades(course, "lab3")["lowered"]["note"]

    give_mark(course, "lab3", "lowered", "outcomes-test", None)
    submit(course, "lab3", "raised", solved(course, "lab3", outcomes_answer=wrong))
    invoke(course, "grade", "lab3", "--force")
    assert [get_score(course, student, "outcomes") for student in cases] == [3, 2, 3]
