"""Decide whether a lost point is final.

It is when the answer ran and gave a wrong result, or failed in its own logic, or is blank with
nothing in the notebook that could be it. Anything else gets a reason here, and goes to a marker.
"""

import re
from dataclasses import dataclass, field

from fourcells.grading.judge import STOPPED, Attempt
from fourcells.grading.program import Program, Step
from fourcells.grading.session import describe_cell
from fourcells.grading.stored_answers import describe_stored_answer
from fourcells.model.assignment import Question
from labkit.faults import Fault
from labkit.notebook.cells import Cell, Role
from labkit.notebook.repair import ANSWERED_ELSEWHERE
from labkit.notebook.saved import SavedRun
from labkit.verdict import TICK, Outcome

WORK_IN_A_COMMENT = re.compile(r"#.*(return|\d|\w *[=(/])")
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
# Errors that the sandbox causes when it refuses an operation.
ENVIRONMENT_ERRORS = ("PermissionError", "OSError")
INDENTED = re.compile(r"\n*[ \t]+[^\s#]")
# Code that defines names which do not appear in the notebook's own statements.
RUNS_OTHER_CODE = re.compile(r"^[ \t]*%(run|store|load)\b|^%%|\bexec\(", re.M)


@dataclass
class Evidence:
    program: Program
    questions: list[Question]
    # What each cell did here, and on the student's own machine.
    faults: dict[str, Fault]
    runs: dict[str, SavedRun]
    # By cell id: `Session.refusals`, and the result of `find_stored_answers`.
    refusals: dict[str, str] = field(default_factory=dict)
    stored_answers: dict[str, str] = field(default_factory=dict)


def doubt(evidence: Evidence, question: Question, attempt: Attempt) -> str:
    """Why the loss is not shown to be the student's fault, or nothing if it is."""
    if stored_answer := find_stored_answer(evidence, question):
        return describe_stored_answer(stored_answer)
    if is_blank(evidence, question, attempt):
        if could_be_the_answer(evidence, question):
            return "The answer is blank, but the notebook holds something that could be it."
        return _passed_for_the_student(evidence, question, attempt)
    return (
        _never_reached(evidence, question)
        or _cut_in_two(evidence, question)
        or _passed_for_the_student(evidence, question, attempt)
        or _unexplained_error(evidence, question, attempt)
        or _find_earlier_failure(evidence, question, attempt)
    )


def find_stored_answer(evidence: Evidence, question: Question) -> str:
    """The metadata that may be the answer, of the question's cells whose text is as released."""
    program = evidence.program
    return "\n".join(
        evidence.stored_answers[cell.id]
        for cell in program.cells
        if cell.id in question.answer_cells and cell.id in evidence.stored_answers
        if cell.source == program.released[cell.id]
    )


def is_blank(evidence: Evidence, question: Question, attempt: Attempt) -> bool:
    """Whether a name that the question asks for is left as the handout has it."""
    steps = [evidence.program.definition(name, question.cell) for name in question.names]
    is_left = [step is None or not step.is_students for step in steps]
    if attempt.verdict.outcome is Outcome.NO_ANSWER:
        return any(is_left) or not steps
    cells = [cell for cell in evidence.program.cells if cell.id in question.answer_cells]
    is_untouched = all(cell.source == evidence.program.released[cell.id] for cell in cells)
    return bool(cells) and is_untouched and all(is_left)


def could_be_the_answer(evidence: Evidence, question: Question) -> list[Cell]:
    """The cells with work in them that no question has claimed, and that may be meant for this."""
    program = evidence.program
    claimed = {s for q in evidence.questions for s in program.needed(q.names, q.cell)}
    loose = [step for step in program.steps if step.is_students and step not in claimed]
    asked = [step for cell in question.answer_cells for step in program.steps_of(cell)]
    wants_function = any(step.statement.is_function for step in asked)
    others_names = {name for other in evidence.questions for name in other.names} - question.names
    section = _section(program.cells, question)

    def may_answer(step: Step) -> bool:
        statement = step.statement
        if statement.is_import or statement.binds & others_names:
            return False
        is_same_kind = bool(statement.binds) and statement.is_function == wants_function
        return is_same_kind or bool(statement.binds & question.names) or step.cell.id in section

    found = {step.cell.id for step in loose if may_answer(step)}
    for cell in program.cells:
        if cell.is_students and cell.role is not Role.WRITTEN:
            released = f"{program.released.get(cell.id, '')}\n{ANSWERED_ELSEWHERE}".split("\n")
            own = "\n".join(line for line in cell.source.split("\n") if line not in released)
            is_named = any(re.search(rf"\b{name} *[=(]", own) for name in question.names)
            is_unrun = not cell.is_code or WORK_IN_A_COMMENT.search(own)
            if is_unrun and (cell.id in section or is_named):
                found.add(cell.id)
    return [cell for cell in program.cells if cell.id in found]


def broken_step(evidence: Evidence, question: Question) -> Step | None:
    """The first statement that the answer needs, and that stopped with an error of its own."""
    needed = evidence.program.needed(question.names, question.cell)
    return next((step for step in needed if step is _failing_step(evidence, step.cell)), None)


def _section(cells: list[Cell], question: Question) -> set[str]:
    """The ids of the student's cells from the question's text to the next text of the course's."""
    ids = [cell.id for cell in cells]
    first, last = ids.index((*question.answer_cells, question.cell)[0]), ids.index(question.cell)
    while first > 0 and cells[first - 1].role is Role.ADDED:
        first -= 1
    while last + 1 < len(cells) and cells[last + 1].role is Role.ADDED:
        last += 1
    return set(ids[first : last + 1])


def _failing_step(evidence: Evidence, cell: Cell) -> Step | None:
    if fault := evidence.faults.get(cell.id):
        for step in evidence.program.steps_of(cell.id):
            if step.statement.first_line <= fault.line_number <= step.statement.last_line:
                return step
    return None


def _never_reached(evidence: Evidence, question: Question) -> str:
    program = evidence.program
    needed = program.needed(question.names, question.cell)
    for step in needed:
        fault = evidence.faults.get(step.cell.id)
        if fault is None or _has_run(step, fault) or _was_imported_before(program, step):
            continue
        is_left_blank = fault.builtin == "NotImplementedError" and not step.is_students
        is_own_fault = _failing_step(evidence, step.cell) in needed and _is_own(evidence, fault)
        if not (is_left_blank or is_own_fault):
            line = step.statement.text.split("\n")[0]
            where = f" at `{fault.line}`" if fault.line else ""
            return f"The answer needs `{line}`, whose cell stopped{where} ({fault})."
    return ""


def _find_earlier_failure(evidence: Evidence, question: Question, attempt: Attempt) -> str:
    """An ordinary test can depend on a file or on `%run`, which `Program.needed` cannot follow."""
    faults = [attempt.verdict.fault, *evidence.faults.values()]
    is_name_missing = any(fault and fault.missing_name for fault in faults)
    for cell in [] if question.is_compiled else evidence.program.cells:
        name = describe_cell(cell)
        fault = evidence.faults.get(cell.id)
        if refusal := evidence.refusals.get(cell.id):
            return f'{name} printed "{refusal}", which may be the sandbox\'s doing.'
        if fault and fault.builtin in ENVIRONMENT_ERRORS:
            return f"{name} stopped ({fault}), and the test may need its effects."
        if fault and is_name_missing and RUNS_OTHER_CODE.search(cell.source):
            return f"{name} stopped ({fault}), and may define names that the test needs."
        if cell.id == question.cell:
            break
    return ""


def _cut_in_two(evidence: Evidence, question: Question) -> str:
    """IPython runs an indented cell, but not one that goes on with a function."""
    steps = [evidence.program.definition(name, question.cell) for name in question.names]
    functions = [step.statement.text for step in steps if step and step.statement.is_function]
    is_unfinished = any(
        not re.search(r"\breturn\b|lambda", text.split("\n")[-1]) for text in functions
    )
    for cell in (cell for cell in evidence.program.cells if cell.role is Role.ADDED):
        fault = evidence.faults.get(cell.id)
        is_unrun = not cell.is_code or (fault and fault.builtin in SYNTAX_ERRORS)
        if is_unrun and INDENTED.match(cell.source) and is_unfinished:
            return "Another cell starts indented, and may be the rest of the answer."
    return ""


def _has_run(step: Step, fault: Fault) -> bool:
    return fault.builtin not in SYNTAX_ERRORS and step.statement.last_line < fault.line_number


def _was_imported_before(program: Program, step: Step) -> bool:
    firsts = [program.binders(name)[0] for name in step.statement.binds]
    return step.statement.is_import and all(first.cell is not step.cell for first in firsts)


def _is_own(evidence: Evidence, fault: Fault) -> bool:
    """A name that the notebook does define somewhere was missing only for the order of the run."""
    if fault.missing_name:
        return not evidence.program.binders(fault.missing_name) + evidence.program.binders("*")
    return fault.is_own_logic


def _passed_for_the_student(evidence: Evidence, question: Question, attempt: Attempt) -> str:
    check = evidence.runs.get(question.cell, SavedRun())
    # A converter that gives every cell one count shows no run.
    saved_counts = [run.count for run in evidence.runs.values() if run.count]
    has_run = check.count is not None and (len(saved_counts) == 1 or len(set(saved_counts)) > 1)
    is_silent = has_run and not (check.has_stderr and attempt.verdict.fault is None)
    has_passed = check.printed.startswith(TICK) if question.is_compiled else is_silent
    needed = evidence.program.needed(question.names, question.cell)
    counts = [evidence.runs.get(step.cell.id, SavedRun()).count for step in needed]
    is_stale = check.count is not None and any((count or 0) > check.count for count in counts)
    if attempt.is_visible and has_passed and not (check.error or is_stale or attempt.is_explained):
        return "The saved notebook shows this check passing, and here it fails."
    return ""


def _unexplained_error(evidence: Evidence, question: Question, attempt: Attempt) -> str:
    fault = attempt.verdict.fault
    if attempt.verdict.outcome is Outcome.NO_ANSWER and not broken_step(evidence, question):
        return "The answer is written, but a placeholder or a missing name stops it."
    if fault is None or attempt.verdict.outcome is not Outcome.ERROR:
        return ""
    if attempt.verdict.mistake == STOPPED and not attempt.is_visible:
        return f"The answer passes its check, and on other input {fault.message}."
    check = evidence.runs.get(question.cell, SavedRun())
    is_seen_by_student = attempt.is_visible and str(fault) in check.error and not fault.missing_name
    if _is_own(evidence, fault) or is_seen_by_student:
        return ""
    return f"The answer stopped with an error that may not be its own fault ({fault})."
