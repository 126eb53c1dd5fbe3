"""Read a table as an LMS exports it, or as a spreadsheet program saves it again."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from fourcells.errors import Refusal

Row = list[str]

MAX_BYTES = 50 * 2**20
MAX_ROWS_ABOVE_HEADER = 20


def key(text: str) -> str:
    """A heading or a name, without its letter case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", text.casefold())


@dataclass
class Sheet:
    name: str
    header: list[str]
    rows: list[list[str]]

    def column(self, *headings: str) -> int | None:
        keys = [key(heading) for heading in self.header]
        return next((keys.index(key(h)) for h in headings if key(h) in keys), None)


def read_sheet(path: Path, is_header: Callable[[set[str]], bool], wanted: str) -> Sheet:
    if path.stat().st_size > MAX_BYTES:
        raise Refusal(f"{path.name} is larger than {MAX_BYTES // 2**20} MB.")
    content = path.read_bytes()
    if content.startswith((b"PK", b"\xd0\xcf")):
        raise Refusal(f"{path.name} is a workbook or a zip. Save it as CSV.")
    text = str(UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup)
    for delimiter in ",;\t|":
        try:
            table = list(
                csv.reader(
                    io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True
                )
            )
        except csv.Error as error:
            raise Refusal(f"{path.name} is not a table: {error}.") from error
        table = [[cell.strip() for cell in row] for row in table if "".join(row).strip()]
        for number, row in enumerate(table[:MAX_ROWS_ABOVE_HEADER]):
            if is_header({key(cell) for cell in row}):
                return _sheet(path.name, table[number:], delimiter)
    raise Refusal(f"{path.name} has no header row with {wanted}.")


def _sheet(name: str, table: list[list[str]], delimiter: str) -> Sheet:
    header, *rows = table
    used = [
        i for i, heading in enumerate(header) if heading or any(any(r[i : i + 1]) for r in rows)
    ]
    for row in rows:
        if any(row[len(header) :]):
            raise Refusal(
                f"In {name}, the row that starts {row[0]!r} has more cells than the header."
            )
    rows = [
        [_decimal_point(row[i], delimiter) if i < len(row) else "" for i in used] for row in rows
    ]
    header = [header[i] for i in used]
    return Sheet(name, header, [row for row in rows if row != header])


def _decimal_point(cell: str, delimiter: str) -> str:
    """1,000 is one in a file with semicolons, and is left as it came in any other."""
    decimals = r"\d+" if delimiter == ";" else r"\d\d?"
    return cell.replace(",", ".") if re.fullmatch(rf"-?\d+,{decimals}", cell) else cell
