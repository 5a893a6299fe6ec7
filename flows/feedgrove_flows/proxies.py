"""Keeps requests to our own loopback servers away from the user's proxy."""

import os


def bypass_proxy(server: str) -> None:
    # Without any such variable the system's own settings apply, and setting one would switch them off.
    if any(name.lower() in ("http_proxy", "https_proxy", "all_proxy") for name in os.environ):
        listed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        os.environ.update(dict.fromkeys(("no_proxy", "NO_PROXY"), ",".join(filter(None, [listed, server]))))
