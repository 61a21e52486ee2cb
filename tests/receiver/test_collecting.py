"""From an acknowledged webhook to a run."""

import json
from unittest import mock

import pytest

from benchmarks import receiver as benchmark
from support.packages import Feed, booking
from support.receiving import SECRETS, charged, collect, razorpay, serving, stripe, waiting
from support.server import Hook

RUNS = """
    select created_by, organization_id, status, accepted_count, quarantined_count
    from ops.import_runs order by run_id
"""
EVENTS = "from raw.import_gateway_events order by 1"


def test_messages_wait_for_the_first_pull_and_then_make_one_quiet_run(product, feed):
    feed.bootstrap(bookings=[booking("1")])
    with Hook() as hook, serving(product) as client:
        product.configure(f'[alerts]\nurls = ["{hook.url}"]\n[permissions]\ncommit_financial = []')
        for key in "abcab":
            client.signed("stripe", charged(key, billing_details={"name": "Zoe Private"}))
        client.signed("stripe", stripe("evt_d", "customer.created", {"id": "cus_1"}))
        assert collect(product).errors == []
        product.pull(feed)
        assert collect(product).errors == []
        assert client.signed("stripe", charged("a")).json()["is_repeat"]
        assert collect(product).outcomes == []
        assert [p for p in product.data.glob("receiver.*") if b"Zoe" in p.read_bytes()] == []
        hook.shutdown()
    assert hook.messages == []
    assert product.query(RUNS) == [("webhook:stripe", "1", "committed", 4, 0)]
    assert "Zoe" not in str(product.query(EVENTS))


def test_a_bad_message_is_set_aside_alone_and_its_owner_is_told(pulled):
    twice = json.dumps(charged("twice")).replace('"amount"', '"amount": 1, "amount"').encode()
    with Hook() as hook, serving(pulled) as client:
        pulled.configure(f'[alerts]\nurls = ["{hook.url}"]')
        for message in (charged("a"), charged("odd", 10.5), charged("b"), twice):
            assert client.signed("stripe", message).ok
        assert [error.code.name for error in collect(pulled).errors] == ["IMPORT_SCHEMA_MISMATCH"]
        assert waiting(pulled) == []
        assert not client.signed("stripe", charged("twice")).json()["is_repeat"]
        hook.shutdown()
    assert [run[2:] for run in pulled.query(RUNS)] == [
        ("committed", 1, 1),
        ("committed", 1, 0),
        ("rejected", 0, 0),
    ]
    assert len(hook.messages) == 2
    assert twice in [path.read_bytes() for path in pulled.data.glob("archive/*/*")]


def test_a_kill_after_the_commit_neither_loses_nor_doubles(pulled):
    with serving(pulled) as client:
        for key in "ab":
            client.signed("stripe", charged(key))
        killed = mock.patch(
            "loader.collect.receiver.store.MessageStore.settle", side_effect=KeyboardInterrupt
        )
        with killed, pytest.raises(KeyboardInterrupt):
            collect(pulled)
        client.signed("stripe", charged("c"))
    assert [outcome.is_repeat for outcome in collect(pulled).outcomes] == [True, False]
    assert pulled.query(f"select event_id {EVENTS}") == [("evt_a",), ("evt_b",), ("evt_c",)]


def test_each_organization_has_its_own_secret_and_none_is_guessed(pulled):
    other = Feed(pulled.folder / "other", "2")
    other.bootstrap(bookings=[booking("1")])
    pulled.pull(other, "--name", "other")
    pulled.configure(own := '[receiver.webhooks.2]\nstripe = "OF_2"')
    with serving(pulled, SECRETS | {"OF_2": "two"}) as client:
        assert client.signed("stripe", charged("a"), to="/2").status_code == 401
        assert client.signed("stripe", charged("a"), "two").status_code == 401
        assert client.signed("stripe", charged("a"), "two", to="/1").status_code == 404
        assert not client.signed("stripe", charged("a")).json()["is_repeat"]
        assert not client.signed("stripe", charged("a"), "two", to="/2").json()["is_repeat"]
    [error] = collect(pulled).errors
    assert error.where == {"sender": "webhook:stripe", "waiting": "1 message"}
    pulled.configure(f'[receiver]\norganization = "1"\n{own}')
    assert collect(pulled).errors == []
    assert [run[1:3] for run in pulled.query(RUNS)] == [("2", "committed"), ("1", "committed")]


def test_test_mode_is_kept_and_counts_only_if_asked(pulled):
    paid = razorpay("payment.captured", payment={"id": "pay_1", "amount": 100})
    with serving(pulled, SECRETS | {"LOADER_RAZORPAY_WEBHOOK_SECRET_TEST": "trial"}) as client:
        client.signed("razorpay", paid, X_Razorpay_Event_Id="live")
        client.signed("razorpay", paid, "trial", X_Razorpay_Event_Id="test")
        collect(pulled)
        pulled.configure("[receiver]\ncount_test_events = true")
        client.signed("stripe", charged("a") | {"livemode": False})
        collect(pulled)
    assert pulled.query(f"select event_id, is_live, is_counted {EVENTS}") == [
        ("evt_a", "false", "true"),
        ("live", "true", "true"),
        ("test", "false", "false"),
    ]


def test_a_message_that_a_restore_carries_forward_stays_a_repeat(pulled):
    pulled.loader("backup", "before.zip").ok()
    with serving(pulled) as client:
        client.signed("bsplink", notice := {"id": "n1", "file_name": "a.hot", "agent_code": "091"})
        collect(pulled)
        pulled.loader("restore", "before.zip", "--replace").ok()
        assert client.signed("bsplink", notice).json()["is_repeat"]
        collect(pulled)
    query = "select notice_id, file_name, agent_code from raw.import_bsplink_notices"
    assert pulled.query(query) == [("n1", "a.hot", "091")]


def test_saved_events_that_share_an_id_are_both_kept_with_a_warning(pulled):
    payout = stripe("evt_a", "payout.paid", {"id": "po_1", "amount": 500, "currency": "jpy"})
    listed = {"object": "list", "data": [charged("a"), payout]}
    (pulled.folder / "events.json").write_text(json.dumps(listed))
    [run] = pulled.loader("import", "gateway-events", "events.json", "--json").ok().json["runs"]
    assert run["warnings"] == [
        "The event on line 1 has the ID of an event of another type. Both are kept."
    ]
    found = pulled.query(f"select object_id, amount::decimal(9, 2)::text {EVENTS}")
    assert found == [("ch_a", "100.00"), ("po_1", "500.00")]


def test_a_killed_server_loses_nothing_that_it_acknowledged(pulled):
    result = benchmark.flood(pulled.folder, seconds=3, rate=200)
    benchmark.prove(pulled.folder, result)
    assert len(result.acknowledged) > 20
    assert (result.lost, result.refused, result.runs) == (0, 0, 1)


def test_an_ndc_notice_is_a_travel_document_and_no_card_waits(pulled):
    notice = b"""<OrderChangeNotif xmlns="http://www.iata.org/IATA/EDIST/2017.2"><Query>
        <Order OrderID="ORD1" Owner="XB"/><CardNumber>4111111111111111</CardNumber>
    </Query></OrderChangeNotif>"""
    with serving(pulled) as client:
        assert client.signed("ndc", notice).ok
        assert [
            p for p in pulled.data.glob("receiver.*") if b"4111111111111111" in p.read_bytes()
        ] == []
    [run] = pulled.loader("collect", "--json").ok().json["received"]
    assert (run["kind"], run["created_by"]) == ("travel-documents", "webhook:ndc")
    assert pulled.query("select distinct supplier_ref from raw.import_travel_documents") == [
        ("ORD1",)
    ]


def test_the_night_collects_before_it_builds_and_alerts_on_what_is_stuck(pulled):
    (pulled.folder / "dbt_project.yml").touch()
    seen = []
    build = mock.patch(
        "loader.nightly.night._build_and_publish", lambda *_: seen.extend(pulled.query(RUNS))
    )
    pulled.configure('[receiver.webhooks.9]\nstripe = "OF_9"')
    with Hook() as hook, serving(pulled, SECRETS | {"OF_9": "nine"}) as client, build:
        client.signed("stripe", charged("a"), "nine", to="/9")
        client.signed("stripe", charged("a"))
        done = pulled.loader("run", "--source", "feed", env={"LOADER_ALERT_URLS": hook.url})
        hook.shutdown()
    assert seen == [("webhook:stripe", "1", "committed", 1, 0)]
    assert "Run 1 (webhook:stripe) is committed" in done.stdout
    assert (done.status, done.stderr.count("has no organization 9")) == (2, 1)
    assert "has no organization 9" in str(hook.messages)
