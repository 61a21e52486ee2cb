"""A pull that is stopped or cannot write leaves a warehouse that the next pull completes."""

import signal
import subprocess
import sys

import duckdb
import pytest

from loader.pull.package_log import PackageLog
from support.packages import booking

# Runs the real command, and signals it from within the named step of the second package.
STOPPED_PULL = """
import os, signal, sys, threading
from loader.cli import main
from loader.pull.package_log import PackageLog
from loader.landing import raw_tables

step, number = sys.argv.pop(), int(sys.argv.pop())
signal.signal(signal.SIGINT, signal.default_int_handler)
owner = raw_tables if step == "land" else PackageLog
real = getattr(owner, step)

def stopping(*arguments):
    result = real(*arguments)
    load = arguments[owner is PackageLog]
    if load.id == 2:
        threading.Timer(0.05, os.kill, [os.getpid(), number]).start()
        load.connection.execute("select max(hash(range)) from range(400_000_000)").fetchall()
        threading.Event().wait(10)
    return result

setattr(owner, step, stopping)
main()
"""
HOLDER = "import duckdb; held = duckdb.connect('data/warehouse.duckdb'); print(flush=True); input()"


def results(product):
    return product.query(
        "select package_id, processing_result from ops.attempts order by attempt_id"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("step", ["land", "add_package"])
@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_stopped_pull_is_completed_by_the_next(product, feed, step, name, status):
    feed.bootstrap()
    feed.daily(bookings=[booking("1")])
    command = ["pull", "--source", feed.publish(), int(getattr(signal, name)), step]
    with product.start("python", "-c", STOPPED_PULL, *command) as stopped:
        try:
            _, errors = stopped.communicate(timeout=20)
        finally:
            stopped.kill()
    assert stopped.returncode == status, errors
    assert "Traceback" not in errors
    assert product.landed() == (1, 1)
    product.pull(feed)
    assert product.landed() == (3, 2)
    assert results(product) == [("p1", "committed"), ("p2", "interrupted"), ("p2", "committed")]
    assert product.leftovers() == []


def fail_to_commit(monkeypatch, times):
    real, failures = PackageLog.add_package, [duckdb.IOException("SECRET")] * times

    def add_package(*arguments):
        real(*arguments)
        if failures:
            raise failures.pop()

    monkeypatch.setattr(PackageLog, "add_package", add_package)


def test_a_failed_transaction_is_rolled_back_and_retried(monkeypatch, product, feed):
    fail_to_commit(monkeypatch, 1)
    feed.bootstrap(bookings=[booking("1")])
    product.pull(feed)
    assert product.landed() == (2, 1)
    assert results(product) == [("p1", "failed"), ("p1", "committed")]


def test_a_transaction_that_keeps_failing_asks_for_a_later_retry(monkeypatch, feed, refused):
    fail_to_commit(monkeypatch, 2)
    feed.bootstrap()
    refused(feed.publish(), "DESTINATION_FAILED", status=75)


def test_a_warehouse_held_by_another_program_is_busy(product, feed):
    feed.bootstrap()
    product.pull(feed)
    product.configure("[warehouse]\nwait_seconds = 0.2")
    feed.daily()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER], cwd=product.folder, **pipes) as holder:
        holder.stdout.readline()
        result = product.loader("pull", "--source", feed.publish(), "--json")
        holder.communicate(b"\n")
    assert (result.status, result.json["error"]["code"]) == (75, "WAREHOUSE_BUSY")
    assert product.landed() == (1, 1)


def test_a_newer_warehouse_is_left_alone(product, feed):
    feed.bootstrap()
    product.pull(feed)
    product.execute("insert into ops.format values (999)")
    result = product.loader("pull", "--source", feed.folder, "--json")
    assert (result.status, result.json["error"]["code"]) == (1, "WAREHOUSE_FORMAT_NEWER")


def test_a_file_that_is_no_warehouse_is_left_alone(product, feed):
    product.data.mkdir()
    (product.data / "warehouse.duckdb").write_text("notes")
    result = product.loader("pull", "--source", feed.publish(), "--json")
    assert (result.status, result.json["error"]["code"]) == (1, "WAREHOUSE_UNREADABLE")
    assert (product.data / "warehouse.duckdb").read_text() == "notes"
