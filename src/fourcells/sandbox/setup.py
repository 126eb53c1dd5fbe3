from dataclasses import dataclass
from pathlib import Path

from fourcells.model.limits import Limits


@dataclass(frozen=True)
class Setup:
    """All that the fork server is told. It holds no test and no submission."""

    # The files that a notebook finds beside it, by their names there.
    handout: dict[str, Path]
    # Code that loads what the notebooks will need, so that each fork has it already.
    warm_up: tuple[str, ...]
    secrets: tuple[Path, ...]
    limits: Limits
    is_confined: bool
