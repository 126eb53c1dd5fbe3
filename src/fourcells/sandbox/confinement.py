"""What student code may touch. Landlock guards files; a seccomp allow-list guards the rest."""

import contextlib
import ctypes
import errno
import fcntl
import os
import site
import socket
import stat
import struct
import sys
import termios
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from fourcells.model.sources import LABKIT, PACKAGE
from fourcells.sandbox import broker
from fourcells.sandbox.setup import Setup

SYSTEM_PATHS = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/share/fonts /usr/share/zoneinfo
    /usr/share/terminfo /etc/ld.so.cache /etc/localtime /etc/mime.types
    /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
"""
# Libraries size their thread pools and caches from these files of the process's control group.
CGROUP_LIMIT_FILES = "cpu.max memory.max cpu.cfs_quota_us cpu.cfs_period_us memory.limit_in_bytes"
# threadpoolctl, DuckDB and psutil read these about their own process.
OWN_PROC_FILES = [
    Path("/proc/self", name) for name in ("maps", "cgroup", "stat", "statm", "status", "limits")
]
# Absent, and so refused: sockets, ptrace, new sessions and namespaces, mounts,
# shared memory, io_uring, raising a limit, and all that only root may do.
ALLOWED_CALLS = """
    futex read write mmap munmap brk newfstatat fstat close lseek mprotect mremap madvise
    access alarm arch_prctl chdir clock_getres clock_gettime clock_nanosleep close_range
    copy_file_range creat dup dup2 dup3 epoll_create epoll_create1 epoll_ctl epoll_pwait epoll_wait
    eventfd2 execve exit exit_group faccessat faccessat2 fadvise64 fchdir fdatasync fork fstatfs
    fsync ftruncate getcpu getcwd getdents getdents64 getegid geteuid getgid getgroups getitimer
    getpeername getpgid getpgrp getpid getppid getrandom getresgid getresuid getrlimit getrusage
    getsockname getsockopt gettid gettimeofday getuid link linkat lstat membarrier mkdir mkdirat
    msync nanosleep pause pipe pipe2 poll ppoll pread64 pselect6 pwrite64 readlink readlinkat
    readv recvfrom rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigprocmask
    rt_sigreturn rt_sigsuspend rt_sigtimedwait sched_getaffinity sched_yield select sendfile sendto
    set_robust_list set_tid_address setitimer shutdown sigaltstack stat statfs statx symlink
    symlinkat sysinfo time times umask uname unlink unlinkat vfork wait4 waitid writev
    preadv preadv2 pwritev pwritev2 rt_sigpending sched_get_priority_max sched_get_priority_min
    timer_create timer_delete timer_gettime timer_settime
"""
# Landlock does not cover a file's owner, times or locks. These do nothing, so that tar and sqlite
# still work. The broker serves the calls that libc uses for a file's mode and times.
IGNORED_CALLS = "chown fchown fchownat lchown flock utime utimes"
# Callers treat ENOTSUP as a file system without the feature, and EPERM as a failure.
UNSUPPORTED_CALLS = """
    getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
    removexattr lremovexattr fremovexattr fallocate
"""
NEW_NAMESPACES = 0x7E020000
# From <linux/seccomp.h> and <linux/filter.h>.
SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER = 1, 8
BPF_INSTRUCTION_BYTES = 8


def unavailable() -> str:
    """Why this machine cannot confine, or nothing if it can."""
    if sys.platform != "linux":
        return "it is not Linux"
    import landlock

    try:
        landlock.landlock_abi_version()
    # While it words its error, the library trips over a kernel named like 6.1.123+.
    except landlock.LandlockError, ValueError:
        return "its kernel is older than Linux 5.13, or has Landlock switched off or forbidden"
    try:
        import pyseccomp  # noqa: F401
    except RuntimeError:
        return "libseccomp is not installed"
    return ""


class Confinement:
    """Prepared once, and entered by each forked process."""

    def __init__(self, scratch: Path, setup: Setup) -> None:
        from landlock import FSAccess

        self._roots = _readable_roots(setup.limits.readable)
        self._own = [
            (Path(os.devnull), FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE),
            (scratch, FSAccess.all() & ~(FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK)),
        ]
        reading = _reading_rules(self._roots, [*setup.secrets, scratch.parent])
        self._files = _ruleset([*reading, *self._own, (Path("/proc"), FSAccess.READ_FILE)])
        self._allow_list = _compile_allow_list()
        self._brokerless_filter = _compile_brokerless_filter()
        self._broker_filter = None
        with contextlib.suppress(OSError):  # libseccomp before 2.5 has no notifications.
            self._broker_filter = _compile_broker_filter()
        brokered_calls = (*broker.FILE_CALLS, *broker.SIGNAL_CALLS)
        self.brokered_names = {_resolve_syscall(name): name for name in brokered_calls}

    def enter(self, slot_socket: socket.socket) -> None:
        """Confine this process, and send the broker's listener on `slot_socket`.

        A file must pass both rulesets. The second cuts /proc down to OWN_PROC_FILES.
        """
        from landlock import FSAccess

        proc_files = [path for path in OWN_PROC_FILES if path.exists()]
        # /proc would make new files of these, which no rule covers, if nothing held them open.
        self._proc_descriptors = [os.open(path, os.O_PATH) for path in proc_files]
        everything = FSAccess.READ_FILE | FSAccess.EXECUTE | FSAccess.READ_DIR
        broad = [
            (root, everything if root.is_dir() else FSAccess.READ_FILE) for root in self._roots
        ]
        narrow = _ruleset(
            [*broad, *self._own, *((path, FSAccess.READ_FILE) for path in proc_files)]
        )
        self._files.apply()
        narrow.apply()
        if (listener := self._load_broker_filter()) is None:
            self._brokerless_filter.load()
        else:
            socket.send_fds(slot_socket, [b"L"], [listener])
            os.close(listener)
        self._allow_list.load()

    def _load_broker_filter(self) -> int | None:
        """Return its listener. A process can have only one, and LXD and WSL may hold that."""
        with contextlib.suppress(OSError):
            if self._broker_filter:
                return self._broker_filter.load(SECCOMP_FILTER_FLAG_NEW_LISTENER)
        return None


def _known_rights() -> Any:
    from landlock import FSAccess

    return FSAccess.all()


def _ruleset(rules: list[tuple[Path, Any]]) -> Any:
    from landlock import Ruleset

    # The library detects failure by ctypes' copy of errno, which the broker's calls can leave set.
    ctypes.set_errno(0)
    ruleset = Ruleset(_known_rights())
    for path, rights in rules:
        ruleset.allow(path, rules=rights & ruleset.restrict_rules)
    return ruleset


def _package_folders() -> list[Path]:
    named = site.getsitepackages([sys.prefix, sys.base_prefix])
    named += [path for path in sys.path if path.endswith("-packages")]
    return [Path(path) for path in named if os.path.isdir(path)]


def _readable_roots(more: Sequence[str]) -> set[Path]:
    parts = ("bin", "lib", "lib64", "pyvenv.cfg", "share/terminfo", "share/zoneinfo")
    python = [Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in parts]
    paths = [*map(Path, [*SYSTEM_PATHS.split(), *more]), *python, *_package_folders(), LABKIT]
    paths += _list_cgroup_limit_files()
    return {path.resolve() for path in paths if path.exists()}


def _list_cgroup_limit_files() -> list[Path]:
    """The paths of CGROUP_LIMIT_FILES in the root control group and in this process's own."""
    memberships = Path("/proc/self/cgroup")
    lines = memberships.read_text().splitlines() if memberships.exists() else []
    groups = {"", *(line.split(":", 2)[2].lstrip("/") for line in lines)}
    return [
        Path("/sys/fs/cgroup", controller, group, name)
        for controller in ("", "cpu", "memory")
        for group in groups
        for name in CGROUP_LIMIT_FILES.split()
    ]


def _reading_rules(roots: set[Path], secrets: list[Path]) -> list[tuple[Path, Any]]:
    from landlock import FSAccess

    # An installed fourcells carries the solutions.
    secrets = [*secrets, PACKAGE, *(folder / "fourcells" for folder in _package_folders())]
    rules = []
    for root in roots:
        for path in _without(root, [secret.resolve() for secret in secrets]):
            listing = FSAccess.READ_DIR if path.is_dir() else FSAccess(0)
            rules.append((path, FSAccess.READ_FILE | FSAccess.EXECUTE | listing))
    # Python must list a folder to import from it.
    return rules + [(folder, FSAccess.READ_DIR) for folder in _package_folders()]


def _without(path: Path, secrets: list[Path]) -> Iterator[Path]:
    """The path, or else as much below it as leaves the secrets out. Landlock can only allow."""
    if path in secrets or path.is_symlink() or not path.exists():
        return
    if any(path in secret.parents and secret.exists() for secret in secrets):
        for child in path.iterdir():
            yield from _without(child, secrets)
    else:
        yield path


class _Filter:
    """A seccomp filter that is compiled once, and loaded by each forked process."""

    def __init__(self, default_action: int, rules: list[tuple]) -> None:
        """Each rule is an action, a system call's name, and any conditions on its arguments."""
        from pyseccomp import SyscallFilter

        compiler = SyscallFilter(default_action)
        for action, name, *conditions in rules:
            if _resolve_syscall(name) >= 0:
                compiler.add_rule(action, name, *conditions)
        # The program fits a pipe's buffer, and a temporary file would fail on a full disk.
        read_end, write_end = os.pipe()
        with open(read_end, "rb") as reader:
            with open(write_end, "wb") as writer:
                compiler.export_bpf(writer)
            code = reader.read()
        self._code = ctypes.create_string_buffer(code)
        instruction_count = len(code) // BPF_INSTRUCTION_BYTES
        self._program = struct.pack("HP", instruction_count, ctypes.addressof(self._code))
        self._seccomp_number = _resolve_syscall("seccomp")

    def load(self, flags: int = 0) -> int:
        """Return the result of seccomp(2). pyseccomp's `load` does not return the listener."""
        arguments = (SECCOMP_SET_MODE_FILTER, flags, self._program)
        return broker.call_syscall(self._seccomp_number, *arguments)


def _resolve_syscall(name: str) -> int:
    from pyseccomp import Arch, resolve_syscall

    return resolve_syscall(Arch.NATIVE, name)


def _compile_broker_filter() -> _Filter:
    from pyseccomp import ALLOW, NOTIFY

    return _Filter(ALLOW, [(NOTIFY, name) for name in (*broker.FILE_CALLS, *broker.SIGNAL_CALLS)])


def _compile_brokerless_filter() -> _Filter:
    """The file calls do nothing, and only pid 0, the caller's process group, can be signalled."""
    from pyseccomp import ALLOW, ERRNO, NE, Arg

    rules: list[tuple] = [(ERRNO(0), name) for name in broker.FILE_CALLS]
    rules += [(ERRNO(errno.EPERM), name, Arg(0, NE, 0)) for name in broker.SIGNAL_CALLS]
    return _Filter(ALLOW, rules)


def _compile_allow_list() -> _Filter:
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

    rules: list[tuple] = []

    def add(action: int, name: str, *conditions: Arg) -> None:
        rules.append((action, name, *conditions))

    # The broker's filter decides its own calls: of two filters, the stricter action applies.
    for name in (*ALLOWED_CALLS.split(), *broker.FILE_CALLS, *broker.SIGNAL_CALLS):
        add(ALLOW, name)
    for name in IGNORED_CALLS.split():
        add(ERRNO(0), name)
    # Before version 3, Landlock lets a file be emptied by an open that does not ask to write.
    for name, flags in {"open": 1, "openat": 2}.items():
        add(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            add(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode))
    for command in (fcntl.F_SETLK, fcntl.F_SETLKW):
        add(ERRNO(0), "fcntl", Arg(1, EQ, command))
    # Told that there is no clone3, libc uses clone, whose flags seccomp can read.
    add(ERRNO(errno.ENOSYS), "clone3")
    for name in UNSUPPORTED_CALLS.split():
        add(ERRNO(errno.ENOTSUP), name)
    add(ERRNO(errno.ENOTSUP), "ioctl", Arg(1, EQ, fcntl.FICLONE))
    add(ALLOW, "mknodat", Arg(2, MASKED_EQ, 0o170000, stat.S_IFIFO))
    add(ALLOW, "clone", Arg(0, MASKED_EQ, NEW_NAMESPACES, 0))
    add(ALLOW, "prlimit64", Arg(2, EQ, 0))
    # asyncio needs a connected pair. A datagram pair could send to any socket by its path.
    add(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM))
    for name in ("DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", "GETLK"):
        add(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{name}")))
    for request in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO", "FIONREAD"):
        add(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, request)))
    return _Filter(ERRNO(errno.EPERM), rules)
