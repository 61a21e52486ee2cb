"""Runs dbt as a subprocess: in this one it would keep the warehouse's lock."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from loader.errors import Code, LoaderError
from loader.warehouse import database

# dbt makes many objects that live to its end. Collecting less often saves a tenth of its time.
LAUNCHER = "import gc; gc.set_threshold(100_000); from dbt.cli.main import cli; cli()"
_FAILED_NODE = re.compile(r"(?:Failure|Error) in ((?:model|test|seed|snapshot) \w+)")
_WARNED_TEST = re.compile(r"Warning in test (\w+)")


def run(arguments: Sequence[str], project: Path, env: Mapping[str, str] | None = None) -> list[str]:
    """Returns the names of the tests that warned."""
    done = subprocess.run(
        [sys.executable, "-c", LAUNCHER, *arguments],
        cwd=project,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if not done.returncode:
        return list(dict.fromkeys(_WARNED_TEST.findall(done.stdout)))
    if Code.WAREHOUSE_BUSY.name in done.stdout or "Conflicting lock" in done.stdout:
        raise LoaderError(Code.WAREHOUSE_BUSY, "Another program opened the warehouse before dbt.")
    if database.tells_of_a_full_disk(done.stdout):
        raise LoaderError(Code.DESTINATION_FAILED, "The disk is full.")
    # Names only: a database error can quote a row.
    failed = ", ".join(dict.fromkeys(_FAILED_NODE.findall(done.stdout)))
    cause = f"dbt {arguments[0]} failed{f' in {failed}' if failed else ''}."
    raise LoaderError(Code.BUILD_FAILED, cause, log=str(project / "logs" / "dbt.log"))
