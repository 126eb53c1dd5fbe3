"""The test's side of a check: ask for the student's answers, wherever they run."""

import builtins
import contextlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from labkit import plain
from labkit.answers import Action, Problem, Reply, Request
from labkit.as_code import call_as_code, value_of
from labkit.faults import Fault
from labkit.plain import Handle
from labkit.verdict import CheckFailed, Mistake, Outcome

Ask = Callable[[list[Request]], list[Reply]]
Case = TypeVar("Case")

DIVISION_BY_ZERO = Mistake(
    "Empty denominator not handled",
    "Your code divides by zero. Check each denominator. If one can be 0, handle that case.",
)
# For errors whose own words do not help a beginner.
TIPS = {
    "truth value of an? (Series|array)": "On arrays and columns, write `~`, `&` and `|` for `not`, "
    "`and` and `or`, with brackets round each comparison.",
    r"bitwise_xor|'r?xor_?'|type\(s\) for \^": "Write a power with `**`, and not with `^`.",
}


@dataclass
class Part:
    name: str
    weight: float
    counts_alone: bool
    failure: CheckFailed | None = None


def from_assertion(error: AssertionError) -> CheckFailed:
    failure = CheckFailed(Outcome.WRONG_VALUE, str(error) or "The result is not right.")
    return failure.with_traceback(error.__traceback__)


class Work:
    """A student's answers, as one check or hidden test sees them."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.case = ""
        self.last_call: Request | None = None
        self.last_reply = Reply()
        # Gives the last call as code.
        self.last_code: Callable[[], str] = str
        self.parts: list[Part] = []
        self.has_generated_cases = False
        # Variables whose form alone is checked, and which may have been rounded too far.
        self.ratios: list[str] = []
        # For an exam: the student's own numbers, all that follows from them, and what was typed.
        self.own_numbers: Callable[[], dict[str, Any] | None] = lambda: None
        self.fields: dict[str, Any] = {}
        self.given: dict[str, float | str] = {}
        # The last figure that the answer saved, in base 64.
        self.picture = ""

    def uses_generated_cases(self) -> None:
        """The test's inputs are no secret, so a failure shows them. They cover the check's too."""
        self.has_generated_cases = True

    @contextlib.contextmanager
    def part(self, name: str, weight: float = 1, counts_alone: bool = True) -> Iterator[None]:
        """What is checked inside earns its share of the points, whatever becomes of the rest.

        A part that a pasted answer would pass should not count alone.
        """
        self.parts.append(part := Part(name, weight, counts_alone))
        try:
            yield
        except CheckFailed as failure:
            part.failure = failure
        except AssertionError as error:
            part.failure = from_assertion(error)

    def each(self, cases: dict[str, Case] | Iterable[tuple[str, Case]]) -> Iterator[Case]:
        """Go through cases by description, so that a failure can say what kind it was on."""
        for description, case in dict(cases).items():
            self.case = description
            yield case
        self.case = ""

    def value(self, name: str) -> Any:
        """The value of the student's variable."""
        self.last_code = str
        return self.request(Request(Action.VALUE, name))

    def call(self, name: str, /, *arguments: Any, **options: Any) -> Any:
        """What the student's function returns for copies of these arguments."""
        self.last_code = lambda: call_as_code(name, arguments, options)
        return self.request(_with_handles(Action.CALL, name, arguments, options))

    def draw(self, name: str, /, *arguments: Any, **options: Any) -> Any:
        """What the student's function saves when a new path follows these arguments."""
        self.last_code = lambda: call_as_code(name, (*arguments, "figure.png"), options)
        return self.request(_with_handles(Action.DRAW, name, arguments, options))

    def saved(self, filename: str) -> Any:
        """What the file beside the notebook shows."""
        return self.request(Request(Action.SAVED, filename))

    def request(self, request: Request) -> Any:
        (reply,) = self.ask([request])
        return self.read(request, reply)

    def read(self, request: Request, reply: Reply) -> Any:
        """The reply's value. A reply that has none fails the check."""
        is_call = request.action in (Action.CALL, Action.DRAW) and request.owner is None
        self.last_call, self.last_reply = request if is_call else None, reply
        if reply.problem:
            raise _failure(request, reply)
        if request.action in (Action.DRAW, Action.SAVED):
            self.picture = reply.value["png"]
            return reply.value
        return plain.decode(reply.value, lambda handle, kind: Remote(self, handle, kind))


class Remote:
    """Stands for an object that is not data, such as a fitted model. Its methods can be called."""

    def __init__(self, work: Work, handle: Handle, kind: str) -> None:
        self._work, self._handle, self._kind = work, handle, kind

    def __getattr__(self, name: str) -> Any:
        # NumPy and pandas probe every object for names like these.
        if name.startswith("_"):
            raise AttributeError(name)
        return self._work.request(Request(Action.VALUE, name, owner=self._handle))

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._work.request(_with_handles(Action.CALL, "", arguments, options, self._handle))

    def __repr__(self) -> str:
        return f"an object of the type {self._kind}"


def _with_handles(
    action: Action, name: str, arguments: tuple, options: dict, owner: Handle | None = None
) -> Request:
    def sent(value: Any) -> Any:
        return value._handle if isinstance(value, Remote) else value_of(value)

    named = {key: sent(value) for key, value in options.items()}
    return Request(action, name, tuple(map(sent, arguments)), named, owner)


def _failure(request: Request, reply: Reply) -> CheckFailed:
    name = f"`{request.name}`" if request.name else "A method of your object"
    if reply.problem is Problem.MISSING and request.owner:
        return CheckFailed(Outcome.WRONG_FORM, Mistake("Wrong form", f"Your object has no {name}."))
    if reply.problem is Problem.MISSING:
        advice = f"Nothing is named {name}. Run the answer cell, and fix any error in it."
        return CheckFailed(Outcome.NO_ANSWER, advice)
    if reply.problem is Problem.UNANSWERED:
        advice = f"Replace the placeholder in {name}, run that cell, then run this one."
        return CheckFailed(Outcome.NO_ANSWER, advice)
    if reply.problem is Problem.SIGNATURE:
        advice = f"{name} must be a function that takes the arguments the question lists."
        return CheckFailed(Outcome.WRONG_FORM, Mistake("Wrong signature", advice))
    if reply.problem is Problem.FORBIDDEN:
        advice = f"{name} calls `{request.without}`. The question asks you to do without it."
        return CheckFailed(Outcome.WRONG_FORM, Mistake("Library not allowed here", advice))
    fault = reply.fault or Fault("Exception")
    kind = fault.builtin if hasattr(builtins, fault.builtin) else "Exception"
    tips = "".join(f" {tip}" for words, tip in TIPS.items() if re.search(words, fault.message))
    raised = Mistake(f"Code raises {kind}", f"{name} stopped with an error ({kind}).{tips}")
    mistake = DIVISION_BY_ZERO if kind == "ZeroDivisionError" else raised
    return CheckFailed(Outcome.ERROR, mistake, f"{fault}\n    {fault.line}".strip(), fault)
