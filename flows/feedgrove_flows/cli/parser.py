"""The commands and their flags. A setting's flag follows from its declaration."""

import argparse
from typing import Any

from feedgrove import __version__
from feedgrove.settings import Method, Settings

_DECLARED = Settings.declared()
_METHOD = tuple(Method.declared())
_EXAMPLES = """examples:
  feedgrove demo                       see it work, with no internet
  feedgrove init subscriptions.opml    start a workspace from your reader's export
  feedgrove run                        fetch, cluster and draw, once
  feedgrove serve                      do so daily, with the Prefect UI
  feedgrove similar "Daring"           the feeds nearest to one

The current folder is the workspace. Flags beat FEEDGROVE_* variables, which beat config/feedgrove.toml."""


def make_parser() -> argparse.ArgumentParser:
    style: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter}
    parser = argparse.ArgumentParser(
        "feedgrove", description="Tells you which of your feeds belong together, and why.", epilog=_EXAMPLES, **style
    )
    parser.add_argument("--version", action="version", version=f"feedgrove {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str, *settings: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=summary, epilog=f"example:\n  feedgrove {name} {example}", **style
        )
        group = added.add_argument_group("settings")
        for key in settings:
            _, default, description, choices = _DECLARED[key]
            shown = "{" + ",".join(choices) + "}" if choices else "EXPR" if key == "cron" else "N"
            group.add_argument(
                f"--{key}", default=argparse.SUPPRESS, metavar=shown, help=f"{description} Default: {default}"
            )
        return added

    demo = command("demo", "run the whole flow on sample feeds, with no internet", "")
    init = command("init", "write a workspace, overwriting nothing", "subscriptions.opml")
    run = command("run", "fetch, cluster and draw, as one Prefect flow run", "--offline --groups 8", *_METHOD)
    serve = command(
        "serve",
        "start the Prefect server, its UI and the schedules",
        '--port 4300 --cron "0 6 * * 1"',
        "port",
        "cron",
        *_METHOD,
    )
    cluster = command("cluster", "cluster any labelled table, without Prefect", "blogdata.txt --preset book", *_METHOD)
    similar = command(
        "similar", "list the rows nearest to one", "kakao --top 10", "weighting", "distance", "p", "preset"
    )
    tree = command("tree", "print the latest tree", "| less")
    feeds = command("feeds", "list each feed's health, worst first", "--json")
    inspect = command("inspect", "show what one address or file yields", "https://example.org/feed")
    topics = command("topics", "list the main topics among recent posts", "--days 30")

    init.add_argument("list", nargs="?", metavar="LIST", help="a feed list or OPML export. Default: 40 example feeds")
    for each in (run, serve, topics):
        each.add_argument(
            "feedlist",
            nargs="?",
            default="feedlist.txt",
            metavar="FEEDLIST",
            help="addresses, one on each line, or OPML",
        )
    for each, default in ((run, "output"), (serve, "output"), (cluster, "output-cluster")):
        each.add_argument("--out", default=default, metavar="DIR", help=f"where the results go. Default: {default}")
    for each in (run, demo):
        each.add_argument(
            "--no-prefect", action="store_true", help="run the same steps unrecorded, which starts faster"
        )
    run.add_argument("--offline", action="store_true", help="cluster the archived posts, and fetch nothing")
    cluster.add_argument(
        "matrix", nargs="?", metavar="MATRIX", help="a CSV or tab-separated table. Default: the latest blogdata.csv"
    )
    cluster.add_argument(
        "--top-words", type=_positive, metavar="N", help="cluster the N most telling words instead of the rows"
    )
    similar.add_argument("name", metavar="NAME", help="a row's name, or part of it")
    similar.add_argument("--matrix", metavar="FILE", help="a table. Default: the latest blogdata.csv")
    similar.add_argument("--top", type=_positive, default=5, metavar="N", help="how many to list. Default: 5")
    for each in (cluster, similar):
        each.add_argument("--transpose", action="store_true", help="swap the table's rows and columns")
    tree.add_argument("--out", metavar="DIR", help="the folder of the results. Default: the latest run or cluster")
    inspect.add_argument("source", metavar="SOURCE", help="a URL or a file")
    topics.add_argument(
        "--days", type=_positive, default=7, metavar="N", help="the period, which ends with the newest post. Default: 7"
    )
    topics.add_argument(
        "--groups", type=_positive, default=0, dest="topics", metavar="N", help="a fixed number of topics"
    )
    for each in (similar, feeds, inspect, topics):
        each.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
