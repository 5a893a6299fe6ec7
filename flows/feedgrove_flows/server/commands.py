"""What `run` and `serve` do with a server."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from feedgrove.errors import FeedgroveError, UsageError
from feedgrove_flows.launch import Launch
from feedgrove_flows.server.embedded import Server, connected

_POLL_SECONDS = 0.5
_OUTSIDE_POLL_SECONDS = 5  # a shared server has other work
_UPKEEP_SECONDS = 15


def run_flow(launch: Launch, offline: bool = False) -> Path:
    """One recorded run. Returns its folder."""
    with connected(launch) as server:
        from feedgrove_flows.flows import cluster_feeds
        from feedgrove_flows.server import upkeep

        with _talking_to(server):
            try:
                return Path(cluster_feeds(offline=offline))
            finally:
                _flush_records()
                if server.port:
                    upkeep.tidy(launch.settings().keep_runs)


def serve(launch: Launch, announce: Callable[[Server], None]) -> None:
    """Runs until it is interrupted, or until the server or a waiting runner dies."""
    settings = launch.settings()
    with connected(launch, serve_on=settings.port) as server:
        from prefect.client.orchestration import get_client

        from feedgrove_flows.server import deployments, dispatcher, upkeep

        wanted = deployments.schedules(settings)
        with _talking_to(server), get_client(sync_client=True) as client:
            flows, next_upkeep = deployments.deploy(client, wanted), 0.0

            def pause() -> dict[UUID, str]:
                nonlocal flows, next_upkeep, settings, wanted
                time.sleep(_POLL_SECONDS if server.port else _OUTSIDE_POLL_SECONDS)
                server.check_alive()
                if time.monotonic() > next_upkeep:
                    next_upkeep = time.monotonic() + _UPKEEP_SECONDS
                    with suppress(UsageError):  # the next run reports a mistake in the settings
                        wanted = deployments.schedules(settings := launch.settings())
                    flows = deployments.deploy(client, wanted)
                    if server.port:
                        upkeep.tidy(settings.keep_runs)
                return flows

            announce(server)
            while True:
                dispatcher.execute_next(client, pause)


@contextmanager
def _talking_to(server: Server) -> Iterator[None]:
    import httpx
    from prefect.client.orchestration import get_client

    server.wait_until_ready()
    try:
        with get_client(sync_client=True) as client:
            client.read_flows(limit=1)  # fails at once for a wrong address or password
        yield
    except httpx.HTTPError as error:
        server.check_alive()
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else None
        cause = f"it answered {status}" if status else "it does not answer"
        where = "" if server.port else " at PREFECT_API_URL"
        raise FeedgroveError(f"Cannot use the Prefect server{where}: {cause}.") from error


def _flush_records() -> None:
    """Logs and task states are sent in the background, and must arrive before a temporary server stops."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    EventsWorker.drain_all(timeout=10)
    APILogWorker.drain_all(timeout=10)
