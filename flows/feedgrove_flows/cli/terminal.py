"""Writing to a terminal or a pipe. Results go to standard output, progress and logs to standard error."""

import io
import logging
import os
import shutil
import sys
import unicodedata
from collections.abc import Sequence

from feedgrove.text import one_line

BOLD, DIM = "1", "2"
_GROUP_COLOURS = ("34", "33", "32", "35", "36", "31")
_CLEAR_LINE = "\r\x1b[K"
_BAR = 30


def prepare() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    start_logging()


class _Log(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        end_progress()
        print(one_line(record.getMessage()), file=sys.stderr, flush=True)


def start_logging() -> None:
    log = logging.getLogger("feedgrove")
    log.setLevel(logging.INFO)
    log.propagate = False
    log.addHandler(_Log())


def _is_terminal(stream: object) -> bool:
    return isinstance(stream, io.IOBase) and stream.isatty() and os.environ.get("TERM") != "dumb"


def show_progress(done: int, total: int) -> None:
    if _is_terminal(sys.stderr):
        filled = _BAR * done // total
        bar = "━" * filled + "┄" * (_BAR - filled)
        print(f"{_CLEAR_LINE}{bar} {done:,}/{total:,} feeds", end="", file=sys.stderr, flush=True)


def end_progress() -> None:
    if _is_terminal(sys.stderr):
        print(_CLEAR_LINE, end="", file=sys.stderr)


def styled(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR") else text


def in_group_colour(text: str, group: int) -> str:
    return styled(text, f"{BOLD};{_GROUP_COLOURS[(group - 1) % len(_GROUP_COLOURS)]}")


def cells(text: str) -> int:
    """Hangul and other East Asian letters take two cells, and combining marks none."""
    return sum(
        0 if unicodedata.category(sign) in ("Mn", "Me", "Cf") else 1 + (unicodedata.east_asian_width(sign) in "WF")
        for sign in text
    )


def clipped(text: str, room: int) -> str:
    """Cut to `room` cells on a terminal. A pipe gets everything."""
    if not _is_terminal(sys.stdout) or cells(text) <= room:
        return text
    while text and cells(text) >= room:
        text = text[: min(room, len(text) - 1)]
    return text + "…"


def screen_width() -> int:
    return shutil.get_terminal_size().columns


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """The last column is never padded or cut."""
    table = [[*(clipped(str(cell), screen_width() // 3) for cell in row[:-1]), str(row[-1])] for row in [header, *rows]]
    widths = [max(map(cells, column)) for column in zip(*table, strict=True)]
    for place, row in enumerate(table):
        line = "  ".join(cell + " " * (width - cells(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        print(line if place else styled(line, BOLD))
