import contextlib
import copy
import csv
import io
import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
import zipfile
from pathlib import Path

import nbformat
from click.testing import CliRunner
from nbclient import NotebookClient
from nbgrader.api import Gradebook

from benchmarks.stock import ENVIRONMENT, SCRIPTS
from fourcells import files
from fourcells.authoring.handouts import write_exam_handout
from fourcells.commands.cli import main
from fourcells.model.loading import load_assignment
from fourcells.proof.known import filled_in, reference
from fourcells.results.standing import read_standings
from labkit.own_numbers import pick

ROOT = Path(__file__).parents[1]
GRADED = ["lab1", "lab2", "lab3", "team_shares", "assessment", "capstone", "lab4", "lab5", "lab6"]
# As when the environment is not activated.
BARE = {**os.environ, "PATH": os.defpath}


def fourcells(*arguments, course=None, code=0, **options):
    """Run the real command, and return all that it printed."""
    command = [SCRIPTS / "fourcells", *arguments, *(["--course", course.root] if course else [])]
    done = subprocess.run(command, capture_output=True, text=True, **{"env": BARE, **options})
    assert done.returncode == code, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def nbgrader(folder, *arguments):
    command = [SCRIPTS / "nbgrader", *arguments]
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def solved(course, name, **changes):
    """The reference notebook. A change such as table_answer="..." replaces that cell."""
    template = load_assignment(course, name).templates[name]
    changed = {"-".join(key.rsplit("_", 1)): text for key, text in changes.items()}
    return filled_in(template, reference(template) | changed)


def blank(course, name):
    return filled_in(load_assignment(course, name).templates[name], {})


def cell(notebook, cell_id):
    return next(each for each in notebook["cells"] if each.get("id") == cell_id)


def insert(notebook, after, source, kind="code"):
    """Add a cell, as a student would, after the one with this id."""
    new = {"id": secrets.token_hex(4), "cell_type": kind, "source": source, "metadata": {}}
    new |= {"outputs": [], "execution_count": None} if kind == "code" else {}
    notebook["cells"].insert(notebook["cells"].index(cell(notebook, after)) + 1, new)
    return notebook


def submit(course, name, student, content):
    """Hand in a notebook, or a dict of file names and their notebooks or bytes."""
    folder = course.folder("submitted", name, student)
    for filename, data in (
        {f"{name}.ipynb": content} if "nbformat" in content else content
    ).items():
        (folder / filename).parent.mkdir(parents=True, exist_ok=True)
        (folder / filename).write_bytes(
            data if isinstance(data, bytes) else json.dumps(data).encode()
        )


def read_csv(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def grades(course, name):
    return {row["student"]: row for row in read_csv(course.results(name) / "grades.csv")}


def feedback(course, name, student):
    return (course.folder("feedback", name, student) / f"{name}.html").read_text()


def autograded(course, name, student):
    return json.loads((course.folder("autograded", name, student) / f"{name}.ipynb").read_bytes())


def give_mark(course, name, student, cell_id, points, comment=None, extra=None):
    """What Formgrader stores when a marker types a score."""
    with course.gradebook() as gradebook:
        grade = gradebook.find_grade(cell_id, name, name, student)
        grade.manual_score, grade.needs_manual_grade = points, False
        grade.extra_credit = extra
        if comment:
            answer_id = cell_id.replace("-test", "-answer")
            gradebook.find_comment(answer_id, name, name, student).manual_comment = comment
        gradebook.db.commit()


def configure(course, *lines):
    with (course.root / "nbgrader_config.py").open("a") as file:
        file.write("\n" + "\n".join(lines) + "\n")


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


@contextlib.contextmanager
def jupyter(command, folder, home, port=0):
    """Start a Jupyter server on localhost, and give its address and token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    token, address = secrets.token_hex(8), f"http://127.0.0.1:{port}"
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    options += [f"--IdentityProvider.token={token}", "--LabApp.news_url=None"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--LabApp.extension_manager=readonly"]
    environment = {**BARE, "HOME": str(home)}
    server = subprocess.Popen(
        [*command, *options], cwd=folder, env=environment, stderr=subprocess.DEVNULL
    )

    def is_up():
        with contextlib.suppress(OSError):
            return urllib.request.urlopen(f"{address}/api", timeout=2).status == 200

    try:
        wait_for(is_up)
        yield address, token
    finally:
        server.terminate()
        server.wait(30)


JUPYTERLAB = [sys.executable, "-m", "jupyterlab"]


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, content in contents.items():
            file.writestr(
                name, content if isinstance(content, str | bytes) else json.dumps(content)
            )
    return buffer.getvalue()


def invoke(course, *arguments, code=0):
    """Run a command in this process, which saves starting one."""
    done = CliRunner().invoke(
        main, [*map(str, arguments), "--course", str(course.root)], catch_exceptions=False
    )
    assert done.exit_code == code, done.output
    return done.output


def grade_download(course, name, contents, *options, code=0):
    (course.root / "download.zip").write_bytes(zipped(contents))
    return invoke(course, "grade", name, course.root / "download.zip", *options, code=code)


def marks(course, name, student):
    """The student's marks, by the question's name."""
    (standing,) = read_standings(course, load_assignment(course, name), [student])
    return {mark.question.name: mark for mark in standing.marks}


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def copy_cell(notebook, cell_id, after, source=None):
    """As JupyterLab pastes one: with its metadata, and a new id."""
    twin = copy.deepcopy(cell(notebook, cell_id))
    twin |= {"id": f"copy-of-{cell_id}", "source": source or twin["source"]}
    notebook["cells"].insert(notebook["cells"].index(cell(notebook, after)) + 1, twin)


def move(notebook, cell_id, after):
    moved = cell(notebook, cell_id)
    notebook["cells"].remove(moved)
    notebook["cells"].insert(notebook["cells"].index(cell(notebook, after)) + 1, moved)


def strip(notebook, ids):
    for each in notebook["cells"]:
        each["metadata"] = {}
        if ids:
            each.pop("id", None)


def auto_scores(root, name):
    with Gradebook(f"sqlite:///{root}/gradebook.db") as gradebook:
        return {
            (submission.student_id, notebook.name, grade.name): (
                grade.auto_score,
                grade.needs_manual_grade,
            )
            for submission in gradebook.assignment_submissions(name)
            for notebook in submission.notebooks
            for grade in notebook.grades
        }


def run(notebook, folder, **options):
    """What each code cell shows, by its id."""
    node = nbformat.reads(json.dumps(notebook), 4)
    NotebookClient(node, allow_errors=True, **options).execute(cwd=folder)
    return {
        each.id: "".join(
            o.get("text") or "\n".join(o.get("traceback", [])) or o.data["text/plain"]
            for o in each.outputs
        )
        for each in node.cells
        if each.cell_type == "code"
    }


def read_handout(course, name):
    """The one-file handout. An exam's is written on request."""
    path = course.root / "handouts" / f"{name}.ipynb"
    return json.loads((path if path.exists() else write_exam_handout(course, name)).read_bytes())


def copy_sources(target, *names):
    for name in names:
        files.write(target / name, (ROOT / name).read_bytes())
    return target


def exam_sources(target):
    tests = [f"grader_tests/{name}.py" for name in ("exam", "exam_leaks", "cases")]
    return copy_sources(target, "assignments/exam.py", *tests)


def one_file(course, name, assignment=None, **changes):
    """The one-file handout, with its answers filled in."""
    notebook = read_handout(course, name)
    template = load_assignment(course, assignment or name).templates[name]
    answers = reference(template) | {"-".join(k.rsplit("_", 1)): v for k, v in changes.items()}
    for each in notebook["cells"]:
        each["source"] = answers.get(each["id"], each["source"])
    return notebook


def lab3_sources(target):
    """An editable copy of one lab, which builds in a moment."""
    return copy_sources(target, "labs/lab3.py", "grader_tests/lab3.py", "grader_tests/cases.py")


def read_exam_numbers(course, name="exam"):
    return json.loads((course.folder("release", name) / f"checks/{name}.numbers.json").read_bytes())


def make_answered_exam(course, exam, typed, like=None, name="exam", **changes):
    """A notebook with the id `typed`, and the answers that are right for the id `like`."""
    notebook, pools = read_handout(course, name), read_exam_numbers(course, name)
    cell(notebook, "id-answer")["source"] = f"student_id = {typed!r}" if typed else "student_id = ..."  # fmt: skip
    for section in exam.sections.values():
        for question, test in section.tests.items() if section.name in pools["pools"] else []:
            right = test.answers(pick(pools, section.name, like or typed))
            lines = [f"{k} = {v!r}" if isinstance(v, str) else f"{k} = float('{v:.3f}')" for k, v in right.items()]  # fmt: skip
            cell(notebook, f"{question}-answer")["source"] = changes.get(question, "\n".join(lines))
    return notebook
