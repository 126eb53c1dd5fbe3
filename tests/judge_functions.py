"""What the tests of the shell run inside a pool's judge."""

from fourcells.grading.judge import run_ordinary_test
from fourcells.grading.program import Program
from fourcells.grading.session import Session
from fourcells.model.assignment import Question
from fourcells.sandbox.kernel import Stopped
from fourcells.sandbox.protocol import GradedCell
from labkit.notebook.cells import Cell

POINTS = 2


def make_question(cell_id):
    return Question("", cell_id, "", "", "", POINTS, False, (), is_compiled=False)


def run_test(kernel, graded_cell):
    cells = [Cell("test", "code", graded_cell.released_code)]
    session = Session(kernel, Program(cells, cells), {})
    return run_ordinary_test(session, graded_cell, make_question("test"))


def run_as_tests(kernel, sources):
    """Run each of `sources` as a test cell, and return its raw outputs and its score."""
    cells = [Cell(str(index), "code", source) for index, source in enumerate(sources)]
    session = Session(kernel, Program(cells, cells), {})
    responses, results, request = [], [], kernel.request

    def record_response(*arguments):
        try:
            responses.append(request(*arguments))
        except Stopped as stop:
            raise AssertionError(f"{arguments} {stop}") from None
        return responses[-1]

    kernel.request = record_response
    for cell in cells:
        question = make_question(cell.id)
        attempt = run_ordinary_test(session, GradedCell(cell.source, cell.source), question)
        is_too_high = "more than it is worth" in attempt.verdict.doubt
        results.append((responses[-1].outputs, None if is_too_high else attempt.verdict.earned))
    return results


def run_cells(kernel, cells):
    """Run `cells` in one new kernel, and return the raw outputs of each."""
    kernel.start()
    return [kernel.request(kernel.limits.cell_seconds, cell).outputs for cell in cells]
