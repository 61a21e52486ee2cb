"""Sending the published file to PostgreSQL, side by side with dlt on the same server."""

from __future__ import annotations

import psycopg

from benchmarks import postgres_server
from benchmarks.setting import ROOT, emptied, fresh_project, heading, row, simulated, through
from benchmarks.timing import Timings

PHASES = {"First": 0, "A night": 1}
# The part of `loader publish` that dlt has an equal of.
OURS = """
import pathlib, sys
from loader.outputs.publishing import contents
from loader.outputs.publishing.postgres import sending
data = pathlib.Path("data")
with contents.opened(data / "published/marts.duckdb", data) as file:
    sending.send(file, sys.argv[1], "", data)
"""
TOTALS = "select count(*), sum(total_amount) from {}fct_bookings"


def measure(timings: Timings, bookings: int, peer_format: str) -> None:
    feed, project, peer = simulated(bookings), fresh_project(timings), emptied("peer")
    file = project / "data/published/marts.duckdb"
    with postgres_server.started("max_wal_size=8GB") as (url, _):
        server = psycopg.connect(url, autocommit=True)
        for phase, night in PHASES.items():
            timings.run("run", phase, project, "loader", "run", "--source", through(feed, night))
            words = ("-m", "benchmarks.postgres_peer", file, url, peer, peer_format)
            for what, folder, command in [
                ("Bridgehead", project, ("-c", OURS, url)),
                ("dlt", ROOT, words),
            ]:
                timings.run(what, phase, folder, "python", *command)
                # Neither pays for the other's housekeeping.
                server.execute("vacuum analyze")
                server.execute("checkpoint")
        ours, theirs = (server.execute(TOTALS.format(x)).fetchall() for x in ("bi.", "peer.bi_"))
    if ours != theirs:
        raise SystemExit("Bridgehead and dlt ended with different bookings.")

    heading("To PostgreSQL", *PHASES, "Peak memory")
    for what in ("dlt", "Bridgehead"):
        seconds = [f"{timings.seconds(what, phase):.1f} s" for phase in PHASES]
        row(what, *seconds, f"{timings.peak_gb(what):.2f} GB")
    ratios = (timings.seconds("dlt", p) / timings.seconds("Bridgehead", p) for p in PHASES)
    row("Against dlt", *(f"{ratio:.2f}x" for ratio in ratios), "")
