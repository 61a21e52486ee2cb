"""The inbox on Stripe's API, against a fake with pages, outages and payouts that fail."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import ClassVar
from unittest import mock

import pytest
from sending.faulty import Faulty

from loader.collect.inboxes.stripe import StripeInbox

KEY = "rk_test_SECRET"
LINES = """
    select transaction_id, arg_max(line_type || ' ' || gross_amount::decimal(18, 2), _run_id)
    from raw.import_gateway_settlement where _is_accepted group by 1
"""


def at(day, second=0):
    return int(datetime(2026, 8, 1, tzinfo=UTC).timestamp()) + (day - 1) * 86_400 + second


class Stripe(Faulty):
    routes: ClassVar = {("GET", r"/v1/(\w+)"): "listing"}

    def __init__(self):
        super().__init__()
        self.tokens, self.objects = {KEY}, {"balance_transactions": [], "payouts": []}

    def listing(self, call, name):
        assert call.headers["Stripe-Version"]
        first, end = int(call.query.get("created[gte]", 0)), call.query.get("created[lt]", "inf")
        found = [x for x in self.objects[name] if first <= x["created"] < float(end)]
        found.sort(key=lambda each: -each["created"])
        start = [None, *(each["id"] for each in found)].index(call.query.get("starting_after"))
        end = start + int(call.query.get("limit", 10))
        return 200, {"object": "list", "data": found[start:end], "has_more": bool(found[end:])}

    def line(self, key, kind, amount, created, source, fee=0):
        line = {"id": key, "object": "balance_transaction", "reporting_category": kind}
        line |= {"amount": amount, "fee": fee, "net": amount - fee, "currency": "cad"}
        line |= {"created": created, "available_on": created, "status": "pending", "source": source}
        self.objects["balance_transactions"].append(line)
        return line | {"source": source["id"]}

    def charge(self, number, day):
        source = {"id": f"ch_{number}", "object": "charge", "metadata": {"booking": "BK-1"}}
        source |= {"billing_details": {"name": "Wilhelmina"}, "amount": 1050, "currency": "cad"}
        self.line(f"txn_{number}", "charge", 1050, at(day, number), source, fee=60)

    def payout(self, day, status):
        payout = {"id": f"po_{day}", "object": "payout", "status": status, "amount": 990}
        payout |= {"currency": "cad", "created": at(day), "arrival_date": at(day + 2)}
        own = self.line(f"txn_po_{day}", "payout", -990, at(day), dict(payout))
        self.objects["payouts"].append(payout := payout | {"balance_transaction": own})
        return payout


@pytest.fixture
def stripe(pulled, monkeypatch):
    monkeypatch.setenv("STRIPE_KEY", KEY)
    with Stripe() as fake:
        pulled.configure(f"""
            http.longest_wait_seconds = 0.01
            [inboxes.stripe]
            kind = "gateway-settlement"
            api = "stripe"
            location = "{fake.url}"
            token_env = "STRIPE_KEY"
            since = 2026-08-02
        """)
        yield fake


def files(product):
    return [
        run["file"] for run in product.loader("collect", "--json").ok().json["inboxes"][0]["runs"]
    ]


def test_every_page_is_read_through_faults_and_only_changed_days_come_again(pulled, stripe):
    for number in range(260):
        stripe.charge(number, day=1 if number < 10 else 2 if number < 150 else 3)
    stripe.faults = ["429", "drop before", "503"]
    assert files(pulled) == ["2026-08-02-lines.json", "2026-08-03-lines.json"]
    assert dict(pulled.query(LINES)) == {f"txn_{n}": "charge 10.50" for n in range(10, 260)}
    assert stripe.struck
    for line in stripe.objects["balance_transactions"]:
        line["status"] = "available"
    stripe.charge(260, day=3)
    assert (files(pulled), files(pulled)) == (["2026-08-03-lines.json"], [])
    kept = b"".join(path.read_bytes() for path in pulled.data.rglob("*") if path.is_file())
    assert (b"BK-1" in kept, b"Wilhelmina" in kept, b"SECRET" in kept) == (True, False, False)


def test_a_payout_counts_once_on_its_way_and_paid_and_comes_back_if_it_fails_weeks_later(
    pulled, stripe
):
    payout = stripe.payout(2, "in_transit")
    assert files(pulled) == ["2026-08-02-unpaid-payouts.json"]
    payout |= {"status": "paid", "trace_id": {"value": "TRACE1"}}
    stripe.charge(1, day=20)
    assert files(pulled) == ["2026-08-02-payouts.json", "2026-08-20-lines.json"]
    returned = stripe.line("txn_back", "payout_reversal", 990, at(21), dict(payout))
    payout |= {"status": "failed", "failure_balance_transaction": returned}
    assert files(pulled) == ["2026-08-21-was-returned.json"]
    lines = {key: Decimal(text.split()[1]) for key, text in pulled.query(LINES)}
    assert lines == {
        "txn_po_2": Decimal("-9.90"),
        "txn_back": Decimal("9.90"),
        "txn_1": Decimal("10.50"),
    }
    assert int(stripe.calls[-1].query["created[gte]"]) == at(13)


def test_an_outage_between_pages_imports_nothing_and_a_wrong_key_needs_a_person(pulled, stripe):
    for number in range(150):
        stripe.charge(number, day=2)
    listing = stripe.listing
    stripe.listing = lambda c, name: (500, {}) if "starting_after" in c.query else listing(c, name)
    assert (pulled.loader("collect").status, pulled.query("from ops.import_runs")) == (75, [])
    stripe.tokens.clear()
    done = pulled.loader("collect")
    assert (done.status, "Check that the key" in done.stderr, KEY in done.output) == (
        1,
        True,
        False,
    )


def collect_failing_on(product, day):
    fetch = StripeInbox.fetch

    def fail_on_that_day(inbox, entry, to):
        if entry.name.startswith(day):
            raise OSError(28, "No space left on device")
        return fetch(inbox, entry, to)

    with mock.patch.object(StripeInbox, "fetch", fail_on_that_day):
        assert product.loader("collect").status == 75


def test_a_day_that_fails_is_not_passed_over_by_later_days(pulled, stripe):
    stripe.charge(1, day=2)
    stripe.charge(2, day=20)
    collect_failing_on(pulled, "2026-08-02")
    pulled.loader("collect").ok()

    assert dict(pulled.query(LINES)) == {"txn_1": "charge 10.50", "txn_2": "charge 10.50"}


@pytest.mark.parametrize("since", ["since = 2026-07-01", ""])
def test_an_earlier_start_fetches_the_earlier_days_even_across_a_failure(pulled, stripe, since):
    for number, day in enumerate([-20, 1, 20]):
        stripe.charge(number, day)
    assert files(pulled) == ["2026-08-20-lines.json"]
    toml = (pulled.folder / "loader.toml").read_text()
    pulled.configure(toml.replace("since = 2026-08-02", since))
    collect_failing_on(pulled, "2026-08-01")
    assert files(pulled) == ["2026-08-01-lines.json"]
    stripe.charge(3, day=21)

    assert (files(pulled), files(pulled)) == (["2026-08-21-lines.json"], [])
    assert set(dict(pulled.query(LINES))) == {"txn_0", "txn_1", "txn_2", "txn_3"}
    assert int(stripe.calls[-1].query["created[gte]"]) == at(14)
