"""The lessons' pictures. Classes differ in shape as well as in colour."""

import base64
import html
import io
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.figure import Figure

BLUE, ORANGE, SHADE = "#0072b2", "#d55e00", "#fdf0c2"
STYLES: list[dict[str, Any]] = [{"color": BLUE, "marker": "o"}, {"color": ORANGE, "marker": "^"}]
SALES = ("slow sale", "fast sale")
CELL_NAMES = [["true negatives", "false positives"], ["false negatives", "true positives"]]
PLAIN_CELL_NAMES = [["correct rejections", "false alarms"], ["misses", "hits"]]


def bundle(picture: Figure | Path, alt: str) -> dict[str, str]:
    """A picture as a notebook output. Only HTML carries alt text in every viewer."""
    if isinstance(picture, Path):
        png = picture.read_bytes()
    else:
        buffer = io.BytesIO()
        picture.savefig(buffer, format="png", dpi=110, facecolor="white")
        png = buffer.getvalue()
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    image = f'<img alt="{html.escape(alt)}" src="{source}" style="max-width:min(100%,46em)">'
    return {"text/html": image, "text/plain": alt}


def show(picture: Figure | Path | str, alt: str) -> None:
    """Show a figure or a PNG file, with a description for readers who cannot see it."""
    display(bundle(Path(picture) if isinstance(picture, str) else picture, alt), raw=True)


def new_axes(panels: int = 1, width: float = 4.6, height: float = 4) -> Any:
    """Axes to draw on, in a figure that appears only when it is given to `show`."""
    return Figure(figsize=(panels * width, height), layout="constrained").subplots(1, panels)


def four_cells(
    y_true: Any, y_pred: Any, names: Sequence[str] = SALES, shade: str = "", plain: bool = False
) -> None:
    """Every example as a dot in its cell. `shade` marks the denominator of a ratio."""
    counts = np.histogram2d(np.asarray(y_true, int), np.asarray(y_pred, int), [[0, 1, 2]] * 2)[0]
    cell_names = PLAIN_CELL_NAMES if plain else CELL_NAMES
    headings = ["not flagged", "flagged"] if plain else [f"predicted {name}" for name in names]
    shaded = {"": [], "precision": [(0, 1), (1, 1)], "recall": [(1, 0), (1, 1)]}[shade]
    across = max(5, math.ceil(math.sqrt(counts.max() * 2)))
    figure = Figure(figsize=(7, 4.4), layout="constrained")
    captions = []
    for (row, column), axes in np.ndenumerate(figure.subplots(2, 2)):
        count = int(counts[row, column])
        down, along = np.divmod(np.arange(count), across)
        axes.plot(along, down, linestyle="", markersize=min(9, 150 / across), **STYLES[row])
        axes.set(xlim=(-1, across), ylim=(across / 2 + 1, -across / 9 - 1), xticks=[], yticks=[])
        axes.set_facecolor(SHADE if (row, column) in shaded else "white")
        for spine in axes.spines.values():
            spine.set_linewidth(2.5 if (row, column) in shaded else 0.6)
        captions.append(f"{cell_names[row][column]}: {count}")
        axes.text(0.03, 0.96, captions[-1], transform=axes.transAxes, va="top", weight="bold")
        axes.set_title(headings[column] if row == 0 else "", fontsize=11)
        axes.set_ylabel(f"truly {names[row]}" if column == 0 else "", fontsize=11)
    alt = f"{len(y_true)} dots in four cells. {'; '.join(captions)}."
    if shade:
        total = int(sum(counts[cell] for cell in shaded))
        heading = f"The denominator of {shade} is shaded: {int(counts[1, 1])} of {total}"
        figure.suptitle(heading)
        alt += f" {heading}."
    show(figure, alt)


def bars(values: Mapping[str, float], title: str) -> None:
    """Shares from 0 to 1, side by side. An undefined one gets a word and no bar."""
    figure = Figure(figsize=(7, 0.9 + 0.42 * len(values)), layout="constrained")
    axes = figure.subplots()
    texts = ["undefined" if math.isnan(value) else f"{value:.3f}" for value in values.values()]
    drawn = axes.barh(list(values), np.nan_to_num(list(values.values())), color=BLUE, height=0.6)
    axes.bar_label(drawn, texts, padding=4)
    axes.set(xlim=(0, 1.1), title=title)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    listed = "; ".join(f"{name} {text}" for name, text in zip(values, texts, strict=True))
    show(figure, f"Bar chart. {title}: {listed}.")


def lines(
    x: Any, curves: Mapping[str, Any], xlabel: str, ylabel: str, alt: str, steps: bool = False
) -> None:
    """One or two curves over the same x values. With `steps`, a value holds up to its x."""
    axes, order = new_axes(width=7, height=3.2), np.argsort(x)
    for (name, y), style, dashes in zip(curves.items(), STYLES, ["-", "--"], strict=False):
        look = style | {"drawstyle": "steps-pre" if steps else "default"}
        if len(x) >= 20:
            look["marker"] = ""
        axes.plot(np.asarray(x)[order], np.asarray(y)[order], dashes, label=name, **look)
    axes.set(xlabel=xlabel, ylabel=ylabel, ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend()
    show(axes.figure, alt)


def intervals(rows: Mapping[str, Sequence[float]], xlabel: str) -> None:
    """Each row is an estimate, then the low and the high end of its interval."""
    axes = new_axes(width=7, height=0.9 + 0.42 * len(rows))
    middle, low, high = np.array(list(rows.values())).T
    axes.errorbar(
        middle, list(rows), xerr=[middle - low, high - middle], fmt="o", color=BLUE, capsize=4
    )
    axes.set(xlabel=xlabel, ylim=(len(rows) - 0.5, -0.5))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="x", alpha=0.3)
    listed = [f"{name} {m:.2f}, from {a:.2f} to {b:.2f}" for name, (m, a, b) in rows.items()]
    show(axes.figure, f"Intervals for {xlabel}: {'; '.join(listed)}.")


def spread(rows: Mapping[str, Any], xlabel: str) -> None:
    """One or two sets of values, each as a lane of dots with a bar at its mean."""
    axes, listed = new_axes(width=7, height=1.1 + 0.7 * len(rows)), []
    for lane, ((name, values), style) in enumerate(zip(rows.items(), STYLES, strict=False)):
        scatter = np.random.default_rng(0).uniform(-0.25, 0.25, len(values))
        axes.plot(values, lane + scatter, ls="", ms=5 if len(values) < 100 else 2.5, **style)
        axes.vlines(np.mean(values), lane - 0.4, lane + 0.4, color="black")
        listed.append(f"{name}, {min(values):.2f} to {max(values):.2f}, mean {np.mean(values):.2f}")
    axes.set_yticks(range(len(rows)), list(rows))
    axes.set(xlabel=f"{xlabel} (the bar is the mean)", ylim=(len(rows) - 0.5, -0.5))
    axes.spines[["top", "right"]].set_visible(False)
    show(axes.figure, f"Dots for {xlabel}: {'; '.join(listed)}.")


def folds(splits: Any, title: str) -> None:
    """Which rows each split trains on, and which it tests on."""
    splits = list(splits)
    axes = new_axes(width=7, height=1.3 + 0.3 * len(splits))
    for number, (train, test) in enumerate(splits, 1):
        axes.vlines(train, number - 0.1, number + 0.1, color=BLUE, label="train")
        axes.vlines(test, number - 0.35, number + 0.35, color=ORANGE, label="test")
    axes.set(xlabel="row", ylabel="split", title=title, yticks=range(1, len(splits) + 1))
    axes.invert_yaxis()
    axes.legend(axes.collections[:2], ["train", "test"], loc="upper left", bbox_to_anchor=(1, 1))
    sizes = [f"trains on {len(train)} rows and tests on {len(test)}" for train, test in splits]
    show(axes.figure, f"{title}. The first split {sizes[0]}, and the last {sizes[-1]}.")


def draw_scores(
    y_true: Any, scores: Any, threshold: float, names: Sequence[str] = SALES
) -> tuple[Figure, str]:
    """Each example as a dot at its score, one lane a class; and the picture's alt text."""
    y_true, scores = np.asarray(y_true, bool), np.asarray(scores, float)
    figure = Figure(figsize=(7, 2.8), layout="constrained")
    axes = figure.subplots()
    few, flagged = len(scores) < 30, []
    for lane, style in enumerate(STYLES):
        own = scores[y_true == lane]
        scatter = 0 if few else np.random.default_rng(0).uniform(-0.35, 0.35, len(own))
        axes.plot(own, np.full(len(own), lane) + scatter, ls="", ms=10 if few else 3.5, **style)
        flagged.append(f"{names[lane]} {(own >= threshold).sum()} of {len(own)}")
    low, high = min(0, scores.min(), threshold), max(1, scores.max(), threshold)
    axes.axvspan(threshold, high, color=SHADE, zorder=0)
    axes.axvline(threshold, color="black")
    heading = f"At or above {threshold:g}: {', '.join(flagged)}"
    axes.set(xlim=(low, high), ylim=(1.5, -0.5), xlabel="score", title=heading)
    axes.set_yticks([0, 1], [f"truly\n{name}" for name in names])
    return figure, f"Dots along a line of scores, one lane for each true class. {heading}."


def scores(y_true: Any, scores: Any, threshold: float, names: Sequence[str] = SALES) -> None:
    show(*draw_scores(y_true, scores, threshold, names))
