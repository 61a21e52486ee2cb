"""A real loader process is signalled in the middle of a build or a publication."""

import signal
import sys

import psutil
import pytest
import tenacity

from support.faults import PUBLISHED
from support.packages import booking
from support.product import Product

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")]

# It never ends, so dbt can only be gone if it was stopped.
ENDLESS = """
on-run-start:
  - "copy (select 1) to 'building'"
  - "select max(hash(range)) from range(1000000000000000)"
"""
# A test runner that was started in the background hands down ignored signals.
LOADER = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.{hangup})
from loader.cli import main
main()
"""
STOPPED_WHILE_COPYING = """
import os, signal, threading
from loader.cli import main
from loader.outputs.publishing import marts

def copy(connection, *_):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGTERM]).start()
    # Not one endless query: DuckDB may see a signal only once a worker thread's task has ended.
    while True:
        connection.execute("select max(hash(range)) from range(100000000)").fetchall()

marts.copy = copy
main()
"""


def wait_until(condition):
    tenacity.Retrying(
        retry=tenacity.retry_if_not_result(bool),
        wait=tenacity.wait_fixed(0.05),
        stop=tenacity.stop_after_delay(120),
    )(condition)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def project(shared, blank_project, tmp_path):
    """Parsed once with the endless hook, since any change to dbt_project.yml costs a full parse."""

    def make(folder):
        endless = blank_project.copy(folder)
        with (folder / "dbt_project.yml").open("a") as file:
            file.write(ENDLESS)
        endless.dbt("parse").ok()

    return Product(shared("endless", make)).copy(tmp_path / "project")


@pytest.fixture
def building(project, feed):
    """Starts a run. Gives the loader's process and dbt's, once dbt is at work."""
    feed.bootstrap(bookings=[booking("1")])
    started = []

    def start(hangup="SIG_DFL"):
        script = LOADER.format(hangup=hangup)
        loader = project.start("python", "-c", script, "run", "--source", feed.publish())
        started.append(psutil.Process(loader.pid))
        wait_until((project.folder / "building").exists)
        started.extend(started[0].children())
        return loader, started[-1]

    yield start
    for process in started:
        if not has_ended(process):
            process.kill()


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", -15), ("SIGHUP", -1), ("SIGINT", 130)])
def test_a_stopped_run_has_ended_dbt_by_the_time_it_exits(project, building, name, status):
    loader, dbt = building()

    loader.send_signal(getattr(signal, name))
    _, errors = loader.communicate(timeout=30)

    assert not dbt.is_running()
    assert (loader.returncode, "Traceback" in errors) == (status, False)
    assert project.query("select count(*) from ops.packages") == [(1,)]


def test_a_run_outlives_a_hangup_under_nohup_and_dbt_does_not_outlive_a_kill(building):
    loader, dbt = building(hangup="SIG_IGN")

    loader.send_signal(signal.SIGHUP)
    with pytest.raises(psutil.TimeoutExpired):
        dbt.wait(timeout=1)
    loader.kill()
    loader.communicate()

    wait_until(lambda: has_ended(dbt))
    assert loader.returncode == -signal.SIGKILL


def test_a_stopped_publication_leaves_the_old_file_and_no_scratch_folder(running):
    before = (running.data / PUBLISHED).read_bytes()

    stopped = running.run("python", "-c", STOPPED_WHILE_COPYING, "publish")

    assert (stopped.status, stopped.stderr) == (-signal.SIGTERM, "")
    assert running.leftovers() == []
    assert (running.data / PUBLISHED).read_bytes() == before
