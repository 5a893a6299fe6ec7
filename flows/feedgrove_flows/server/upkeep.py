"""Keeps the history of runs true and short."""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import psutil
from prefect.client.orchestration import SyncPrefectClient, get_client
from prefect.client.schemas.filters import ArtifactFilter, FlowFilter, FlowRunFilter
from prefect.client.schemas.objects import TERMINAL_STATES, FlowRun, StateType
from prefect.client.schemas.sorting import FlowRunSort
from prefect.context import FlowRunContext
from prefect.exceptions import ObjectNotFound
from prefect.states import Crashed, Scheduled

from feedgrove_flows.server import FLOW_NAMES

RETRY_TAG = "network-retry"


def signature(pid: int) -> str:
    """A process's id and start, since ids are used again."""
    return f"feedgrove:{pid}:{psutil.Process(pid).create_time():.0f}"


def sign_run() -> None:
    """Notes which process the current run is in."""
    with get_client(sync_client=True) as client:
        client.update_flow_run(_current_run().id, infrastructure_pid=signature(os.getpid()))


def is_automatic(run: FlowRun) -> bool:
    """As opposed to started by a person."""
    return run.auto_scheduled or RETRY_TAG in run.tags


def try_again_soon(minutes: float) -> None:
    """Adds a run of the current deployment, unless one is due by then anyway."""
    if not (deployment := _current_run().deployment_id):
        return
    soon = datetime.now(UTC) + timedelta(minutes=minutes)
    with get_client(sync_client=True) as client:
        where = {"deployment_id": {"any_": [deployment]}, "expected_start_time": {"before_": soon}}
        if not runs(client, where, StateType.SCHEDULED):
            client.create_flow_run_from_deployment(deployment, state=Scheduled(scheduled_time=soon), tags=[RETRY_TAG])


def _current_run() -> FlowRun:
    context = FlowRunContext.get()
    assert context and context.flow_run, "only a flow calls this"
    return context.flow_run


def tidy(keep: int) -> None:
    """Marks runs whose process is gone as crashed, and deletes all but the newest `keep` of each flow."""
    with get_client(sync_client=True) as client:
        for run in runs(client, {}, StateType.PENDING, StateType.RUNNING, StateType.CANCELLING):
            if not _is_alive(run):
                client.set_flow_run_state(run.id, Crashed(message="Its process was killed."), force=True)
        for flow in FLOW_NAMES:
            for run in runs(client, {}, *TERMINAL_STATES, flow=flow, skip=keep):
                own = ArtifactFilter.model_validate({"flow_run_id": {"any_": [run.id]}})
                for artifact in client.read_artifacts(artifact_filter=own):
                    client.delete_artifact(artifact.id)
                with suppress(ObjectNotFound):
                    client.delete_flow_run(run.id)


def _is_alive(run: FlowRun) -> bool:
    if not run.infrastructure_pid:  # it may be only just starting
        return not run.updated or datetime.now(UTC) - run.updated < timedelta(seconds=30)
    if not run.infrastructure_pid.startswith("feedgrove:"):  # someone else looks after it
        return True
    _, pid, started = run.infrastructure_pid.split(":")
    with suppress(psutil.Error):
        process = psutil.Process(int(pid))
        is_same = abs(process.create_time() - int(started)) < 60  # roughly, since clocks get set
        return is_same and process.status() != psutil.STATUS_ZOMBIE
    return False


def runs(
    client: SyncPrefectClient, where: dict[str, Any], *states: StateType, flow: str = "", skip: int = 0
) -> list[FlowRun]:
    return client.read_flow_runs(
        flow_filter=FlowFilter.model_validate({"name": {"any_": [flow] if flow else FLOW_NAMES}}),
        flow_run_filter=FlowRunFilter.model_validate(where | {"state": {"type": {"any_": states}}}),
        sort=FlowRunSort.START_TIME_DESC,
        offset=skip,
    )
