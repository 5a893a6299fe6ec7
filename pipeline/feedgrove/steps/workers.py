"""Where fetching and counting happen: here, or on whatever else can map a function over batches."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any, Protocol, TypeVar

from feedgrove.feeds.batch import Batch
from feedgrove.model import CountedFeed, Fetched, UncountedFeed
from feedgrove.processes import end_with
from feedgrove.words.lexicon import Lexicon

_T = TypeVar("_T")
_WORTH_A_POOL = 1_000_000  # bytes of work. Less is done sooner than processes start.
_NEW_FEEDS_WORTH_A_POOL = 30
_MOST_PROCESSES = 8
_MOST_WAITING = 64
_PRELOADED = ("feedgrove.feeds.parse", "feedgrove.words.counting")


class Workers(Protocol):
    def fetch(self, batch: Batch) -> Iterator[Fetched]: ...

    def count(self, feeds: Iterable[UncountedFeed], lexicon: Lexicon) -> Iterator[CountedFeed]: ...

    def close(self) -> None: ...


class LocalWorkers:
    """Threads download, and once there is enough to do, processes parse and count."""

    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._work = 0
        self._lock = threading.Lock()

    def fetch(self, batch: Batch) -> Iterator[Fetched]:
        if sum(state.checked_at is None for _, state in batch.errands) >= _NEW_FEEDS_WORTH_A_POOL:
            self._submit(_WORTH_A_POOL, int)
        # The processes start up while this one loads requests and waits for the first answers.
        from feedgrove.feeds.fetch import fetch_all
        from feedgrove.feeds.parse import parse_feed

        return fetch_all(batch, lambda body, *rest: self._submit(len(body), parse_feed, body, *rest).result())

    def count(self, feeds: Iterable[UncountedFeed], lexicon: Lexicon) -> Iterator[CountedFeed]:
        from feedgrove.words.counting import count_feed

        waiting: deque[Future[CountedFeed]] = deque()
        for feed in feeds:
            waiting.append(self._submit(3 * sum(len(post.text) for post in feed.posts), count_feed, feed, lexicon))
            while waiting and (waiting[0].done() or len(waiting) > _MOST_WAITING):
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, kill_workers=True)  # type: ignore[call-arg]

    def _submit(self, work: int, function: Callable[..., _T], *arguments: Any) -> Future[_T]:
        with self._lock:
            self._work += work
            if self._work >= _WORTH_A_POOL and not self._pool:
                # Unlike multiprocessing, loky needs neither fork nor a __main__ guard in the user's script.
                from loky import ProcessPoolExecutor, cpu_count

                self._pool = ProcessPoolExecutor(
                    min(cpu_count(), _MOST_PROCESSES), initializer=end_with, initargs=(os.getpid(), *_PRELOADED)
                )
        if self._pool:
            return self._pool.submit(function, *arguments)
        done: Future[_T] = Future()
        done.set_result(function(*arguments))
        return done
