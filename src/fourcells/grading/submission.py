"""Grade one student's files, inside a judge. Needs no gradebook, so Gradescope runs it too."""

from pathlib import Path

from fourcells.errors import Refusal
from fourcells.grading.finding import find_notebooks
from fourcells.grading.notebook import grade_notebook, not_handed_in
from fourcells.grading.session import OutOfTime
from fourcells.model.assignment import Assignment, work_fingerprint
from fourcells.model.graded import Graded, GradedNotebook
from fourcells.sandbox.kernel import Cause, Kernel
from labkit.verdict import Outcome


def grade_folder(kernel: Kernel, folder: Path, assignment: Assignment, only: str = "") -> Graded:
    """Grade every notebook of the assignment, or only the named one."""
    graded = Graded(work_fingerprint(folder))
    found = find_notebooks(folder, assignment)
    if found.problem:
        return Graded(graded.work, problem=found.problem)
    for name in [only] if only else assignment.templates:
        template, saved = assignment.templates[name], found.cells.get(name)
        try:
            if saved:
                result = grade_notebook(kernel, saved, template, found.own_files)
            else:
                result = not_handed_in(template)
        except OutOfTime as late:
            problem = f"{name} was still running after {kernel.limits.notebook_seconds:g} seconds."
            return Graded(graded.work, problem=problem, was_cut_short=late.cause is Cause.WAITING)
        except Refusal, OSError:
            raise
        except Exception as error:  # Whatever one file holds, the class must still be graded.
            problem = f"The grader failed on {name}: {type(error).__name__}: {error}"
            return Graded(graded.work, problem=problem, was_cut_short=True)
        result.notes[:0] = found.notes.get(name, [])
        _doubt_blanks(result, found.unread)
        graded.notebooks[name] = result
        graded.was_cut_short |= result.has_waited
    return graded


def _doubt_blanks(result: GradedNotebook, unread: list[str]) -> None:
    """A file that the grader could not use may hold what the notebook lacks."""
    for answer in result.answers.values() if unread else []:
        if answer.verdict.outcome is Outcome.NO_ANSWER and not answer.verdict.doubt:
            names = ", ".join(unread[:5])
            answer.verdict.doubt = f"The answer is blank, but it could be in {names}."
