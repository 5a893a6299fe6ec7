"""Finds the table in a spreadsheet's text: its delimiter, its header, and which columns hold numbers."""

import csv
import io
import logging
import re
from collections.abc import Iterator

from feedgrove.errors import FeedgroveError
from feedgrove.tables.numbers import tidy
from feedgrove.text import one_line

log = logging.getLogger(__name__)

_DELIMITERS = "\t;,|"
_SAMPLE = 20

Record = tuple[int, str]  # a line's number, and its text with any further lines that a quoted cell runs over


def find_table(text: str) -> tuple[str, list[Record]]:
    """The delimiter, and the header and rows. Each row is a name and then what should be numbers."""
    records = list(_records(text))
    delimiter, start = _find_header(records)
    return delimiter, _without_text_columns(records[start:], delimiter)


def _records(text: str) -> Iterator[Record]:
    lines = enumerate(text.split("\n"), start=1)
    for line_number, line in lines:
        while '"' in line and line.count('"') % 2 and re.search(r'(?:^|[\t;,|])"(?:[^"]|"")*$', line):
            if (more := next(lines, None)) is None:
                break
            line += f" {more[1]}"
        if line.strip(_DELIMITERS + ' "\xa0') and not re.fullmatch("sep=.", line):
            yield line_number, line


def split(line: str, delimiter: str) -> list[str]:
    """A row's cells, without the empty ones that pad its end."""
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _find_header(records: list[Record]) -> tuple[str, int]:
    """The delimiter that makes most of a row numbers, and the place of the header, which titles may precede."""
    sample = [line[:1000] for _, line in records[:_SAMPLE]]

    def tabular_rows(delimiter: str) -> int:
        rows = (split(line, delimiter)[:_SAMPLE] for line in sample)
        return sum(len(cells) > 1 and sum(map(_is_numeric, cells)) * 2 >= len(cells) - 1 for cells in rows)

    delimiter = max(_DELIMITERS, key=tabular_rows)
    if len(records) < 2 or not tabular_rows(delimiter):
        raise FeedgroveError("no table of numbers was found. It needs a header, then a name and numbers on each row.")
    widths = [len(split(line, delimiter)) for _, line in records[:_SAMPLE]]
    usual = sorted(widths)[len(widths) * 3 // 4]
    start = next(
        place for place, width in enumerate(widths) if width == usual or _heads(records, place, width, delimiter)
    )
    if start == len(records) - 1:
        raise FeedgroveError("there are no rows under the header.")
    return delimiter, start


def _heads(records: list[Record], place: int, width: int, delimiter: str) -> bool:
    """Whether a row of another width is the header all the same, because numbers follow it."""
    following = split(records[place + 1][1], delimiter)[1:] if place + 1 < len(records) else []
    return width > 1 and width >= len(following) > 0 and all(map(_is_numeric, following[-_SAMPLE:]))


def _is_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[\d.,]*\d\.?(?:[eE][+-]?\d+)?", tidy(cell)))


def _without_text_columns(records: list[Record], delimiter: str) -> list[Record]:
    """The first column of text names the rows, wherever it stands. Any other, such as remarks, is left out."""
    header, first = (split(line, delimiter) for _, line in records[:2])
    if (
        len(records) < 3
        or len(first) > len(header)
        or (first[0] and len(first) == len(header) and _all_numeric(first[1:]))
    ):
        return records
    rows = [split(line, delimiter) for _, line in records]
    columns = [[row[place] if place < len(row) else "" for row in rows] for place in range(len(header))]
    wordy = [place for place, cells in enumerate(columns) if not any(map(_is_numeric, cells[1:]))]
    names = next(
        (place for place in wordy if all(columns[place][1:]) and len(set(columns[place][1:])) * 2 > len(rows) - 1), 0
    )
    names = 0 if 0 in wordy and any(columns[0]) else names
    if left_out := [one_line(header[place]) for place in wordy if place != names and header[place]]:
        log.warning("Left out, since they hold no numbers: %s.", ", ".join(left_out))
    kept = [names, *(place for place in range(len(header)) if place not in (*wordy, names))]
    rewritten = []
    for row, (line_number, _) in enumerate(records):
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, lineterminator="").writerow(
            [columns[place][row] for place in kept] + rows[row][len(header) :]
        )
        rewritten.append((line_number, line.getvalue()))
    return rewritten


def _all_numeric(cells: list[str]) -> bool:
    return "".join(cells).isdecimal() or all(map(_is_numeric, cells))
