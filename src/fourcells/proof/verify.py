"""Check that each known answer gets its exact score and its own message."""

import re
from dataclasses import dataclass, field

from fourcells.authoring.packages import Package
from fourcells.model.assignment import Question
from fourcells.model.sources import Sources
from fourcells.model.verdict import Verdict
from fourcells.proof.draws import draw_faults
from fourcells.proof.known import Known, known_answers, reference
from fourcells.proof.reference import reference_faults
from fourcells.proof.trial import open_bench, verdicts
from labkit.verdict import Outcome

INTRODUCTION = """# What the tests catch

Each row is the reference notebook with one wrong answer in it, graded for real.
The score is out of the machine-checked points. `fourcells verify --table` writes this page.
"""
TABLE = re.compile(r"^## (.+)\n\n(?:.+\n)+", re.M)
HEADER = "| Question | Wrong answer | Score | Diagnosis | Message |\n|---|---|---|---|---|\n"


@dataclass
class Verified:
    name: str
    count: int = 0
    faults: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)

    @property
    def table(self) -> str:
        return f"## {self.name}\n\n{HEADER}{''.join(self.rows)}"


def verify(sources: Sources, package: Package) -> Verified:
    done = Verified(package.name)
    with open_bench(package) as bench:
        done.faults = reference_faults(bench, package)
        for template in bench.assignment.templates.values() if not done.faults else []:
            known, solutions = known_answers(sources, template), reference(template)
            results = bench.grade(template, [solutions | {k.cell: k.code} for k in known])
            for answer, graded in zip(known, results, strict=True):
                _compare(done, answer, verdicts(template, graded))
    for section in package.exam.sections.values() if package.exam else []:
        done.faults += draw_faults(section)
    return done


def catches_page(verified: list[Verified], all_names: list[str], existing_page: str = "") -> str:
    """Return the page. Assignments that are not in `verified` keep their existing tables."""
    tables = {match[1]: match[0] for match in TABLE.finditer(existing_page)}
    tables |= {each.name: each.table for each in verified}
    return "\n".join([INTRODUCTION, *(tables[name] for name in all_names if name in tables)])


def _compare(done: Verified, answer: Known, found: dict[Question, Verdict]) -> None:
    done.count += 1
    earned = {question: verdict.earned for question, verdict in found.items()}
    wanted = {question: question.points for question in found} | {answer.question: answer.points}
    verdict = found[answer.question]
    diagnosis = verdict.mistake or verdict.outcome.value
    if (
        earned != wanted
        or answer.mistake not in ("", diagnosis)
        or bool(verdict.doubt) != answer.is_held
    ):
        done.faults.append(_fault(answer, found))
    if not answer.is_right:
        score = f"{sum(earned.values()):g} of {sum(question.points for question in found):g}"
        cells = [answer.question.title, answer.summary, score, diagnosis, verdict.advice]
        done.rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n")


def _fault(answer: Known, found: dict[Question, Verdict]) -> str:
    said = [
        f"[{v.mistake or v.outcome.value}, {v.earned:g} points] {v.message} {v.doubt}"
        for v in found.values()
        if v.outcome is not Outcome.PASSED
    ]
    question = answer.question
    wanted = f"{answer.points:g} points and {answer.mistake or 'no named mistake'!r}"
    lines = [f"{question.notebook}, {question.name}: expected {wanted} for", answer.code]
    return "\n".join(lines + (said or ["It passes."]))
