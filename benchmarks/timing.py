"""Times whole processes, as a user waits for them."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
ENV = {key: value for key, value in os.environ.items() if not key.startswith(("LOADER_", "DBT_"))}
ENV |= {"RUNTIME__DLTHUB_TELEMETRY": "false", "RUNTIME__LOG_LEVEL": "ERROR"}


class Timings:
    """Seconds and peak memory, by what was run and in which phase."""

    def __init__(self) -> None:
        self._seconds: dict[tuple[str, str], list[float]] = defaultdict(list)
        self._peaks: dict[str, int] = defaultdict(int)

    def run(self, what: str, phase: str, folder: Path, program: str, *words: object) -> None:
        with tempfile.TemporaryFile() as log, tempfile.TemporaryFile() as errors:
            started = time.perf_counter()
            command = [str(BIN / program), *map(str, words)]
            process = subprocess.Popen(command, cwd=folder, env=ENV, stdout=log, stderr=errors)
            watched, is_night = (
                psutil.Process(process.pid),
                (program, words[0]) == ("loader", "run"),
            )
            while process.poll() is None:
                with suppress(psutil.Error):
                    # `loader run` has dbt as a child. Listing children is too slow for the rest.
                    family = [watched, *(watched.children() if is_night else [])]
                    used = sum(member.memory_info().rss for member in family)
                    self._peaks[what] = max(self._peaks[what], used)
                time.sleep(0.01)
            self._seconds[what, phase].append(time.perf_counter() - started)
            errors.seek(0)
            said = errors.read()
            if process.returncode and not _is_finding(words, process.returncode, said):
                log.seek(0)
                sys.exit(f"{what} failed:\n{(log.read() + said).decode()[-3000:]}")

    def seconds(self, what: str, phase: str) -> float:
        return statistics.median(self._seconds[what, phase])

    def peak_gb(self, what: str) -> float:
        return self._peaks[what] / 1e9


def _is_finding(words: tuple[object, ...], status: int, errors: bytes) -> bool:
    """Two commands rightly exit with 1: the feed is from the past, and the month has open lines.

    A failure exits with 1 too, but prints a coded error or a traceback.
    """
    has_failed = b"  To do: " in errors or b"Traceback" in errors
    return words[:2] in [("status",), ("period", "check")] and status == 1 and not has_failed
