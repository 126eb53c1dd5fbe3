"""What a judge sends back for one submission."""

from dataclasses import dataclass, field

from fourcells.model.verdict import Answer
from labkit.faults import Fault
from labkit.notebook.cells import Cell


@dataclass
class GradedNotebook:
    cells: list[Cell]
    # By `Question.key`.
    answers: dict[str, Answer]
    notes: list[str] = field(default_factory=list)
    # Why each cell that stopped early did so, by its id.
    faults: dict[str, Fault] = field(default_factory=dict)
    has_waited: bool = False


@dataclass
class Graded:
    # A fingerprint of the files, taken before they were read.
    work: str
    notebooks: dict[str, GradedNotebook] = field(default_factory=dict)
    # Why a person must look before there can be a score.
    problem: str = ""
    was_cut_short: bool = False
