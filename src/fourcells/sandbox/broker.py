"""Serve the system calls whose target seccomp cannot check and Landlock does not cover.

seccomp suspends the caller and notifies the slot. The slot changes a file's mode or times only
below the kernel's home directory, and sends a signal only inside the kernel's process group.
"""

import contextlib
import ctypes
import errno
import fcntl
import os
import stat
import struct
from collections.abc import Iterator
from pathlib import Path

import psutil

FILE_CALLS = ("chmod", "fchmod", "fchmodat", "fchmodat2", "utimensat")
SIGNAL_CALLS = ("kill", "tgkill")
# From <linux/seccomp.h>: seccomp_notif, seccomp_notif_resp, their ioctls, and a response flag.
NOTIFICATION, RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
IOCTL_RECEIVE, IOCTL_SEND = 0xC0502100, 0xC0182101
FLAG_CONTINUE = 1
AT_FDCWD, AT_SYMLINK_NOFOLLOW = -100, 0x100
PATH_MAX = 4096
TWO_TIMESPECS_BYTES = struct.calcsize("4l")
# Python has no wrappers for these if it was built against the headers of an old kernel.
SYS_PIDFD_SEND_SIGNAL, SYS_PIDFD_OPEN = 424, 434
LIBC = ctypes.CDLL(None, use_errno=True)


class SyscallBroker:
    def __init__(self, listener: int, names: dict[int, str], group: int, home: Path) -> None:
        """`listener` is the filter's notification descriptor. `names` maps system call numbers."""
        self.listener, self._names, self._group, self._home = listener, names, group, home

    def serve_notification(self) -> None:
        """Call this only when `listener` is readable."""
        # Either ioctl fails if the caller was interrupted or killed in the meantime.
        with contextlib.suppress(OSError):
            received = fcntl.ioctl(self.listener, IOCTL_RECEIVE, bytes(NOTIFICATION.size))
            self._id, self._thread, _, number, _, _, *arguments = NOTIFICATION.unpack(received)
            name = self._names[number]
            if name in SIGNAL_CALLS:
                self._serve_signal(name, *map(_to_c_int, arguments[:2]))
            else:
                self._respond(self._serve_file_call(name, arguments))

    def _respond(self, error_number: int = 0, flags: int = 0) -> None:
        fcntl.ioctl(self.listener, IOCTL_SEND, RESPONSE.pack(self._id, 0, -error_number, flags))

    def _serve_signal(self, name: str, pid: int, signal_number: int) -> None:
        is_group = name == "kill" and pid in (0, -self._group)
        if self._is_caller(self._group if is_group else pid):
            # The arguments are registers, so the caller cannot change them after this check.
            self._respond(flags=FLAG_CONTINUE)
        elif is_group:
            # timeout(1) signals the group that it was not allowed to create. Spare the kernel.
            self._respond()
            with contextlib.suppress(psutil.Error):
                descendants = psutil.Process(self._thread).children(recursive=True)
                for member_pid in [*(child.pid for child in descendants), self._thread]:
                    with contextlib.suppress(OSError), self._open_member(member_pid) as process:
                        call_syscall(SYS_PIDFD_SEND_SIGNAL, process, signal_number, None, 0)
        elif name == "kill" and pid > 0:
            self._signal_member(pid, signal_number)
        else:
            self._respond(errno.EPERM)

    def _is_caller(self, pid: int) -> bool:
        return pid > 0 and os.path.exists(f"/proc/{self._thread}/task/{pid}")

    def _signal_member(self, pid: int, signal_number: int) -> None:
        with contextlib.ExitStack() as stack:
            try:
                process = stack.enter_context(self._open_member(pid))
            except OSError as error:
                self._respond(error.errno or errno.EPERM)
                return
            # Respond first, or the resulting SIGCHLD could interrupt the caller with EINTR.
            self._respond()
            call_syscall(SYS_PIDFD_SEND_SIGNAL, process, signal_number, None, 0)

    @contextlib.contextmanager
    def _open_member(self, pid: int) -> Iterator[int]:
        """Yield a pidfd, which keeps its process even if `pid` is reused after the check."""
        process = call_syscall(SYS_PIDFD_OPEN, pid, 0)
        try:
            if os.getpgid(pid) != self._group:
                raise PermissionError(errno.EPERM, f"Process {pid} is not in group {self._group}")
            yield process
        finally:
            os.close(process)

    def _serve_file_call(self, name: str, arguments: list[int]) -> int:
        """Return an errno, or 0. A call on a file outside the home directory does nothing."""
        if name == "chmod":
            arguments = [AT_FDCWD, *arguments]
        elif name == "fchmod":
            arguments = [arguments[0], 0, arguments[1]]
        directory, path_address, value = _to_c_int(arguments[0]), *arguments[1:3]
        flags = arguments[3] if name in ("fchmodat2", "utimensat") else 0
        try:
            with self._open_target(directory, path_address, flags) as target:
                # The check and the change both use the descriptor, so no rename can part them.
                is_inside = self._home in Path(os.readlink(target)).parents
                if not is_inside or stat.S_ISLNK(os.stat(target).st_mode):
                    return 0
                if name == "utimensat":
                    times = self._read_memory(value, TWO_TIMESPECS_BYTES) if value else None
                    times = times and times.ljust(TWO_TIMESPECS_BYTES, b"\0")
                    LIBC.utimensat(AT_FDCWD, target.encode(), times, 0)
                else:
                    os.chmod(target, value & 0o777)
        except (FileNotFoundError, NotADirectoryError) as error:
            return error.errno or 0
        except OSError, OverflowError:
            pass
        return 0

    @contextlib.contextmanager
    def _open_target(self, directory: int, path_address: int, flags: int) -> Iterator[str]:
        """Resolve the path as its caller would, and yield a /proc link to the file."""
        process = f"/proc/{self._thread}"
        base = f"{process}/cwd" if directory == AT_FDCWD else f"{process}/fd/{directory}"
        content = self._read_memory(path_address, PATH_MAX) if path_address else b""
        path = os.fsdecode(content.partition(b"\0")[0])
        if path.startswith("/proc/self/"):  # libc implements AT_SYMLINK_NOFOLLOW this way.
            path = process + path.removeprefix("/proc/self")
        no_follow = os.O_NOFOLLOW if path and flags & AT_SYMLINK_NOFOLLOW else 0
        descriptor = os.open(os.path.join(base, path) if path else base, os.O_PATH | no_follow)
        try:
            yield f"/proc/self/fd/{descriptor}"
        finally:
            os.close(descriptor)

    def _read_memory(self, address: int, size: int) -> bytes:
        with open(f"/proc/{self._thread}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, address)


def call_syscall(number: int, *arguments: int | bytes | None) -> int:
    if (result := LIBC.syscall(number, *arguments)) < 0:
        raise OSError(ctypes.get_errno(), f"System call {number} failed")
    return result


def _to_c_int(register: int) -> int:
    return ctypes.c_int(register).value
