"""Times each feature through each interface, beside the baseline. Usage: speed.py [CASE ...]"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import requests
from common import BASELINE, FEEDGROVE, RUN, SHARED, made_up_counts, made_up_feeds, made_up_words, measure, median

import feedgrove
from feedgrove.tables.write import write_matrix
from feedgrove.text import plural

REPEATS = int(os.environ.get("REPEATS", 5))
PORT = 4377
FROM_PYTHON = "import feedgrove as f; f.cluster({}).save('out')"


def report(case, ours, theirs=None):
    ratio = f"{theirs.seconds / ours.seconds:.1f}×" if theirs else ""
    print(f"| {case} | {ours} | {theirs or ''} | {ratio} |", flush=True)


def in_turn(folder, *commands, fresh=True, repeats=REPEATS):
    """Each command's median cost. They take turns, so that a slow minute hits all alike."""
    costs = [[] for _ in commands]
    for _ in range(repeats):
        for command, own in zip(commands, costs, strict=True):
            if fresh:
                shutil.rmtree(folder / ".feedgrove", ignore_errors=True)
            own.append(measure(command, folder))
    return [median(own) for own in costs]


@contextmanager
def served(folder, bodies):
    """Writes feedlist.txt. The server has its own process, as real sites do."""
    (site := folder / "site").mkdir(exist_ok=True)
    names = [(site / name).write_bytes(body) and name for name, body in bodies]
    (site / "feedlist.txt").write_text("\n".join(names))
    command = [sys.executable, SHARED / "tools" / "feed_server.py", site, folder / "feedlist.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        try:
            yield
        finally:
            server.terminate()


def real_feeds(prefix=""):
    corpus = SHARED / "corpus" / "feeds"
    return [
        (name, (corpus / name).read_bytes())
        for name in (corpus / "feedlist.txt").read_text().split()
        if name.startswith(prefix)
    ]


def topic_set(name):
    import topic_feeds

    return [
        (f"{n}.xml", topic_feeds.rss(f"feed{n}", posts).encode())
        for n, (_, posts) in enumerate(topic_feeds.make(name, 77))
    ]


def runs(folder):
    baseline = [*BASELINE, "run", "feedlist.txt", "--out", "theirs"]
    python = [sys.executable, "-c", FROM_PYTHON.format("f.count_feeds('feedlist.txt')")]
    lists = {"real": real_feeds(), "real English": real_feeds("en"), "real Korean": real_feeds("ko")}
    lists |= {
        "newsgroup": topic_set("newsgroups"),
        "Korean news": topic_set("korean-news"),
        "made-up": list(made_up_feeds(12, 5)),
    }
    for name, bodies in lists.items():
        with served(folder, bodies):
            theirs, ours = in_turn(folder, baseline, RUN)
            report(f"First run, {len(bodies)} {name} feeds", ours, theirs)
            if name == "real":
                report("Rerun, unchanged", *in_turn(folder, RUN, fresh=False), theirs)
                report("First run from Python", *in_turn(folder, python), theirs)


def tables(folder):
    cluster, python = [*FEEDGROVE, "cluster", "m.csv"], [sys.executable, "-c", FROM_PYTHON.format("'m.csv'")]
    plain = {"": cluster}
    every = plain | {
        " `--preset book`": [*cluster, "--preset", "book"],
        " `--method kmeans`": [*cluster, "--method", "kmeans"],
        " from Python": python,
    }
    for rows, columns, topics, ways in (
        (100, 700, 5, every),
        (3000, 5000, 30, every),
        (3000, 5000, 4, plain),
        (3000, 5000, 300, plain),
        (3000, 5000, 1, plain),
    ):
        counts, _ = made_up_counts(rows, columns, topics, seed=rows + topics)
        matrix = feedgrove.Matrix([f"Feed {n}" for n in range(rows)], made_up_words(columns), counts)
        write_matrix(matrix, folder / "m.csv")
        theirs, *ours = in_turn(folder, [*BASELINE, "cluster", "m.csv", "--out", "theirs"], *ways.values())
        for way, cost in zip(ways, ours, strict=True):
            report(f"`cluster`{way}, {rows:,} × {columns:,}, {plural(topics, 'topic')}", cost, theirs)


def quick(folder):
    with served(folder, real_feeds()):
        measure(RUN, folder)
    commands = {"--help": [], "tree": [], "feeds": [], "similar": ["Slashdot"]}
    numpy, *costs = in_turn(
        folder,
        [sys.executable, "-c", "import numpy"],
        *([*FEEDGROVE, name, *rest] for name, rest in commands.items()),
        fresh=False,
        repeats=15,
    )
    for name, cost in zip(commands, costs, strict=True):
        report(f"`{name}` (limit {2 * numpy.seconds + 0.2:.2f} s)", f"{cost.seconds:.2f} s")


def flows(folder):
    with served(folder, real_feeds()):
        (beside := folder / "beside").mkdir()
        shutil.copy(folder / "feedlist.txt", beside)
        measure([*FEEDGROVE, "run"], folder)  # Prefect's database is made once
        report("Rerun with a temporary Prefect server", *in_turn(folder, [*FEEDGROVE, "run"], fresh=False, repeats=3))
        with subprocess.Popen(
            [*FEEDGROVE, "serve", "--port", str(PORT)],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as serve:
            try:
                serve.stdout.readline()
                login = tuple(serve.stdout.readline().split()[1].split(":"))
                turns = []
                for _ in range(REPEATS):
                    time.sleep(6)  # the next runner is loading
                    turns.append((in_turn(beside, RUN, repeats=1)[0].seconds, *_click(folder, login)))
            finally:
                serve.terminate()
    plain, start, end = map(statistics.median, zip(*turns, strict=True))
    report("Under `serve`, click to start", f"{start:.2f} s")
    report(f"Under `serve`, click to end of a first run (`--no-prefect`: {plain:.2f} s)", f"{end:.2f} s")


def _click(folder, login):
    shutil.rmtree(folder / ".feedgrove" / "runs")
    (folder / ".feedgrove" / "archive.sqlite").unlink()
    api = f"http://127.0.0.1:{PORT}/api"
    deployment = requests.get(f"{api}/deployments/name/cluster-feeds/scheduled", auth=login).json()["id"]
    clicked = time.time()
    run = requests.post(f"{api}/deployments/{deployment}/create_flow_run", json={}, auth=login).json()
    while not run["end_time"]:
        time.sleep(0.5)
        run = requests.get(f"{api}/flow_runs/{run['id']}", auth=login).json()
    assert run["state_type"] == "COMPLETED", run["state"]
    return [datetime.fromisoformat(run[moment]).timestamp() - clicked for moment in ("start_time", "end_time")]


def scale(folder):
    for count in (1000, 3000, 10_000):
        with served(folder, made_up_feeds(count, seed=count)):
            (whole,) = in_turn(folder, RUN, repeats=3)
            shutil.rmtree(folder / ".feedgrove" / "runs")
            (rest,) = in_turn(folder, [*RUN, "--offline"], fresh=False, repeats=1)
        groups = len(json.loads((folder / "output" / "clusters.json").read_bytes())["groups"])
        report(
            f"{count:,} made-up feeds ({rest.seconds:.1f} s after counting; {groups} groups of {count // 100} topics)",
            whole,
        )


if __name__ == "__main__":
    print("| Case | feedgrove | Baseline | Ratio |\n|---|---|---|---|")
    for case in sys.argv[1:] or ["runs", "tables", "quick", "flows", "scale"]:
        with tempfile.TemporaryDirectory() as scratch:
            globals()[case](Path(scratch))
