"""The command line."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

from feedgrove.errors import FeedgroveError, UsageError
from feedgrove.processes import tune
from feedgrove.text import one_line


def main(arguments: Sequence[str] | None = None) -> int:
    tune()
    from feedgrove_flows.cli import commands, terminal
    from feedgrove_flows.cli.parser import make_parser

    terminal.prepare()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it for commands in the background
    options = make_parser().parse_args(arguments)
    try:
        getattr(commands, options.command)(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 0 if options.command == "serve" else 130
    except BrokenPipeError:  # the reader, such as head, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (FeedgroveError, OSError) as error:
        terminal.end_progress()
        cause = FeedgroveError.from_os(error) if isinstance(error, OSError) else error
        print(f"feedgrove: {one_line(str(cause))}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    finally:
        gc.freeze()  # or leaving takes a tenth of a second
    return 0
