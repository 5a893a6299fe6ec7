"""How our own processes are set up."""

import ctypes
import gc
import importlib
import os
import signal
import sys
import threading
import time

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from glibc's malloc.h


def tune() -> None:
    """For a process that does one job and ends. The Python API leaves its caller's process alone."""
    gc.set_threshold(200_000)  # our work makes millions of small objects, and hardly a cycle
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "10")  # or idle threads spin on the cores that we need
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it searches every installed package for them
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Large arrays then reuse freed memory. Fresh pages from the system would cost a tenth of a large run.
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, 256 << 20)


def end_with(parent: int, *preloaded: str) -> None:
    """Ends this process when `parent` does, even by kill -9. Ctrl-C is left to the parent, which stops its children."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune()

    def watch() -> None:
        import psutil

        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    preload(*preloaded)


def preload(*modules: str) -> None:
    """Imports what is needed next, while there is a core to spare."""
    for module in modules:
        importlib.import_module(module)
