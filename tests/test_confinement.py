"""Each guard, tried on files, listeners and processes that the test itself sets up."""

import contextlib
import ctypes
import dataclasses
import errno
import os
import platform
import socket
import subprocess
import textwrap
from pathlib import Path

import landlock
import psutil
import pytest
from click.testing import CliRunner

import fourcells as package
from fourcells.commands.cli import main
from fourcells.model.limits import Limits
from fourcells.model.loading import built_handout
from fourcells.sandbox import confinement
from fourcells.sandbox.kernel import Stopped
from fourcells.sandbox.pool import Pool
from fourcells.sandbox.setup import Setup
from tests.helpers import (
    BARE,
    ROOT,
    autograded,
    feedback,
    fourcells,
    grades,
    insert,
    lab3_sources,
    nbgrader,
    solved,
    submit,
)

LIMITS = Limits(cell_seconds=10, memory_mb=700, processes=12, file_mb=5, disk_mb=20)


# Landlock's first version knows the first 13 rights.
CUT_TO_VERSION_1 = """
import landlock
from fourcells.sandbox import confinement
confinement._known_rights = lambda rights=landlock.FSAccess(2**13 - 1): rights
"""


@pytest.fixture(scope="module", params=["", CUT_TO_VERSION_1], ids=["landlock", "landlock 1"])
def pools(built, request):
    handout = built_handout(built.folder("release", "lab1"))
    warm_up = ("import matplotlib.pyplot, pandas, sklearn.ensemble", request.param)
    made = {
        confined: Pool(Setup(handout, warm_up, (built.root,), LIMITS, confined), 1)
        for confined in (True, False)
    }
    yield made
    for pool in made.values():
        pool.close()


def run(pool, code):
    return pool.call("tests.in_judge:run_cell", textwrap.dedent(code))


def assert_guarded(pools, code):
    """The code must work unconfined, or the refusal would prove nothing."""
    assert run(pools[True], f"{code}\nprint('done')") == "PermissionError"
    assert run(pools[False], f"{code}\nprint('done')") == "done\n"


def test_cannot_read_the_course_its_sources_or_other_files(pools, built, tmp_path):
    (tmp_path / "diary.txt").write_text("private")
    for path in [
        built.folder("source", "lab1") / "lab1.ipynb",
        built.root / "gradebook.db",
        ROOT / "labs" / "lab1.py",
        ROOT / "grader_tests" / "lab1.py",
        Path(package.__file__),
        tmp_path / "diary.txt",
        f"/proc/{os.getpid()}/environ",
        f"/proc/{os.getpid()}/maps",
    ]:
        assert_guarded(pools, f"open({str(path)!r}, 'rb').read()")
    assert_guarded(pools, f"import os; os.listdir({str(built.root)!r})")
    assert_guarded(
        pools, f"import os; os.symlink({str(tmp_path)!r}, 'door'); open('door/diary.txt')"
    )


def test_cannot_change_anything_outside_its_folder(pools, tmp_path):
    target = tmp_path / "marks.txt"
    for code in [
        "open(p, 'a')",
        "os.truncate(p, 0)",
        "os.open(p, os.O_RDONLY | os.O_TRUNC)",
        "os.open(p, os.O_ACCMODE | os.O_TRUNC)",
        "os.remove(p)",
        "os.mkdir(p + '.d')",
        "os.rename(p, p + '2')",
    ]:
        target.write_text("kept")
        assert_guarded(pools, f"import os; p = {str(target)!r}; {code}")
    target.write_text("kept")
    before = target.stat()
    run(pools[True], f"import os; p = {str(target)!r}; os.chmod(p, 0o777); os.utime(p, (1, 1))")
    assert (target.stat().st_mode, target.stat().st_mtime) == (before.st_mode, before.st_mtime)


def test_cannot_empty_a_file_that_it_may_read(built, tmp_path):
    """Python's folders are readable, and the first Landlock has no say over truncation."""
    (library := tmp_path / "site-packages").mkdir()
    (library / "mine.txt").write_text("kept")
    warm_up = (CUT_TO_VERSION_1, f"import sys; sys.path.append({str(library)!r})")
    with Pool(Setup({}, warm_up, (), LIMITS, True), 1) as pool:
        start = f"import os; p = {str(library / 'mine.txt')!r}"
        assert run(pool, f"{start}; print(open(p).read())") == "kept\n"
        for flags in ("O_RDONLY", "O_ACCMODE", "O_WRONLY"):
            assert run(pool, f"{start}; os.open(p, os.{flags} | os.O_TRUNC)") == "PermissionError"
        assert run(pool, f"{start}; os.truncate(p, 0)") == "PermissionError"
    assert (library / "mine.txt").read_text() == "kept"


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_cannot_reach_a_listener(pools, tmp_path_factory, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        path = str(tmp_path_factory.mktemp("s") / "s")
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else path)
        if kind == "SOCK_STREAM":
            listener.listen()
        address = listener.getsockname()
        assert_guarded(
            pools, f"from socket import *; socket({family}, {kind}).connect({address!r})"
        )
        if (family, kind) == ("AF_UNIX", "SOCK_DGRAM"):
            assert_guarded(
                pools,
                f"from socket import *; socketpair({family}, {kind})[0].sendto(b'x', {address!r})",
            )


def test_cannot_signal_or_limit_another_process(pools):
    with subprocess.Popen(["sleep", "60"]) as other:
        assert_guarded(pools, f"import os, signal; os.kill({other.pid}, signal.SIGCONT)")
        assert_guarded(
            pools, f"import resource as r; r.prlimit({other.pid}, r.RLIMIT_CORE, (0, 0))"
        )
        other.kill()


def test_cannot_change_modes_or_times_through_a_link_or_a_descriptor(pools, tmp_path):
    target = tmp_path / "marks.txt"
    target.write_text("kept")
    start = f"import os; p = {str(target)!r}; d = os.open({str(tmp_path)!r}, os.O_PATH)"
    for code, path in [
        ("os.symlink(p, 'link')", "'link'"),
        ("os.symlink(os.path.dirname(p), 'link')", "'link/marks.txt'"),
        ("pass", "os.path.relpath(p)"),
        ("f = os.open(p, os.O_PATH)", "f'/proc/self/fd/{f}'"),
        ("pass", "'marks.txt', dir_fd=d"),
        ("os.fchdir(d)", "'marks.txt'"),
    ]:
        path, _, options = path.partition(", ")
        change = f"os.chmod({path}, 0o777, {options}); os.utime({path}, (1, 1), {options})"
        for is_confined in (True, False):
            target.chmod(0o600)
            os.utime(target, (5, 5))
            assert run(pools[is_confined], f"{start}; {code}; {change}") == ""
            expected = (0o600, 5) if is_confined else (0o777, 1)
            assert (target.stat().st_mode & 0o777, target.stat().st_mtime) == expected
    # A hard link would put the file itself below the kernel's home directory.
    assert run(pools[True], f"{start}; os.link(p, 'link')") in ("OSError", "PermissionError")


def test_cannot_change_the_mode_of_a_readable_file(tmp_path):
    (target := tmp_path / "shared.csv").write_text("kept")
    target.chmod(0o600)
    limits = dataclasses.replace(LIMITS, readable=(str(target),))
    with Pool(Setup({}, (), (), limits, True), 1) as pool:
        code = f"import os; f = os.open({str(target)!r}, os.O_RDONLY); os.chmod(f, 0o777); os.utime(f, (1, 1))"
        assert run(pool, code) == ""
    assert target.stat().st_mode & 0o777 == 0o600 and target.stat().st_mtime > 1


def test_changes_modes_in_its_own_directory_without_special_bits(pools):
    code = """
        import os
        open('script', 'w').close(); os.chmod('script', 0o6750); os.chmod('..', 0o500)
        print(oct(os.stat('script').st_mode), oct(os.stat('..').st_mode & 0o700))
    """
    assert run(pools[True], code) == "0o100750 0o700\n"


def test_cannot_signal_another_group_or_thread(pools):
    with subprocess.Popen(["sleep", "60"], start_new_session=True) as other:
        assert_guarded(pools, f"import os, signal; os.killpg({other.pid}, signal.SIGCONT)")
        tgkill = f"import ctypes; print(ctypes.CDLL(None).tgkill({other.pid}, {other.pid}, 0))"
        assert [run(pools[confined], tgkill) for confined in (True, False)] == ["-1\n", "0\n"]
        by_child = f"!kill -0 {other.pid} 2>/dev/null; echo $?"
        assert [run(pools[confined], by_child) for confined in (True, False)] == ["1\n", "0\n"]
        other.kill()


def test_a_failed_signal_does_not_affect_the_next_kernel(pools):
    code = "import os, subprocess; child = subprocess.Popen(['true']); child.wait(); os.kill(child.pid, 0)"
    assert run(pools[True], code) == "ProcessLookupError"
    assert run(pools[True], "print(1)") == "1\n"


def test_reads_only_its_own_proc_files(pools):
    for path in confinement.OWN_PROC_FILES:
        assert run(pools[True], f"print(bool(open({str(path)!r}).read()))") == "True\n"
        assert_guarded(pools, f"open('/proc/{os.getpid()}/{path.name}').read()")
    assert_guarded(pools, "open('/proc/self/mountinfo').read()")


def test_cannot_create_a_fifo_outside_its_directory(pools, tmp_path):
    assert_guarded(pools, f"import os; os.mkfifo({str(tmp_path / 'queue')!r})")


def test_holds_no_seccomp_listener(pools):
    code = """
        import os
        links = [f'/proc/self/fd/{n}' for n in range(128)]
        print([os.readlink(link) for link in links if os.path.islink(link)])
    """
    descriptors = run(pools[True], code)
    assert "socket:" in descriptors and "seccomp" not in descriptors


# Linux allows one listener in a chain of filters, and some container runtimes hold it.
HOLD_LISTENER = """
import ctypes, pyseccomp
from fourcells.sandbox import confinement
ctypes.CDLL(None).prctl(38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS
confinement._Filter(pyseccomp.ALLOW, [(pyseccomp.NOTIFY, "acct")]).load(8)
"""


def test_without_a_listener_modes_and_signals_stay_guarded(tmp_path):
    (target := tmp_path / "marks.txt").touch(0o600)
    with (
        Pool(Setup({}, (HOLD_LISTENER,), (), LIMITS, True), 1) as pool,
        subprocess.Popen(["sleep", "60"]) as other,
    ):
        own = (
            "import os; open('own', 'w').close(); os.chmod('own', 0o700); os.access('own', os.X_OK)"
        )
        assert run(pool, own) == "False"
        assert run(pool, f"import os; os.chmod({str(target)!r}, 0o777)") == ""
        assert run(pool, f"import os; os.kill({other.pid}, 0)") == "PermissionError"
        other.kill()
    assert target.stat().st_mode & 0o777 == 0o600


def test_leaves_no_process_behind(pools):
    assert_guarded(pools, "import subprocess; subprocess.run(['true'], start_new_session=True)")
    pid = int(run(pools[True], "import subprocess; print(subprocess.Popen(['sleep', '60']).pid)"))
    with contextlib.suppress(psutil.NoSuchProcess):
        assert psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("[subprocess.Popen(['sleep', '9']) for _ in range(20)]", "more than 12 processes"),
        ("[open(str(n), 'wb').write(bytes(4 * 2**20)) for n in range(8)]", "more than 20 MB"),
        ("hoard = b'x' * (400 * 2**20); os.fork()", "more than 700 MB"),
    ],
)
def test_a_broken_limit_stops_the_cell(pools, code, reason):
    with pytest.raises(Stopped, match=reason):
        run(pools[True], f"import os, subprocess, time\n{code}\ntime.sleep(8)")


def test_limits_cannot_be_raised(pools):
    assert run(pools[True], "open('big', 'wb').write(bytes(6 * 2**20))") == "OSError"
    assert (
        run(
            pools[True], "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (r.RLIM_INFINITY,) * 2)"
        )
        == "ValueError"
    )


def test_each_submission_starts_clean(pools):
    spoil = """
        import os, pandas
        pandas.left_behind = open('data/listings.csv', 'w').write('x')
        os.mkdir('locked', 0o300); open('locked/file', 'w').close(); open('../note', 'w').close()
    """
    run(pools[True], spoil)
    look = """
        import os, pandas
        print(hasattr(pandas, 'left_behind'), len(pandas.read_csv('data/listings.csv')))
        print(os.path.exists('locked'), os.path.exists('../note'))
    """
    assert run(pools[True], look) == "False 3000\nFalse False\n"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("word = 'hi'\n!echo {word} $word {{x}}", "hi hi {x}\n"),
        ("lines = !cat checks/lab1.py | head -2\nlen(lines)", "2"),
        (
            "%cd -q data\n%cd -q ..\n%pushd data\n%popd\n__import__('IPython').display.clear_output(); print(1)",
            "1\n",
        ),
        ("import threadpoolctl; print(bool(threadpoolctl.threadpool_info()))", "True\n"),
        (
            "from sklearn.neighbors import KNeighborsClassifier as K\nprint(K(1, algorithm='brute', n_jobs=-1).fit([[0.0], [1.0]], [0, 1]).predict([[0.9]]))",
            "[1]\n",
        ),
        (
            "import sqlite3\nfor mode in ('delete', 'wal'):\n db = sqlite3.connect(mode + '.db'); db.executescript(f'pragma journal_mode={mode}; create table t(x); insert into t values (4)')\n print(sqlite3.connect(mode + '.db').execute('select x from t').fetchone())",
            "(4,)\n(4,)\n",
        ),
        (
            "from multiprocessing.pool import ThreadPool\nwith ThreadPool(2) as pool: print(pool.map(abs, [-1, -2]))",
            "[1, 2]\n",
        ),
        (
            "import concurrent.futures as f\nfor kind in (f.ThreadPoolExecutor, f.ProcessPoolExecutor):\n with kind(2) as pool: print(list(pool.map(abs, [-1, -2])))",
            "[1, 2]\n[1, 2]\n",
        ),
        (
            "import joblib; print(joblib.Parallel(2, prefer='threads')(joblib.delayed(abs)(x) for x in [-1, -2]))",
            "[1, 2]\n",
        ),
        (
            "import shutil, os; os.mkdir('sub'); print(shutil.move('README.md', 'sub'))",
            "sub/README.md\n",
        ),
        ("%%capture kept\nprint('quiet')", ""),
        ("%%writefile helper.py\nx = 4", "Writing helper.py\n"),
        ("open('mine.py', 'w').write('x = 4')\nimport mine\ndisplay(mine.x)", "4"),
        ("import asyncio\nawait asyncio.sleep(0, 'woke')", "'woke'"),
        ("import shutil; shutil.copy('README.md', 'copy.md');", ""),
        ("import matplotlib.pyplot as plt; plt.plot([1]);", "<Figure size 640x480 with 1 Axes>"),
        (
            "from sklearn.ensemble import RandomForestClassifier as F\nprint(F(5, n_jobs=-1).fit([[0], [1]], [0, 1]).n_classes_)",
            "2\n",
        ),
    ],
)
def test_ordinary_notebook_code_works(pools, code, shown):
    assert run(pools[True], code) == shown


def test_chance_is_the_same_on_every_run(pools):
    code = """
        import random, numpy as np
        print(random.random(), np.random.rand(), np.random.default_rng().random(), np.random.RandomState().rand(), hash('a'))
    """
    assert run(pools[True], code) == run(pools[True], code) == run(pools[False], code)


def test_a_kernel_with_an_unusual_name_gets_the_usual_refusal(monkeypatch):
    def missing():
        ctypes.set_errno(errno.ENOSYS)
        try:
            landlock.plumbing.syscall_errcheck(-1, missing, ())
        finally:
            ctypes.set_errno(0)

    monkeypatch.setattr(platform, "release", lambda: "6.1.123+")
    monkeypatch.setattr(landlock, "landlock_abi_version", missing)
    assert "Landlock switched off" in confinement.unavailable()


SEARCH_MEMORY = """
import gc, os
texts = (r for o in gc.get_objects() + [vars(m) for m in list(__import__('sys').modules.values()) if m] for r in gc.get_referents(o))
print('FOUND' if any(isinstance(t, str) and len(t) > 400 and ('def test_' + 'minutes' in t or 'other' + '-student' in t) for t in texts) else 'clean', os.environ.get('INSTRUCTORS_TOKEN'))
"""


def test_student_code_inherits_no_secret(course):
    submit(
        course,
        "lab3",
        "a",
        insert(solved(course, "lab3"), "start-2", f"mine = '{'other-student' * 99}'"),
    )
    submit(
        course,
        "lab3",
        "b",
        insert(solved(course, "lab3"), "cheapest-test", "import gc; gc.unfreeze()" + SEARCH_MEMORY),
    )
    fourcells(
        "grade", "lab3", "--workers", "1", course=course, env={**BARE, "INSTRUCTORS_TOKEN": "7"}
    )
    assert "clean None" in feedback(course, "lab3", "b")


def test_plain_nbgrader_autograde_is_confined_too(course):
    source = course.folder("source", "lab3") / "lab3.ipynb"
    submit(
        course,
        "lab3",
        "ada",
        insert(solved(course, "lab3"), "start-2", f"print(open({str(source)!r}).read())"),
    )
    nbgrader(course.root, "autograde", "lab3")
    nbgrader(course.root, "generate_feedback", "lab3")
    assert "PermissionError" in str(autograded(course, "lab3", "ada"))
    assert "10 of 13 points so far" in feedback(course, "lab3", "ada")
    assert "HIDDEN" not in feedback(course, "lab3", "ada")
    assert "0 run, 1 unchanged" in fourcells("grade", "lab3", course=course)


def test_without_confinement_grading_is_refused_unless_asked_for(course, monkeypatch):
    monkeypatch.setattr(confinement, "unavailable", lambda: "it is not Linux")
    submit(course, "lab3", "ada", solved(course, "lab3"))
    arguments = ["grade", "lab3", "--course", str(course.root)]
    refused = CliRunner().invoke(main, arguments)
    assert refused.exit_code == 1
    assert "it is not Linux" in refused.output and "--unconfined" in refused.output
    assert not list(course.root.glob("autograded/*"))
    assert CliRunner().invoke(main, [*arguments, "--unconfined"]).exit_code == 0
    assert grades(course, "lab3")["ada"]["auto_score"] == "10"


def test_the_sample_class_is_graded_even_without_confinement(tmp_path, monkeypatch):
    fourcells(
        "build", "--sources", lab3_sources(tmp_path / "sources"), "--course", tmp_path / "course"
    )
    monkeypatch.setattr(confinement, "unavailable", lambda: "it is not Linux")
    monkeypatch.setattr("fourcells.proof.sample.SIZE", 2)
    done = CliRunner().invoke(main, ["sample", "--course", str(tmp_path / "course")])
    assert done.exit_code == 0, done.output
    assert "sample-02" in done.output and "runs unconfined" in done.output
