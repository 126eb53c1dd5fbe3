"""A figure is read as a reader would read it, however it was drawn."""

import numpy as np
import pytest
import seaborn
from matplotlib.figure import Figure

from labkit import expect_figure, figures
from labkit.verdict import CheckFailed

MATRIX = np.array([[141, 17], [0, 9]])


def heatmap(texts=True):
    return lambda figure: seaborn.heatmap(
        MATRIX, annot=texts, fmt="d" if texts is True else "", ax=figure.subplots()
    )


def named(*names):
    cells = [f"{name}\n{count}" for name, count in zip(names, MATRIX.flat, strict=True)]
    return heatmap(np.reshape(cells, (2, 2)))


def table(figure):
    axes = figure.subplots()
    axes.axis("off")
    axes.table(MATRIX, rowLabels=["no", "yes"], colLabels=["no", "yes"], loc="center")


def beside_bars(figure):
    left, right = figure.subfigures(1, 2)
    heatmap()(left)
    axes = right.subplots()
    axes.bar_label(axes.bar(["no", "yes"], MATRIX.sum(axis=1)))


def as_bars(figure):
    axes = figure.subplots()
    axes.bar_label(axes.bar(["tn", "fp", "fn", "tp"], MATRIX.ravel()))


def read(draw, path, want=MATRIX):
    figures.watch_saving()
    draw(figure := Figure())
    figure.savefig(path / "figure.png")
    expect_figure.counts(figures.describe(path / "figure.png"), want)


@pytest.mark.parametrize(
    "draw",
    [
        heatmap(),
        named("TN", "FP", "FN", "TP"),
        heatmap(np.array([["141 (84%)", "17 (10%)"], ["0 (0%)", "9 (5%)"]])),
        table,
        beside_bars,
    ],
)
def test_the_right_count_in_the_right_cell_passes_and_no_other(draw, tmp_path):
    read(draw, tmp_path)
    with pytest.raises(CheckFailed) as failed:
        read(draw, tmp_path, MATRIX.T)
    assert not failed.value.doubt


def test_cell_names_that_contradict_the_layout_fail(tmp_path):
    with pytest.raises(CheckFailed, match="does not match its place"):
        read(named("TP", "FP", "FN", "TN"), tmp_path)


def test_a_figure_that_cannot_be_made_out_is_for_a_marker(tmp_path):
    with pytest.raises(CheckFailed) as failed:
        read(as_bars, tmp_path)
    assert failed.value.doubt
