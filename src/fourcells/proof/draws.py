"""Show over many draws that an exam's tests pass right answers and name each mistake."""

from typing import Any

from fourcells.authoring.draws import Section
from labkit.answers import Responder
from labkit.drawn import Drawn, Values
from labkit.work import Work

DRAWS = 1000


def draw_faults(section: Section) -> list[str]:
    """Each draw is tried with its right answers, and with one of the mistakes in turn."""
    faults = []
    for number, numbers in enumerate(section.pool("verify", DRAWS)):
        for question, test in section.tests.items():
            trials: list[tuple[set[str], Any]] = [(set(), test.answers(numbers).values())]
            if suspects := test.suspects(numbers):
                mistake, made = suspects[number % len(suspects)]
                trials.append(({mistake.name}, made))
            for wanted, values in trials:
                if (found := _diagnoses(test, numbers, values)) != wanted:
                    faults.append(f"{question}, with {numbers}: expected {wanted}, got {found}.")
    return faults[:3]


def _diagnoses(test: Drawn, numbers: Values, values: Any) -> set[str]:
    """Of values that are rounded as a student would."""
    typed = [value if isinstance(value, str) else round(value, 3) for value in values]
    work = Work(Responder(dict(zip(test.form.names, typed, strict=True))).respond)
    work.own_numbers = lambda: numbers
    test(work)
    return {part.failure.mistake.name for part in work.parts if part.failure}
