"""Find a 2 by 2 matrix in a panel as a reader would, however it was drawn."""

import re
from dataclasses import dataclass

import numpy as np

from labkit.figure_reading import Panel, Text

NUMBER = re.compile(r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+|\d*\.\d+|\d+)(?:e[+-]?\d+)?(?:\s*%)?")
TOTAL = re.compile(r"(?i)total|sum|\ball\b")


@dataclass
class Grid:
    # All that is written in each cell: the top row, and then the bottom one.
    cells: list[str]
    row_names: list[str]
    column_names: list[str]

    def readings(self) -> list[list[str]]:
        """Each way to take one number from every cell: the first of each, the second, and so on."""
        numbers = [NUMBER.findall(cell) for cell in self.cells]
        found = [list(each) for each in zip(*numbers, strict=False)]
        return found + [[each[-1] for each in numbers]] if found else []


def as_matrix(reading: list[str]) -> np.ndarray:
    values = [float(text.rstrip("% ").replace(",", "")) for text in reading]
    shares = [
        value / 100 if "%" in text else value for value, text in zip(values, reading, strict=True)
    ]
    return np.array(shares).reshape(2, 2)


def numbered(panel: Panel) -> list[Text]:
    return [text for text in panel["texts"] if NUMBER.search(text["text"])]


def read_grid(panel: Panel) -> Grid | None:
    grid = _from_table(panel["table"]) if panel["table"] else None
    return grid or _from_texts(panel)


def _from_table(table: list[list[str]]) -> Grid | None:
    if len(table) > 2 and TOTAL.search(table[-1][0]):
        table = table[:-1]
    if len(table[0]) > 2 and TOTAL.search(table[0][-1]):
        table = [row[:-1] for row in table]
    body = [row[-2:] for row in table[-2:]]
    cells = [cell for row in body for cell in row]
    if len(cells) != 4 or len(table) > 4 or not all(map(NUMBER.search, cells)):
        return None
    rows = [row[-3] for row in table[-2:]] if len(table[0]) > 2 else []
    return Grid(cells, rows, table[-3][-2:] if len(table) > 2 else [])


def _from_texts(panel: Panel) -> Grid | None:
    numbers, names = numbered(panel), (panel["row_names"], panel["column_names"])
    if len(numbers) < 4:
        return None
    xs, ys = np.array([(text["x"], text["y"]) for text in numbers]).T
    texts = panel["texts"]
    if len(numbers) == 9 and any(map(TOTAL.search, [*names[0], *names[1]])):
        # The last row and column hold the totals.
        right, bottom = xs.max() - np.ptp(xs) / 4, ys.min() + np.ptp(ys) / 4
        texts = [text for text in texts if text["x"] < right and text["y"] > bottom]
        return _from_texts(
            panel | {"texts": texts, "row_names": names[0][:2], "column_names": names[1][:2]}
        )
    middle_x, middle_y = (xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2
    quarters: list[list[Text]] = [[], [], [], []]
    for text in sorted(texts, key=lambda text: (-round(text["y"]), text["x"])):
        quarters[2 * int(text["y"] < middle_y) + int(text["x"] > middle_x)].append(text)
    counted = [[text for text in quarter if text in numbers] for quarter in quarters]
    if len({len(each) for each in counted}) > 1 or not _is_lined_up([each[0] for each in counted]):
        return None
    # Words count as a cell's only if every cell has as many. Others are headings.
    kept = quarters if len({len(quarter) for quarter in quarters}) == 1 else counted
    return Grid(["\n".join(text["text"] for text in quarter) for quarter in kept], *names)


def _is_lined_up(corners: list[Text]) -> bool:
    """The labels of a bar chart can fall one in each quarter too."""
    (x1, y1), (x2, y2), (x3, y3), (x4, y4) = ((text["x"], text["y"]) for text in corners)
    is_level = max(abs(y1 - y2), abs(y3 - y4)) < (y1 - y3) / 4
    return is_level and max(abs(x1 - x3), abs(x2 - x4)) < (x2 - x1) / 4
