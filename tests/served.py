"""A real `feedgrove serve`, and its API."""

import socket
import subprocess
from contextlib import contextmanager, suppress

import psutil
import requests

from support import COMMAND, until

FINAL = ("COMPLETED", "FAILED", "CRASHED", "CANCELLED")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Served:
    def __init__(self, folder, process):
        self.folder, self.process = folder, process
        self.url, self.password = (process.stdout.readline().split()[-1] for _ in range(2))

    def api(self, path, body=None, method=None):
        method = method or ("GET" if body is None else "POST")
        answer = requests.request(method, f"{self.url}/api{path}", json=body, auth=tuple(self.password.split(":")))
        answer.raise_for_status()
        return answer.json() if answer.content else None

    def deployment(self, flow="cluster-feeds"):
        return self.api(f"/deployments/name/{flow}/scheduled")

    def start(self, flow="cluster-feeds", **body):
        return self.api(f"/deployments/{self.deployment(flow)['id']}/create_flow_run", body)["id"]

    def wait(self, run, *states):
        return until(lambda: (found := self.api(f"/flow_runs/{run}"))["state_type"] in (states or FINAL) and found)

    def runs(self, **where):
        return self.api(
            "/flow_runs/filter",
            {"flow_runs": where, "flows": {"name": {"any_": ["cluster-feeds"]}}, "sort": "EXPECTED_START_TIME_ASC"},
        )

    def artifacts(self, run):
        return {
            one["key"]: one for one in self.api("/artifacts/filter", {"artifacts": {"flow_run_id": {"any_": [run]}}})
        }

    def child(self, name):
        def find():
            with suppress(psutil.Error):  # a runner that has just ended
                return next((one for one in psutil.Process(self.process.pid).children() if name in one.cmdline()), None)

        return until(find)

    def log_in(self, page):
        page.goto(self.url)
        page.locator("input[type=password]").fill(self.password)
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Deployments").wait_for()


@contextmanager
def serve(folder, *arguments, env=None):
    command = [*COMMAND, "serve", "--port", str(free_port()), *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield Served(folder, process)
        finally:
            process.terminate()
