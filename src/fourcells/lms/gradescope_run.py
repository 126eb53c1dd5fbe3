"""What run_autograder runs: grade submission/ and write results/results.json."""

import json
import sys
from pathlib import Path

import msgspec

from fourcells import files
from fourcells.errors import Refusal
from fourcells.grading.judges import Judges
from fourcells.model.assignment import Assignment, Question
from fourcells.model.graded import GradedNotebook
from fourcells.model.verdict import Verdict
from labkit.notebook.cells import Json
from labkit.verdict import Outcome

NEEDS_MARKER = "NEEDS A MARKER"


def results(root: Path, is_confined: bool) -> Json:
    packed = root / "source"
    assignment = msgspec.json.decode(
        (packed / "assignment.json").read_bytes(),
        type=Assignment,
        dec_hook=lambda kind, path: packed / path,
    )
    assignment.handout = files.by_name(assignment.release)
    with Judges(assignment, [root], is_confined, 1) as judges:
        graded = judges.grade(root / "submission")
    if graded.problem:
        # Gradescope has no blank score, so the message must say that this is not a mark.
        return {"score": 0, "output": f"Not graded. {graded.problem} Mend that and submit again."}
    verdicts = {
        question: graded.notebooks[question.notebook].answers[question.key].verdict
        for question in assignment.questions
        if not question.is_written
    }
    lines = ["Your notebook was read and run."]
    lines += [note for notebook in graded.notebooks.values() for note in notebook.notes]
    tests = [
        _test(question, verdict, _get_printed_text(graded.notebooks[question.notebook], question))
        for question, verdict in verdicts.items()
    ]
    if held := [f"{q.title}: {verdict.doubt}" for q, verdict in verdicts.items() if verdict.doubt]:
        # Staff see a run's standard output, and students do not.
        print(f"{NEEDS_MARKER}. These scores are not final.", *held, sep="\n")
        lines.append("Part of it could not be judged by machine. A marker must look at that part.")
    output = "\n".join(lines)
    return {"tests": tests, "output": output, "output_format": "text", "test_output_format": "text"}


def _get_printed_text(notebook: GradedNotebook, question: Question) -> str:
    """What an ordinary test's visible statements printed."""
    cell = next(cell for cell in notebook.cells if cell.id == question.cell)
    bundles = [output["data"] for output in cell.outputs if output["output_type"] == "display_data"]
    return "".join(f"{data['text/plain'].rstrip()}\n" for data in bundles if len(data) == 1)


def _test(question: Question, verdict: Verdict, printed_text: str) -> Json:
    message = printed_text + verdict.message
    test = {
        "name": question.title,
        "score": verdict.earned,
        "max_score": question.points,
        "status": "passed" if verdict.outcome is Outcome.PASSED else "failed",
        "output": message,
        # Seen at once, the results would let students probe the hidden tests.
        "visibility": "after_published",
    }
    if verdict.doubt:
        test["name"] = f"{question.title} ({NEEDS_MARKER})"
        test["output"] = f"This score is not final: a marker must look.\n{message}"
    return test


if __name__ == "__main__":
    try:
        outcome = results(Path.cwd(), is_confined=sys.argv[1] == "confined")
    except Refusal as refusal:
        sys.exit(refusal.message)
    files.write(Path("results", "results.json"), json.dumps(outcome))
