"""The deployments and their schedules."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from prefect import Flow
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.schedules import CronSchedule
from prefect.exceptions import ObjectNotFound
from prefect.types.entrypoint import EntrypointType
from tzlocal import get_localzone_name

from feedgrove import __version__
from feedgrove.errors import UsageError
from feedgrove.settings import Serving
from feedgrove.text import digest
from feedgrove_flows.flows import cluster_feeds, collect_posts, list_topics

_SCHEDULED_BY: dict[str, Flow[..., Any]] = {
    "cron": cluster_feeds,
    "collect_cron": collect_posts,
    "topics_cron": list_topics,
}
FLOWS = {flow.name: flow for flow in _SCHEDULED_BY.values()}


def schedules(settings: Serving) -> dict[str, list[CronSchedule]]:
    """For each flow's name, its schedule in this machine's time zone, or none."""
    found = {}
    for key, flow in _SCHEDULED_BY.items():
        cron = getattr(settings, key).strip()
        try:
            found[flow.name] = [CronSchedule(cron=cron, timezone=_time_zone())] if cron else []
        except ValueError as error:
            raise UsageError(
                f'{key} cannot be {cron!r}. Write five fields, such as "0 7 * * *" for 07:00 daily.'
            ) from error
    return found


def deploy(client: SyncPrefectClient, wanted: dict[str, list[CronSchedule]]) -> dict[UUID, str]:
    """Each deployment's id and flow. One that is as wanted is left alone, and so keeps a pause set in the UI."""
    deployed = {}
    for name, flow in FLOWS.items():
        version, existing = f"{__version__}+{digest(wanted[name], flow.parameters)[:8]}", None
        with suppress(ObjectNotFound):
            existing = client.read_deployment_by_name(f"{name}/scheduled")
        if existing and existing.version == version:
            deployed[existing.id] = name
        else:
            deployment: Any = flow.to_deployment(
                "scheduled", schedules=wanted[name], version=version, entrypoint_type=EntrypointType.MODULE_PATH
            )
            deployed[deployment.apply()] = name
    # The UI shows a deployment as ready while it is polled.
    client.get_scheduled_flow_runs_for_deployments(list(deployed), datetime.now(UTC))
    return deployed


def _time_zone() -> str:
    with suppress(LookupError, ValueError):
        return get_localzone_name() or "UTC"
    return "UTC"
