"""Processes that start only when there is enough for them to do."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

from feedgrove.processes import end_with, preload

_T = TypeVar("_T")
_WORTH_STARTING = 1_000_000  # bytes of work. Less is done sooner than processes start.
_MOST_PROCESSES = 8


class Pool:
    """Calls functions in the caller's own thread until it has been started."""

    def __init__(self, *preloaded: str) -> None:
        self._preloaded = preloaded
        self._executor: Executor | None = None
        self._dropping: dict[str, bool] = {}  # how this kind of executor is told to drop its waiting work
        self._work = 0
        self._lock = threading.Lock()

    def start(self) -> None:
        from multiprocessing import current_process, get_context

        if current_process().daemon:  # the worker of someone else's pool may have no children
            return
        setup: dict[str, Any] = {"initializer": end_with, "initargs": (os.getpid(), *self._preloaded)}
        if can_fork():
            from concurrent.futures import ProcessPoolExecutor

            preload(*self._preloaded)  # once, for all
            count = min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)
            self._executor = ProcessPoolExecutor(count, get_context("fork"), **setup)
            self._dropping = {"cancel_futures": True}
        else:
            import loky  # unlike multiprocessing, it starts new interpreters without running the user's script again

            self._executor = loky.ProcessPoolExecutor(min(loky.cpu_count(), _MOST_PROCESSES), **setup)
            self._dropping = {"kill_workers": True}
        self._executor.submit(int)  # processes start with the first call

    def submit(self, work: int, function: Callable[..., _T], *arguments: Any) -> Future[_T]:
        with self._lock:
            self._work += work
            if self._work >= _WORTH_STARTING and not self._executor:
                self.start()
        if self._executor:
            return self._executor.submit(function, *arguments)
        done: Future[_T] = Future()
        done.set_result(function(*arguments))
        return done

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, **self._dropping)


def can_fork() -> bool:
    """Forking is far quicker than a new interpreter, but is safe only on Linux, and with one thread."""
    return sys.platform == "linux" and threading.active_count() == 1
