"""What a judge, its slot and its kernel say to each other."""

import struct
from dataclasses import dataclass, field

from labkit.answers import Reply, Request
from labkit.faults import Fault

# A judge sends these to its slot. START comes with the new kernel's end of a socket, and is
# followed by SUBMITTED_USAGE: the size in bytes and the entry count of the submitted files.
START, STOP = b"S", b"K"
SUBMITTED_USAGE = struct.Struct("QQ")
# A slot sends one of these when it has prepared a working directory, or failed to.
READY, DISK_FULL = "ready", "disk full"
# The fork server's exit status when it cannot write to the temporary directory.
DISK_FULL_STATUS = 28
# In `Output.callers`, this stands for every frame of an installed package.
LIBRARY_CALLER = "<library>"
# The MIME types whose content the grader can show. Of any other, only the name is sent.
IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
SHOWN_TYPES = (
    *IMAGE_TYPES,
    *("image/svg+xml", "text/html", "text/markdown", "text/latex", "application/json"),
    "text/plain",
)


@dataclass(frozen=True)
class GradedCell:
    """An ordinary nbgrader test cell, with and without its hidden regions."""

    code: str
    released_code: str


# A judge asks a kernel to run a cell's code or a test cell, or to answer a test's requests.
Task = str | GradedCell | list[Request]


@dataclass
class Output:
    """One thing that a cell showed."""

    text: str = ""
    stream: str = ""
    # By MIME type.
    data: dict[str, str] = field(default_factory=dict)
    is_last_value: bool = False
    fault: Fault | None = None
    # Whether the `warnings` module wrote the text.
    is_warning: bool = False
    # Whether the cell had reached its first hidden statement.
    is_hidden: bool = False
    # For other text on stderr, the stack of its first write: the notebook's top-level functions
    # and classes, the files of the working directory, and LIBRARY_CALLER. Empty if unknown.
    callers: list[str] = field(default_factory=list)


@dataclass
class Response:
    outputs: list[Output] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    stopped_at: Fault | None = None
