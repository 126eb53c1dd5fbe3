"""A built course: an ordinary nbgrader folder, with its configuration and gradebook."""

import contextlib
import glob
import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote
from zoneinfo import ZoneInfo

import msgspec
from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_config_path
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import make_url
from traitlets.config import Config, PyFileConfigLoader

from fourcells import files
from fourcells.errors import Refusal
from fourcells.model.assignment import RECEIPTS
from fourcells.model.limits import Limits
from fourcells.model.permissions import restrict_access
from fourcells.model.stamp import Stamp
from fourcells.model.storage_format import require_supported_course, write_course_format

CONFIG = "nbgrader_config.py"
EXAM_HANDOUTS = "exam-handouts"
STEPS = ("source", "release", "submitted", "autograded", "feedback")
# No name of a folder holds this.
ANY = "\0"


class Course:
    def __init__(self, root: Path, config: Config | None = None) -> None:
        self.root = root.resolve()
        self.config = self._load_config() if config is None else config
        self.root = Path(self.config.CourseDirectory.get("root", self.root))
        require_supported_course(self.root)
        self.config.CourseDirectory.db_url = self._gradebook_address()
        self.directory = CourseDirectory(config=self.config)

    def _gradebook_address(self) -> str:
        given = self.config.CourseDirectory.get("db_url", "sqlite:///gradebook.db")
        address = make_url(given)
        if address.get_backend_name() != "sqlite":
            return given
        # nbgrader's default leaves the path unquoted, so a ? or a % in it would name another file.
        return f"sqlite:///{quote(str(self.root / (address.database or '')))}"

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        """Where nbgrader keeps a step: source, release, submitted, autograded or feedback."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, assignment))

    def built_marker(self, assignment: str) -> Path:
        """It exists for each assignment that `fourcells build` made, and fingerprints it."""
        return self.folder("source", assignment).with_name(f".{assignment}.built")

    def warm_up_file(self, assignment: str) -> Path:
        return self.built_marker(assignment).with_suffix(".warm-up")

    def earlier_file(self, assignment: str, notebook: str) -> Path:
        """A notebook of the cells that were once released, and are not now."""
        return self.built_marker(assignment).with_suffix(".earlier") / f"{notebook}.json"

    def results(self, assignment: str) -> Path:
        return self.root / "results" / assignment

    def assignments(self) -> list[str]:
        found = _names(self.folder("source", ANY))
        return [name for name in found if any(self.folder("source", name).glob("*.ipynb"))]

    def students(self, assignment: str) -> list[str]:
        """Everyone with a folder for this assignment in submitted/."""
        left_out = self.directory.student_id_exclude.split(",")
        return [s for s in _names(self.folder("submitted", assignment, ANY)) if s not in left_out]

    def zone(self, given: ZoneInfo | None) -> ZoneInfo | None:
        """The time zone that was last given. None stands for this machine's."""
        path = self.root / ".fourcells-timezone"
        if given:
            files.write(path, given.key)
        return ZoneInfo(path.read_text("utf-8")) if path.is_file() else None

    @property
    def limits(self) -> Limits:
        """A course that gives nbgrader's cells longer gives ours as long."""
        timeouts = [self.config[name].get("timeout") for name in ("Execute", "ExecutePreprocessor")]
        seconds = next((timeout for timeout in timeouts if timeout and timeout > 0), None)
        longer = {"cell_seconds": seconds, "notebook_seconds": 10 * seconds} if seconds else {}
        try:
            return msgspec.convert(vars(Limits(**{**longer, **self.config.Limits})), Limits)
        except (TypeError, msgspec.ValidationError) as error:
            raise Refusal(f"Mend c.Limits in {CONFIG}: {error}") from error

    def copy_receipts(self, assignment: str, student: str, step: str) -> None:
        """nbgrader needs these beside each later step, to compare dates and to return feedback."""
        for name in RECEIPTS:
            if (receipt := self.folder("submitted", assignment, student) / name).is_file():
                files.write(self.folder(step, assignment, student) / name, receipt.read_bytes())

    def gradebook(self, may_create: bool = False) -> Gradebook:
        self._require_gradebook(may_create)
        # nbgrader runs `alembic` from PATH when it creates a gradebook.
        scripts = sysconfig.get_path("scripts")
        if not os.environ.get("PATH", "").startswith(scripts):
            os.environ["PATH"] = os.pathsep.join([scripts, os.environ.get("PATH", os.defpath)])
        return Gradebook(self.directory.db_url, self.directory.course_id)

    @property
    def _gradebook_path(self) -> Path | None:
        """None if the gradebook is on a database server."""
        address = make_url(self.directory.db_url)
        return Path(address.database or "") if address.get_backend_name() == "sqlite" else None

    def _require_gradebook(self, may_create: bool) -> None:
        path = self._gradebook_path
        if path is None or (path.is_file() and path.stat().st_size):
            return
        unquoted = Path(make_url(f"sqlite:///{self.root}/gradebook.db").database or "")
        if unquoted != path and unquoted.is_file():
            raise Refusal(f"The gradebook is at {unquoted}. Move it to {path}.")
        if may_create:
            return
        raise Refusal(
            f"The gradebook {path} is missing or empty. Put it back from a backup. If it held "
            "no marks or due dates, `fourcells build` or `nbgrader generate_assignment` makes "
            "a new one."
        )

    @contextlib.contextmanager
    def locked(self, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Let one command at a time change the course."""
        lock = FileLock(self.root / ".fourcells.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            on_wait()
            lock.acquire()
        try:
            write_course_format(self.root)
            self._restrict_private_paths()
            yield
        finally:
            lock.release()

    def _restrict_private_paths(self) -> None:
        """In a course that nbgrader made, its own paths keep the modes that their owner chose."""
        names = ["results", "replaced"]
        if Stamp.read(self.root).fingerprint:
            names += ["exams", EXAM_HANDOUTS]
            names += [getattr(self.directory, f"{step}_directory") for step in STEPS]
            if (gradebook_path := self._gradebook_path) and gradebook_path.is_file():
                restrict_access(gradebook_path, self.directory.groupshared)
        for name in names:
            (self.root / name).mkdir(parents=True, exist_ok=True)
            restrict_access(self.root / name, self.directory.groupshared)

    @contextlib.contextmanager
    def own_code(self) -> Iterator[None]:
        """Let the course's plug-ins be imported, as nbgrader does, and report a fault in them."""
        sys.path.insert(0, str(self.root))
        try:
            yield
        except Exception as error:
            raise Refusal(
                f"Mend {self.root / CONFIG}, or a plug-in that it names: "
                f"{type(error).__name__}: {error}"
            ) from error
        finally:
            sys.path.remove(str(self.root))

    def _load_config(self) -> Config:
        """As nbgrader does: Jupyter's folders first, and then the course's own."""
        if not (self.root / CONFIG).is_file() and not (self.root / "source").is_dir():
            raise Refusal(
                f"{self.root} is not a course: it has no {CONFIG} and no source folder. "
                "Name the right folder with --course, or make one with `fourcells build`."
            )
        config = Config()
        with self.own_code(), contextlib.chdir(self.root):
            for folder in [*reversed(jupyter_config_path()), str(self.root)]:
                # A default course that is set for the whole machine is not this one.
                config.CourseDirectory.pop("root", None)
                if (path := Path(folder, CONFIG)).is_file():
                    config.merge(PyFileConfigLoader(str(path)).load_config())
        # A copy of a course is graded where it lies, even if its settings name the original.
        settings = config.CourseDirectory
        named = (self.root / settings.get("root", ".")).resolve()
        source = settings.get("source_directory", "source")
        is_elsewhere = not (self.root / source).is_dir() and (named / source).is_dir()
        settings.root = str(named if is_elsewhere else self.root)
        return config


def _names(pattern: Path) -> list[str]:
    """What ANY stands for in each folder that fits the pattern."""
    before, _, after = str(pattern).partition(ANY)
    found = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}{os.sep}")
    return sorted(path[len(before) : -len(after) - 1] for path in found)
