"""One real server, used through its API and through Chromium."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial

import psutil
import pytest
import requests
from playwright.sync_api import expect

from served import serve
from support import HOSTILE, PROJECT, blocks, feedgrove, load, trickle, until, write_samples

pytestmark = pytest.mark.xdist_group("served")
NEVER = 'cron = "0 7 29 2 *"\ncollect_cron = ""\ntopics_cron = ""\n'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "config").mkdir()
    (folder / "config" / "feedgrove.toml").write_text(NEVER)
    write_samples(folder)
    feedgrove(folder, "run")
    with serve(folder, env=os.environ | {"TZ": "Asia/Seoul"}) as started:
        yield started


@pytest.fixture
def served(server):
    yield server
    write_samples(server.folder)
    (server.folder / "config" / "feedgrove.toml").write_text(NEVER)


def test_runs_from_before_and_beside_serve_appear(served):
    feedgrove(served.folder, "run")
    runs = served.runs(deployment_id={"is_null_": True})
    assert [run["state_type"] for run in runs] == ["COMPLETED"] * 2
    for run in runs:
        types = {key: artifact["type"] for key, artifact in served.artifacts(run["id"]).items()}
        assert types == {"dendrogram": "image", "map": "image", "groups": "markdown", "feed-health": "table"}
    tasks = served.api("/task_runs/filter", {"flow_runs": {"id": {"any_": [runs[0]["id"]]}}})
    assert [task["state_type"] for task in tasks] == ["COMPLETED"] * 5


def test_it_is_closed_to_others(served):
    flows = f"{served.url}/api/flows/filter"
    assert requests.post(flows, json={}).status_code == 401
    assert requests.get(served.url, headers={"Host": "rebound.example"}).status_code == 400
    asked = requests.options(flows, headers={"Origin": "https://example.org", "Access-Control-Request-Method": "POST"})
    assert "access-control-allow-origin" not in asked.headers
    assert {one.laddr.ip for one in served.child("app").net_connections() if one.status == "LISTEN"} == {"127.0.0.1"}
    assert served.child("app").environ()["PREFECT_SERVER_ANALYTICS_ENABLED"] == "false"
    assert (
        sys.platform == "win32" or (served.folder / ".feedgrove" / "prefect" / "password").stat().st_mode & 0o077 == 0
    )
    run = next((served.folder / ".feedgrove" / "runs").iterdir()).name
    for path in (f"{run[:-1]}/report.html", f"{run}/..%2F..%2Farchive.sqlite", "%2E%2E/archive.sqlite", f"{run}/"):
        assert not requests.get(f"{served.url}/feedgrove/{path}").ok


def test_the_form_has_described_options_and_no_path(served):
    schema = served.deployment()["parameter_openapi_schema"]
    options = schema["definitions"]["Method"]["properties"]
    assert set(schema["properties"]) == {"method", "offline"}
    assert set(options) == {"weighting", "distance", "p", "linkage", "groups", "method", "preset"}
    assert all(option["description"] for option in options.values())
    run = served.start(parameters={"method": {"out": "elsewhere"}}, enforce_parameter_schema=False)
    assert served.wait(run)["state_type"] == "FAILED"
    assert served.deployment()["schedules"][0]["schedule"]["timezone"] == "Asia/Seoul"


def test_a_second_serve_and_a_taken_port_are_told(served, workspace):
    assert "already served" in feedgrove(served.folder, "serve", status=1).stderr
    assert "already in use" in feedgrove(workspace, "serve", "--port", served.url.split(":")[-1], status=1).stderr


def test_an_experiment_from_the_form_and_its_links(served, page):
    title = HOSTILE.replace("img", "video") + " www.example.org https://example.org"
    (served.folder / "00.xml").write_text(
        json.dumps({"title": title, "items": [{"content_text": "planet star orbit moon " * 9}]})
    )
    before = (served.folder / "output" / "clusters.json").read_bytes()
    earlier = [run["id"] for run in served.runs()]
    served.log_in(page)
    page.goto(f"{served.url}/v2/deployments/deployment/{served.deployment()['id']}")
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_text("Custom run").click()
    page.get_by_role("button", name="Select Distance").click()
    page.get_by_role("option", name="cosine").click()
    page.get_by_role("button", name="Submit").click()
    page.get_by_text("scheduled to start now").wait_for()
    run = until(lambda: served.runs(id={"not_any_": earlier}))[0]["id"]
    assert served.wait(run)["state_type"] == "COMPLETED"
    assert (served.folder / "output" / "clusters.json").read_bytes() == before

    artifacts = served.artifacts(run)
    page.goto(f"{served.url}/v2/artifacts/artifact/{artifacts['dendrogram']['id']}")
    expect(page.locator('img[src^="data:image/jpeg"]')).to_have_js_property("naturalWidth", 1200)
    briefing = f"{served.url}/v2/artifacts/artifact/{artifacts['groups']['id']}"
    page.goto(briefing)
    expect(page.get_by_text("<video src=x").first).to_be_visible()
    expect(page.locator('video, a[href^="javascript"], a[href*="example.org"], img[src*=":9/"]')).to_have_count(0)
    for label, name in (("Word counts", "blogdata.csv"), ("Folders for your reader", "groups.opml")):
        with page.expect_download() as download:
            page.get_by_role("link", name=label).click()
        assert download.value.suggested_filename == name
    page.get_by_role("link", name="Report").click()
    expect(page.locator("header")).to_contain_text("cosine distance")
    expect(page.locator("#tree-body [data-row]")).to_have_count(24)
    assert (
        page.evaluate("() => { try { return localStorage.length } catch (error) { return error.name } }")
        == "SecurityError"
    )
    page.goto(briefing)
    page.get_by_role("link", name="Full-size dendrogram").click()
    expect(page.locator("img")).to_have_js_property("naturalWidth", 1600)


def test_a_run_with_the_network_down_fails_plans_another_and_can_be_retried(served, page):
    (served.folder / "feedlist.txt").write_text("a.xml\nb.xml")
    run = served.start()
    assert "Every fetch failed" in served.wait(run)["state"]["message"]
    (planned,) = served.runs(tags={"all_": ["network-retry"]})
    assert datetime.fromisoformat(planned["expected_start_time"]) < datetime.now(UTC) + timedelta(minutes=16)
    served.api(f"/flow_runs/{planned['id']}", method="DELETE")

    write_samples(served.folder, 8)
    (served.folder / "config" / "feedgrove.toml").write_text(NEVER + "groups = 3")
    served.log_in(page)
    page.goto(f"{served.url}/v2/runs/flow-run/{run}")
    page.locator("main button[aria-haspopup=menu]").first.click()
    page.get_by_role("menuitem", name="Retry").click()
    page.get_by_role("alertdialog").or_(page.get_by_role("dialog")).get_by_role("button", name="Retry").click()
    page.get_by_role("alertdialog").or_(page.get_by_role("dialog")).wait_for(state="hidden")
    served.wait(run, "COMPLETED")
    result = load(served.folder / "output" / "clusters.json")
    assert (len(result["items"]), len(result["groups"])) == (8, 3)


@pytest.mark.parametrize("end", ["CRASHED", "CANCELLED"])
def test_a_killed_or_cancelled_run_ends_and_blocks_nothing(served, site, end):
    (served.folder / "feedlist.txt").write_text(site.add("/", trickle(b"")))
    run = served.start()
    until(lambda: site.requests)
    if end == "CRASHED":
        served.child("runner").kill()
    else:
        served.api(f"/flow_runs/{run}/set_state", {"state": {"type": "CANCELLING"}})
    served.wait(run, end)
    write_samples(served.folder)
    assert served.wait(served.start(parameters={"offline": True}))["state_type"] == "COMPLETED"


def test_a_run_left_running_is_marked_and_old_runs_are_pruned(served):
    flow = served.deployment("list-topics")["flow_id"]
    gone = served.api("/flow_runs/", {"flow_id": flow, "state": {"type": "RUNNING"}})["id"]
    served.api(f"/flow_runs/{gone}", {"infrastructure_pid": f"feedgrove:{os.getpid()}:1"}, "PATCH")
    served.wait(gone, "CRASHED")
    first, second = (served.wait(served.start("list-topics"))["id"] for _ in range(2))
    assert re.match(r"## \d+ topics in", served.artifacts(first)["topics"]["data"])
    (served.folder / "config" / "feedgrove.toml").write_text(NEVER + "keep_runs = 1")
    until(lambda: served.api("/flow_runs/count", {"flows": {"id": {"any_": [flow]}}}) == 1)
    assert served.artifacts(second) and not served.artifacts(first)


def test_a_request_that_meets_a_busy_database_is_not_lost(served):
    later = {"state": {"type": "SCHEDULED", "state_details": {"scheduled_time": "2099-01-01T00:00:00Z"}}}
    with closing(
        sqlite3.connect(served.folder / ".feedgrove" / "prefect" / "prefect.db", check_same_thread=False)
    ) as db:
        db.execute("BEGIN IMMEDIATE")
        threading.Timer(0.5, db.rollback).start()
        assert served.start("collect-posts", **later)


def test_collecting_leaves_the_results_alone(served):
    before = (served.folder / "output" / "clusters.json").stat().st_mtime_ns
    assert served.wait(served.start("collect-posts"))["state_type"] == "COMPLETED"
    assert (served.folder / "output" / "clusters.json").stat().st_mtime_ns == before


def test_an_outside_server_gets_paths_and_none_is_started(served, workspace):
    outside = os.environ | {"PREFECT_API_URL": f"{served.url}/api", "PREFECT_API_AUTH_STRING": served.password}
    feedgrove(workspace, "run", env=outside)
    briefing = served.api("/artifacts/groups/latest")["data"]
    assert "](/feedgrove" not in briefing and workspace.name in briefing.replace("\\", "")
    assert not list(workspace.rglob("prefect.db"))
    assert "401" in feedgrove(workspace, "run", env=outside | {"PREFECT_API_AUTH_STRING": "a:b"}, status=1).stderr


def test_the_manuals_work_pool_example_runs(served, tmp_path):
    (workspace := tmp_path / "feeds").mkdir()
    write_samples(workspace)
    (example,) = blocks(PROJECT / "docs" / "operations.md", "python")
    example = example.replace('"/srv/my-feeds"', repr(str(workspace))).replace('"scheduled"', '"pooled"')
    server = {"PREFECT_API_URL": f"{served.url}/api", "PREFECT_API_AUTH_STRING": served.password}
    python = partial(
        subprocess.run, cwd=tmp_path, env=os.environ | server | {"PREFECT_HOME": str(tmp_path)}, check=True
    )
    python([sys.executable, "-m", "prefect", "work-pool", "create", "feeds", "--type", "process"])
    python([sys.executable, "-c", example])
    deployment = served.api("/deployments/name/cluster-feeds/pooled")["id"]
    run = served.api(f"/deployments/{deployment}/create_flow_run", {})["id"]
    python([sys.executable, "-m", "prefect", "worker", "start", "--pool", "feeds", "--run-once"], timeout=200)
    assert served.wait(run)["state_type"] == "COMPLETED" and "dendrogram" in served.artifacts(run)
    assert len(load(workspace / "output" / "clusters.json")["groups"]) == 6
    served.api(f"/deployments/{deployment}", method="DELETE")


def test_dask_gives_the_same_result_even_if_a_worker_is_killed(served, tmp_path, site):
    from distributed import LocalCluster

    feeds = [(served.folder / name).read_bytes() for name in write_samples(served.folder)]
    (tmp_path / "feedlist.txt").write_text("\n".join(site.add(f"/{n}", feeds[n % 24]) for n in range(120)))
    feedgrove(tmp_path, "run", "--no-prefect", "--out", "here")
    (tmp_path / ".feedgrove" / "archive.sqlite").unlink()
    (tmp_path / ".feedgrove" / "runs").rename(tmp_path / "old")
    killed, environment = [], dict(os.environ)  # a cluster changes the thread limits, and so the rounding

    def kill_the_asker(request):
        for worker in psutil.Process().children(recursive=True) if not killed else []:
            if any(one.laddr == request.client_address for one in worker.net_connections()):
                killed.append(worker.pid)
                worker.kill()
        return feeds[60 % 24]

    site.add("/60", kill_the_asker)
    with LocalCluster(
        n_workers=2, host="127.0.0.1", dashboard_address=None, local_directory=str(tmp_path / "dask")
    ) as cluster:
        workers = {nanny.pid for nanny in cluster.workers.values()}
        server = {"PREFECT_API_URL": f"{served.url}/api", "PREFECT_API_AUTH_STRING": served.password}
        feedgrove(
            tmp_path, "run", "--out", "there", env=environment | server | {"FEEDGROVE_DASK": cluster.scheduler_address}
        )
    assert len(killed) == 1 and killed[0] in workers
    assert (tmp_path / "here" / "blogdata.csv").read_bytes() == (tmp_path / "there" / "blogdata.csv").read_bytes()
    assert load(tmp_path / "here" / "clusters.json")["linkage"] == load(tmp_path / "there" / "clusters.json")["linkage"]
