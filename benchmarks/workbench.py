"""Times every kind of page of the workbench, on the demo with 10,000 more open lines."""

from __future__ import annotations

import html
import random
import re
import subprocess
import time
from collections import deque
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urljoin, urlsplit

import requests

from benchmarks.setting import ROOT, emptied, heading, row
from benchmarks.timing import BIN, ENV, Timings

OPEN_LINES, SHOWN = 10_000, 5


def measure(timings: Timings, bookings: int) -> None:
    project = emptied()
    timings.run("demo", "", ROOT, "loader", "demo", "--bookings", bookings, "--dir", project)
    (project / "strangers.csv").write_text("".join(_strangers()))
    answers = ("--set", "account_id=second", "--set", "positive_is=in")
    timings.run("", "", project, "loader", "import", "bank-statement", "strangers.csv", *answers)
    timings.run("", "", project, "loader", "run")
    command = [str(BIN / "loader"), "ui", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=project, env=ENV, stdout=subprocess.PIPE, text=True) as ui:
        try:
            pages = list(crawl(ui.stdout.readline().split()[-1] if ui.stdout else ""))
        finally:
            ui.terminate()
    heading(f"The slowest of {len(pages)} kinds of page", "Answers", "Is complete")
    for complete, answer, path in sorted(pages, reverse=True)[:SHOWN]:
        row(f"`{path}`", f"{answer:.2f} s", f"{complete:.2f} s")
    print(f"\nEvery page answers within {max(answer for _, answer, _ in pages):.2f} s.")


def crawl(link: str) -> Iterator[tuple[float, float, str]]:
    """For the first visit to each kind of page: when it was complete, and when it answered."""
    browser, waiting, seen = requests.Session(), deque(["/"]), set()
    browser.get(link)
    while waiting:
        address = urlsplit(own := urljoin(link, waiting.popleft()))
        if (kind := (re.sub("[0-9]+", "N", address.path), *parse_qs(address.query))) in seen:
            continue
        seen.add(kind)
        started, page = time.perf_counter(), browser.get(own)
        answer = time.perf_counter() - started
        while 'data-follows="wait"' in page.text:
            time.sleep(0.05)
            page = browser.get(own)
        page.raise_for_status()
        yield time.perf_counter() - started, answer, address.path
        waiting += map(html.unescape, re.findall('href="(/(?!static)[^"]*)"', page.text))


def _strangers() -> Iterator[str]:
    chance, first = random.Random(1), datetime.now(UTC).date() - timedelta(30)
    yield "Date,Description,Amount,Currency\n"
    for number in range(OPEN_LINES):
        day, cents = first + timedelta(number * 28 // OPEN_LINES), chance.randrange(100, 200_000)
        yield f"{day},TRANSFER {number}X,{cents // 100}.{cents % 100:02},CAD\n"
