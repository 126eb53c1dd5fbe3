"""One sitting of an exam: its seed, its sections, and the numbers that were drawn for it.

The numbers are kept, and not drawn again, so that no later change of code can alter them.
"""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from fourcells import files
from fourcells.errors import Refusal
from fourcells.model.storage_format import FORMAT, require_supported_format

FOLDER = "exams"
POOL_SIZE = 2000


@dataclass
class Sitting:
    # The source that it is a sitting of.
    exam: str
    seed: str = field(default_factory=lambda: secrets.token_hex(16))
    size: int = POOL_SIZE
    left_out: list[str] = field(default_factory=list)
    # By section. An empty pool is drawn by the next build.
    pools: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    # The section whose numbers each question was first built with.
    question_sections: dict[str, str] = field(default_factory=dict)
    # Nobody will sit it, so the feedback of the other sittings does not wait for it.
    is_cancelled: bool = False
    format: int = FORMAT

    @classmethod
    def example(cls, exam: str) -> Sitting:
        """For the answer key and the proofs. No course has it."""
        return cls(exam, seed="example", size=20)

    @property
    def tag(self) -> str:
        """Names the sitting in the handout, and does not give its seed away."""
        return files.digest([self.seed])[:6]


def read_sittings(root: Path) -> dict[str, Sitting]:
    """By the name of their assignment."""
    found = {}
    for path in sorted((root / FOLDER).glob("*.json")):
        try:
            found[path.stem] = msgspec.json.decode(path.read_bytes(), type=Sitting)
        except msgspec.DecodeError as error:
            raise Refusal(f"{path} is damaged ({error}). Put it back from a backup.") from error
        require_supported_format(found[path.stem].format, str(path))
    return found


def list_other_sittings(root: Path, name: str) -> dict[str, Sitting]:
    """Return the other sittings of the exam that assignment `name` is a sitting of."""
    sittings = read_sittings(root) if (root / FOLDER / f"{name}.json").is_file() else {}
    return {n: s for n, s in sittings.items() if n != name and s.exam == sittings[name].exam}


def write_sitting(root: Path, name: str, sitting: Sitting) -> None:
    files.write(root / FOLDER / f"{name}.json", msgspec.json.encode(sitting))
