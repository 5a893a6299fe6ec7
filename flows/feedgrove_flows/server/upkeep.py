"""Keeps the history of runs true and short."""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import psutil
from prefect.client.orchestration import SyncPrefectClient, get_client
from prefect.client.schemas.filters import ArtifactFilter, FlowFilter, FlowRunFilter
from prefect.client.schemas.objects import TERMINAL_STATES, FlowRun, StateType
from prefect.client.schemas.sorting import FlowRunSort
from prefect.context import FlowRunContext
from prefect.exceptions import ObjectNotFound
from prefect.states import Crashed, Scheduled

RETRY_TAG = "network-retry"
_FLOWS = ("cluster-feeds", "collect-posts", "list-topics")


def signature(pid: int) -> str:
    """A process's id and start, since ids are used again."""
    return f"feedgrove:{pid}:{psutil.Process(pid).create_time():.0f}"


def sign_run() -> None:
    """Notes which process the current run is in."""
    if (context := FlowRunContext.get()) and context.flow_run:
        context.client.update_flow_run(context.flow_run.id, infrastructure_pid=signature(os.getpid()))


def is_automatic(run: FlowRun) -> bool:
    """As opposed to started or retried by a person."""
    return (run.auto_scheduled or RETRY_TAG in run.tags) and not run.run_count


def try_again_soon(minutes: float) -> None:
    context = FlowRunContext.get()
    if not context or not (run := context.flow_run) or not run.deployment_id:
        return
    soon = datetime.now(UTC) + timedelta(minutes=minutes)
    planned = _runs(
        context.client,
        {"deployment_id": {"any_": [run.deployment_id]}, "expected_start_time": {"before_": soon}},
        StateType.SCHEDULED,
    )
    if not planned and (run.auto_scheduled or RETRY_TAG in run.tags):
        context.client.create_flow_run_from_deployment(
            run.deployment_id, state=Scheduled(scheduled_time=soon), tags=[RETRY_TAG]
        )


def tidy(keep: int) -> None:
    """Marks runs whose process is gone as crashed, and deletes all but the newest `keep` of each flow."""
    with get_client(sync_client=True) as client:
        for run in _runs(client, {}, StateType.PENDING, StateType.RUNNING, StateType.CANCELLING):
            if not _is_alive(run):
                client.set_flow_run_state(run.id, Crashed(message="Its process was killed."), force=True)
        for flow in _FLOWS:
            for run in _runs(client, {}, *TERMINAL_STATES, flow=flow, skip=keep):
                for artifact in client.read_artifacts(
                    artifact_filter=ArtifactFilter.model_validate({"flow_run_id": {"any_": [run.id]}})
                ):
                    client.delete_artifact(artifact.id)
                with suppress(ObjectNotFound):
                    client.delete_flow_run(run.id)


def _is_alive(run: FlowRun) -> bool:
    if not (run.infrastructure_pid or "").startswith("feedgrove:"):  # it is only just starting, or is not ours
        return (
            bool(run.infrastructure_pid) or not run.updated or datetime.now(UTC) - run.updated < timedelta(seconds=30)
        )
    _, pid, started = str(run.infrastructure_pid).split(":")
    with suppress(psutil.Error):
        process = psutil.Process(int(pid))
        return (
            process.status() != psutil.STATUS_ZOMBIE and abs(process.create_time() - int(started)) < 60
        )  # clocks get set
    return False


def _runs(
    client: SyncPrefectClient, where: dict[str, object], *states: StateType, flow: str = "", skip: int = 0
) -> list[FlowRun]:
    return client.read_flow_runs(
        flow_filter=FlowFilter.model_validate({"name": {"any_": [flow] if flow else _FLOWS}}),
        flow_run_filter=FlowRunFilter.model_validate(where | {"state": {"type": {"any_": states}}}),
        sort=FlowRunSort.START_TIME_DESC,
        offset=skip,
    )
