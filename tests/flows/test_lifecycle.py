"""Starting, stopping and restarting `serve`."""

import os
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from served import serve
from support import feedgrove, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
QUIET = os.environ | {"FEEDGROVE_COLLECT_CRON": "", "FEEDGROVE_TOPICS_CRON": ""}
COMPLETED = {"type": {"any_": ["COMPLETED"]}}


def end(served, act):
    """The exit status, once every child has gone too."""
    served.child("runner")
    children = psutil.Process(served.process.pid).children(recursive=True)
    act()
    status = served.process.wait(60)
    until(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children), 10)
    return status


def test_the_schedule_starts_a_run_and_ctrl_c_leaves_no_process(workspace):
    with serve(workspace, "--cron", "* * * * *", env=QUIET | {"PREFECT_SERVER_API_AUTH_STRING": "me:mine"}) as served:
        assert served.password == "me:mine"
        assert until(lambda: served.runs(state=COMPLETED), 180)[0]["auto_scheduled"]
        assert end(served, lambda: served.process.send_signal(signal.SIGINT)) == 0
    assert (workspace / "output" / "blogclust.jpg").exists()


def test_a_restart_keeps_everything_and_makes_one_run_of_those_missed(workspace):
    arguments = ("--cron", f"0 {(datetime.now().hour + 12) % 24} * * *")
    with serve(workspace, *arguments, env=QUIET) as served:
        by_hand, password, deployment = served.wait(served.start())["id"], served.password, served.deployment()
        planned = until(lambda: len(runs := served.runs(state={"type": {"any_": ["SCHEDULED"]}})) and runs)
        extra = [
            served.start(state={"type": "SCHEDULED", "state_details": {"scheduled_time": "2099-01-01T00:00:00Z"}})
            for _ in range(7 - len(planned))
        ]
        assert end(served, served.process.terminate) == 0

    with closing(sqlite3.connect(workspace / ".feedgrove" / "prefect" / "prefect.db")) as db, db:  # a week goes by
        for days, run in enumerate([run["id"] for run in planned] + extra, start=1):
            due = (datetime.now(UTC) - timedelta(days=days)).strftime("%Y-%m-%d %H:%M:%S.%f")
            db.execute(
                "UPDATE flow_run SET expected_start_time = ?1, next_scheduled_start_time = ?1, "
                "auto_scheduled = 1 WHERE id = ?2",
                (due, run),
            )

    with serve(workspace, *arguments, env=QUIET) as served:
        assert (served.password, served.deployment()["schedules"][0]["id"]) == (
            password,
            deployment["schedules"][0]["id"],
        )
        served.wait(planned[0]["id"], "COMPLETED")
        past = served.runs(expected_start_time={"before_": datetime.now(UTC).isoformat()})
        assert [run["id"] for run in past] == [planned[0]["id"], by_hand]
        assert end(served, served.child("app").kill) == 1


def test_serve_fails_when_its_runner_dies(workspace):
    with serve(workspace, env=QUIET) as served:
        assert end(served, served.child("runner").kill) == 1


def test_a_wrong_cron_is_a_usage_error(workspace):
    assert "cron cannot be 'daily'" in feedgrove(workspace, "serve", "--cron", "daily", "--port", 4299, status=2).stderr


def test_a_failed_flow_run_gives_one_line(workspace):
    (workspace / "feedlist.txt").write_text("00.xml")
    done = feedgrove(workspace, "run", status=1, env=os.environ | {"http_proxy": "http://127.0.0.1:9"})
    assert done.stderr.splitlines()[-1].startswith("feedgrove: A tree needs two feeds")
