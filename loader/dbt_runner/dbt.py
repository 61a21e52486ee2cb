"""Runs dbt as a subprocess. Inside the loader's process, it would keep the warehouse locked."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from loader.base.errors import Code, LoaderError
from loader.base.failures import tells_of_a_full_disk

# dbt makes many objects that live to its end. Collecting less often saves a tenth of its time.
LAUNCHER = "import gc; gc.set_threshold(100_000); from dbt.cli.main import cli; cli()"
# Runs in dbt's process, and ends it if the loader is killed with no chance to do so itself.
_WATCHER = """
import os, psutil, threading
loader = psutil.Process({pid})
threading.Thread(target=lambda: (loader.wait(), os._exit(1)), daemon=True).start()
"""
_FAILED_NODE = re.compile(r"(?:Failure|Error) in ((?:model|test|seed|snapshot) \w+)")
# The seed reader runs inside dbt, which prints its error. That error quotes no value.
_REFUSED_SEED = re.compile(
    r"BUILD_FAILED: (.+)\n\s*Where: file (.+?\.csv)(?:, line (\d+))?\n\s*To do: (.+)"
)
_WARNED_TEST = re.compile(r"Warning in test (\w+)")


def run(arguments: Sequence[str], project: Path, env: Mapping[str, str] | None = None) -> list[str]:
    """Returns the names of the tests that warned."""
    status, output = _run_to_its_end(arguments, project, env)
    if not status:
        return list(dict.fromkeys(_WARNED_TEST.findall(output)))
    if Code.WAREHOUSE_BUSY.name in output or "Conflicting lock" in output:
        raise LoaderError(Code.WAREHOUSE_BUSY, "Another program opened the warehouse before dbt.")
    if tells_of_a_full_disk(output):
        raise LoaderError(Code.DESTINATION_FAILED, "The disk is full.")
    if refusal := _REFUSED_SEED.search(output):
        cause, file, line, advice = refusal.groups()
        raise LoaderError(
            Code.BUILD_FAILED, cause, advice=advice, file=file, line=line and int(line)
        )
    # Report only the nodes' names, since a database error can quote a row.
    failed = ", ".join(dict.fromkeys(_FAILED_NODE.findall(output)))
    cause = f"dbt {arguments[0]} failed{f' in {failed}' if failed else ''}."
    raise LoaderError(Code.BUILD_FAILED, cause, log=str(project / "logs" / "dbt.log"))


def _run_to_its_end(
    arguments: Sequence[str], project: Path, env: Mapping[str, str] | None
) -> tuple[int, str]:
    """dbt's exit status and output. If the loader is stopped, dbt ends before any lock is freed."""
    with subprocess.Popen(
        [sys.executable, "-c", _WATCHER.format(pid=os.getpid()) + LAUNCHER, *arguments],
        cwd=project,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        try:
            # Without a timeout, a signal that arrives between two reads waits for dbt to end.
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    output, _ = process.communicate(timeout=1)
        finally:
            while process.returncode is None:
                with suppress(KeyboardInterrupt):  # A second Ctrl-C must not cut the wait short.
                    _kill(process)
    return process.returncode, output


def _kill(process: subprocess.Popen[str]) -> None:
    """A build is safe to kill: each model commits with its progress mark, or not at all."""
    children = []
    with suppress(psutil.Error):
        children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for child in children:
        with suppress(psutil.Error):
            child.kill()
    # On Windows, a virtual environment's python.exe only starts the real one, as its child.
    psutil.wait_procs(children, timeout=5)
    process.wait()
