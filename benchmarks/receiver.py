"""Signed messages at a steady rate during a `dbt build`, with the server killed midway.

Run it alone with `python -m benchmarks.receiver PROJECT`, on a pulled project that you can spare.
"""

from __future__ import annotations

import hmac
import http.client
import json
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import duckdb

from benchmarks.setting import heading, row
from benchmarks.timing import BIN, ENV
from loader.base import settings
from loader.base.progress import counted
from loader.collect.receiver import collecting

SECRET = "whsec_benchmark"
SENDERS = 32


@dataclass
class Result:
    # By event, the seconds from when it was due until it was acknowledged.
    acknowledged: dict[str, float] = field(default_factory=dict)
    sent: int = 0
    # How long the server was up, of the time in which messages were due.
    up_seconds: float = 0
    refused: int = 0
    lost: int = 0
    runs: int = 0
    import_seconds: float = 0


def start(project: Path, port: int = 0) -> tuple[subprocess.Popen[str], int]:
    command = [str(BIN / "loader"), "serve", "--port", str(port)]
    env = ENV | {"LOADER_STRIPE_WEBHOOK_SECRET": SECRET}
    server = subprocess.Popen(command, cwd=project, env=env, stderr=subprocess.PIPE, text=True)
    assert server.stderr
    return server, int(server.stderr.readline().rpartition(":")[2])


def event(name: str) -> bytes:
    """About as long as a real one."""
    now = int(time.time())
    charge = {"id": f"ch_{name}", "object": "charge", "status": "succeeded", "created": now}
    charge |= {"amount": 12_000, "currency": "usd", "receipt_url": "x" * 3000}
    whole = {"id": name, "object": "event", "type": "charge.succeeded", "created": now}
    return json.dumps(whole | {"livemode": True, "data": {"object": charge}}).encode()


def flood(project: Path, seconds: float, rate: int) -> Result:
    """A message that finds the server down is not sent again, and does not count as lost."""
    result, own, prefix = Result(sent=int(seconds * rate)), threading.local(), uuid4().hex
    server, port = start(project)
    began, lines = time.perf_counter(), list[http.client.HTTPConnection]()

    def send(number: int) -> None:
        due, name = began + number / rate, f"evt_{prefix}_{number}"
        time.sleep(max(0, due - time.perf_counter()))
        body, now = event(name), int(time.time())
        digest = hmac.digest(SECRET.encode(), b"%d.%s" % (now, body), "sha256").hex()
        if not hasattr(own, "line"):
            lines.append(line := http.client.HTTPConnection("127.0.0.1", port, timeout=30))
            own.line = line
        try:
            headers = {"Stripe-Signature": f"t={now},v1={digest}"}
            own.line.request("POST", "/webhooks/stripe", body, headers)
            (answer := own.line.getresponse()).read()
        except (OSError, http.client.HTTPException):
            own.line.close()
            return
        if answer.status == 200:
            result.acknowledged[name] = time.perf_counter() - due
        else:
            result.refused += 1

    try:
        with ThreadPoolExecutor(SENDERS) as senders:
            sending = senders.map(send, range(result.sent))
            time.sleep(seconds / 2)
            server.kill()
            killed = time.perf_counter()
            server.communicate()
            server, _ = start(project, port)
            result.up_seconds = killed - began + max(0, began + seconds - time.perf_counter())
            list(sending)
    finally:
        server.kill()
        server.communicate()
        for line in lines:
            line.close()
    return result


def prove(project: Path, result: Result) -> None:
    """Import what waits, and look for each acknowledged message in the warehouse."""
    began = time.perf_counter()
    with chdir(project):
        done = collecting.collect(settings.load(), Path("data"))
    if done.errors:
        raise done.errors[0]
    result.runs, result.import_seconds = len(done.outcomes), time.perf_counter() - began
    with duckdb.connect(str(project / "data/warehouse.duckdb"), read_only=True) as connection:
        found = connection.execute(
            "select event_id from raw.import_gateway_events "
            "join ops.import_runs on run_id = _run_id where _is_accepted and status = 'committed'"
        ).fetchall()
    result.lost = len(result.acknowledged.keys() - {name for (name,) in found})


def measure(project: Path, seconds: float = 30, rate: int = 200) -> None:
    is_over, statuses = threading.Event(), list[int]()

    def build() -> None:
        while not is_over.is_set():
            command = [str(BIN / "dbt"), "build"]
            statuses.append(
                subprocess.run(command, cwd=project, env=ENV, capture_output=True).returncode
            )

    (building := threading.Thread(target=build)).start()
    try:
        result = flood(project, seconds, rate)
    finally:
        is_over.set()
        building.join()
    prove(project, result)
    count = len(result.acknowledged)
    centiles = statistics.quantiles(result.acknowledged.values(), n=100)
    heading(f"{rate} messages a second for {seconds:g} s, during `dbt build`", "")
    row("Acknowledged", f"{count:,} of {result.sent:,}, with {result.refused} refused")
    row("Down after the kill", f"{seconds - result.up_seconds:.1f} s")
    row("Rate while up", f"{count / result.up_seconds:.0f} a second")
    row("Latency, p50 and p99", f"{centiles[49] * 1e3:.0f} and {centiles[98] * 1e3:.0f} ms")
    row("Imported", f"{counted(result.runs, 'run')}, {result.import_seconds:.1f} s")
    row("Acknowledged and lost", str(result.lost))
    if result.lost or any(statuses):
        sys.exit("An acknowledged message is missing, or the build failed.")


if __name__ == "__main__":
    measure(Path(sys.argv[1]).resolve())
