from labkit.as_code import Expression

def shown_long_pair(*counts: int, scores: tuple = (False, True)) -> tuple[Expression, Expression]:
    """Too many rows to spell out. `scores` are what the two kinds of prediction hold."""
    repeats = [*counts[2:], *counts[:2]]
    index = f"range({2 * sum(counts)}, 0, -2)"
    return (
        Expression(f"pd.Series(np.repeat([True, True, False, False], {repeats}), index={index})"),
        Expression(f"np.repeat({list(scores) * 2}, {repeats})"),
    )

from labkit import expect
from labkit import expect_figure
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


check_read_matrix = Choice(
    "matrix_choice",
    "a",
    {
        "a": "The bottom row truly sold fast, and its left-hand cell was predicted slow.",
        "b": "Those 8 are slow sales that were predicted fast. They are false positives.",
        "c": "Those 39 sold fast and were predicted fast. They are true positives.",
    },
)


QUESTIONS = {'draw': {'title': 'Practice 1',
          'lesson': 2,
          'praise': 'right.',
          'points': 1.0,
          'has_test': True,
          'section': ''},
 'read_matrix': {'title': 'Practice 2',
                 'lesson': 2,
                 'praise': 'right.',
                 'points': 1.0,
                 'has_test': False,
                 'section': ''}}
