"""Find an assignment's notebooks among a student's files, by content and not by name."""

import base64
import mimetypes
import re
from dataclasses import dataclass, field
from pathlib import Path

from fourcells import files
from fourcells.model.assignment import RECEIPTS, Assignment, Template
from fourcells.model.origin import Origin
from labkit.notebook.cells import tidy
from labkit.notebook.saved import PICTURE, SavedCell, Unreadable, read_saved
from labkit.notebook.statements import bound_names

MAX_CANDIDATES = 50
HANDOUT_FOLDERS = ("checks", "data", "labkit", "progress")
# A directory is an installed environment if it has one of these names, or holds one of these files.
ENVIRONMENT_DIRECTORIES = {"venv", "site-packages", "node_modules"}
ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta/history")
Versions = dict[str, list[SavedCell]]


@dataclass
class Found:
    # These three are by the name of the course's notebook.
    cells: dict[str, list[SavedCell]] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)
    # The name of the student's file.
    labels: dict[str, str] = field(default_factory=dict)
    # The student's files, which their notebook finds beside it.
    own_files: dict[str, Path] = field(default_factory=dict)
    # Files that may hold an answer, and that the grader does not read.
    unread: list[str] = field(default_factory=list)
    # Why a person must look before there can be a score.
    problem: str = ""


def find_notebooks(folder: Path, assignment: Assignment) -> Found:
    try:
        return _find(folder, assignment)
    except OSError as error:
        return Found(problem=f"{Path(error.filename).name} cannot be opened: {error.strerror}.")
    except RecursionError:
        return Found(problem="Its folders are nested too deeply.")


def may_be_notebook(path: Path) -> bool:
    # Browsers and mail programs append .txt or .json.
    return ".ipynb" in path.name.lower() and path.suffix.lower() not in (".html", ".pdf", ".zip")


def likeness(cells: list[SavedCell], template: Template) -> float:
    """Above zero if the notebook has the template's title, or much of its text or its answers."""
    texts = {tidy(cell.text) for cell in cells}
    shared = sum(tidy(cell.source) in texts for cell in template.cells) / len(template.cells)
    wanted = {name for cell in template.cells for name in cell.defines}
    defined = {name for cell in cells if cell.is_code for name in bound_names(cell.text)}
    answered = len(wanted & defined) / max(len(wanted), 1)
    heading = template.cells[0].source.split("\n")[0]
    titled = any(cell.text.split("\n")[0] == heading for cell in cells[:5])
    return shared + answered + titled if titled or shared > 0.3 or answered > 0.5 else 0


def _find(folder: Path, assignment: Assignment) -> Found:
    paths = files.by_name(folder)
    environment_files = _split_environment_files(paths)
    offered = [label for label, path in paths.items() if may_be_notebook(path)]
    if len(offered) > MAX_CANDIDATES:
        return Found(problem=f"There are more than {MAX_CANDIDATES} notebooks to choose from.")
    candidates: dict[str, Versions] = {name: {} for name in assignment.templates}
    faults: dict[str, str] = {}
    if left_out := Origin.read(folder).left_out:
        faults["a file that was not imported"] = left_out
    foreign = []
    for label in offered:
        try:
            cells = read_saved(paths[label])
        except Unreadable as fault:
            faults[label] = f"{label} {fault}."
            continue
        scores = {name: likeness(cells, t) for name, t in assignment.templates.items()}
        best = max(scores, key=lambda name: (scores[name], name == paths[label].stem))
        if scores[best] > 0:
            candidates[best][label] = cells
        elif not (assignment.release / paths[label].name).exists():
            foreign.append(label)

    found = _choose(candidates, faults, assignment)
    if found.problem:
        return found
    others = [label for label in paths if label not in offered and label not in RECEIPTS]
    if not found.cells:
        return Found(problem=" ".join(faults.values()) or _what_came(offered, others, assignment))
    cells = [cell for notebook in found.cells.values() for cell in notebook]
    code = "\n".join(cell.text for cell in cells if cell.is_code)
    foreign = [label for label in foreign if paths[label].name not in code]
    if foreign:
        ignored = f"Ignored, as no part of {assignment.name}: {', '.join(foreign)}."
        next(iter(found.notes.values())).append(ignored)
    found.own_files = {
        label: paths[label]
        for label in others
        if label not in assignment.handout or label in assignment.replaceable
        if not label.startswith("labkit/")
    }
    for directory, contents in environment_files.items():
        if re.search(rf"""["'/]{re.escape(Path(directory).name)}["'/]""", code):
            found.own_files |= contents
    most_mb = assignment.limits.disk_mb
    if sum(path.stat().st_size for path in found.own_files.values()) > most_mb * 2**20:
        return Found(problem=f"Its other files are over {most_mb} MB in all.")
    _embed_pictures(cells, found.own_files)
    found.unread = [*faults, *foreign, *_unread_files(others, offered, code, assignment)]
    # For `%run`, and for tests that read the notebook's file. A source notebook is never copied.
    for path in assignment.release.glob("*.ipynb") if ".ipynb" in code else []:
        if path.stem not in assignment.templates:
            found.own_files[path.name] = path
    found.own_files |= {label: paths[label] for label in offered if label not in faults}
    found.own_files |= {f"{name}.ipynb": paths[label] for name, label in found.labels.items()}
    return found


def _split_environment_files(paths: dict[str, Path]) -> dict[str, dict[str, Path]]:
    """Remove the files of virtual environments from `paths`, and return them by directory."""
    roots = {
        label.removesuffix(f"/{marker}")
        for label in paths
        for marker in ENVIRONMENT_MARKERS
        if label.endswith(f"/{marker}")
    }
    environments: dict[str, dict[str, Path]] = {}
    for label in list(paths):
        directory = ""
        for part in label.split("/")[:-1]:
            directory = f"{directory}/{part}" if directory else part
            # A student may have saved their notebook in the environment's top directory.
            is_notebook = label.rpartition("/")[0] == directory and label.endswith(".ipynb")
            if (directory in roots or part in ENVIRONMENT_DIRECTORIES) and not is_notebook:
                environments.setdefault(directory, {})[label] = paths.pop(label)
                break
    return environments


def _choose(
    candidates: dict[str, Versions], faults: dict[str, str], assignment: Assignment
) -> Found:
    found = Found()
    for name, versions in candidates.items():
        template = assignment.templates[name]
        distinct = _distinct(versions, template)
        is_only = len(candidates) == 1
        damaged = [fault for label, fault in faults.items() if is_only or name in label.lower()]
        if len(distinct) > 1:
            return Found(problem=f"Several files could be {name}: {', '.join(distinct)}. Keep one.")
        if damaged and not any(_is_attempted(cells, template) for cells in distinct.values()):
            return Found(problem=" ".join(damaged))
        for label, cells in distinct.items():
            found.cells[name], found.notes[name], found.labels[name] = cells, damaged, label
            if label != f"{name}.ipynb":
                damaged.insert(0, f"{label} was recognised as {name}.ipynb.")
    return found


def _embed_pictures(cells: list[SavedCell], own_files: dict[str, Path]) -> None:
    """A marker must see a picture that a text cell shows from a file."""
    for label, path in own_files.items():
        kind = mimetypes.guess_type(label)[0] or ""
        if not kind.startswith("image/") or not any(label in cell.text for cell in cells):
            continue
        link = re.compile(rf"""(?<=[("'])(\./)?{re.escape(label)}(?=[)"'])""")
        cell = next((c for c in cells if not c.is_code and link.search(c.text)), None)
        if cell:
            address = f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
            cell.text = link.sub(address, cell.text, 1) if PICTURE.fullmatch(address) else cell.text


def _unread_files(
    others: list[str], notebooks: list[str], code: str, assignment: Assignment
) -> list[str]:
    """Leave out what came with the handout, what the code names, and a notebook's exports."""
    released = {path.name for path in files.below(assignment.release)} | set(assignment.handout)
    stems = {Path(label).name.partition(".")[0] for label in notebooks}
    return [
        label
        for label, path in zip(others, map(Path, others), strict=True)
        if path.name not in released and path.name.partition(".")[0] not in stems
        if path.parts[0] not in HANDOUT_FOLDERS
        if path.name not in code and not (path.suffix == ".py" and path.stem in code)
    ]


def _is_attempted(cells: list[SavedCell], template: Template) -> bool:
    blank = {tidy(cell.source) for cell in template.cells} | {""}
    return any(tidy(cell.text) not in blank for cell in cells)


def _distinct(versions: Versions, template: Template) -> Versions:
    """Identical copies count once, and an untouched handout does not compete with real work."""
    attempted = {k: cells for k, cells in versions.items() if _is_attempted(cells, template)}
    by_text: dict[tuple[str, ...], str] = {}
    for label, cells in sorted(
        (attempted or versions).items(), key=lambda item: item[0] != f"{template.name}.ipynb"
    ):
        by_text.setdefault(tuple(tidy(cell.text) for cell in cells), label)
    return {label: versions[label] for label in by_text.values()}


def _what_came(notebooks: list[str], others: list[str], assignment: Assignment) -> str:
    if notebooks:
        names = ", ".join(notebooks[:5])
        return (
            f"{names} is not the {assignment.name} notebook. It may belong to another assignment."
        )
    if others:
        return f"No notebook was handed in, only {', '.join(others[:5])}."
    return "No notebook was handed in."
