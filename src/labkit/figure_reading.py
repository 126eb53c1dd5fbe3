"""Read a matplotlib figure just after it is drawn. Text counts only where it left a mark."""

from collections.abc import Iterable
from typing import Any, Literal, TypedDict

import numpy as np

MOST_POINTS = 20_000
# In pixels from a point. Its mark may be a ring.
REACH = 12


class Text(TypedDict):
    text: str
    # Its centre, in pixels from the bottom left.
    x: float
    y: float


class Line(TypedDict):
    # In the units of the axes.
    x: list[float]
    y: list[float]
    is_joined: bool


class Panel(TypedDict):
    texts: list[Text]
    # The cells of a table, row by row.
    table: list[list[str]]
    lines: list[Line]
    # Whether it has a heat map.
    is_shaded: bool
    # Whether it has bars, areas, or lines that are cut off or too faint for `lines`.
    has_shapes: bool
    left: float
    right: float
    title: str
    xlabel: str
    ylabel: str
    row_names: list[str]
    column_names: list[str]


class Picture(TypedDict):
    # "other" is a file that matplotlib did not save as a PNG in this run.
    state: Literal["saved", "missing", "other"]
    panels: list[Panel]
    heading: str
    dpi: float
    inches: list[float]
    # The file itself, in base 64.
    png: str


def read_figure(figure: Any, renderer: Any) -> Picture | None:
    if not hasattr(renderer, "buffer_rgba"):
        return None
    reader = _Reader(renderer)
    loose = reader.legible(text for part in _with_subfigures(figure) for text in part.texts)
    shown = [axes for axes in figure.axes if axes.get_visible()]
    shown += [inset for axes in shown for inset in axes.child_axes]
    shown.sort(key=lambda axes: (round(axes.bbox.x0), -axes.bbox.y0))
    panels = [reader.panel(axes, loose) for axes in shown]
    if loose and not shown:
        panels.append(bare_panel(loose))
    heading = " ".join(text["text"] for text in loose)
    return Picture(
        state="saved", panels=panels, heading=heading, dpi=float(figure.dpi), inches=[], png=""
    )


def _with_subfigures(figure: Any) -> list[Any]:
    return [figure, *(part for inner in figure.subfigs for part in _with_subfigures(inner))]


def bare_panel(texts: list[Text]) -> Panel:
    return Panel(
        texts=texts, table=[], lines=[], is_shaded=False, has_shapes=False, left=0, right=0,
        title="", xlabel="", ylabel="", row_names=[], column_names=[],
    )  # fmt: skip


class _Reader:
    def __init__(self, renderer: Any) -> None:
        self.renderer = renderer
        self.pixels = np.asarray(renderer.buffer_rgba())[::-1]

    def legible(self, texts: Iterable[Any]) -> list[Text]:
        found = []
        for text in texts:
            if text.get_visible() and text.get_text() and text.get_alpha() != 0:
                box = text.get_window_extent(self.renderer)
                if not np.isfinite(box.extents).all():
                    continue
                left, bottom, right, top = (max(0, round(edge)) for edge in box.extents)
                patch = self.pixels[bottom:top, left:right]
                if patch.size and (patch != patch[0, 0]).any():
                    x, y = box.get_points().mean(axis=0).tolist()
                    found.append(Text(text=text.get_text(), x=x, y=y))
        return found

    def panel(self, axes: Any, loose: list[Text]) -> Panel:
        from matplotlib.collections import QuadMesh

        box, own = axes.bbox, self.legible(axes.texts)
        texts = [text for text in own + loose if box.contains(text["x"], text["y"])]
        # A heading of the panel's own, of its subfigure, or typed above it.
        above = [t for t in own + loose if t["y"] > box.y1 and box.x0 <= t["x"] <= box.x1]
        titles = [axes.get_title(side) for side in ("left", "center", "right")]
        shown = self._lines(axes)
        return Panel(
            texts=texts,
            table=self._table(axes.tables[0]) if axes.tables else [],
            lines=shown,
            has_shapes=len(axes.patches) + len(axes.collections) + len(axes.lines) > len(shown),
            is_shaded=bool(axes.images) or any(isinstance(c, QuadMesh) for c in axes.collections),
            left=float(box.x0),
            right=float(box.x1),
            title=" ".join(titles + [text["text"] for text in above]),
            xlabel=_read_axis_label(axes, "x"),
            ylabel=_read_axis_label(axes, "y"),
            row_names=self._tick_names(axes.yaxis, reverse=not axes.yaxis_inverted()),
            column_names=self._tick_names(axes.xaxis, reverse=bool(axes.xaxis_inverted())),
        )

    def _tick_names(self, axis: Any, reverse: bool) -> list[str]:
        """From the top or the left. The ticks were laid out by the draw, and are only read."""
        count = len(axis.get_majorticklocs())
        labels = [(tick.get_loc(), tick.label1.get_text()) for tick in axis.majorTicks[:count]]
        return (
            [text for _, text in sorted(labels, reverse=reverse) if text]
            if axis.axes.axison
            else []
        )

    def _table(self, table: Any) -> list[list[str]]:
        cells = {at: self.legible([cell.get_text()]) for at, cell in table.get_celld().items()}
        rows, columns = (sorted({at[axis] for at in cells}) for axis in (0, 1))
        return [
            ["".join(text["text"] for text in cells.get((row, column), [])) for column in columns]
            for row in rows
        ]

    def _lines(self, axes: Any) -> list[Line]:
        found = []
        for line in (line for line in axes.lines if line.get_visible()):
            path = line.get_path().transformed(line.get_transform() - axes.transData)
            found.append((path.vertices[:MOST_POINTS], line.get_linestyle() != "None"))
        found += [(np.asarray(each.get_offsets())[:MOST_POINTS], False) for each in _dots(axes)]
        known = [(points[np.isfinite(points).all(axis=1)], joined) for points, joined in found]
        return [
            Line(x=points[:, 0].tolist(), y=points[:, 1].tolist(), is_joined=joined)
            for points, joined in known
            if len(points) and self._left_a_mark(axes, points)
        ]

    def _left_a_mark(self, axes: Any, points: np.ndarray) -> bool:
        """All of it is in view, and at many of its points the pixels are not the background's."""
        places = axes.transData.transform(points[:: 1 + len(points) // 50])
        if not all(axes.bbox.padded(2).contains(x, y) for x, y in places):
            return False
        background = np.round(255 * np.array(axes.get_facecolor()[:3]))
        near = [
            self.pixels[max(0, y - REACH) : y + REACH, max(0, x - REACH) : x + REACH, :3]
            for x, y in places.astype(int)
        ]
        return np.mean([(abs(patch - background) > 8).any() for patch in near]) > 0.7


def _read_axis_label(axes: Any, axis_name: str) -> str:
    """Return the axis's visible label, or else that of a shared axis, or else the figure's."""
    siblings = getattr(axes, f"get_shared_{axis_name}_axes")().get_siblings(axes)
    axis_list = [getattr(each, f"{axis_name}axis") for each in (axes, *siblings) if each.axison]
    labels = [a.label.get_text() for a in axis_list if a.get_visible() and a.label.get_visible()]
    return str(next(filter(None, labels), getattr(axes.figure, f"get_sup{axis_name}label")()))


def _dots(axes: Any) -> list[Any]:
    from matplotlib.collections import PathCollection

    return [each for each in axes.collections if isinstance(each, PathCollection)]
