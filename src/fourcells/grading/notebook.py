"""Grade one notebook: repair it, run it, judge each answer, and weigh whose fault each loss is."""

from pathlib import Path

from fourcells import files
from fourcells.grading import doubt, exam, outputs
from fourcells.grading.earlier import as_released_now
from fourcells.grading.feedback_run import replace_revealing_outputs
from fourcells.grading.judge import Attempt, judge
from fourcells.grading.program import Program
from fourcells.grading.session import Session
from fourcells.grading.stored_answers import describe_stored_answer, find_stored_answers
from fourcells.model.assignment import Question, Template
from fourcells.model.graded import GradedNotebook
from fourcells.model.verdict import Answer, Basis, Verdict
from fourcells.sandbox.kernel import Kernel
from labkit.notebook.cells import Cell, Role, tidy
from labkit.notebook.repair import Repaired, repair
from labkit.notebook.saved import SavedCell, SavedRun, without_pictures
from labkit.verdict import Outcome

MOST_OTHER_VERSIONS = 8
MOST_KEPT_CHARACTERS = 20_000


def grade_notebook(
    kernel: Kernel, saved: list[SavedCell], template: Template, own_files: dict[str, Path]
) -> GradedNotebook:
    repaired = repair(as_released_now(saved, template), template.cells)
    session = Session(kernel, Program(repaired.cells, template.cells), own_files)
    if identity := exam.read_identity(saved, template):
        session.student_id = identity.student_id
    attempts = _run(session, template, repaired.runs)
    notes = repaired.notes + session.notes
    stored_answers = find_stored_answers(saved, template.cells)
    evidence = doubt.Evidence(
        session.program,
        list(attempts),
        dict(session.faults),
        repaired.runs,
        dict(session.refusals),
        stored_answers,
    )
    answers = {}
    for question in template.questions:
        if question.is_written:
            stored_answer = stored_answers.get(question.cell, "")
            answers[question.key] = _written_answer(repaired, template, question, stored_answer)
        else:
            _weigh(session, template, evidence, question, attempts[question])
            answers[question.key] = _code_answer(evidence, question, attempts[question])
    if identity:
        exam.add_numbers(template, identity, attempts, answers)
    replace_revealing_outputs(session, template, attempts)
    _show_verdicts(repaired.cells, template, answers)
    return GradedNotebook(
        repaired.cells, answers, list(dict.fromkeys(notes)), evidence.faults, session.has_waited
    )


def not_handed_in(template: Template) -> GradedNotebook:
    note = f"{template.name}.ipynb was not handed in."
    cells = repair([], template.cells).cells
    sources = {cell.id: cell.source for cell in cells}
    answers = {}
    for q in template.questions:
        work = sources[q.cell].split() if q.is_written else _code_since_last_test(cells, q)
        basis = Basis(files.digest(work), "", Outcome.NO_ANSWER, 0, q.points)
        answers[q.key] = Answer(Verdict(Outcome.NO_ANSWER, note), basis)
    _show_verdicts(cells, template, answers)
    return GradedNotebook(cells, answers, [note])


def _run(
    session: Session, template: Template, runs: dict[str, SavedRun]
) -> dict[Question, Attempt]:
    """Run the cells from top to bottom, each test at its place."""
    tested = {question.cell: question for question in template.questions}
    attempts, idle = {}, session.program.idle_cells()
    code_cells = [cell for cell in session.program.cells if cell.is_code]
    for count, cell in enumerate(code_cells, 1):
        cell.execution_count = count
        if cell.role is Role.TEST:
            has_saved_check = runs.get(cell.id, SavedRun()) != SavedRun()
            attempt = judge(session, template, tested[cell.id], has_saved_check)
            attempts[tested[cell.id]] = attempt
            cell.outputs = [outputs.picture(attempt.picture)] if attempt.picture else []
            cell.outputs += attempt.visible_outputs
        elif not cell.only_shows and cell.id not in idle:
            cell.outputs = session.run_cell(cell)
    return attempts


def _weigh(
    session: Session,
    template: Template,
    evidence: doubt.Evidence,
    question: Question,
    attempt: Attempt,
) -> None:
    verdict = attempt.verdict
    if verdict.outcome is Outcome.PASSED or verdict.doubt:
        return
    verdict.doubt = doubt.doubt(evidence, question, attempt)
    verdict.doubt = verdict.doubt or _try_other_versions(session, template, question, verdict)
    needed = evidence.program.needed(question.names, question.cell)
    faults = [evidence.faults.get(step.cell.id) for step in needed if step.is_students]
    if (
        verdict.outcome is Outcome.NO_ANSWER
        and not verdict.earned
        and (fault := next(filter(None, faults), None))
    ):
        verdict.outcome, verdict.mistake = Outcome.ERROR, "Answer cell fails"
        verdict.message = f"✗ {question.label}: its cell stopped with {fault.name}."


def _try_other_versions(
    session: Session, template: Template, question: Question, verdict: Verdict
) -> str:
    """The student may have meant a version that was overwritten, or that stands below the check."""
    versions = _other_versions(session.program, question)
    if len(versions) > MOST_OTHER_VERSIONS:
        return f"The notebook holds {len(versions)} other versions of this answer."
    ids = [cell.id for cell in session.program.cells]
    start = ids.index((*question.answer_cells, question.cell)[0])
    between = session.program.cells[start : ids.index(question.cell)]
    for version in versions:
        for cell in [
            version,
            *(cell for cell in between if cell.role is Role.GIVEN and not cell.only_shows),
        ]:
            session.run_cell(cell)
        if judge(session, template, question).verdict.earned > verdict.earned:
            return "Another version of this answer in the notebook does better."
    return ""


def _other_versions(program: Program, question: Question) -> list[Cell]:
    needed = [step for step in program.needed(question.names, question.cell) if step.is_students]
    names = question.names.union(*(s.statement.binds for s in needed if s.statement.is_function))
    definitions = [program.definition(name, question.cell) for name in names]
    in_use = {step.statement.text for step in definitions if step}
    versions = {
        step.cell.source: step.cell
        for step in program.steps
        if step.is_students and step.statement.binds & names and step.statement.text not in in_use
        if step.cell.role is Role.ADDED or step.cell.id in question.answer_cells
    }
    return list(versions.values())


def _code_answer(evidence: doubt.Evidence, question: Question, attempt: Attempt) -> Answer:
    program, verdict = evidence.program, attempt.verdict
    needed = program.needed(question.names, question.cell)
    related = {*question.answer_cells, *(step.cell.id for step in needed if step.is_students)}
    if verdict.doubt:
        others = (
            doubt.could_be_the_answer(evidence, question)
            if verdict.outcome is Outcome.NO_ANSWER
            else []
        )
        related |= {cell.id for cell in others + _other_versions(program, question)}
    texts = [tidy(cell.source) for cell in program.cells if cell.id in related]
    if stored_answer := doubt.find_stored_answer(evidence, question):
        texts.append(stored_answer)
    basis = Basis(
        answer=files.digest(_code_since_last_test(program.cells, question)),
        context=files.digest(texts),
        outcome=verdict.outcome,
        earned=verdict.earned,
        points=question.points,
    )
    return Answer(verdict, basis, _kept("\n\n".join(texts)))


def _code_since_last_test(cells: list[Cell], question: Question) -> list[str]:
    code: list[str] = []
    for cell in cells:
        if cell.id == question.cell:
            break
        if cell.role is Role.TEST:
            code = []
        elif cell.is_code and cell.is_students:
            code.append(tidy(cell.source))
    return code


def _written_answer(
    repaired: Repaired, template: Template, question: Question, stored_answer: str
) -> Answer:
    cell = next(cell for cell in repaired.cells if cell.id == question.cell)
    blank = next(cell for cell in template.cells if cell.id == question.cell)
    verdict = Verdict(Outcome.WRITTEN)
    own, elsewhere = cell.source, ""
    if cell.grading.get("task"):
        # A task is about the whole notebook.
        elsewhere = "\n\n".join(cell.source for cell in repaired.cells if cell.is_students)
    elif stored_answer and cell.source == blank.source:
        elsewhere, verdict.doubt = stored_answer, describe_stored_answer(stored_answer)
    elif cell.source == blank.source:
        verdict = Verdict(Outcome.NO_ANSWER, f"{question.label} has no answer.")
    elif cell.id in repaired.far_guesses:
        own, elsewhere = blank.source, cell.source
        verdict.doubt = "The answer's cell is blank. This text stood elsewhere in the notebook."
        if stored_answer:
            elsewhere = f"{stored_answer}\n\n{elsewhere}"
            verdict.doubt += f" {describe_stored_answer(stored_answer)}"
    basis = Basis(
        files.digest(own.split()), files.digest(elsewhere.split()), points=question.points
    )
    results = [str(cell.outputs) for cell in repaired.cells if cell.id in question.result_cells]
    return Answer(verdict, basis, _kept(elsewhere or own), files.digest(results) if results else "")


def _kept(text: str) -> str:
    return files.as_bytes(without_pictures(text)[:MOST_KEPT_CHARACTERS]).decode()


def _show_verdicts(cells: list[Cell], template: Template, answers: dict[str, Answer]) -> None:
    """Give each test cell the outputs from which nbgrader would read the same score."""
    by_id = {cell.id: cell for cell in cells}
    for question in template.questions:
        verdict, cell = answers[question.key].verdict, by_id[question.cell]
        if question.is_written:
            continue
        if verdict.outcome is Outcome.PASSED:
            cell.outputs.append(outputs.text(verdict.message))
        elif verdict.earned:
            cell.outputs += [outputs.text(verdict.message), outputs.score(verdict.earned)]
        else:
            cell.outputs.append(outputs.error("CheckFailed", verdict.message))
