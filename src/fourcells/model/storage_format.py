"""The version of what a course stores. Older formats are read, and newer ones refused."""

from pathlib import Path

from fourcells import files
from fourcells.errors import Refusal

FORMAT = 2
FILENAME = ".fourcells-format"


def require_supported_format(
    stored_format: int, description: str, max_format: int = FORMAT
) -> None:
    """Reading a newer format would drop the fields that this version does not know."""
    if stored_format > max_format:
        raise Refusal(
            f"{description} has format {stored_format}, and this version of Fourcells reads up to "
            f"format {max_format}. Upgrade Fourcells."
        )


def require_supported_course(root: Path) -> None:
    if (path := root / FILENAME).is_file():
        text = path.read_text("utf-8", errors="replace").strip()
        if not text.isdecimal():
            raise Refusal(f"{path} must hold a format number, and holds {text[:20]!r}.")
        require_supported_format(int(text), f"The course {root}")


def write_course_format(root: Path) -> None:
    files.write(root / FILENAME, f"{FORMAT}\n")
