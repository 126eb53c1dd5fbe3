"""Grade the reference with some answers replaced, straight from the sources."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fourcells import files
from fourcells.authoring.compile import METADATA
from fourcells.authoring.packages import Package
from fourcells.errors import Refusal
from fourcells.grading.judges import Judges
from fourcells.model.assignment import Assignment, Question, Template
from fourcells.model.graded import GradedNotebook
from fourcells.model.limits import Limits
from fourcells.model.loading import built_handout
from fourcells.model.questions import make_template
from fourcells.model.verdict import Verdict
from fourcells.proof.known import hand_in
from fourcells.sandbox import confinement
from fourcells.sandbox.pool import default_size


@dataclass
class Bench:
    assignment: Assignment
    judges: Judges

    def grade(self, template: Template, trials: list[dict[str, str]]) -> list[GradedNotebook]:
        """Each trial is the text of the answer cells, by their ids."""
        with tempfile.TemporaryDirectory() as scratch:
            folders = [Path(scratch, str(number)) for number in range(len(trials))]
            for folder, answers in zip(folders, trials, strict=True):
                hand_in(folder, template, answers)
            results = dict(self.judges.grade_all(folders, template.name))
        if problems := [graded.problem for graded in results.values() if graded.problem]:
            raise Refusal(problems[0])
        return [results[folder].notebooks[template.name] for folder in folders]


def verdicts(template: Template, graded: GradedNotebook) -> dict[Question, Verdict]:
    return {q: graded.answers[q.key].verdict for q in template.questions if not q.is_written}


@contextlib.contextmanager
def open_bench(package: Package, limits: Limits | None = None) -> Iterator[Bench]:
    templates: dict[str, Template] = {}
    for notebook in package.notebooks:
        full_source = {cell.id: cell.source for cell in notebook.cells}
        is_alone = len(package.notebooks) == 1
        template = make_template(notebook.name, METADATA, notebook.blank, full_source, is_alone)
        templates |= {template.name: template} if template.questions else {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in package.content.items():
            files.write(Path(scratch, name), content)
        handout = built_handout(Path(scratch))
        assignment = Assignment(
            package.name, Path(scratch), limits or Limits(), templates, handout, [], package.warm_up
        )
        # These answers are the author's own, so they may run where confinement is not available.
        with Judges(assignment, [], not confinement.unavailable(), default_size()) as judges:
            yield Bench(assignment, judges)
