"""The class's report: what to teach again, and who to talk to."""

import os.path
import statistics
from dataclasses import dataclass
from urllib.parse import quote

from fourcells.authoring.clearing import without_markers
from fourcells.model.assignment import Assignment, Question
from fourcells.model.course import Course
from fourcells.results import struggling, tallies
from fourcells.results.likeness import Span, alike_pairs
from fourcells.results.pages import template
from fourcells.results.standing import Standing, Status

MOST_PAIRS = 100


@dataclass
class SideBySide:
    question: Question
    is_code: bool
    share: float
    # Each student, and their text in pieces. Every second piece is shared.
    sides: list[tuple[Standing, list[str]]]


def report(course: Course, assignment: Assignment, standings: list[Standing]) -> str:
    scored = [standing for standing in standings if standing.has_score]
    with course.gradebook() as gradebook:
        strugglers = struggling.read_strugglers(gradebook)

    def feedback_link(standing: Standing, question: Question) -> str:
        folder = course.folder("feedback", assignment.name, standing.student)
        path = os.path.relpath(folder, course.results(assignment.name))
        return quote(f"{path}/{question.notebook}.html")

    return template("report.html").render(
        assignment=assignment,
        scored=len(scored),
        median=statistics.median([standing.auto_score for standing in scored] or [0]),
        awaiting=sum(standing.awaits_marker for standing in scored),
        attention=[standing for standing in standings if standing.status == Status.NEEDS_ATTENTION],
        mistakes=tallies.ranked_mistakes(scored),
        missed=tallies.missed_items(scored),
        rates=tallies.rates(assignment.questions, scored),
        bands=tallies.bands(scored, assignment.points),
        strugglers=strugglers,
        low=struggling.LOW,
        pairs=_alike(assignment, scored),
        most_pairs=MOST_PAIRS,
        feedback_link=feedback_link,
    )


def _alike(assignment: Assignment, standings: list[Standing]) -> list[SideBySide]:
    by_id, found = {standing.student: standing for standing in standings}, []
    for number, question in enumerate(assignment.questions):
        notebook = assignment.templates[question.notebook]
        is_code = next(cell for cell in notebook.cells if cell.id == question.cell).is_code
        usual = [cell.source for cell in notebook.cells]
        usual += [cell.asked for cell in notebook.cells]
        if is_code:
            # Right code comes close to the solution by itself.
            usual += [without_markers(notebook.full_source[c]) for c in question.answer_cells]
        texts = {standing.student: standing.marks[number].answer.text for standing in standings}
        for pair in alike_pairs(texts, usual, is_code):
            sides = [
                (by_id[student], _pieces(texts[student], spans))
                for student, spans in zip(pair.students, pair.spans, strict=True)
            ]
            found.append(SideBySide(question, is_code, pair.share, sides))
    return sorted(found, key=lambda pair: -pair.share)


def _pieces(text: str, spans: list[Span]) -> list[str]:
    cuts = [0]
    for start, end in spans:
        if len(cuts) > 1 and not any(map(str.isalnum, text[cuts[-1] : start])):
            cuts[-1] = end
        else:
            cuts += [start, end]
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
