"""Make a folder an nbgrader course, or bring one up to date."""

import json
import re
from pathlib import Path

from fourcells import files
from fourcells.authoring.freshness import fingerprint
from fourcells.authoring.handouts import write_handouts
from fourcells.authoring.packages import Package, sitting_package
from fourcells.authoring.release import release
from fourcells.errors import Refusal
from fourcells.model.course import CONFIG, Course
from fourcells.model.sitting import FOLDER, Sitting, read_sittings, write_sitting
from fourcells.model.sources import Sources
from fourcells.model.stamp import UNFINISHED, Stamp
from fourcells.model.storage_format import require_supported_course

SETTING = re.compile(r"^(c\.[\w.]+) = (\[\n[^]]*\]|.*)\n", re.M)
# Versions up to 0.2.0 began nbgrader's steps here, so AUTOTEST lines were never filled in.
FIRST_STEP = re.compile(
    r'^(c\.GenerateAssignment\.preprocessors = \[\n)(    "nbgrader\.preprocessors\.)(?=LockCells",)'
    r"(?![^]]*(?:InstantiateTests|IncludeHeaderFooter))",
    re.M,
)


def open_course(root: Path) -> Course:
    """The course in this folder, made if need be."""
    require_supported_course(root)
    is_new = not Stamp.read(root).fingerprint
    if is_new and (root / "source").exists():
        raise Refusal(
            f"{root} holds a course that fourcells did not build. `fourcells grade` grades it as "
            "it is. To build this course, name a new folder."
        )
    _write_settings(root / CONFIG)
    course = Course(root)
    course.gradebook(may_create=True).close()
    if is_new:
        Stamp(None, UNFINISHED).write(root)
    return course


def build(course: Course, sources: Sources, packages: list[Package]) -> list[str]:
    """Call with the course locked. Returns what the instructor should know."""
    # An edited copy is remembered, so that a later build does not quietly undo its edits.
    origin = None if sources == Sources.find() else sources.root
    packages = _with_own_sittings(course, sources, packages)
    notes = _report_lost_gradebook(course, packages)
    Stamp(origin, UNFINISHED).write(course.root)
    for package in packages:
        _add_cell_timeout(package, course.limits.cell_seconds)
        notes += release(course, package)
        for section in package.exam.new_sections if package.exam else []:
            notes.append(
                f"{package.name} leaves out the new section {section!r}, which earlier handouts "
                f"lack. To add it: `fourcells exam {package.name} --put-back {section}`."
            )
    notes += write_handouts(course, sources.settings.name, packages)
    for notebook in (notebook for package in packages for notebook in package.notebooks):
        if notebook.tests and not (notebook.exam and notebook.exam.sitting.left_out):
            for name in notebook.tests.unused_entries(notebook.questions):
                notes.append(f"`{name}` never runs: {notebook.name} has no such question.")
    Stamp(origin, fingerprint(course.root, sources)).write(course.root)
    return notes


def _report_lost_gradebook(course: Course, packages: list[Package]) -> list[str]:
    with course.gradebook() as gradebook:
        stored_names = {assignment.name for assignment in gradebook.assignments}
    lost = [
        package.name
        for package in packages
        if course.built_marker(package.name).exists() and package.name not in stored_names
    ]
    if not lost:
        return []
    return [
        f"The gradebook had no record of {', '.join(lost)}. Their marks, comments, due dates and "
        "extensions are absent. Restore the gradebook from a backup, or grade and mark them again."
    ]


def _add_cell_timeout(package: Package, cell_seconds: float) -> None:
    """The hand-in cell stops a cell when the grader would."""
    if not package.notebooks[0].is_lesson:
        path = f"checks/{package.name}.json"
        settings = json.loads(package.extras[path]) | {"cell_seconds": cell_seconds}
        package.extras[path] = json.dumps(settings).encode()


def _with_own_sittings(course: Course, sources: Sources, packages: list[Package]) -> list[Package]:
    """Each exam's example numbers give way to the course's own, which are drawn only once."""
    sittings = read_sittings(course.root)
    exams = [package.name for package in packages if package.exam]
    for path in course.folder("source", ".").glob("*/checks/*.numbers.json"):
        if (name := path.parents[1].name) not in sittings:
            raise Refusal(
                f"{course.root / FOLDER / name}.json is missing, and it holds the numbers of an "
                "exam that may have been handed out. Put it back from a backup."
            )
    own = []
    for name, sitting in ({name: Sitting(name) for name in exams} | sittings).items():
        if sitting.exam in exams:
            own.append(sitting_package(sources, name, sitting))
            write_sitting(course.root, name, sitting)
    return [package for package in packages if not package.exam] + own


def _write_settings(path: Path) -> None:
    """A course's own file keeps its lines, and gains any setting that it has never mentioned."""
    settings = Path(__file__).with_name("nbgrader_config.txt").read_text("utf-8")
    own = path.read_text("utf-8") if path.exists() else settings
    own = FIRST_STEP.sub(r'\1\2IncludeHeaderFooter",\n\2InstantiateTests",\n\2', own)
    for setting in SETTING.finditer(settings):
        if setting[1] not in own:
            own = f"{own.rstrip()}\n{setting[0]}"
    if "from pathlib import Path" not in own:
        own = f"from pathlib import Path\n{own}"
    files.write(path, own)
