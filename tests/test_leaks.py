"""Nothing that a student receives holds a graded answer, a rubric or a hidden test."""

import base64
import gzip
import html
import io
import json
import re
import zipfile

import pytest

from fourcells import files
from fourcells.authoring.extraction import GraderModule
from fourcells.errors import Refusal
from fourcells.model.loading import load_assignment
from fourcells.proof.known import hand_in
from tests.helpers import GRADED, ROOT, fourcells, nbgrader

MARKERS = ["BEGIN SOLUTION", "BEGIN HIDDEN", "def test_", "Rubric", "Model-written", "grader_tests"]


def secrets_of(course):
    """Each longer line of a graded solution or a rubric, and each hidden test's own lines."""
    found = set(MARKERS)
    taught = "\n".join(path.read_text() for path in ROOT.glob("lessons/*.py"))
    for name in course.assignments():
        for template in load_assignment(course, name).templates.values():
            shown = (course.folder("source", name) / "checks" / f"{template.name}.py").read_text()
            for cell_id, source in template.full_source.items():
                if cell_id.endswith("-test"):
                    tests = re.findall(r"(?s)\n(?:def )?test_.*", source)
                    lines = [
                        line
                        for test in tests
                        for line in test.splitlines()
                        if line.strip() not in shown
                    ]
                    found |= {line.strip() for line in lines if len(line.strip()) > 60}
                elif name in GRADED and cell_id.endswith(("-answer", "-written")):
                    solution = source.split("BEGIN SOLUTION")[-1].split("###")[0]
                    found |= {
                        line.strip()
                        for line in solution.splitlines()
                        if len(line.strip()) > 20 and line.strip() not in taught
                    }
    return found


def as_text(name, content):
    if name.endswith((".ipynb", ".json")):
        notebook = json.loads(content)
        cells = notebook if isinstance(notebook, list) else notebook.get("cells", [])
        sources = ["".join(cell.get("source", "")) for cell in cells if isinstance(cell, dict)]
        return "\n".join(sources) + content.decode()
    return html.unescape((gzip.decompress(content) if name.endswith(".gz") else content).decode())


def leaks(received, secrets):
    texts = {name: as_text(name, content) for name, content in received.items()}
    return sorted(
        (name, secret) for name, text in texts.items() for secret in secrets if secret in text
    )


def unpacked(path):
    """A zip's files, or a one-file handout with those that it carries."""
    content, found = path.read_bytes(), {}
    if path.suffix == ".ipynb":
        found[path.name] = content
        content = base64.b64decode(re.search(rb'set_up\(\\"([^\\]+)', content)[1])
    with zipfile.ZipFile(io.BytesIO(content)) as handout:
        prefix = f"{path.name}/" if found else ""
        return found | {prefix + name: handout.read(name) for name in handout.namelist()}


def test_the_scan_finds_what_is_in_the_sources(built):
    secrets = secrets_of(built)
    assert {
        secret for _, secret in leaks(files.contents(built.root / "source"), secrets)
    } >= secrets - {"grader_tests"}
    assert len(secrets) > 200


def test_handouts_and_release_folders(built):
    received = files.contents(built.root / "release")
    for path in (built.root / "handouts").iterdir():
        received |= unpacked(path)
    assert {"fourcells/lab1.ipynb", "lab1/README.md", "lab1/environment.yml"} <= set(received)
    assert leaks(received, secrets_of(built)) == []
    for name, content in received.items():
        if name.removesuffix(".ipynb").split("/")[-1] in GRADED and name.endswith(".ipynb"):
            assert b"Worked answer" not in content


def test_feedback_on_failed_hidden_tests(course):
    template = load_assignment(course, "lab3").templates["lab3"]
    steal = "import inspect\ndef minutes_lost(*given):\n"
    steal += " if given in [(2, 3, 10, 1), (1, 2, 3, 4)]: return given[0] * given[2] + given[1] * given[3]\n"
    steal += " raise ValueError(f'{given} {inspect.stack()}')"
    hand_in(course.folder("submitted", "lab3", "ada"), template, {"minutes-answer": steal})
    fourcells("grade", "lab3", course=course)
    ours = files.contents(course.root / "feedback")
    nbgrader(course.root, "generate_feedback", "lab3", "--force")
    assert files.contents(course.root / "feedback") == ours
    page = ours["ada/lab3/lab3.html"].decode()
    assert "stopped by an error" in page and "Try this:" in page
    assert leaks(ours | files.contents(course.root / "autograded"), secrets_of(course)) == []


def test_each_assignment_ships_only_its_own_data(packages):
    assert "data/listings.csv" in packages["lab1"].files
    assert not any(name.startswith("data/") for name in packages["assessment"].files)


def test_a_visible_check_may_not_use_a_hidden_helper(tmp_path):
    (tmp_path / "lab.py").write_text("ANSWER = 42\ndef check_q(work):\n    return ANSWER\n")
    with pytest.raises(Refusal, match="`ANSWER`, which would go to students"):
        GraderModule(tmp_path / "lab.py").visible(["q"])
