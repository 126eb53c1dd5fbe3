"""Whether a course needs building. This imports little, so that the answer is instant."""

import contextlib
import sqlite3
from pathlib import Path

from fourcells import files
from fourcells.model.sources import LABKIT, PACKAGE, Sources
from fourcells.model.stamp import Stamp


def is_current(root: Path, sources: Sources) -> bool:
    return Stamp.read(root).fingerprint == fingerprint(root, sources)


def fingerprint(root: Path, sources: Sources) -> str:
    code = [*files.below(LABKIT), *files.below(PACKAGE / "authoring")]
    source_paths = {str(path.relative_to(sources.root)): path for path in sources.paths()}
    directories = ("source", "release", "handouts", "exams")
    built = [files.hash_files(files.by_name(root / name)) for name in directories]
    config = [path for path in [root / "nbgrader_config.py"] if path.is_file()]
    questions = _read_stored_questions(root / "gradebook.db")
    return files.digest([files.hash_files(source_paths), *code, *built, *config, questions])


def _read_stored_questions(gradebook_path: Path) -> str:
    """A gradebook that was lost, emptied or restored from a backup needs a build."""
    uri = f"{gradebook_path.resolve().as_uri()}?mode=ro"
    try:
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as database:
            return str(
                database.execute("SELECT id, max_score FROM grade_cells ORDER BY id").fetchall()
            )
    except sqlite3.Error as error:
        return str(error)
