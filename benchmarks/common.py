"""What the benchmarks share: the reference tools and corpora in ../shared, made-up inputs, and a stopwatch."""

import os
import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

SHARED = Path(os.environ.get("SHARED", Path(__file__).resolve().parents[2] / "shared"))
sys.path.insert(0, str(SHARED / "tools"))

FEEDGROVE = [str(Path(sys.executable).with_name("feedgrove"))]
RUN = [*FEEDGROVE, "run", "--no-prefect"]
BASELINE = [sys.executable, str(SHARED / "tools" / "baseline.py")]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak, over the process and its children

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def measure(command, folder):
    peak, started = 0, time.perf_counter()
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    finished = threading.Event()

    def watch():
        nonlocal peak
        while not finished.wait(0.15):
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))

    threading.Thread(target=watch).start()
    _, errors = process.communicate()
    seconds = time.perf_counter() - started
    finished.set()
    if process.returncode:
        raise SystemExit(f"{command} failed:\n{errors.decode()}")
    return Cost(seconds, peak / 1e6)


def median(costs):
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def made_up_words(count):
    letters = np.array(list("bcdfghjklmnprtvz")), np.array(list("aou"))
    digits = np.arange(count)[:, None] // 48 ** np.arange(3) % 48
    return ["".join(row) for row in np.char.add(letters[0][digits // 3], letters[1][digits % 3])]


def made_up_counts(rows, columns, topics, seed):
    """Feeds of varied length. Each draws a third of its words from its topic, and the rest from a common Zipf law."""
    rng = np.random.default_rng(seed)
    common = 1 / np.arange(10, columns + 10)
    own = [rng.permutation(common) for _ in range(topics)]
    truth = rng.integers(topics, size=rows)
    lengths = rng.lognormal(7, 0.6, rows).astype(int)
    return np.array(
        [rng.multinomial(n, (2 * common + own[t]) / 3 / common.sum()) for n, t in zip(lengths, truth, strict=True)],
        np.int32,
    ), truth


def made_up_feeds(count, seed):
    """File names and RSS bodies, with ten posts in each."""
    rng, words = np.random.default_rng(seed), np.array(made_up_words(20_000))
    for number, row in enumerate(made_up_counts(count, len(words), max(4, count // 100), seed)[0]):
        posts = np.array_split(rng.permutation(np.repeat(words, row)), 10)
        items = "".join(
            f"<item><title>{' '.join(post[:5])}</title><description>{' '.join(post[5:])}</description></item>"
            for post in posts
        )
        yield f"{number}.xml", f"<rss><channel><title>Feed {number}</title>{items}</channel></rss>".encode()
