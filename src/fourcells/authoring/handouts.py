"""What students receive: each notebook alone, each assignment's folder, and the whole course."""

from collections.abc import Mapping
from pathlib import Path

from fourcells import files
from fourcells.authoring.one_file import one_file, zipped
from fourcells.authoring.packages import Package
from fourcells.model.assignment import read_notebook
from fourcells.model.course import EXAM_HANDOUTS, Course


def write_handouts(course: Course, name: str, packages: list[Package]) -> list[str]:
    """Returns a note for each handout that is moved or withdrawn."""
    handouts: dict[str, bytes] = {}
    whole: dict[str, bytes] = {}
    notes = []
    directory, exam_directory = course.root / "handouts", course.root / EXAM_HANDOUTS
    for package in (package for package in packages if package.is_handed_out):
        if package.exam:
            notes += _refresh_exam_handout(course, package.name)
            continue
        released = files.contents(course.folder("release", package.name))
        handouts[f"{package.name}.zip"] = _zipped(package.name, released)
        whole = released | whole
        for notebook in package.notebooks:
            filename, data_paths = f"{notebook.name}.ipynb", package.data_of[notebook.name]
            _, cells = read_notebook(course.folder("release", package.name) / filename)
            handouts[filename] = one_file(notebook.name, cells, package.files, data_paths).encode()
    handouts[f"{name}.zip"] = _zipped(name, whole)
    for filename, content in handouts.items():
        files.write(directory / filename, content)
    exams = {package.name for package in packages if package.exam and package.is_handed_out}
    withdrawn = [path for path in files.below(directory) if path.name not in handouts]
    withdrawn += [path for path in files.below(exam_directory) if path.stem not in exams]
    for path in withdrawn:
        _archive_handout(course, path)
        notes.append(f"{path.name} is no longer handed out. Any grades are kept.")
    return notes


def write_exam_handout(course: Course, name: str) -> Path:
    """Write the built exam `name` as one file and as a zip, and return the path of the first."""
    release_directory, path = course.folder("release", name), _get_exam_path(course, name)
    released = files.contents(release_directory)
    data_paths = [filename for filename in released if filename.startswith("data/")]
    _, cells = read_notebook(release_directory / path.name)
    files.write(path.with_suffix(".zip"), _zipped(name, released))
    files.write(path, one_file(name, cells, released, data_paths))
    return path


def _refresh_exam_handout(course: Course, name: str) -> list[str]:
    """Rewrite a handout that was requested before, and take any out of the public directory."""
    path = _get_exam_path(course, name)
    public_paths = [p for p in files.below(course.root / "handouts") if p.stem == name]
    if public_paths or path.exists():
        write_exam_handout(course, name)
    for public_path in public_paths:
        _archive_handout(course, public_path)
    return [f"{name} has moved from handouts/ to {path}."] if public_paths else []


def _get_exam_path(course: Course, name: str) -> Path:
    return course.root / EXAM_HANDOUTS / f"{name}.ipynb"


def _archive_handout(course: Course, path: Path) -> None:
    files.write(course.root / "replaced" / "handouts" / path.name, path.read_bytes())
    path.unlink()


def _zipped(folder: str, contents: Mapping[str, bytes]) -> bytes:
    return zipped({f"{folder}/{path}": content for path, content in contents.items()})
