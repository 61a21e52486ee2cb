"""Events become gateway lines, and the `gateway_words` seed gives gateways' words their meaning.

One dbt build shows every load, because each row has its range of loads.
"""

import json
from decimal import Decimal

import pytest

from support.imports import imported, reversed_run
from support.packages import Feed, booking, payment
from support.product import Product
from support.receiving import NOON, charged, razorpay, stripe

DAY = 86_400


def refunded(key, total, before, at, named=None):
    charge = {"id": f"ch_{key}", "amount": 10_000, "status": "succeeded", "amount_refunded": total}
    charge |= {"refunds": {"data": named}} if named else {}
    return stripe(f"evt_{key}{total}", "charge.refunded", charge, at, {"amount_refunded": before})


def refund(key, cents, status="succeeded"):
    own = {"id": f"re_{key}", "object": "refund", "charge": f"ch_{key[0]}", "created": NOON}
    return own | {"amount": cents, "status": status}


def disputed(key, status, at):
    dispute = {"id": f"du_{key}", "charge": "ch_a", "amount": 2500, "status": status}
    return stripe(f"evt_{key}{status}", "charge.dispute.updated", dispute, at)


def intent(key, **fields):
    own = {"id": f"pi_{key}", "status": "succeeded", "amount": 10_000, "amount_received": 10_000}
    return stripe(f"evt_pi{key}", "payment_intent.succeeded", own | fields, 5)


def payout(key, status, at):
    own = {"id": f"po_{key}", "amount": 9000, "status": status, "arrival_date": NOON + DAY}
    return stripe(f"evt_{key}{status}", f"payout.{status}", own, at)


PAID = {"id": "pay_1", "amount": 50_000, "fee": 1180, "status": "captured"}
# What happened last comes first.
LATE = [
    intent("a", latest_charge="ch_a", metadata={"booking": "BK-a100"}),
    intent("h"),
    refunded("b", 6000, 3000, 5 * DAY),
    refunded("c", 5000, 2000, 20, [refund("c2", 3000), refund("c1", 2000)]),
    stripe("evt_d2", "refund.failed", refund("d1", 1000, "failed"), 90),
    disputed("won", "won", 9 * DAY),
    disputed("asked", "warning_needs_response", 1),
    payout("bounced", "failed", 60),
    payout("sent", "paid", 1),
    charged("trial") | {"livemode": False},
    charged("held", captured=False),
    stripe("evt_release", "refund.created", refund("x", 10_000) | {"charge": "ch_held"}),
    charged("part", amount_captured=6000, captured=True),
]
EARLY = [
    charged("a", payment_intent="pi_a"),
    charged("h", payment_intent="pi_h"),
    refunded("b", 3000, 0, 10),
    refunded("b", 3000, 0, 10) | {"id": "evt_told_twice"},
    refunded("c", 2000, 0, 10, [refund("c1", 2000)]),
    stripe("evt_c1", "refund.created", refund("c1", 2000, "pending"), 10),
    refunded("d", 1000, 0, 10),
    disputed("won", "needs_response", 1),
    payout("bounced", "paid", 60),
    LATE[0],
]
INDIAN = [
    razorpay(
        "refund.processed",
        9,
        refund={"id": "rfnd_1", "payment_id": "pay_1", "amount": 5000, "status": "processed"},
        payment=PAID,
    ),
    razorpay(
        "payment.dispute.lost",
        dispute={"id": "disp_1", "payment_id": "pay_1", "amount_deducted": 700, "status": "lost"},
        payment=PAID,
    ),
    razorpay("payment.captured", payment=PAID),
    razorpay("payment.authorized", payment=PAID | {"status": "authorized", "fee": None}),
    razorpay("payment.failed", payment=PAID | {"id": "pay_2", "status": "failed"}),
]


def settled(key, kind, gross, source, fee="0", gateway="stripe", currency="CAD"):
    own = {"transaction_id": key, "line_type": kind, "gross_amount": gross, "fee_amount": fee}
    own |= {"gateway": gateway, "source_id": source, "currency": currency}
    return own | {"date": "2026-08-03"}


SETTLED = [
    settled("t1", "charge", "100.00", "ch_a", "3.20") | {"narrative": "BK-a100"},
    settled("t2", "refund", "-30.00", "re_b1"),
    settled("t3", "refund", "-20.00", "re_c1"),
    settled("t4", "dispute", "-25.00", "du_won", "15.00"),
    settled("t5", "payout", "-90.00", "po_sent"),
    settled("pay_1", "charge", "500.00", "pay_1", "11.80", "razorpay", "INR"),
]
# Organization 2 has its own rows in the seed.
OWN_WORDS = """\
2,stripe_line,Climate Order,fee
2,stripe_line,network_cost,other
2,payout_status,in_transit,counts
2,payout_status,pending,countz
"""
REPORT = [
    {"balance_transaction_id": word, "reporting_category": word, "gross": "-1", "fee": "0"}
    | {"created": "2026-08-03"}
    for word in ("climate_order", "network_cost", "Stripe Fee", "unheard_of")
]
# A line that states its type has no word list. Every line that 0.2.0 stored is like this.
STATED = settled("stated", "other", "-1", "") | {"provider_type": "stripe_fee"}


@pytest.fixture(scope="session")
def books(shared, blank_project):
    """Loads: 1 Zaui, 2 LATE, 3 EARLY, 4 INDIAN, 5 SETTLED, 6 its reversal, 7 SETTLED again.

    The later loads are those of organization 2.
    """

    def make(folder):
        product, feed = blank_project.copy(folder), Feed(folder / "feed")
        feed.bootstrap(
            bookings=[booking("a", bookingReference="BK-a100")],
            booking_transactions=[payment("a", "a1", occurredAt="2026-08-03T15:00:00-07:00")],
        )
        product.pull(feed)
        for events in (LATE, EARLY, INDIAN):
            (folder / "events.jsonl").write_text("\n".join(map(json.dumps, events)))
            imported(product, "gateway-events", folder / "events.jsonl")
        reversed_run(product, imported(product, "gateway-settlement", SETTLED))
        imported(product, "gateway-settlement", SETTLED)

        other = Feed(folder / "other", organization_id="2")
        other.bootstrap()
        product.pull(other, "--name", "other")
        (folder / "payout.json").write_text(json.dumps(payout("early", "in_transit", 1)))
        imported(product, "gateway-events", folder / "payout.json", "--organization", "2")
        for rows in (REPORT, [STATED]):
            imported(product, "gateway-settlement", rows, "--organization", "2")
        with (folder / "seeds/gateway_words.csv").open("a") as seed:
            seed.write(OWN_WORDS)
        product.build("--select", "+int_money_entries", "--exclude-resource-type", "test")

    return Product(shared("events", make))


def lines(books, load):
    found = books.query(
        "select split_part(item_key, '|', 4), gross_amount from intermediate.int_gateway_lines "
        "where from_load <= $1 and $1 < to_load",
        load,
    )
    assert len(dict(found)) == len(found)
    return dict(found)


TOLD = {"ch_a": 100, "ch_b": 100, "ch_c": 100, "ch_d": 100, "ch_h": 100, "ch_part": 60}
TOLD |= {"ch_b:30.0000": -30, "ch_b:60.0000": -30, "re_c1": -20, "re_c2": -30}
TOLD |= {"du_won": -25, "du_won:won": 25, "po_sent": -90}
RAZORPAY = {"pay_1": 500, "rfnd_1": -50, "disp_1": -7}


def test_the_latest_event_of_each_object_counts_once_in_any_order(books):
    assert lines(books, 3) == TOLD
    assert lines(books, 4) == TOLD | RAZORPAY


def test_what_held_at_a_load_depends_on_no_later_one(books):
    unknown = ("ch_d", "ch_h", "ch_b:30.0000")
    assert lines(books, 2) == {"pi_h": 100} | {k: v for k, v in TOLD.items() if k not in unknown}


def test_a_settlement_replaces_its_events_until_it_is_reversed(books):
    replaced = ("ch_a", "ch_b:30.0000", "re_c1", "du_won", "po_sent")
    left = {key: amount for key, amount in (TOLD | RAZORPAY).items() if key not in replaced}
    assert lines(books, 5) == left | {"t1": 100, "t2": -30, "t3": -20, "t4": -25, "t5": -90}
    assert lines(books, 6) == lines(books, 4)
    assert lines(books, 7) == lines(books, 5)


def test_a_payment_is_cleared_once_and_a_fee_posts_once(books):
    def balances(load):
        return books.query(
            "select account_role, currency_code, sum(amount) from intermediate.int_money_entries "
            "where _load_id <= ? and account_role in ('clearing', 'gateway_fees', 'chargebacks') "
            "group by all having sum(amount) != 0 order by all",
            load,
        )

    assert balances(2) == [("clearing", "CAD", -100)]
    assert balances(7) == [
        ("chargebacks", "INR", 7),
        ("clearing", "CAD", -100),
        ("gateway_fees", "CAD", Decimal("18.20")),
        ("gateway_fees", "INR", Decimal("11.80")),
    ]


def test_the_seed_decides_what_a_gateways_word_means(books):
    assert books.query(
        "select split_part(item_key, '|', 4), line_type from intermediate.int_gateway_lines "
        "where organization_id = '2' order by all"
    ) == [
        ("Stripe Fee", "fee"),
        ("climate_order", "fee"),
        ("network_cost", "other"),
        ("po_early", "payout"),
        ("stated", "other"),
        ("unheard_of", "other"),
    ]


def test_a_misspelled_meaning_fails_the_seeds_test(books, tmp_path):
    product = books.copy(tmp_path / "tested")
    tested = product.dbt("test", "--select", "gateway_words_are_valid")
    assert (tested.status, "Got 1 result," in tested.output) == (1, True)


def test_test_mode_is_visible(books):
    query = "select object_id from inputs.gateway_events where not is_live"
    assert books.query(query) == [("ch_trial",)]
