"""Which files a result becomes."""

import shutil
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from pathlib import Path

from feedgrove.feeds.addresses import without_login
from feedgrove.model import Clustering, FeedHealth, Headline
from feedgrove.render.opml import as_opml
from feedgrove.render.results import read_health, write_clustering, write_health
from feedgrove.steps.gather import Listed
from feedgrove.steps.job import Job


def draft(job: Job) -> Path:
    """Where a run's files are written. They count as a run only once the whole folder is kept."""
    (folder := job.workspace.scratch / "run").mkdir(exist_ok=True)
    return folder


def write_pictures(result: Clustering, folder: Path, day: date, failing: Collection[str] = ()) -> None:
    from feedgrove.render.dendrogram import draw_dendrogram
    from feedgrove.render.map import draw_map

    (folder / "blogclust.jpg").write_bytes(draw_dendrogram(result, day, failing))
    (folder / "map.jpg").write_bytes(draw_map(result, day))


def write_documents(
    result: Clustering,
    folder: Path,
    day: date,
    feeds: Sequence[FeedHealth] = (),
    headlines: Mapping[str, Sequence[Headline]] | None = None,
) -> None:
    from feedgrove.render.report import as_report

    write_clustering(result, folder / "clusters.json")
    (folder / "report.html").write_bytes(as_report(result, day, feeds, headlines).encode())


def write_run(job: Job, result: Clustering, listed: list[Listed], headlines: Mapping[str, Sequence[Headline]]) -> None:
    folder, feeds = draft(job), [feed.health for feed in listed]
    if not _reuse_pictures(job, result, failing_names(feeds)):
        write_pictures(result, folder, job.day, failing_names(feeds))
    write_documents(result, folder, job.day, feeds, headlines)
    write_health(feeds, folder / "feeds.json")
    (folder / "groups.opml").touch(0o600)  # it holds the addresses' passwords and tokens
    (folder / "groups.opml").write_bytes(as_opml(result, feeds, [_subscription(job, feed) for feed in listed]))


def failing_names(feeds: Sequence[FeedHealth]) -> set[str]:
    return {feed.name for feed in feeds if feed.status == "failed" and feed.posts}


def reuse(earlier: Path, job: Job, *names: str) -> bool:
    if found := all((earlier / name).is_file() for name in names):
        for name in names:
            shutil.copyfile(earlier / name, draft(job) / name)
    return found


def _reuse_pictures(job: Job, result: Clustering, failing: set[str]) -> bool:
    """Takes the last run's pictures, if they show the same result and marks, and bear today's date."""
    latest = job.workspace.latest()
    if not latest or not result.is_repeat or date.fromtimestamp((latest / "feeds.json").stat().st_mtime) != job.day:
        return False
    return failing == failing_names(read_health(latest / "feeds.json")) and reuse(
        latest, job, "blogclust.jpg", "map.jpg"
    )


def _subscription(job: Job, feed: Listed) -> str:
    """The address to give a reader."""
    if feed.source.kind == "file":
        return (job.workspace.root / feed.source.address).as_uri()
    has_login = without_login(feed.source.address) != feed.source.address if feed.source.kind == "url" else False
    return feed.source.address if has_login else feed.state.moved_to or feed.source.address
