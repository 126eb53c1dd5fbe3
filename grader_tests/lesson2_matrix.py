from grader_tests.cases import shown_long_pair
from labkit import expect, expect_figure
from labkit.practices import Choice
from labkit.verdict import Mistake
from labkit.work import Work

WRONG_DPI = Mistake("Wrong resolution", "The file is not saved at 150 dpi. Look at `savefig`.")


def shown_figure(work: Work, *counts: int) -> None:
    picture = work.draw("save_matrix", *shown_long_pair(*counts))
    expect_figure.counts(picture, [counts[:2], counts[2:]])
    expect_figure.size(picture, (5, 4))
    if picture["dpi"] != 150:
        expect.wrong_value(WRONG_DPI)


def check_draw(work: Work) -> None:
    shown_figure(work, 104, 1, 3, 2)


def test_draw(work: Work) -> None:
    work.uses_generated_cases()
    shown_figure(work, 141, 17, 26, 0)


check_read_matrix = Choice(
    "matrix_choice",
    "a",
    {
        "a": "The bottom row truly sold fast, and its left-hand cell was predicted slow.",
        "b": "Those 8 are slow sales that were predicted fast. They are false positives.",
        "c": "Those 39 sold fast and were predicted fast. They are true positives.",
    },
)
