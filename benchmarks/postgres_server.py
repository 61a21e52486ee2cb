"""Starts a throwaway PostgreSQL server on loopback, for the benchmarks and the tests."""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def programs() -> Path | None:
    """The folder of the server's programs. Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(program).resolve().parent for program in found if program), None)


@contextmanager
def started(*options: str) -> Iterator[tuple[str, Path]]:
    """Yields the URL of its first database, and its data folder."""
    if not (folder := programs()):
        raise SystemExit("This needs PostgreSQL's initdb and pg_ctl.")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as home, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port, data = probe.getsockname()[1], Path(home, "data")
        probe.close()
        if user:
            shutil.chown(home, user)

        def run(program: str, *words: str) -> None:
            command = [str(folder / program), "-D", str(data), *words]
            subprocess.run(command, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")
        settings = " ".join([f"-p {port} -h 127.0.0.1 -k {home}", *(f"-c {x}" for x in options)])
        run("pg_ctl", "-o", settings, "-l", f"{home}/log", "start")
        try:
            yield f"postgresql://postgres:unused@127.0.0.1:{port}/postgres", data
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
