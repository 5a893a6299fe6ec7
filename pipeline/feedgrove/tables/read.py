"""Any labelled table, as spreadsheets save it -> matrix."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from feedgrove.errors import FeedgroveError
from feedgrove.model import Array, Matrix
from feedgrove.tables.numbers import decimal_mark, number, tidy, whole_numbers
from feedgrove.tables.write import unguard
from feedgrove.text import numbered, one_line, plural, read_text, shorten

_DELIMITERS = "\t;,|"
_SAMPLE = 20

Record = tuple[int, str]  # a line's number, and its text with any further lines that a quoted cell runs over


def read_matrix(path: Path, transpose: bool = False) -> Matrix:
    records = list(_records(read_text(path)))
    try:
        names, columns, values = _read(records)
    except (FeedgroveError, csv.Error) as error:
        raise FeedgroveError(f"{path.name}: {error}") from error
    if transpose:
        names, columns, values = columns, names, np.ascontiguousarray(values.T)
    return Matrix(numbered(names), columns, values)


def _records(text: str) -> Iterator[Record]:
    lines = enumerate(text.split("\n"), start=1)
    for line_number, line in lines:
        while '"' in line and line.count('"') % 2 and re.search(r'(?:^|[\t;,|])"(?:[^"]|"")*$', line):
            if (more := next(lines, None)) is None:
                break
            line += f" {more[1]}"
        if line.strip(_DELIMITERS + ' "\xa0') and not re.fullmatch("sep=.", line):
            yield line_number, line


def _split(line: str, delimiter: str) -> list[str]:
    """A row's cells, without the empty ones that pad its end."""
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _read(records: list[Record]) -> tuple[list[str], list[str], Array]:
    delimiter, start = _find_table(records)
    header, body = _split(records[start][1], delimiter), records[start + 1 :]
    margin = min(len(line) - len(line.lstrip(delimiter)) for _, line in records[start:])  # empty columns on the left
    columns = [_label(cell) for cell in header[margin:]]
    widths = {len(_split(line, delimiter)) - margin for _, line in body[:3]}
    if widths != {len(columns) + 1}:  # R writes no heading over the names
        del columns[0]

    names: list[str] = []
    rows: dict[int, Array] = {}
    worded: dict[int, list[str]] = {}
    name_pattern = re.compile(rf' *("(?:[^"]|"")*"|[^{delimiter}]*) *[{delimiter}]')
    for place, (line_number, line) in enumerate(body):
        line = line[margin:]
        found = name_pattern.match(line)
        names.append(_label("".join(_split(found[1], delimiter)) if found else line) or f"row {line_number}")
        rest = line[found.end() :] if found else ""
        if (counts := whole_numbers(rest.encode(), delimiter)) is not None:
            rows[place] = counts
        else:
            worded[place] = [tidy(cell) for cell in _split(rest, delimiter)]
        if (width := len(worded[place] if counts is None else counts)) != len(columns):
            column = repr(columns[width]) if width < len(columns) else len(columns) + margin + 2
            raise FeedgroveError(
                f"row {line_number} ({shorten(names[-1], 40)}) has {plural(width, 'value')} where the header has "
                f"{len(columns):,}: column {column} is {'missing' if width < len(columns) else 'extra'}."
            )

    distinct = list(dict.fromkeys(cell for cells in worded.values() for cell in cells))
    mark = decimal_mark(distinct, delimiter)
    value_of = {cell: number(cell, mark) for cell in distinct}
    for place, cells in worded.items():
        values = list(map(value_of.__getitem__, cells))
        if None in values:
            bad = values.index(None)
            what = (
                f"{shorten(cells[bad], 40)!r} is not a number" if cells[bad] else "the cell is empty. Write 0 for none"
            )
            row = f"row {body[place][0]} ({shorten(names[place], 40)})"
            raise FeedgroveError(f"{row}, column {bad + margin + 2} ({columns[bad]}): {what}.")
        rows[place] = np.array(values)
    return names, columns, np.array([rows[place] for place in range(len(names))])


def _find_table(records: list[Record]) -> tuple[str, int]:
    """The delimiter that makes most of a row numbers, and the place of the header, which titles may precede."""
    sample = [line[:1000] for _, line in records[:_SAMPLE]]

    def tabular_rows(delimiter: str) -> int:
        split = (_split(line, delimiter)[:_SAMPLE] for line in sample)
        return sum(len(cells) > 1 and sum(map(_is_numeric, cells[1:])) * 2 >= len(cells) - 1 for cells in split)

    delimiter = max(_DELIMITERS, key=tabular_rows)
    if len(records) < 2 or not tabular_rows(delimiter):
        raise FeedgroveError("no table of numbers was found. It needs a header, then a name and numbers on each row.")
    widths = [len(_split(line, delimiter)) for _, line in records[:_SAMPLE]]
    usual = sorted(widths)[len(widths) * 3 // 4]
    start = next(
        place for place, width in enumerate(widths) if width == usual or _heads(records, place, width, delimiter)
    )
    if start == len(records) - 1:
        raise FeedgroveError("there are no rows under the header.")
    return delimiter, start


def _heads(records: list[Record], place: int, width: int, delimiter: str) -> bool:
    """Whether a row of another width is the header all the same, because numbers follow it."""
    following = _split(records[place + 1][1], delimiter)[1:] if place + 1 < len(records) else []
    return width > 1 and width >= len(following) > 0 and all(map(_is_numeric, following[-_SAMPLE:]))


def _is_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[\d.,]*\d\.?(?:[eE][+-]?\d+)?", tidy(cell)))


def _label(cell: str) -> str:
    return cell if cell.isalnum() and cell.isascii() else unguard(one_line(cell))
