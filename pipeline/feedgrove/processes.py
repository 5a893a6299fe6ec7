"""How our own processes are set up."""

import gc
import importlib
import os
import signal
import threading
import time


def collect_rarely() -> None:
    """Our work makes millions of small objects and hardly a cycle, so frequent garbage collection only costs time."""
    gc.set_threshold(200_000)


def end_with(parent: int, *preloaded: str) -> None:
    """Ends this process when `parent` does, even by kill -9. Ctrl-C is left to the parent, which stops its children."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    collect_rarely()

    def watch() -> None:
        import psutil

        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    for module in preloaded:
        importlib.import_module(module)
