"""The hand-in cell outside JupyterLab, and its time limit. VS Code and Colab are stand-ins."""

import json

import pytest
from jupyter_client.manager import start_new_kernel

from labkit import afresh, folder
from tests.helpers import cell, insert, one_file, run

WRONG = "def minutes_lost(a, b, c, d): return a * d + b * c"
# Colab's blocking_request returns None when the client does not reply in time.
SILENT_COLAB = """import sys, types
def blocking_request(name, timeout_sec): print("timeout", timeout_sec)
sys.modules["google.colab"] = types.SimpleNamespace(_message=types.SimpleNamespace(blocking_request=blocking_request))"""
SPIN = """import time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass"""


class Session:
    """A kernel in `directory` that has run all the cells of a solved lab 3, but the last."""

    def __init__(self, client, directory, notebook):
        self.client, self.directory, self.notebook = client, directory, notebook
        for each in notebook["cells"][:-1]:
            if each["cell_type"] == "code":
                self.execute("".join(each["source"]))

    def execute(self, code, **metadata):
        """Return the output of `code`, sent with `metadata` as an editor would."""
        request = self.client.session.msg("execute_request", {"code": code, "silent": False}, metadata=metadata)  # fmt: skip
        self.client.shell_channel.send(request)
        output = ""
        while True:
            reply = self.client.get_iopub_msg(timeout=60)
            content = reply["content"]
            if reply["parent_header"].get("msg_id") == request["header"]["msg_id"]:
                output += content.get("text", "") + "\n".join(content.get("traceback", []))
                if content.get("execution_state") == "idle":
                    return output

    def save(self, filename, notebook=None):
        (self.directory / filename).write_text(json.dumps(notebook or self.notebook))

    def hand_in(self, **metadata):
        return self.execute('labkit.hand_in("lab3")', **metadata)


@pytest.fixture
def session(built, tmp_path):
    (directory := tmp_path / "work").mkdir()
    manager, client = start_new_kernel(cwd=directory)
    try:
        yield Session(client, directory, one_file(built, "lab3"))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def assert_no_verdict(output, reason):
    assert output.startswith("The notebook has not been checked.") and reason in output
    assert "Question" not in output and "Hand in" not in output


def test_an_unknown_editor_gets_no_verdict_on_a_blank_or_ambiguous_file(session, built):
    session.save("lab3.ipynb", json.loads((built.root / "handouts/lab3.ipynb").read_bytes()))
    assert_no_verdict(session.hand_in(), "No saved file in")
    session.save("mine.ipynb")
    assert session.hand_in().endswith("Hand in this one file: mine.ipynb\n")
    session.save("copy.ipynb", one_file(built, "lab3", compare_written="Another."))
    assert_no_verdict(session.hand_in(), "which file is this notebook: copy.ipynb, mine.ipynb")
    output = session.execute('labkit.hand_in("lab3", "copy.ipynb")')
    assert output.endswith("This result is for copy.ipynb, which may not be the open notebook.\n")

    session.directory.rename(session.directory.with_name("renamed"))
    for output in (session.hand_in(), session.execute('labkit.check("lab3", "minutes")')):
        assert "was moved or renamed. Restart" in output


def test_with_no_answer_run_no_file_is_known_to_be_open(built, tmp_path):
    notebook = one_file(built, "lab3")
    (tmp_path / "lab3.ipynb").write_text(json.dumps(notebook))
    notebook["cells"] = [cell(notebook, "set-up"), cell(notebook, "hand-in")]
    assert_no_verdict(run(notebook, tmp_path)["hand-in"], "run all the cells")


def test_vs_code_gets_no_verdict_on_a_file_that_lacks_an_edit(session):
    session.execute(f"__vsc_ipynb_file__ = {str(session.directory / 'mine.ipynb')!r}")
    session.save("mine.ipynb")
    right = cell(session.notebook, "minutes-answer")["source"]
    for code, name in [(WRONG, "minutes_lost"), (f"{right}\nmessages.clear()", "minutes_lost"), ("thresholds = [0.5]", "thresholds")]:  # fmt: skip
        session.execute(right)
        session.execute(code)
        assert_no_verdict(session.hand_in(), f"`{name}` in the saved mine.ipynb differs")
    session.save("mine.ipynb", insert(session.notebook, "compare-written", "thresholds=[ .5 ]  # Formatted"))  # fmt: skip
    assert "Every question is answered" in session.hand_in()


def test_only_colabs_own_page_is_given_long_to_reply(session):
    session.save("uploaded.ipynb")
    session.execute(SILENT_COLAB)
    page = session.hand_in(colab={"cell_id": "hand-in"})
    unknown = session.hand_in()
    extension = session.hand_in(cellId="vscode-notebook-cell:/home/ada/lab3.ipynb#X1")
    session.execute(r"__vsc_ipynb_file__ = 'c:\\Users\\ada\\lab3.ipynb'")
    assert session.hand_in() == extension
    assert page.startswith("timeout 20\n") and "Download .ipynb" in page
    assert unknown.startswith("timeout 2\n") and "from VS Code" in unknown
    assert extension.startswith("? Question 1") and "Save the notebook in VS Code" in extension
    assert "Download" not in extension
    assert not any("uploaded" in output or "✓" in output for output in (page, unknown, extension))


def test_the_limit_is_the_courses(session):
    path = session.directory / "checks/lab3.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"cell_seconds": 0.5}))
    session.save("lab3.ipynb", insert(session.notebook, "start-2", "while True: pass"))
    assert "It ran for more than 0.5 seconds." in session.hand_in()


def run_limited(cells, seconds):
    with afresh.new_python([], [], seconds) as run_cells:
        return [result.message for result in run_cells(cells)]


def test_processor_time_and_idle_time_are_limited_separately():
    cells = [SPIN, "spin(0.6); time.sleep(0.6)", "time.sleep(60)"]
    assert run_limited(cells, 1) == ["", "", "It waited for more than 1 seconds."]


def test_a_child_process_counts_and_is_stopped():
    cells = ["import subprocess, sys; subprocess.run([sys.executable, '-c', 'while True: pass'])"]
    assert run_limited(cells, 0.5) == ["It ran for more than 0.5 seconds."]


def test_each_call_from_a_check_has_its_own_limit(tmp_path, monkeypatch):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/lab.py").write_text(
        "QUESTIONS = {'q': {'title': 'Q', 'lesson': None, 'praise': 'passes'}}\n"
        "def check_q(work):\n    for _ in range(4): work.call('spin', 0.3)"
    )
    monkeypatch.setattr(folder, "path", tmp_path)
    with afresh.new_python([], ["checks/lab.py"], 0.7) as run_cells:
        _, check = run_cells([SPIN, "import labkit; labkit.check('lab', 'q')"])
    assert check.printed == "✓ Q: passes\n"
