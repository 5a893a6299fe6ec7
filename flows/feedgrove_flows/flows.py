"""The flows. Their tasks are the library's steps, under names for the UI."""

import logging
from collections.abc import Callable
from typing import Annotated, ParamSpec, TypeVar

from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from pydantic import Field

from feedgrove.errors import FeedgroveError, NetworkDownError
from feedgrove.steps import run
from feedgrove.steps.gather import gather
from feedgrove.steps.job import Job
from feedgrove.steps.workers import LocalWorkers, Workers
from feedgrove.workspace.publish import publish
from feedgrove_flows import artifacts
from feedgrove_flows.form import MethodForm
from feedgrove_flows.launch import Launch
from feedgrove_flows.server import CLUSTER_FEEDS, COLLECT_POSTS, LIST_TOPICS, upkeep

_P = ParamSpec("_P")
_T = TypeVar("_T")


@flow(name=CLUSTER_FEEDS)
def cluster_feeds(method: MethodForm = MethodForm(), offline: bool = False) -> str:  # noqa: B008
    """Fetches the feeds, groups them, and publishes the dendrogram.

    Args:
        method: How feeds are compared and grouped.
        offline: Cluster the archived posts, and fetch nothing.
    """
    launch = _begin()
    job = launch.job(offline, **method.model_dump(exclude_defaults=True))
    with run.opened(job) as archive:
        try:
            listed = _task("fetch-and-count", gather, job, archive, _workers(job))
        except NetworkDownError:
            upkeep.try_again_soon(job.settings.retry_minutes)
            raise
        result = _task("cluster", run.cluster_feeds, job, archive, listed)
        outcome = _task("write-results", run.write_results, job, archive, listed, result, "flow")
        _task("publish-artifacts", artifacts.publish_run, job, outcome, launch.has_own_server)
        if not job.is_experiment:
            _task("update-output", publish, outcome.folder, job.out, job.workspace.scratch)
    return str(outcome.folder)


@flow(name=COLLECT_POSTS)
def collect_posts() -> None:
    """Archives new posts before busy feeds scroll them away. Quiet feeds are asked less often."""
    job = _begin().job()
    with run.opened(job) as archive:
        _task("fetch", gather, job, archive, _workers(job), collecting=True)


@flow(name=LIST_TOPICS)
def list_topics(days: Annotated[int, Field(ge=1)] = 7, topics: Annotated[int, Field(ge=0)] = 0) -> None:
    """Lists the main topics among the archive's recent posts.

    Args:
        days: The length of the period, which ends with the newest post.
        topics: A fixed number of topics. With 0 it follows from the number of posts.
    """
    from feedgrove.steps.topics import find_period_topics

    job = _begin().job()
    with run.opened(job) as archive:
        period = _task("cluster-posts", find_period_topics, job, archive, days, topics)
    _task("publish-artifacts", artifacts.publish_topics, period)


def _task(name: str, step: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """The arguments stay in a closure: Prefect would search every record in them for futures."""

    @task(name=name, task_run_name=name, cache_policy=NO_CACHE, persist_result=False)
    def call() -> _T:
        return step(*args, **kwargs)

    return call()


def _begin() -> Launch:
    for name in ("prefect.flow_runs", "prefect.task_runs"):
        logging.getLogger(name).addFilter(_without_expected_tracebacks)
    launch = Launch.current()
    if launch.has_own_server:
        upkeep.sign_run()
    return launch


def _without_expected_tracebacks(record: logging.LogRecord) -> bool:
    if record.exc_info and isinstance(record.exc_info[1], FeedgroveError):
        record.exc_info = None
    return True


def _workers(job: Job) -> Workers:
    if not job.settings.dask or job.offline:
        return LocalWorkers()
    try:
        from feedgrove_flows.on_dask import DaskWorkers
    except ModuleNotFoundError as error:
        raise FeedgroveError('The dask setting needs the dask extra: pip install ".[dask]"') from error
    return DaskWorkers(job.settings.dask, job.workspace.scratch)
