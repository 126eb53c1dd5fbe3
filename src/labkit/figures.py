"""Record what each figure shows as it is saved, under the digest of the saved bytes."""

import base64
import contextlib
import functools
import hashlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from labkit import folder
from labkit.figure_reading import Picture, read_figure

PNG = b"\x89PNG"
MOST_SENT_BYTES = 2**20

_shown_by_digest: dict[str, Picture] = {}


@contextlib.contextmanager
def saved_figure(filename: str) -> Iterator[str]:
    """Delete any old file of this name, give its path, and then show the file as saved."""
    from labkit import pictures

    watch_saving()
    path = folder.path / filename
    path.unlink(missing_ok=True)
    with discarding_figures():
        yield str(path)
    if not path.is_file():
        print(f"Nothing was saved as {filename}.")
        return
    panels = describe(path)["panels"]
    if cells := ", ".join(text["text"] for panel in panels for text in panel["texts"]):
        about = f"Its cells read: {cells}."
    else:
        about = f"Lines or sets of points in it: {sum(len(panel['lines']) for panel in panels)}."
    pictures.show(path, f"The saved file {filename}. {about}")


@contextlib.contextmanager
def discarding_figures() -> Iterator[None]:
    """Close the figures that are opened inside, so that none is drawn on by a later call."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    before = set(pyplot.get_fignums()) if pyplot else set()
    try:
        yield
    finally:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in set(pyplot.get_fignums()) - before:
                pyplot.close(number)


def describe(path: Path) -> Picture:
    unread = Picture(state="missing", panels=[], heading="", dpi=0, inches=[], png="")
    if not path.is_file():
        return unread
    content = path.read_bytes()
    picture = _shown_by_digest.get(hashlib.sha256(content).hexdigest(), unread | {"state": "other"})
    is_sent = content.startswith(PNG) and len(content) <= MOST_SENT_BYTES
    return picture | {"png": base64.b64encode(content).decode() if is_sent else ""}


@functools.cache
def watch_saving() -> None:
    from matplotlib.backend_bases import FigureCanvasBase

    print_figure = FigureCanvasBase.print_figure

    @functools.wraps(print_figure)
    def print_and_record(canvas: Any, filename: Any, *arguments: Any, **options: Any) -> Any:
        figure, drawn = canvas.figure, []
        if folder.is_unattended() and str(filename).endswith(".png"):
            options.setdefault("pil_kwargs", {"compress_level": 1})
        listener = canvas.mpl_connect(
            "draw_event", lambda event: drawn.append(read_figure(figure, event.renderer))
        )
        try:
            result = print_figure(canvas, filename, *arguments, **options)
        finally:
            canvas.mpl_disconnect(listener)
        content = _written(filename)
        if drawn and drawn[-1] and content.startswith(PNG):
            shown = drawn[-1] | {"inches": figure.get_size_inches().tolist()}
            _shown_by_digest[hashlib.sha256(content).hexdigest()] = shown
        return result

    FigureCanvasBase.print_figure = print_and_record  # type: ignore[method-assign,assignment]
    if folder.is_unattended() and (pyplot := sys.modules.get("matplotlib.pyplot")):
        # pyplot's own draws the figure a second time, for a window that is not there.
        vars(pyplot)["savefig"] = lambda *given, **options: pyplot.gcf().savefig(*given, **options)


def _written(target: Any) -> bytes:
    if isinstance(target, io.BytesIO):
        return target.getvalue()
    if isinstance(target, io.IOBase):
        target.flush()
        target = getattr(target, "name", None)
    if isinstance(target, str | os.PathLike) and os.path.isfile(target):
        return Path(target).read_bytes()
    return b""
