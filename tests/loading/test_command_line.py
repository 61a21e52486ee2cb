"""Options, settings and what is printed."""

import os
import subprocess
from contextlib import suppress

import pytest

from support.packages import booking
from support.product import BIN


def test_json_is_alone_on_stdout_and_a_log_gets_plain_lines(product, feed):
    feed.bootstrap(bookings=[booking("1")])
    result = product.pull(feed, "--json")
    [source] = result.json["sources"]
    assert (result.json["ok"], source["cursor"]) == (True, "2026-08-02T07:00:00Z")
    assert source["packages"][0]["datasets"]["bookings"]["loaded_count"] == 1
    assert result.stderr.startswith("default: p1 (bootstrap) to 2026-08-02T07:00:00Z, 2 rows in")
    assert "\x1b" not in result.stderr


def test_a_terminal_gets_a_progress_bar(product, feed):
    ours, theirs = pytest.importorskip("pty").openpty()
    feed.bootstrap()
    command, shown = [BIN / "loader", "pull", "--source", feed.publish()], b""
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, cwd=product.folder, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"Loading p1" in shown
    assert b"100%" in shown


def test_a_dry_run_creates_and_changes_nothing(product, feed):
    feed.bootstrap()
    assert "would load 1 package, 1 row" in product.pull(feed, "--dry-run").stdout
    assert list(product.folder.iterdir()) == []
    product.pull(feed)
    before = {path: path.read_bytes() for path in product.data.iterdir()}
    feed.daily(bookings=[booking("1")])
    assert "would load 1 package, 2 rows" in product.pull(feed, "--dry-run").stdout
    assert {path: path.read_bytes() for path in product.data.iterdir()} == before


def test_validate_checks_one_package_and_keeps_nothing(product, feed):
    feed.bootstrap()
    good, bad = feed.daily(bookings=[booking("1")]), feed.daily(bookings=[booking("1", "SECRET")])
    assert "is valid." in product.loader("validate", feed.publish() / good.name).ok().stdout
    result = product.loader("validate", feed.folder / bad.name, "--json")
    assert (result.status, result.json["error"]["code"]) == (1, "VALUE_INVALID")
    assert "SECRET" not in result.output
    assert list(product.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("toml", "hint"),
    [
        ("", "No source is set up"),
        ("[http", "loader.toml"),
        ("[http]\natempts = 2", "atempts"),
        ("[http]\ntimeout_seconds = inf\n[sources.a]\nlocation = 'x'", "timeout_seconds"),
        ("[sources.a]", "needs `location`"),
        ("[sources.a]\nlocation_env = 'UNSET_LOCATION'", "UNSET_LOCATION"),
        ("[sources.a]\nlocation_env = 'https://zaui.invalid/SECRET'", "is not set"),
        ("[sources.'https://zaui.invalid/SECRET']\nlocation = 'x'", "source name"),
        ("[sources.a]\nlocation = ' '", "needs `location`"),
        ("[sources.a]\nlocation = 'x'\n[manifest_keys]\nsize = 'x'", "has no key size"),
    ],
)
def test_wrong_settings_are_usage_errors(product, toml, hint):
    product.configure(toml)
    result = product.loader("pull")
    assert result.status == 2
    assert hint in result.stderr
    assert "SECRET" not in result.output


def test_a_long_signed_address_without_its_scheme_is_not_quoted(refused):
    error = refused(f"feed?signature={'SECRET' * 50}", "SOURCE_UNAVAILABLE")
    assert "starts with https://" in error["advice"]


def test_a_malformed_address_in_the_settings_is_a_usage_error(product, aws):
    product.configure("[backup]\nendpoint_url = 'http://me:SECRET@localhost:port'")
    result = product.loader("restore", "s3://backups/last.zip")
    assert (result.status, "HTTPS" in result.stderr) == (2, True), result.output
    assert "SECRET" not in result.output


def test_an_impossible_batch_number_is_a_usage_error(pulled):
    result = pulled.loader("batch", "write", "9" * 400)
    assert result.status == 2, result.output
