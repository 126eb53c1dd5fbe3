"""Where outputs could reveal a hidden test, take them from a second run that has none."""

import contextlib

from fourcells.grading.hidden_state import may_reveal_hidden_state
from fourcells.grading.judge import HIDDEN_FAILURE, Attempt, format_failure, run_ordinary_test
from fourcells.grading.session import OutOfTime, Session
from fourcells.model.assignment import Question, Template
from fourcells.sandbox.protocol import GradedCell
from labkit.verdict import Outcome


def replace_revealing_outputs(
    session: Session, template: Template, attempts: dict[Question, Attempt]
) -> None:
    """Replace the outputs of the session's cells and the messages in `attempts`. Scores stay."""
    program = session.program
    tests = {question.cell: question for question in attempts if not question.is_compiled}
    if all(template.full_source[cell_id] == program.released[cell_id] for cell_id in tests):
        return
    is_withheld = any(attempt.is_message_withheld for attempt in attempts.values())
    if not (is_withheld or may_reveal_hidden_state(program, template)):
        return

    # The messages of these verdicts quote the process.
    failures = {
        question: attempt.verdict
        for question, attempt in attempts.items()
        if not question.is_compiled and attempt.is_visible
        if attempt.verdict.outcome in (Outcome.WRONG_VALUE, Outcome.ERROR)
    }
    for question, verdict in failures.items():
        verdict.message = format_failure(question, verdict.outcome, HIDDEN_FAILURE)
    compiled_tests = {question.cell for question in attempts if question.is_compiled}
    cells = [
        c for c in program.cells if c.is_code and not c.only_shows and c.id not in compiled_tests
    ]
    for cell in cells:
        cell.outputs = []
    second_session = session.start_new_run()
    with contextlib.suppress(OutOfTime):
        for cell in cells:
            if cell.id not in tests:
                cell.outputs = second_session.run_cell(cell)
                continue
            question, code = tests[cell.id], program.released[cell.id]
            attempt = run_ordinary_test(second_session, GradedCell(code, code), question)
            cell.outputs = attempt.visible_outputs
            if question in failures and attempt.verdict.outcome is not Outcome.PASSED:
                failures[question].message = attempt.verdict.message
