"""Run one question's test.

A compiled test runs here, asks the sandbox for plain data and judges that, so student code can
neither read it nor say that it passed. An ordinary nbgrader test needs the student's own names,
and so runs in the sandbox.
"""

import difflib
import functools
import traceback
from dataclasses import dataclass, field, replace
from types import CodeType

from fourcells.errors import Refusal
from fourcells.grading import outputs
from fourcells.grading.session import EXPLANATIONS, OutOfTime, Session, fault_of
from fourcells.model.assignment import Question, Template
from fourcells.model.verdict import Verdict
from fourcells.sandbox.kernel import Stopped
from fourcells.sandbox.protocol import LIBRARY_CALLER, GradedCell, Output
from labkit import checking, loading
from labkit.answers import Reply, Request
from labkit.faults import Fault
from labkit.notebook.cells import Json
from labkit.own_numbers import as_text
from labkit.verdict import TICK, CheckFailed, Mistake, Outcome
from labkit.work import Work

STOPPED = "Code had to be stopped"
HIDDEN_FAILURE = "A hidden test did not pass."


@dataclass
class Attempt:
    verdict: Verdict
    # Whether the part that failed is one that the student could run too.
    is_visible: bool = False
    is_explained: bool = False
    # The PNG that the answer saved, in base 64.
    picture: str = ""
    # In an exam: the student's own numbers with all that follows from them, and what was typed.
    fields: dict[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)
    # What an ordinary test displayed before its first hidden statement.
    visible_outputs: list[Json] = field(default_factory=list)
    # Whether the failure may be a released statement's, though a hidden one ran before it.
    is_message_withheld: bool = False


def judge(
    session: Session, template: Template, question: Question, has_saved_check: bool = False
) -> Attempt:
    source = template.full_source[question.cell]
    if question.is_compiled:
        return _run_compiled_test(session, source, question, has_saved_check)
    cell = GradedCell(source, session.program.released[question.cell])
    return run_ordinary_test(session, cell, question)


def _passed(question: Question) -> Attempt:
    return Attempt(Verdict(Outcome.PASSED, f"{TICK} {question.label}: right.", question.points))


def _run_compiled_test(
    session: Session, source: str, question: Question, has_saved_check: bool
) -> Attempt:
    def ask(requests: list[Request]) -> list[Reply]:
        try:
            return session.ask(question.cell, requests)
        except Stopped as stop:
            session.notes.append(f"{question.label}: the answer {stop}, and was stopped.")
            stopped = Mistake(STOPPED, f"Your code {stop}.")
            raise CheckFailed(Outcome.ERROR, stopped, fault=fault_of(stop)) from None

    works: list[Work] = []

    def new_work() -> Work:
        works.append(Work(ask))
        return works[-1]

    token = checking.grader.set(checking.Grader(new_work, has_saved_check, session.student_id))
    try:
        exec(_compiled(source), {})
    except CheckFailed as failure:
        if failure.fault and failure.fault.builtin in EXPLANATIONS:
            explanation = EXPLANATIONS[failure.fault.builtin]
            session.notes.append(f"{question.label}: the answer {explanation}.")
        attempt = Attempt(_verdict(failure, question), failure.is_visible, failure.is_explained)
    except OutOfTime, Refusal:
        raise
    except Exception as error:
        message = f"{question.label}: a marker must look at this answer."
        doubt = f"The test could not judge this answer ({type(error).__name__}: {error})."
        attempt = Attempt(Verdict(Outcome.ERROR, message, doubt=doubt, test_line=_test_line(error)))
    else:
        attempt = _passed(question)
    finally:
        checking.grader.reset(token)
    # Only the figure of a generated case may be shown.
    attempt.picture = next((str(w.picture) for w in works if w.has_generated_cases), "")
    for work in (work for work in works if work.fields):
        attempt.fields = {name: as_text(value) for name, value in work.fields.items()}
        attempt.given = {name: as_text(value) for name, value in work.given.items()}
    return attempt


@functools.cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<cell>", "exec")


def _test_line(error: BaseException) -> tuple[str, str] | None:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(loading.FILENAME)]
    return (own[-1].name, own[-1].line or "") if own else None


def _verdict(failure: CheckFailed, question: Question) -> Verdict:
    is_blank = failure.outcome is Outcome.NO_ANSWER and not failure.share
    return Verdict(
        outcome=failure.outcome,
        message=f"{question.label} has no answer." if is_blank else str(failure),
        earned=checking.part_marks(question.points, failure.share),
        doubt=failure.doubt,
        mistake=failure.mistake.name,
        lesson=failure.mistake.lesson,
        advice=failure.mistake.advice,
        fault=failure.fault,
        test_line=_test_line(failure),
    )


def run_ordinary_test(session: Session, cell: GradedCell, question: Question) -> Attempt:
    """As in `nbgrader.utils.determine_grade`, an error or text on stderr fails the test."""
    try:
        shown = session.run_code(cell, question.cell)
    except Stopped as stop:
        session.notes.append(f"{question.label}: the answer {stop}, and was stopped.")
        fault, is_hidden = fault_of(stop), False
        if cell.code != cell.released_code:
            # Even a released statement may have stopped inside a function with hidden lines.
            fault = replace(fault, line="")
            is_hidden = not _is_released(fault.line_number, cell.code, cell.released_code)
        shown = outputs.Shown(fault=fault, is_fault_hidden=is_hidden)
    if shown.fault:
        attempt = _judge_error(shown.fault, shown.is_fault_hidden, cell, question)
    elif shown.stderr:
        attempt = _judge_stderr(session, shown.stderr, question)
    else:
        attempt = _partial_credit(shown.result or "", question)
    # The verdict's message quotes the error, or else the text on stderr.
    quoted_output = shown.stderr and not shown.fault and outputs.text(shown.stderr.text, "stderr")
    displayed = [
        output
        for output in shown.outputs
        if output["output_type"] != "error"
        if output != quoted_output
    ]
    attempt.visible_outputs = [outputs.as_display(output) for output in displayed]
    return attempt


def format_failure(question: Question, outcome: Outcome, detail: str) -> str:
    return f"✗ {question.label}: {outcome.value}.\n{detail}"


def _judge_error(fault: Fault, is_hidden: bool, cell: GradedCell, question: Question) -> Attempt:
    if fault.builtin == "NotImplementedError" or fault.missing_name in question.names:
        return Attempt(Verdict(Outcome.NO_ANSWER, f"{question.label} has no answer."), True)
    is_visible = not is_hidden or _is_released(fault.line_number, cell.code, cell.released_code)
    detail = HIDDEN_FAILURE if is_hidden else f"{fault.line}\n{fault}".strip()
    outcome = Outcome.WRONG_VALUE if fault.builtin == "AssertionError" else Outcome.ERROR
    verdict = Verdict(outcome, format_failure(question, outcome, detail), fault=fault)
    return Attempt(verdict, is_visible, is_message_withheld=is_hidden and is_visible)


def _judge_stderr(session: Session, stderr: Output, question: Question) -> Attempt:
    """The loss is final only if the course's own code wrote `stderr`."""
    detail = HIDDEN_FAILURE if stderr.is_hidden else f"The test wrote to stderr:\n{stderr.text}"
    message = format_failure(question, Outcome.WRONG_VALUE, detail.strip())
    verdict = Verdict(Outcome.WRONG_VALUE, message)
    steps = session.program.steps
    student_names = {name for step in steps if step.is_students for name in step.statement.binds}
    other_callers = {*student_names, *session.own_files, LIBRARY_CALLER}
    if not stderr.callers or other_callers.intersection(stderr.callers):
        verdict.doubt = (
            "The test raised no error, but the answer, a library or a subprocess wrote to stderr, "
            f"for which nbgrader gives 0: {stderr.text.strip()[:200]}"
        )
    return Attempt(verdict, not stderr.is_hidden)


def _partial_credit(result: str, question: Question) -> Attempt:
    """As in nbgrader, a last value that is a number from 0 up is the score."""
    try:
        earned = float(result)
    except ValueError:
        return _passed(question)
    if earned > question.points:
        doubt = f"The test gave {earned:g} points, which is more than it is worth."
        return Attempt(
            Verdict(Outcome.ERROR, f"{question.label}: a marker must look.", doubt=doubt)
        )
    if 0 <= earned < question.points:
        message = f"✗ {question.label}: the test gave {earned:g} of {question.points:g} points."
        return Attempt(Verdict(Outcome.WRONG_VALUE, message, earned))
    return _passed(question)


def _is_released(line_number: int, source: str, released: str) -> bool:
    lines = difflib.SequenceMatcher(None, source.split("\n"), released.split("\n"), False)
    return any(at < line_number <= at + size for at, _, size in lines.get_matching_blocks())
