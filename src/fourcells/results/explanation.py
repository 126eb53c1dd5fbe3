"""The reason for each point, in the words that a student reads."""

from dataclasses import dataclass, field

from fourcells.model.rubric import Item
from fourcells.results.mark import Mark
from fourcells.results.pages import points
from fourcells.results.standing import Standing
from labkit.own_numbers import fill
from labkit.verdict import Outcome


@dataclass
class Explanation:
    points: str
    # What a person decided, and what the grader found. Both are plain text.
    decision: str = ""
    finding: str = ""
    # These two are Markdown.
    items: list[str] = field(default_factory=list)
    comment: str = ""


def headline(standing: Standing) -> str:
    if standing.problem:
        return "This could not be graded, and has no score yet. Please ask your instructor."
    most = sum(mark.question.points for mark in standing.marks)
    text = f"{points(standing.score)} of {points(most)} points"
    if extra := sum(mark.score - mark.earned for mark in standing.marks):
        text += f", with {points(extra)} of extra credit"
    if standing.awaits_marker:
        text += " so far. Some answers are still to be marked"
    if standing.pending_sittings:
        text += ". The details will follow when everyone has taken the exam"
    return f"{text}."


def explain(mark: Mark) -> Explanation:
    most = points(mark.question.points)
    if mark.awaits_marker:
        # Until it is settled, a comment may be about an answer that has since changed.
        return Explanation(f"not marked yet, out of {most}", finding=mark.verdict.message)
    earned = f"{points(mark.earned)} of {most}"
    if mark.extra_credit:
        earned += f", plus {points(mark.extra_credit)} extra credit"
    items = [
        _item(item, mark.ticks[item.id]) for item in mark.rubric.items if item.id in mark.ticks
    ]
    items = [fill(item, mark.answer.fields) for item in items]
    return Explanation(
        earned, _decision(mark), _finding(mark), [*filter(None, items)], mark.comment
    )


def _decision(mark: Mark) -> str:
    if mark.is_overridden:
        before, after = points(mark.auto_score), points(mark.earned)
        return f"A marker looked at this answer, and changed its score from {before} to {after}."
    if mark.verdict.outcome is Outcome.WRITTEN:
        return "" if mark.ticks else "A marker read this answer, and gave it this score."
    return "A marker looked at this answer, and kept its score." if mark.verdict.doubt else ""


def _finding(mark: Mark) -> str:
    """Left out where a marker has overruled it."""
    if not mark.is_overridden:
        return mark.verdict.message
    is_a_fault = mark.verdict.outcome not in (Outcome.PASSED, Outcome.NO_ANSWER)
    return mark.verdict.message if is_a_fault and mark.earned < mark.question.points else ""


def _item(item: Item, is_ticked: bool) -> str:
    if item.points < 0:
        return f"**✗ Lost {points(-item.points)}:** {item.text}" if is_ticked else ""
    if is_ticked:
        return f"**✓ Earned {points(item.points)}:** {item.text}" if item.points else item.text
    return f"**✗ Missed {points(item.points)}:** {item.text}" if item.points else ""
