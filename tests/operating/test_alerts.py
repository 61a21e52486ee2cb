"""Real pulls, and real deliveries on loopback. The build is left out where it plays no part."""

import email
import email.policy
import socket
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest import mock

import pytest
from aiosmtpd.controller import Controller

from loader.base import files
from loader.base.errors import Code, LoaderError
from loader.nightly import night, passing_on
from loader.outputs.ledgers import jobs
from loader.outputs.publishing import publish
from loader.outputs.publishing.copies import Copy
from support.packages import Feed, booking
from support.server import Hook


@pytest.fixture
def hooks():
    made = [Hook(), Hook()]
    yield made
    for hook in made:
        hook.shutdown()
        hook.server_close()


@pytest.fixture
def feed(tmp_path):
    feed = Feed(tmp_path / "feed", start=datetime.now(UTC) - timedelta(hours=1))
    feed.bootstrap(bookings=[booking("1")])
    return feed


@pytest.fixture
def run(product, feed, hooks, monkeypatch):
    monkeypatch.setattr(night, "_build_and_publish", lambda *_: None)
    (product.folder / "dbt_project.yml").touch()

    def once(urls=hooks[0].url):
        result = product.loader("run", "--source", feed.folder, env={"LOADER_ALERT_URLS": urls})
        assert "SECRET" not in result.output
        assert b"SECRET" not in (product.data / "alerts.json").read_bytes()
        return result

    feed.publish()
    return once


def gap(feed):
    _, later = feed.daily(), feed.daily()
    feed.publish(feed.packages[0], later)
    return feed.publish


def altered(part, **change):
    def alter(feed):
        package = feed.daily()
        getattr(package, part).update(change)
        feed.publish()
        return lambda: (getattr(package, part).clear(), feed.publish())

    return alter


@pytest.mark.parametrize(
    ("spoil", "condition"),
    [
        (gap, "cursor discontinuity"),
        (altered("listing", sha256="0" * 64), "package failed validation"),
        (altered("manifest", files=[]), "package failed validation"),
        (altered("listing", schemaVersion="2.0.0"), "unsupported schema version"),
    ],
)
def test_an_incident_is_told_once_and_its_end_once(run, feed, hooks, spoil, condition):
    run().ok()
    mend = spoil(feed)
    assert [run().status, run().status] == [1, 1]
    mend()
    run().ok()
    run().ok()

    assert hooks[0].titles() == [f"default: {condition}", f"recovered from default: {condition}"]
    assert [message["type"] for message in hooks[0].messages] == ["failure", "success"]


def test_retrieval_alerts_only_when_it_fails_run_after_run(run, feed, hooks):
    for is_there in (False, True, False):
        feed.publish()
        if not is_there:
            (feed.folder / feed.packages[-1].name).unlink()
        run()
        if is_there:
            feed.daily()
    assert hooks[0].titles() == []

    run()
    run()
    assert hooks[0].titles() == ["default: repeated retrieval failure"]


def test_an_absent_package_alerts_and_then_an_expired_one(run, feed, hooks):
    feed.packages, feed.cursor, feed.start = [], None, datetime.now(UTC) - timedelta(days=40)
    feed.bootstrap()
    feed.publish()
    run().ok()
    run().ok()
    feed.daily()
    feed.publish(feed.daily())
    run()

    assert hooks[0].titles() == [
        "default: expected package is absent",
        "default: required package has expired",
    ]


def test_a_failure_that_hides_another_is_no_recovery(run, feed, hooks):
    run().ok()
    gap(feed)
    run()
    feed.folder.rename(feed.folder.with_name("away"))
    run()

    assert hooks[0].titles() == ["default: cursor discontinuity"]


def test_a_destination_alerts_when_repeated_or_when_runs_cannot_be_counted(run, hooks, monkeypatch):
    def fail(*_):
        raise LoaderError(Code.DESTINATION_FAILED, "The disk is full.")

    def no_room(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(night, "_build_and_publish", fail)
        run()
        assert hooks[0].titles() == []
        run()
    run().ok()
    monkeypatch.setattr(files, "write_whole", no_room)
    run()

    told = "Repeated destination failure"
    assert hooks[0].titles() == [told, f"recovered from {told}", told]


def test_an_address_that_was_down_is_told_later_and_the_others_not_again(run, feed, hooks):
    both = " ".join(hook.url for hook in hooks)
    run(both).ok()
    gap(feed)
    hooks[0].status = 500
    assert "ALERT_UNDELIVERED" in run(both).stderr
    hooks[0].status = 200
    assert "ALERT_UNDELIVERED" not in run(both).stderr

    assert hooks[0].titles() == hooks[1].titles() == ["default: cursor discontinuity"]


@pytest.mark.parametrize("settings", ["", "[alerts]\nlate_after_hour = 3"])
def test_a_run_with_no_source_or_a_misspelled_setting_alerts(product, hooks, settings):
    product.configure(settings)
    assert product.loader("run", env={"LOADER_ALERT_URLS": hooks[0].url}).status == 2
    assert hooks[0].titles() == ["Settings are wrong"]


def test_a_failed_build_is_told_by_email_without_the_row_that_broke_it(running):
    received = []

    class Mailbox:
        async def handle_DATA(self, _server, _session, envelope):
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    url = f"mailto://127.0.0.1:{port}?from=loader@example.com&to=ops@example.com"
    (running.folder / "models/broken.sql").write_text(
        "{{ config(materialized='table') }} select email::int from {{ ref('customers') }}"
    )
    running.select_by_default("broken")
    server.start()
    try:
        running.loader("test-alerts", env={"LOADER_ALERT_URLS": url}).ok()
        result = running.loader("run", env={"LOADER_ALERT_URLS": url})
    finally:
        server.stop()

    assert [mail["Subject"] for mail in received] == [
        "Bridgehead: test",
        "Bridgehead: Build failed",
    ]
    text = received[1].get_body(["plain"]).get_content()
    assert "dbt build failed in model broken" in text
    assert "@example." not in text + result.output


def test_a_malformed_address_is_named_by_its_number_only(product):
    result = product.loader("test-alerts", env={"LOADER_ALERT_URLS": "nonsense://SECRET"})

    assert (result.status, "address 1" in result.stderr) == (75, True)
    assert "SECRET" not in result.output


def test_an_undelivered_alert_does_not_hide_a_ledgers_refusal(product, hooks, monkeypatch):
    refused = jobs.Result("xero", "1", problems=["Account 4000 is archived."])
    monkeypatch.setattr(jobs, "run", lambda *_: [refused])
    hooks[0].status = 500

    result = product.loader("send", "xero", "--json", env={"LOADER_ALERT_URLS": hooks[0].url})

    assert (result.status, result.json["results"][0]["error"]["code"]) == (1, "LEDGER_REFUSED")
    assert "ALERT_UNDELIVERED" in result.stderr


def test_an_undelivered_alert_does_not_hide_a_refused_copy(run, product, feed, hooks, monkeypatch):
    hooks[0].status = 500
    gap(feed)
    run()
    refused = Copy("PostgreSQL", None, LoaderError(Code.PUBLISH_REFUSED, "A view is in the way."))
    monkeypatch.setattr(publish, "publish", lambda *_: SimpleNamespace(path="marts", marts=[]))
    monkeypatch.setattr(passing_on, "refresh", lambda *_: [refused])

    result = product.loader("publish", "--json", env={"LOADER_ALERT_URLS": hooks[0].url})

    assert (result.status, result.json["error"]["code"]) == (1, "PUBLISH_REFUSED")
    assert "ALERT_UNDELIVERED" in result.stderr


def test_a_failed_backup_is_told_beside_a_failed_build(run, hooks, monkeypatch):
    def failing(code):
        return mock.Mock(side_effect=LoaderError(code, "It failed."))

    monkeypatch.setattr(night, "_back_up", failing(Code.USAGE_INVALID))
    with mock.patch.object(night, "_build_and_publish", failing(Code.BUILD_FAILED)):
        assert run().stderr.count("Where: step backup") == 1
    assert hooks[0].titles() == ["Build failed (and 1 more)"]
    assert run().stderr.count("Where: step backup") == 1
