"""Starts each due run, one at a time.

Prefect's own runner starts a process only when a run is due, which costs seconds, and it runs every missed run in turn.
"""

import logging
import subprocess
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.client.schemas.responses import SetStateStatus
from prefect.exceptions import ObjectNotFound
from prefect.states import Cancelled, Crashed, Pending

from feedgrove.errors import FeedgroveError
from feedgrove_flows.server import upkeep
from feedgrove_flows.server.child import child, stop

log = logging.getLogger("feedgrove.serve")


def execute_next(client: SyncPrefectClient, pause: Callable[[], dict[UUID, str]]) -> None:
    """Waits for a run and sees it to its end. `pause` waits a moment, and returns the deployments to serve."""
    with child("runner") as runner:
        while not (run := _claim(client, list(flows := pause()), runner.pid)):
            if runner.poll() is not None:
                raise FeedgroveError("The runner stopped.")
        assert runner.stdin and run.deployment_id
        name = flows[run.deployment_id]
        log.info("Starting %s, run %s.", name, run.name)
        with suppress(ObjectNotFound):  # a run can be deleted in the UI
            try:
                with suppress(OSError):
                    runner.stdin.write(f"{name} {run.id}\n".encode())
                    runner.stdin.close()
                while runner.poll() is None and not _is_cancelled(client, run):
                    pause()
            finally:
                _conclude(client, run, runner)


def _claim(client: SyncPrefectClient, deployments: list[UUID], pid: int) -> FlowRun | None:
    # A plain read: the endpoint for runners also writes, and twice a second that would lock others out of SQLite.
    where = {"deployment_id": {"any_": deployments}, "next_scheduled_start_time": {"before_": datetime.now(UTC)}}
    due = sorted(
        upkeep.runs(client, where, StateType.SCHEDULED), key=lambda run: run.expected_start_time or datetime.now(UTC)
    )
    newest = {run.deployment_id: run.id for run in due if upkeep.is_automatic(run)}
    for run in due:
        with suppress(ObjectNotFound):
            if upkeep.is_automatic(run) and not run.run_count and newest[run.deployment_id] != run.id:
                client.delete_flow_run(run.id)  # it was missed, and a later one does its work
            elif client.set_flow_run_state(run.id, Pending()).status == SetStateStatus.ACCEPT:
                client.update_flow_run(run.id, infrastructure_pid=upkeep.signature(pid))
                return run
    return None


def _is_cancelled(client: SyncPrefectClient, run: FlowRun) -> bool:
    state = client.read_flow_run(run.id).state
    return state is not None and (state.is_cancelling() or state.is_cancelled())


def _conclude(client: SyncPrefectClient, run: FlowRun, runner: "subprocess.Popen[bytes]") -> None:
    was_cancelled = _is_cancelled(client, run)
    stop(runner)
    state = client.read_flow_run(run.id).state
    if was_cancelled or not state or not (state.is_final() or state.is_scheduled()):
        state = Cancelled() if was_cancelled else Crashed(message="Its process was killed.")
        client.set_flow_run_state(run.id, state, force=True)
    log.info("Run %s: %s. %s", run.name, state.name, "" if state.is_completed() else state.message or "")
