"""Endless practice. Its questions come ready-made with their answers, and none is an exam's."""

import contextlib
import json
import random
import time
from dataclasses import dataclass, field
from typing import Any

from IPython import get_ipython
from IPython.display import display

from labkit import drawn, expect, folder
from labkit.answers import Responder
from labkit.own_numbers import fill
from labkit.rounding import decode_expected
from labkit.verdict import CROSS, TICK, CheckFailed, Mistake, ShortError
from labkit.work import Work

# How often a kind of question comes, against the others.
FIRST_WEIGHT, AFTER_WRONG, LEAST_WEIGHT = 4, 16, 1
# Nobody reads a question and types its answer faster than this. Run All does.
MIN_ANSWER_SECONDS = 3
# In the progress file. No question has this name, since it is not an identifier.
LAST_ANSWER_KEY = "last answer"
LEFTOVER_NOTICE = (
    "**Not marked.** This looks like your answer to an earlier question. Type your answer to the "
    "question above, and run this cell again. If this is your answer, just run the cell again."
)


@dataclass
class Practice:
    """`ask()` shows a question, and `answer(...)` marks it."""

    notebook: str = "practice"
    chance: random.Random = field(default_factory=random.Random)

    def __post_init__(self) -> None:
        self._kinds = json.loads((folder.path / "checks" / f"{self.notebook}.json").read_bytes())
        self._path = folder.path / "progress" / f"{self.notebook}.json"
        self._scores: dict[str, list[bool]] = {name: [] for name in self._kinds}
        self._last_answer = ""
        with contextlib.suppress(OSError, ValueError):
            kept = json.loads(self._path.read_bytes())
            self._scores |= {name: kept[name] for name in self._kinds if name in kept}
            self._last_answer = kept.get(LAST_ANSWER_KEY, "")
        self._unseen: dict[str, list[dict[str, Any]]] = {name: [] for name in self._kinds}
        self._open: tuple[str, dict[str, Any]] | None = None
        self._is_counted = False
        self._question_count = self._attempt_count = 0
        self._ask_time, self._ask_cell = 0.0, _get_execution_count()

    def ask(self, section: str = "") -> None:
        """Show a question with new numbers, from this section or from any."""
        names = [name for name, kind in self._kinds.items() if section in ("", kind["section"])]
        if not names:
            sections = dict.fromkeys(repr(kind["section"]) for kind in self._kinds.values())
            raise ShortError(f"The sections are {', '.join(sections)}.")
        (name,) = self.chance.choices(names, [self._weight(name) for name in names])
        kind = self._kinds[name]
        if not self._unseen[name]:
            self._unseen[name] = self.chance.sample(kind["draws"], len(kind["draws"]))
        draw = self._unseen[name].pop()
        self._open, self._is_counted = (name, draw), False
        self._question_count, self._attempt_count = self._question_count + 1, 0
        self._ask_time, self._ask_cell = time.monotonic(), _get_execution_count()
        blanks = ", ".join(f"{variable}=..." for variable in kind["names"])
        _show(f"{fill(kind['text'], draw['fields'])}\n\nAnswer with `practice.answer({blanks})`.")

    def answer(self, *values: Any, **named: Any) -> None:
        """Give the values by name, or in the order in which they are asked for."""
        if self._open is None:
            raise ShortError("Run `practice.ask()` first.")
        name, draw = self._open
        kind = self._kinds[name]
        given = dict(zip(kind["names"], values, strict=False)) | named
        names = ", ".join(kind["names"])
        incomplete = ShortError(f"Give a value for each of these: {names}. Write 0.5, and not 0,5.")
        if any(value is ... for value in given.values()):
            raise incomplete
        self._attempt_count += 1
        answer_text = repr((values, named))
        is_repeated = self._attempt_count == 1 and answer_text == self._last_answer
        # After a restart, the answer cell still holds what was typed for another question.
        if self._question_count == 1 and (is_repeated or self._is_run_all()):
            _show(LEFTOVER_NOTICE)
            return
        if set(given) != set(kind["names"]) or len(values) > len(given):
            raise incomplete
        failures = _grade_answer(kind, draw, given)
        if is_repeated and failures:
            _show(LEFTOVER_NOTICE)
            return
        self._record_attempt(name, not failures, answer_text)
        _show(_explained(failures, fill(kind["working"], draw["fields"]), kind["lesson"]))

    def report(self) -> None:
        """How each kind of question has gone, at the first try."""
        rows = []
        for name, kind in self._kinds.items():
            own = self._scores[name]
            rows.append(f"| {kind['topic']} | `{kind['section']}` | {sum(own)} of {len(own)} |")
        _show("\n".join(["| Question | Section | Right |", "|---|---|---|", *rows]))

    def _weight(self, name: str) -> float:
        weight: float = FIRST_WEIGHT
        for is_right in self._scores[name]:
            weight = max(weight / 2, LEAST_WEIGHT) if is_right else AFTER_WRONG
        return weight

    def _is_run_all(self) -> bool:
        """Return whether this is a first attempt, in a cell that ran straight after `ask`'s."""
        is_immediate = time.monotonic() - self._ask_time < MIN_ANSWER_SECONDS
        return (
            self._attempt_count == 1 and is_immediate and _get_execution_count() != self._ask_cell
        )

    def _record_attempt(self, name: str, is_right: bool, answer_text: str) -> None:
        """A second try comes after the working was shown, and so does not count."""
        if not self._is_counted:
            self._scores[name].append(is_right)
        self._is_counted, self._last_answer = True, answer_text
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)
            self._path.write_text(json.dumps({**self._scores, LAST_ANSWER_KEY: answer_text}))


def _grade_answer(
    kind: dict[str, Any], draw: dict[str, Any], given: dict[str, Any]
) -> list[CheckFailed]:
    """Return the failures of the values in `given`, by the exam's own comparison."""
    work = Work(Responder(given).respond)
    form = getattr(drawn, kind["form"])(kind["names"])
    try:
        form.check(work)
    except CheckFailed as failure:
        raise ShortError(failure.mistake.advice) from None
    values = draw.get("expected") or [draw["fields"][name] for name in form.names]
    expected = dict(zip(form.names, map(decode_expected, values), strict=True))
    suspects = [(Mistake(*text), [*map(decode_expected, made)]) for text, made in draw["suspects"]]
    expect.answers(work, expected, suspects, form.options)
    return [part.failure for part in work.parts if part.failure]


def _get_execution_count() -> int:
    shell = get_ipython()
    return shell.execution_count if shell else 0


def _explained(failures: list[CheckFailed], working: str, lesson: int | None) -> str:
    if not failures:
        return f"**{TICK} Right.**\n\n{working}"
    advice = "\n".join(f"- {failure.mistake.advice}" for failure in failures)
    where = "" if lesson is None else f"\n\nSee lesson {lesson}."
    return f"**{CROSS} Not yet.**\n\n{advice}\n\n{working}{where}"


def _show(markdown: str) -> None:
    display({"text/markdown": markdown, "text/plain": markdown}, raw=True)
