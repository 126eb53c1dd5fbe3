"""Run one check or test, and put its failures together."""

import contextlib
import dataclasses
from dataclasses import dataclass

from labkit.loading import LoadedTests
from labkit.mistakes import IGNORED_ARGUMENT, NO_RETURN
from labkit.verdict import CheckFailed, Outcome
from labkit.work import Part, Work, from_assertion

MOST_CALL_CHARACTERS = 3000


@dataclass(frozen=True)
class About:
    """What the build tells a check about its question."""

    title: str
    lesson: int | None
    praise: str
    points: float = 0
    # Whether a hidden test follows, which runs the check itself where it needs to.
    has_test: bool = False
    # In an exam, the section whose numbers it uses.
    section: str = ""


def run(tests: LoadedTests, name: str, work: Work, about: About, is_visible: bool) -> str | None:
    """Returns the test's remark, or raises CheckFailed."""
    remark, failure = None, None
    try:
        with contextlib.chdir(tests.folder):
            remark = tests.names[name](work)
    except AssertionError as error:
        failure = from_assertion(error)
    except (CheckFailed, TypeError, AttributeError) as error:
        failure = _as_failure(error, work)
        _blame_ignored_argument(failure, work)
    if failure := failure or _parts_failure(work):
        _complete(failure, work, about, is_visible)
        raise failure
    return remark


def _as_failure(error: Exception, work: Work) -> CheckFailed:
    returned_none = work.last_call and work.last_reply.value is None and not work.last_reply.problem
    is_about_form = not isinstance(error, CheckFailed) or error.outcome is Outcome.WRONG_FORM
    if returned_none and is_about_form:
        return CheckFailed(Outcome.WRONG_FORM, NO_RETURN).with_traceback(error.__traceback__)
    if not isinstance(error, CheckFailed):
        raise error
    return error


def _parts_failure(work: Work) -> CheckFailed | None:
    failures = {part.failure: None for part in work.parts if part.failure}
    if not failures:
        return None
    # What a marker may have to look at comes first.
    first, *others = sorted(failures, key=_is_plainly_wrong)
    _blame_ignored_argument(first, work)
    first.others = [each for each in others if _words(each) != _words(first)]
    first.is_visible = any(each.is_visible for each in failures)
    first.share = _share(work.parts)
    return first


def _is_plainly_wrong(failure: CheckFailed) -> bool:
    is_unexplained = failure.fault and not failure.fault.is_own_logic
    return not (failure.doubt or failure.outcome is Outcome.NO_ANSWER or is_unexplained)


def _words(failure: CheckFailed) -> tuple[str, str]:
    return failure.detail, failure.mistake.advice


def _share(parts: list[Part]) -> float:
    passed = [part for part in parts if not part.failure]
    if not any(part.counts_alone for part in passed):
        return 0
    return sum(part.weight for part in passed) / sum(part.weight for part in parts)


def _blame_ignored_argument(failure: CheckFailed, work: Work) -> None:
    ignored = work.last_reply.ignored
    # Pasted numbers can look like a known mistake by chance.
    is_pasted = work.last_call and len(ignored) >= len(work.last_call.arguments)
    is_unexplained = is_pasted or not failure.mistake.name
    if failure.outcome is Outcome.WRONG_VALUE and ignored and is_unexplained:
        advice = f"Your function never uses `{ignored[0][:40]}`. {IGNORED_ARGUMENT.advice}"
        failure.mistake = dataclasses.replace(IGNORED_ARGUMENT, advice=advice)


def _complete(failure: CheckFailed, work: Work, about: About, is_visible: bool) -> None:
    if failure.mistake.lesson is None:
        failure.mistake = dataclasses.replace(failure.mistake, lesson=about.lesson)
    failure.title, failure.case = about.title, work.case
    failure.is_visible |= is_visible
    for each in [failure, *failure.others]:
        each.call = each.call or work.last_code()
        if len(each.call) > MOST_CALL_CHARACTERS:
            each.call = ""
        if not (is_visible or work.has_generated_cases):
            each.call = each.detail = ""
