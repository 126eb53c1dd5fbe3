"""Tell which assignment a download was made for, before any of it is imported."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterable

from fourcells.errors import Refusal
from fourcells.grading.finding import likeness
from fourcells.lms.layouts import Upload
from fourcells.lms.unpacking import unpack
from fourcells.model.assignment import Assignment
from labkit.notebook.saved import Unreadable, parse_saved

MOST_SAMPLED = 25
UNKNOWN = "another course or assignment"


def require_own_download(
    name: str, assignments: list[Assignment], students_uploads: list[list[Upload]]
) -> None:
    sample = students_uploads[:: math.ceil(len(students_uploads) / MOST_SAMPLED)]
    fits = [assignments_of(unpack(own).notebooks(), assignments) for own in sample]
    foreign = [found for found in fits if found and name not in found]
    if len(foreign) > sum(name in found for found in fits):
        ((other, _),) = Counter(each for found in foreign for each in sorted(found)).most_common(1)
        advice = "" if other == UNKNOWN else f" Give it to `fourcells grade {other}`."
        raise Refusal(f"This download is mostly work on {other}, and none was imported.{advice}")


def assignments_of(notebooks: Iterable[bytes], assignments: list[Assignment]) -> set[str]:
    """The assignment that each readable notebook is most like."""
    found = set()
    for content in notebooks:
        with contextlib.suppress(Unreadable):
            cells = parse_saved(content)
            scores = [
                (likeness(cells, t), a.name) for a in assignments for t in a.templates.values()
            ]
            best = max((score for score, _ in scores), default=0)
            found |= {name for score, name in scores if score == best} if best else {UNKNOWN}
    return found
