"""Before anything is released: the solutions must earn every point, and blanks none."""

from fourcells import files
from fourcells.authoring.compile import Compiled
from fourcells.authoring.packages import Package
from fourcells.authoring.places import AuthorsFaults
from fourcells.model.assignment import Question, Template
from fourcells.model.course import Course
from fourcells.model.graded import GradedNotebook
from fourcells.model.sources import Sources
from fourcells.model.verdict import Verdict
from fourcells.proof.known import reference
from fourcells.proof.trial import Bench, open_bench, verdicts
from labkit.verdict import Outcome

# The fingerprints of assignments that have passed `fourcells verify`, so that no build waits.
PROVEN = "proven.txt"


def prove_new(course: Course, sources: Sources, packages: list[Package]) -> None:
    path = sources.tests / PROVEN
    proven = path.read_text("utf-8").split() if path.is_file() else []
    faults = []
    for package in packages:
        built = files.contents(course.folder("source", package.name))
        if package.fingerprint not in proven and not package.content.items() <= built.items():
            with open_bench(package, course.limits) as bench:
                faults += reference_faults(bench, package)
    if faults:
        raise AuthorsFaults(faults)


def record_proven(sources: Sources, packages: list[Package], all_names: list[str]) -> None:
    """Record `packages`, and keep the entries of the other assignments in `all_names`."""
    path = sources.tests / PROVEN
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    entries = {line.partition(" ")[2]: line for line in lines}
    entries |= {package.name: f"{package.fingerprint} {package.name}" for package in packages}
    files.write(path, "".join(f"{entries[name]}\n" for name in all_names if name in entries))


def reference_faults(bench: Bench, package: Package) -> list[str]:
    faults = []
    for notebook in package.notebooks:
        if template := bench.assignment.templates.get(notebook.name):
            solved, blank = bench.grade(template, [reference(template), {}])
            faults += _faults(notebook, template, solved, blank)
    return faults


def _faults(
    notebook: Compiled, template: Template, solved: GradedNotebook, blank: GradedNotebook
) -> list[str]:
    found = [f"{notebook.places[c].find(f.line)}: {f}" for c, f in solved.faults.items()]
    if tests := notebook.tests:
        for question, verdict in verdicts(template, solved).items():
            if verdict.outcome is not Outcome.PASSED:
                found.append(_failure(notebook, question, verdict))
        for question, verdict in verdicts(template, blank).items():
            if verdict.earned:
                found.append(f"{tests.place_of(question.name)}: a blank answer passes this test.")
    return found


def _failure(notebook: Compiled, question: Question, verdict: Verdict) -> str:
    assert notebook.tests
    solution = notebook.places[question.answer_cells[0]]
    test = notebook.tests.place_of(question.name)
    if verdict.test_line:
        test = notebook.tests.locate(*verdict.test_line)
    if verdict.fault and verdict.fault.line:
        return f"{solution.find(verdict.fault.line)}: {verdict.fault}, when {test} calls it."
    said = verdict.doubt or " ".join(verdict.message.split())
    return f"{test}: the solution at {solution} does not pass. {said}"
