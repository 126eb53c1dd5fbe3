"""A failure shows its smallest input as code, names only a sure mistake, and earns its parts."""

import textwrap

import numpy as np
import pandas as pd
import pytest

from fourcells.model.loading import load_assignment
from fourcells.model.sources import Sources
from fourcells.proof.known import known_answers, reference
from fourcells.proof.trial import open_bench, verdicts
from labkit.as_code import as_code


@pytest.fixture(scope="module")
def judge(packages):
    with open_bench(packages["lab3"]) as bench:
        template = bench.assignment.templates["lab3"]

        def verdict(question, code):
            (graded,) = bench.grade(template, [reference(template) | {f"{question}-answer": code}])
            return next(v for q, v in verdicts(template, graded).items() if q.name == question)

        yield verdict


def test_the_smallest_failing_input_can_be_pasted(judge):
    code = "def cheapest_thresholds(t, c): return [a for a, b in zip(t[:2], c) if b == min(c)]"
    message = judge("cheapest", code).message
    call = textwrap.dedent(message.split("Try this:\n")[1].split("\nFor ")[0])
    names = {}
    exec(code, names)
    assert f"but got {sorted(eval(call, names))}." in message
    assert eval(call, {"cheapest_thresholds": lambda t, c: len(t)}) == 3


def test_a_mistake_is_named_only_when_it_explains_every_case(judge):
    swapped = "def minutes_lost(a, b, c, d): return a * d + b * c"
    assert judge("minutes", swapped).mistake == "Costs swapped"
    mostly_swapped = judge("minutes", f"{swapped} + (a > 30)")
    assert not mostly_swapped.mistake and "Try this:" in mostly_swapped.message


def test_independent_results_earn_their_share_and_constants_nothing(judge):
    half = "def precision_and_recall(c, a, m): return c / (c + a) if c + a else float('nan'), 0"
    assert judge("ratios", half).earned == 1.5
    assert judge("ratios", "def precision_and_recall(c, a, m): return 0.75, 0.6").earned == 0


def test_few_known_answers_wait_for_a_marker(built):
    known = [
        answer
        for name in built.assignments()
        for template in load_assignment(built, name).templates.values()
        for answer in known_answers(Sources.find(), template)
    ]
    assert sum(answer.is_held for answer in known) <= 0.02 * len(known)


@pytest.mark.parametrize(
    "value",
    [
        pd.Series([True, False], index=[7, 2], name="sold"),
        pd.DataFrame({"area": ["a", 'b"'], "price": [1.5, np.nan]}, index=[3, 1]),
    ],
)
def test_an_input_written_as_code_is_the_same_input(value):
    assert eval(as_code(value), {"pd": pd, "np": np}).equals(value)
