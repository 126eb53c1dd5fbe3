"""Follow docs/hub.md for real: one instructor, two students, and a week in Chromium."""

import contextlib
import csv
import grp
import json
import os
import pwd
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from fourcells.model.loading import load_assignment
from fourcells.proof.known import filled_in, reference
from labkit.handing_in import READY

pytestmark = pytest.mark.hub

REPOSITORY = Path(__file__).parent.parent
PATIENCE = 120_000
COMMENT = "Good, but give a number from the table."


@dataclass
class Hub:
    root: Path
    url: str
    process: psutil.Process
    # By the names that the guide uses.
    accounts: dict[str, str]
    passwords: dict[str, str]

    def home(self, who):
        return self.root / "home" / self.accounts[who]

    @property
    def course(self):
        return self.home("grace") / "course"

    def run(self, who, *command):
        programs = self.root / ("instructor" if who == "grace" else "student") / "bin"
        return subprocess.run(
            ["runuser", "-u", self.accounts[who], "--", *map(str, command)],
            cwd=self.course if who == "grace" else self.home(who),
            env={"PATH": f"{programs}:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )

    def do(self, who, *command):
        done = self.run(who, *command)
        assert done.returncode == 0, done.stdout
        return done.stdout


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.3)


def free_ports(count):
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


def listening(process):
    found = set()
    for each in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            found |= {c.laddr for c in each.net_connections() if c.status == psutil.CONN_LISTEN}
    return found


def stop(process):
    started = [process, *process.children(recursive=True)]
    process.terminate()
    for survivor in psutil.wait_procs(started, timeout=30)[1]:
        survivor.kill()
    psutil.wait_procs(started, timeout=10)


def remove_accounts(root):
    for account in pwd.getpwall():
        if Path(account.pw_dir).is_relative_to(root):
            subprocess.run(["userdel", account.pw_name], check=True)
    if root.name in {group.gr_name for group in grp.getgrall()}:
        subprocess.run(["groupdel", root.name], check=True)


@pytest.fixture(scope="module")
def hub():
    if os.geteuid() != 0:
        pytest.fail("This test makes system accounts. Run it as root.")
    with contextlib.ExitStack() as stack:
        # Other accounts cannot enter pytest's own temporary folder.
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fourcells-hub-")))
        scratch.chmod(0o755)
        clone = scratch / "clone"
        shutil.copytree(
            REPOSITORY, clone, symlinks=True, ignore=shutil.ignore_patterns(".*", "build")
        )
        tag = secrets.token_hex(4)
        root = scratch / f"class-{tag}"
        accounts = {who: f"{who}-{tag}" for who in ("grace", "ada", "ben")}
        guide = (REPOSITORY / "docs/hub.md").read_text().replace("/srv/fourcells", str(root))
        guide = re.sub(r"(?<= )(grace|ada|ben)\b", lambda name: accounts[name[0]], guide)
        install, start = re.findall(r"(?s)```sh\n(.*?)```", guide)

        stack.callback(remove_accounts, root)
        printed = subprocess.check_output(["bash", "-ec", install], cwd=clone, text=True)
        passwords = dict(line.split() for line in printed.splitlines())

        # Only the ports change: the address is the shipped one.
        ports = free_ports(3)
        config = root / "hub/jupyterhub_config.py"
        config.write_text(config.read_text().replace(":8000", f":{ports[0]}"))
        options = [
            f"--JupyterHub.hub_port={ports[1]}",
            f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{ports[2]}",
        ]
        process = psutil.Popen([*start.split(), *options], cwd=clone)
        stack.callback(stop, process)
        wait_for(lambda: set(ports) <= {at.port for at in listening(process)}, "the hub")
        yield Hub(root, f"http://127.0.0.1:{ports[0]}", process, accounts, passwords)


def sign_in(browser, hub, name, password):
    page = browser.new_context(viewport={"width": 1400, "height": 900}).new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(f"{hub.url}/hub/login")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.locator("#login_submit").click()
    return page


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


def press(page, hub, button):
    """Press one of lab1's buttons in Manage Assignments."""
    page.goto(f"{hub.url}/user/{hub.accounts['grace']}/formgrader")
    page.locator("tr", has_text="lab1").locator(f"td.{button} a").click()
    shows(page.locator("#success-modal, #error-modal"), "Successfully")


def open_assignment_list(page):
    page.get_by_role("menuitem", name="Nbgrader").click()
    page.get_by_role("menuitem", name="Assignment List").click()


@pytest.fixture(scope="module")
def pages(hub, browser):
    return {
        who: sign_in(browser, hub, name, hub.passwords[name]) for who, name in hub.accounts.items()
    }


@pytest.fixture(scope="module")
def submitted(hub, pages, built):
    """Ada answers everything, and Ben all but the last function. Gives what Validate said."""
    pages["grace"].wait_for_url("**/fourcells/mark**")
    press(pages["grace"], hub, "release")
    template = load_assignment(built, "lab1").templates["lab1"]
    right = reference(template)
    last = [cell for cell in right if cell.endswith("-answer")][-1]
    work = {"ada": right, "ben": {cell: code for cell, code in right.items() if cell != last}}
    verdicts = {}
    for who, answers in work.items():
        page = pages[who]
        open_assignment_list(page)
        page.get_by_role("button", name="Fetch", exact=True).click()
        fetched = page.locator("#fetched_assignments_list")
        fetched.get_by_text("lab1", exact=True).first.click()
        (hub.home(who) / "lab1/lab1.ipynb").write_text(json.dumps(filled_in(template, answers)))
        fetched.get_by_role("button", name="Validate").click()
        verdicts[who] = page.locator(".jp-Dialog-body").inner_text()
        page.locator(".jp-Dialog").get_by_role("button", name="OK").click()
        fetched.get_by_role("button", name="Submit").click()
        shows(page.locator("#submitted_assignments_list"), "lab1")
    return verdicts


@pytest.fixture(scope="module")
def returned(hub, pages, submitted):
    """Collect, grade, mark Ada's written answer, and release the feedback."""
    page, name = pages["grace"], hub.accounts["grace"]
    press(page, hub, "collect")

    page.goto(f"{hub.url}/hub/user-redirect/lab")
    page.locator(".jp-LauncherCard", has_text="Terminal").click()
    page.locator(".xterm-screen").click()
    page.wait_for_timeout(2000)
    page.keyboard.type("fourcells grade lab1; echo $? > status\n")
    status = hub.course / "status"
    wait_for(lambda: status.exists() and status.read_text(), "fourcells grade")
    assert status.read_text() == "0\n"

    page.goto(f"{hub.url}/user/{name}/fourcells/mark")
    page.get_by_role("link", name="Question 6").click()
    shows(page.locator("#body"), "The student's own results")
    page.keyboard.type(f"f{hub.accounts['ada']}\n")
    shows(page.locator("#body"), "The student's own results")
    with page.expect_response(lambda r: r.url.endswith("/call/save") and r.ok):
        page.keyboard.type(f"12c{COMMENT}\n")

    press(page, hub, "generate-feedback")
    press(page, hub, "release-feedback")


def test_validate_tells_finished_work_from_unfinished(submitted):
    assert "passes all the tests" in submitted["ada"]
    assert "failed" in submitted["ben"]


def test_each_student_gets_their_own_feedback(hub, pages, returned):
    hub.do("grace", "fourcells", "grade", "lab1")
    with (hub.course / "results/lab1/grades.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    ada, ben = (rows[hub.accounts[who]] for who in ("ada", "ben"))
    assert float(ada["score"]) == float(ada["auto_max"]) + 2
    assert 0 < float(ben["score"]) < float(ben["auto_max"])

    for who, row in (("ada", ada), ("ben", ben)):
        page = pages[who]
        page.get_by_role("button", name="Fetch Feedback").click()
        page.get_by_text("view feedback").click()
        page.locator(".jp-DirListing-item", has_text="lab1.html").dblclick()
        feedback = page.frame_locator(".jp-HTMLViewer iframe").locator("body")
        shows(feedback, f"{row['score']} of {row['max_score']} points")
        assert (COMMENT in feedback.inner_text()) == (who == "ada")
        assert "Rubric" not in feedback.inner_text()


def test_a_student_cannot_read_the_source_or_anothers_work(hub, returned):
    exchange = hub.root / "exchange/fourcells"
    hub.do("ben", "cat", exchange / "outbound/lab1/lab1.ipynb")
    (solutions,) = hub.root.glob("instructor/lib/*/site-packages/fourcells/content/labs/lab1.py")
    private = [
        solutions,
        hub.root.parent / "clone/labs/lab1.py",
        hub.course / "source/lab1/lab1.ipynb",
        hub.course / "gradebook.db",
        hub.root / "hub/cookie_secret",
        hub.home("ada") / "lab1/lab1.ipynb",
    ]
    for path in private:
        assert path.is_file()
        assert "Permission denied" in hub.run("ben", "cat", path).stdout, path
    for folder in (exchange / "inbound", exchange / "feedback"):
        assert any(folder.iterdir())
        assert "Permission denied" in hub.run("ben", "ls", folder).stdout, folder
    assert "No module named" in hub.run("ben", "python", "-c", "import fourcells").stdout
    assert "not permitted" in hub.run("ben", "mv", exchange, exchange.with_name("moved")).stdout


def test_a_student_has_no_formgrader_and_no_other_server(hub, pages, submitted):
    def status(who, server, path):
        tab = pages[who].context.new_page()
        with contextlib.closing(tab):
            return tab.goto(f"{hub.url}/user/{hub.accounts[server]}/{path}").status

    assert status("grace", "grace", "formgrader") == 200
    assert status("ben", "ben", "formgrader") == 404
    assert status("ben", "grace", "formgrader") == 403
    assert status("ben", "ben", "fourcells/mark") == 404
    assert status("ben", "grace", "fourcells/mark") == 403
    assert status("ben", "ada", "files/lab1/lab1.ipynb") == 403
    page = pages["ben"]
    page.get_by_role("menuitem", name="Nbgrader").click()
    shows(page.locator(".lm-Menu"), "Assignment List")
    assert "Formgrader" not in page.locator(".lm-Menu").inner_text()
    page.keyboard.press("Escape")


def test_a_notebook_runs_in_an_encrypted_kernel(hub, pages, submitted):
    page = pages["ada"].context.new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(f"{hub.url}/user/{hub.accounts['ada']}/lab/workspaces/work/tree/lab1/lab1.ipynb")
    shows(page.locator("#jp-main-statusbar"), "Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    shows(page.locator(".jp-Notebook"), READY)
    (connection,) = hub.home("ada").glob(".local/share/jupyter/runtime/kernel-*.json")
    assert json.loads(connection.read_text())["curve_secretkey"]
    page.close()


def test_collect_refuses_a_false_name_and_leaves_out_links(hub):
    ada, ben = hub.accounts["ada"], hub.accounts["ben"]
    inbound = hub.root / "exchange/fourcells/inbound"
    hub.do("grace", "nbgrader", "release_assignment", "lab2")
    for who in ("ada", "ben"):
        hub.do(who, "nbgrader", "fetch_assignment", "lab2")
        hub.do(who, "touch", f"lab2/from-{who}")
        hub.do(who, "nbgrader", "submit", "lab2")
    hub.do("ben", "nbgrader", "submit", "lab2", "--student", ada)
    hub.do("ben", "mkdir", inbound / f"{ben}+lab2+no-date")
    (own,) = inbound.glob(f"{ben}+lab2+2*")
    hub.do("ben", "ln", "-sf", hub.course / "source/lab2/lab2.ipynb", own / "lab2.ipynb")
    hub.do("ben", "ln", "-s", hub.course / "source", own / "source")
    hub.do("ben", "cp", own / "README.md", own / "timestamp.txt")
    hub.do("ben", "rm", own / "submission_secret.txt")

    log = hub.do("grace", "nbgrader", "collect", "lab2")
    assert f"it was handed in by {ben}" in log
    collected = {
        name: {path.name for path in (hub.course / "submitted" / name / "lab2").iterdir()}
        for name in (ada, ben)
    }
    assert collected[ada] - collected[ben] == {"from-ada", "lab2.ipynb"}
    assert collected[ben] - collected[ada] == {"from-ben"}
    assert "No newer submission" in hub.do("grace", "nbgrader", "collect", "lab2", "--update")


def test_only_a_members_own_password_signs_in(hub, browser):
    ada, ben = hub.accounts["ada"], hub.accounts["ben"]
    assert len(set(hub.passwords.values())) == 3
    page = sign_in(browser, hub, ada, hub.passwords[ben])
    shows(page.locator(".login_error"), "Invalid username or password")

    late = f"late-{secrets.token_hex(4)}"
    printed = subprocess.check_output([REPOSITORY / "hub/add-users.sh", hub.root, late], text=True)
    page = sign_in(browser, hub, *printed.split())
    page.wait_for_url(f"**/user/{late}/lab**")
    subprocess.run(["gpasswd", "--delete", late, hub.root.name], check=True)
    page = sign_in(browser, hub, *printed.split())
    shows(page.locator(".login_error"), "Invalid username or password")


def test_nothing_listens_beyond_this_machine(hub, submitted):
    assert {address.ip for address in listening(hub.process)} == {"127.0.0.1"}


def test_setup_refuses_a_clone_that_students_could_read(hub):
    clone, target = hub.root.parent / "open", hub.root.parent / f"second-{secrets.token_hex(4)}"
    shutil.copytree(REPOSITORY / "hub", clone / "hub")
    clone.chmod(0o755)
    command = [clone / "hub/setup.sh", target, target.name]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Students could read the solutions" in done.stderr
    assert not target.exists()
