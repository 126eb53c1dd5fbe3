"""Grade every mutant of every solution. One that keeps its points must be listed as harmless."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fourcells.authoring.packages import Package
from fourcells.model.assignment import Template
from fourcells.model.sources import Sources
from fourcells.proof.known import read_listed, reference
from fourcells.proof.mutants import mutants
from fourcells.proof.trial import Bench, open_bench
from labkit.verdict import Outcome


@dataclass
class Mutated:
    notebook: str
    count: int
    survivors: int
    faults: list[str]


def try_mutants(
    sources: Sources, packages: list[Package], only: Sequence[str]
) -> Iterator[Mutated]:
    for package in packages:
        names = [n.name for n in package.notebooks if n.questions and (n.name in only or not only)]
        if names:
            with open_bench(package) as bench:
                for name in names:
                    yield _try_notebook(sources, bench, bench.assignment.templates[name])


def _try_notebook(sources: Sources, bench: Bench, template: Template) -> Mutated:
    listed, solutions = read_listed(sources, template), reference(template)
    made = [
        (question, about, code)
        for question in listed
        for about, code in mutants(
            solutions[question.answer_cells[0]], sources.settings.rivals
        ).items()
    ]
    results = bench.grade(template, [solutions | {q.answer_cells[0]: code} for q, _, code in made])
    survivors = {
        f"{template.name}, {question.name}: {about}"
        for (question, about, _), graded in zip(made, results, strict=True)
        if graded.answers[question.key].verdict.outcome is Outcome.PASSED
    }
    harmless = {
        f"{template.name}, {q.name}: {about}" for q in listed for about in listed[q].harmless
    }
    faults = [f"{each} keeps its points" for each in sorted(survivors - harmless)]
    faults += [f"{each} is listed, and is not a survivor" for each in sorted(harmless - survivors)]
    return Mutated(template.name, len(made), len(survivors), faults)
