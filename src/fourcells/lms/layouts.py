"""Tell from the file names which system made a download, and whose each file is."""

import itertools
import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

import dateutil.parser

from fourcells.lms.archive import UNREADABLE, Entry
from fourcells.model.origin import Origin, System


@dataclass
class Upload:
    entry: Entry
    student: str
    # The student's own name for the file. Empty for the system's record of an attempt.
    filename: str
    origin: Origin
    time: datetime | None = None


Layout = Callable[[list[Entry], list[str]], list[Upload]]

CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(?P<attachment>\d+)_(?P<file>[^/]+)"
)
CANVAS_IDS = re.compile(r"(?=_(\d+)_(\d+)_(.+))")
CANVAS_TEXT = re.compile(r"_(\d+)_()((?:text|link)\.html)$")
MOODLE_NAME = re.compile(
    r"(?P<name>[^/]*?)_(?:(?P<id>\d*)_)?assignsubmission_[a-z]+(_?/|_)(?P<file>.+)"
)
# Its folder has no number.
MOODLE_DEFAULT_GROUP = "default-group"
BLACKBOARD_NAME = re.compile(
    r"(?P<attempt>(?P<who>[^/]+)_[^\W\d_]+_(?P<time>\d{4}(-\d\d){5}))(\.txt|_(?P<file>[^/]+))"
)
BRIGHTSPACE_NAME = re.compile(
    r"(?P<folder>(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>((?! - )[^/])*\d{4}((?! - )[^/])*))"
    r"(/| - )(?P<file>.+)"
)
MAX_RECEIPT_BYTES = 2**20


def recognise(
    entries: list[Entry], titles: list[str], system: System | None
) -> tuple[System, list[Upload]]:
    """The system, and the files that belong to a student. `titles` name the course's own files."""
    readings = [entries]
    while len({entry.path.partition("/")[0] for entry in readings[-1]}) == 1:
        inner = [Entry(e.path.partition("/")[2], e.size, e.read) for e in readings[-1]]
        if not all(entry.path for entry in inner):
            break
        readings.append(inner)

    for name in [system] if system else list(LAYOUTS):
        for reading in readings if name != System.PLAIN else []:
            uploads = LAYOUTS[name](reading, titles)
            work = [entry for entry in reading if _is_work(entry.path)]
            if uploads and (
                system or 2 * sum(_is_work(u.entry.path) for u in uploads) >= len(work)
            ):
                return name, uploads
    # A lone folder is a wrapper if it holds the work of several students, and else a student.
    for reading in readings if system in (None, System.PLAIN) else []:
        uploads = _plain(reading, titles)
        if len({upload.student for upload in uploads if _is_work(upload.entry.path)}) > 1:
            return System.PLAIN, uploads
    return system or System.PLAIN, LAYOUTS[system or System.PLAIN](entries, titles)


def _is_work(path: str) -> bool:
    return ".ipynb" in path.lower() or path.lower().endswith(".zip")


def _canvas(entries: list[Entry], titles: list[str]) -> list[Upload]:
    flat = [entry for entry in entries if "/" not in entry.path]
    # A group's name may end in a number, and a file's name may start with one.
    readings = {entry.path: list(CANVAS_IDS.finditer(entry.path)) for entry in flat}
    sure = [found[0] for found in readings.values() if len(found) == 1]
    usual = [statistics.median(len(ids[n]) for ids in sure) for n in (1, 2)] if sure else []
    uploads = []
    for entry in flat:
        ids = min(readings[entry.path], key=lambda ids: _oddness(ids, usual), default=None)
        if anonymous := CANVAS_ANONYMOUS.fullmatch(entry.path):
            name, student = f"anon{'_late' if anonymous['late'] else ''}", f"anon-{anonymous['id']}"
            attachment, filename = anonymous["attachment"], anonymous["file"]
        elif ids := CANVAS_TEXT.search(entry.path) if ids is None else ids:
            name, (student, attachment, filename) = entry.path[: ids.start()], ids.groups()
        else:
            continue
        is_late = name.lower().endswith("_late")
        name = name[: -len("_late")] if is_late else name
        attempt = attachment.zfill(20) if attachment else ""
        origin = Origin(System.CANVAS, name, entry.path, attempt, is_late)
        uploads.append(Upload(entry, student, filename, origin))
    return uploads


def _oddness(ids: re.Match[str], usual: list[float]) -> tuple[float, bool, int]:
    """Least for the pair of numbers that looks most like a user id and an attachment id."""
    user, attachment = len(ids[1]), len(ids[2])
    unlike_the_rest = abs(user - usual[0]) + abs(attachment - usual[1]) if usual else 0
    is_likely = 3 <= user <= attachment
    return unlike_the_rest, not is_likely, ids.start() if is_likely else -ids.start()


def _moodle(entries: list[Entry], titles: list[str]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if match := MOODLE_NAME.fullmatch(entry.path):
            student = match["id"] or MOODLE_DEFAULT_GROUP
            uploads.append(
                Upload(entry, student, match["file"], Origin(System.MOODLE, match["name"]))
            )
    return uploads


def _blackboard(entries: list[Entry], titles: list[str]) -> list[Upload]:
    matches = {e.path: match for e in entries if (match := BLACKBOARD_NAME.fullmatch(e.path))}
    # Titles and usernames can both hold underscores. The receipt knows; else the title is shared.
    columns = zip(*(match["who"].split("_")[:-1] for match in matches.values()), strict=False)
    title = "_".join(words[0] for words in itertools.takewhile(lambda w: len(set(w)) == 1, columns))
    people, renamed = {}, {}
    for entry in entries:
        if (match := matches.get(entry.path)) and not match["file"]:
            receipt = _receipt(entry)
            if person := re.match(r"[^:\n]+: (.*) \(([^()/\n]+)\)\s*$", receipt, re.M):
                people[match["who"]] = person[1], person[2]
            for original, stored in re.findall(r"^\t[^:\n]+: (.+)\n\t[^:\n]+: (.+)", receipt, re.M):
                renamed[stored] = match, PurePosixPath(original).name

    uploads = []
    for entry in entries:
        own = matches.get(entry.path)
        match, filename = renamed.get(entry.path) or (own, own["file"] if own else "")
        if match:
            name, student = people.get(match["who"], ("", match["who"].removeprefix(f"{title}_")))
            time = _time(match["time"], "%Y-%m-%d-%H-%M-%S")
            origin = Origin(System.BLACKBOARD, name, match["attempt"], match["time"])
            uploads.append(Upload(entry, student, filename or "", origin, time))
    return uploads


def _receipt(entry: Entry) -> str:
    try:
        content = entry.read() if entry.size <= MAX_RECEIPT_BYTES else b""
    except UNREADABLE:
        return ""
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _brightspace(entries: list[Entry], titles: list[str]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if match := BRIGHTSPACE_NAME.fullmatch(entry.path):
            time = _written_time(match["time"])
            origin = Origin(System.BRIGHTSPACE, match["name"], match["folder"], str(time or ""))
            uploads.append(Upload(entry, match["id"], match["file"], origin, time))
    return uploads


def _written_time(text: str) -> datetime | None:
    """A date in any order, then a time that may have lost its colon. 3/4/2027 is not guessed at."""
    parts = re.fullmatch(r"(?i)(.*\d{4}.*?),? (\d{1,2})\D?(\d\d)\s*([AP]\.?M\.?)?", text)
    if not parts or not re.search(r"[A-Za-z]{3}|^\d{4}", parts[1]):
        return None
    try:
        return dateutil.parser.parse(f"{parts[1]} {parts[2]}:{parts[3]} {parts[4] or ''}")
    except ValueError, OverflowError:
        return None


def _time(text: str, pattern: str) -> datetime | None:
    try:
        return datetime.strptime(text, pattern)
    except ValueError:
        return None


def _plain(entries: list[Entry], titles: list[str]) -> list[Upload]:
    uploads = []
    for entry in entries:
        student, _, filename = entry.path.partition("/")
        if not filename and _is_work(entry.path):
            stem = re.sub(r"(?i)(\.ipynb.*|\.zip)$", "", student)
            own = f"({'|'.join(map(re.escape, titles))})"
            student = re.sub(rf"(?i)^{own}([ _-]+|$)|[ _-]+{own}$", "", stem)
            filename = entry.path
        if filename and not re.fullmatch(r"(\(\d+\))?", student):
            uploads.append(Upload(entry, student, filename, Origin()))
    return uploads


LAYOUTS: dict[System, Layout] = {
    System.MOODLE: _moodle,
    System.BLACKBOARD: _blackboard,
    System.BRIGHTSPACE: _brightspace,
    System.CANVAS: _canvas,
    System.PLAIN: _plain,
}
