"""Runs dbt as a subprocess. Inside the loader's process, it would keep the warehouse locked."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from loader.base.errors import Code, LoaderError
from loader.base.failures import tells_of_a_full_disk

# Takes dbt's arguments and more environment variables. Returns the names of the tests that warned.
Started = Callable[[Sequence[str], Mapping[str, str]], list[str]]
# Takes the same. Returns dbt's exit status and its output.
_Waiting = Callable[[Sequence[str], Mapping[str, str]], tuple[int, str]]

_LAUNCHER = """
import atexit, gc, json, os, psutil, sys, threading

# End dbt if the loader is killed with no chance to do so itself.
loader = psutil.Process({pid})
threading.Thread(target=lambda: (loader.wait(), os._exit(1)), daemon=True).start()
# dbt makes many objects that live to its end. Collecting less often saves a tenth of its time.
gc.set_threshold(100_000)
import dbt.adapters.duckdb, dbt.task.build
from dbt.cli.main import cli

sys.argv[1:], variables = json.loads(input())
os.environ.update(variables)
try:
    cli()
except SystemExit as end:
    # The adapter closes the warehouse at exit. Freeing each object after that only takes time.
    atexit._run_exitfuncs()
    sys.stdout.flush()
    os._exit(end.code or 0)
"""
_FAILED_NODE = re.compile(r"(?:Failure|Error) in ((?:model|test|seed|snapshot) \w+)")
# The seed reader runs inside dbt, which prints its error. That error quotes no value.
_REFUSED_SEED = re.compile(
    r"BUILD_FAILED: (.+)\n\s*Where: file (.+?\.csv)(?:, line (\d+))?\n\s*To do: (.+)"
)
_NODE_NUMBER = re.compile(rb" (\d+) of (\d+) START (?!hook)")
_WARNED_TEST = re.compile(r"Warning in test (\w+)")


def run(arguments: Sequence[str], project: Path, env: Mapping[str, str] | None = None) -> list[str]:
    """Returns the names of the tests that warned."""
    with started(project, env) as command:
        return command(arguments, {})


@contextmanager
def started(project: Path, env: Mapping[str, str] | None = None) -> Iterator[Started]:
    """dbt takes seconds to import. It does so now, and then waits for one command."""
    with _process(project, {**os.environ, **(env or {})}) as waiting:
        yield lambda arguments, more: _warnings(*waiting(arguments, more), arguments[0], project)


def _warnings(status: int, output: str, command: str, project: Path) -> list[str]:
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
    cause = f"dbt {command} failed{f' in {failed}' if failed else ''}."
    raise LoaderError(Code.BUILD_FAILED, cause, log=str(project / "logs" / "dbt.log"))


@contextmanager
def _process(project: Path, env: Mapping[str, str]) -> Iterator[_Waiting]:
    """If the loader is stopped, dbt ends before any lock is freed."""

    def run_to_its_end(arguments: Sequence[str], more: Mapping[str, str]) -> tuple[int, str]:
        with suppress(OSError):  # dbt has already failed, and its output says why.
            print(json.dumps([arguments, more]), file=process.stdin, flush=True)
        # Without a timeout, a signal that arrives between two reads waits for dbt to end.
        while True:
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=1)
                return process.returncode, output

    with subprocess.Popen(
        [sys.executable, "-c", _LAUNCHER.format(pid=os.getpid())],
        cwd=project,
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        try:
            yield run_to_its_end
        finally:
            while process.returncode is None:
                with suppress(KeyboardInterrupt):  # A second Ctrl-C must not cut the wait short.
                    _kill(process)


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


def progress(project: Path) -> tuple[int, int] | None:
    """How far the build that is running has come: a node's number, and the number of nodes."""
    with suppress(OSError), (project / "logs/dbt.log").open("rb") as log:
        log.seek(max(0, log.seek(0, os.SEEK_END) - 2000))
        if (nodes := _NODE_NUMBER.findall(end := log.read())) and b"Finished running" not in end:
            return int(nodes[-1][0]), int(nodes[-1][1])
    return None
