"""Run a question's visible check, or its hidden test."""

import contextlib
import os
import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython import get_ipython

from labkit import causes, folder, history, own_numbers, progress
from labkit.answers import Action, Reply, Request, Responder
from labkit.loading import LoadedTests, load_tests
from labkit.mistakes import IGNORED_ARGUMENT
from labkit.running import About, run
from labkit.verdict import CROSS, TICK, UNSURE, CheckFailed, Outcome, ShortError
from labkit.work import Work

FEW_DECIMALS = re.compile(r"= *0?\.(?!0+\b)\d\d? *(#|$)")


@dataclass
class Grader:
    """Judges answers that run in another process."""

    new_work: Callable[[], Work]
    # Whether the student's file shows how the check went for them, to compare with.
    has_saved_check: bool
    # In an exam, the id that the notebook's text gives.
    student_id: str = ""


class _StaleAnswerError(ShortError):
    """The check would judge an earlier value, because the answer's cell failed."""


grader: ContextVar[Grader | None] = ContextVar("grader", default=None)
# Called before and after each request to the student's code, which the grader times separately.
request_listeners: list[Callable[[], None]] = []


def check(notebook: str, question: str) -> None:
    """Try your answer to a question, and say how it went."""
    folder.require_file(f"checks/{notebook}.py")
    about = _about(notebook, question)
    if about.has_test and _is_being_graded():
        return
    try:
        said = attempt(notebook, question)
    except CheckFailed as failure:
        # A blank answer undoes no progress. Nor does a ShortError, whose cause is another cell.
        if failure.outcome is not Outcome.NO_ANSWER:
            progress.record(notebook, question, has_passed=False)
        raise
    progress.record(notebook, question, has_passed=not said.startswith(CROSS))
    print(said)


def attempt(notebook: str, question: str) -> str:
    """What the check says if it passes. It gives a tick only if it has seen nothing amiss."""
    requested_names: list[str] = []
    about, work = _about(notebook, question), _new_work(requested_names)
    try:
        remark = run(_checks(notebook), f"check_{question}", work, about, is_visible=True)
    except _StaleAnswerError as error:
        raise ShortError(f"{CROSS} {about.title}: {error}") from None
    except CheckFailed as failure:
        if explanation := _explain_failure(failure, requested_names):
            raise ShortError(f"{CROSS} {about.title}: {explanation}") from None
        raise
    if ignored := work.last_reply.ignored:
        fault = f"passes these examples, but never uses `{ignored[0]}`. {IGNORED_ARGUMENT.advice}"
        return f"{CROSS} {about.title}: {fault}"
    typed = history.last_definitions() if work.ratios else {}
    if short := [n for n in work.ratios if n in typed and FEW_DECIMALS.search(typed[n].text)]:
        return (
            f"{UNSURE} {about.title}: `{short[0]}` has fewer than three decimals. That is right "
            "only if it is exact. If you rounded it, type the fraction or keep three decimals."
        )
    return f"{TICK} {about.title}: {remark or about.praise}"


def _explain_failure(failure: CheckFailed, requested_names: list[str]) -> str:
    """Return a message that starts with the cause of `failure`, or "" if its own message does."""
    fault = failure.fault
    if _is_being_graded():
        return ""
    if fault and fault.missing_name:
        if folder.is_unattended():
            return f"{fault}.\nNo cell above sets `{fault.missing_name}`, or that cell stopped."
        if cause := causes.explain_undefined_name(fault.missing_name):
            return f"{cause}\n{fault}."
        return f"{fault}.\n{causes.advise_on_unknown_name(fault)}"
    if folder.is_unattended():
        return ""
    used_names = causes.expand_function_uses(requested_names)
    cause = next(filter(None, map(causes.explain_failed_definition, used_names)), "")
    if failure.outcome is Outcome.NO_ANSWER:
        return cause or _explain_missing_answer(requested_names)
    if cause := cause or (causes.explain_fault(fault, used_names) if fault else ""):
        result = str(failure).removeprefix(f"{CROSS} {failure.title}: ")
        return f"{cause}\nThe check's result: {result}"
    return ""


def _explain_missing_answer(requested_names: list[str]) -> str:
    for name in requested_names:
        if history.is_placeholder(name):
            return ""
        if name not in get_ipython().user_ns:
            return causes.explain_misspelled_answer(name) or causes.explain_undefined_name(name)
    return causes.explain_placeholder(requested_names)


def run_hidden(
    notebook: str, question: str, source: str, data: Mapping[str, str] | None = None
) -> float | None:
    """Run a hidden test out of reach of the notebook's names. Returns any partial credit."""
    about, work = _about(notebook, question), _new_work()
    work.own_numbers = lambda: _own_numbers(notebook, about.section)
    tests = load_tests(source, tuple((data or {}).items()))
    failure = _failure(tests, f"test_{question}", work, about, is_visible=False)
    if about.has_test and _is_being_graded() and _needs_check(work, failure):
        seen = _failure(_checks(notebook), f"check_{question}", _new_work(), about, is_visible=True)
        if seen and failure and (failure.share or work.has_generated_cases):
            failure.is_visible = True
        else:
            failure = seen or failure
    if failure is None:
        return None
    if grader.get() or not failure.share:
        raise failure
    # nbgrader reads a test cell's last value as its score.
    print(failure)
    return part_marks(about.points, failure.share)


def _own_numbers(notebook: str, section: str) -> dict[str, Any] | None:
    judge = grader.get()
    typed = judge.student_id if judge else get_ipython().user_ns.get(own_numbers.ID_NAME)
    if student_id := own_numbers.plain_id(typed):
        return own_numbers.pick(own_numbers.read_exam(notebook), section, student_id)
    return None


def _needs_check(work: Work, failure: CheckFailed | None) -> bool:
    """After generated cases, the check can only help to tell whose fault a failure is."""
    if not work.has_generated_cases:
        return True
    judge = grader.get()
    if judge is None or failure is None or failure.is_visible:
        return False
    return failure.fault is not None or (judge.has_saved_check and not failure.is_explained)


def part_marks(points: float, share: float) -> float:
    return round(points * share, 2)


def _is_being_graded() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def _failure(
    tests: LoadedTests, name: str, work: Work, about: About, is_visible: bool
) -> CheckFailed | None:
    try:
        run(tests, name, work, about, is_visible)
    except CheckFailed as failure:
        return failure
    return None


def _checks(notebook: str) -> LoadedTests:
    return load_tests((folder.path / "checks" / f"{notebook}.py").read_text(encoding="utf-8"))


def _about(notebook: str, question: str) -> About:
    return About(**_checks(notebook).names["QUESTIONS"][question])


def _new_work(requested_names: list[str] | None = None) -> Work:
    """Return a Work that appends each global name that it requests to `requested_names`."""
    if judge := grader.get():
        return judge.new_work()
    responder, students_folder = Responder(get_ipython().user_ns), Path.cwd()

    def ask(requests: list[Request]) -> list[Reply]:
        names = [r.name for r in requests if r.owner is None and r.action is not Action.SAVED]
        for name in dict.fromkeys(names):
            if (failure := history.get_failed_definition(name)) and failure.is_stale:
                raise _StaleAnswerError(causes.explain_failed_definition(name))
            if requested_names is not None:
                requested_names.append(name)
        _notify_request_listeners()
        with contextlib.chdir(students_folder):
            replies = responder.respond(requests)
        _notify_request_listeners()
        return replies

    return Work(ask)


def _notify_request_listeners() -> None:
    for listener in request_listeners:
        listener()
