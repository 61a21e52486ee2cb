"""What must hold for any history of packages, tried on seeded random ones."""

import math
from collections import Counter
from datetime import datetime
from decimal import Decimal

import duckdb
import pytest

from support.faults import PUBLISHED
from support.histories import BALANCED, HISTORIES, digests, histories, reference_state
from support.product import ROOT
from support.six_decimals import ZERO_DATES

LAST_PLACE = Decimal("0.0001")


def rounded(amount):
    """To four decimals. A half goes up."""
    return None if amount is None else math.floor(amount / LAST_PLACE + Decimal("0.5")) * LAST_PLACE


@pytest.fixture(scope="module")
def built(only):
    project = only(BALANCED, *(f"org{seed}" for seed in range(HISTORIES)))
    # While one connection is open, each query's own connection need not read the catalog again.
    with duckdb.connect(str(project.data / "warehouse.duckdb"), read_only=True):
        yield project


def test_night_by_night_ends_as_a_full_refresh_does(warehouse, tmp_path):
    refreshed = warehouse.copy(tmp_path / "refreshed")
    refreshed.dbt("run", "--full-refresh").ok()

    schemas = ["core", *warehouse.marts()]
    assert digests(warehouse, *schemas) == digests(refreshed, *schemas)


def test_publishing_night_by_night_gives_the_whole_marts(warehouse):
    marts = warehouse.marts()
    published, whole = digests(warehouse, *marts, file=PUBLISHED), digests(warehouse, *marts)
    # The published file withholds personal columns, so only the row counts of these can agree.
    words = ("customer", "agents", "contact", "reconciliation_items")
    personal = {name for name in whole if any(word in name for word in words)}
    assert {name for name in whole if published[name] != whole[name]} <= personal
    assert all(published[name][0] == whole[name][0] for name in personal)


def test_facts_joined_to_every_dimension_tie_to_core_to_the_cent(built):
    joins = " ".join(
        f"join bi.dim_{noun}s using ({noun}_key)"
        for noun in ("customer", "offering", "price_code", "channel", "portal", "agent")
    )
    counts = "lower(coalesce(item_status, '')) != 'cancelled' and cancelled_at is null"
    stands = "(organization_id, booking_id) not in "
    stands += "(select (organization_id, booking_id) from bi.fct_bookings where is_cancelled)"
    lines = stands.replace("(organization_id", "(lines.organization_id", 1)
    pairs = {
        f"count(*), sum(sent_subtotal_amount), sum(net_sales_amount) filter ({lines}) "
        f"from bi.fct_booking_items as lines {joins}":
            f"count(*), sum(subtotal_amount), sum(subtotal_amount) filter ({counts} and {stands} "
            "and coalesce(customer_sequence, 1) = 1) from core.booking_items",
        f"sum(total_amount), sum(subtotal_amount) from bi.fct_bookings where {stands}":
            f"sum(total_amount), sum(subtotal_amount) from core.bookings where {stands}",
        "sum(total_amount), sum(net_sales_amount) from bi.daily_sales":
            "sum(total_amount), sum(subtotal_amount) from bi.fct_bookings",
        "sum(net_sales_amount) from bi.channel_performance":
            "sum(subtotal_amount) from bi.fct_bookings",
        "sum(net_sales_amount), sum(guest_count) from bi.offering_performance":
            "sum(net_sales_amount), sum(guest_count) from bi.daily_travel_sales",
        f"sum(tax_amount) from bi.fct_booking_taxes where {stands}":
            f"sum(amount) from core.taxes where {stands}",
        "count(distinct transaction_key), sum(sent_amount) from bi.fct_transactions "
        "join bi.dim_agents on reseller_key = agent_key":
            "count(*), sum(amount) from core.booking_transactions",
        "count(distinct item_key) from bi.fct_booking_items": "count(*) from core.booking_items",
    }  # fmt: skip
    for ours, theirs in pairs.items():
        [found], [due] = built.query(f"select {ours}"), built.query(f"select {theirs}")
        assert all(abs(a - b) < Decimal("0.005") for a, b in zip(found, due, strict=True)), ours


def test_pickup_adds_up_to_what_is_on_the_books_now(built):
    query = """
        select organization_id, currency_code, travel_date, sum(guest_count), sum(net_sales_amount)
        from bi.{} where travel_date is not null and organization_id in (
            -- History keeps the local dates of its own time; the facts follow today's zone.
            select organization_id from intermediate.int_loads
            group by 1 having count(distinct time_zone) = 1
        )
        group by all having sum(guest_count) != 0 or sum(net_sales_amount) != 0 order by all
    """
    now = built.query(query.format("fct_booking_items"))
    assert built.query(query.format("booking_pickup")) == now != []


def test_history_gives_the_state_at_every_past_cursor(built, tmp_path):
    stood = "where organization_id = $1 and valid_from <= $2 and coalesce(valid_to > $2, true)"
    for name, feed in list(histories(tmp_path).items())[:5]:
        for count, package in enumerate(feed.packages, 1):
            state = reference_state(feed.packages[:count])
            cursor = datetime.fromisoformat(package.header["exportPeriod"]["end"])
            totals = built.query(
                f"select booking_id, total_amount from bi.booking_history {stood} "
                "and not is_cancelled",
                name,
                cursor,
            )
            lines = built.query(
                f"""
                select versions.booking_id, coalesce(line_item_id, '')
                from (from bi.booking_history {stood}) as versions
                join bi.booking_item_history as lines
                    on versions.booking_key = lines.booking_key
                    and _version_load_id = lines._load_id
                """,
                name,
                cursor,
            )
            assert dict(totals) == {
                row["bookingId"]: rounded(Decimal(row["totalAmount"]))
                if row["totalAmount"]
                else None
                for row in state["bookings"]
                if row["bookingStatus"] != "Cancelled" and row["cancelledAt"] in ("", *ZERO_DATES)
            }
            assert Counter(lines) == Counter(
                (row["bookingId"], row["lineItemId"])
                for row in state["booking_items"]
                if row["customerSequence"] != "2"
            )


def test_every_voucher_balances_and_none_is_dated_after_its_cursor(built):
    vouchers = built.query(
        """
        select sum(debit_amount - credit_amount), min(least(debit_amount, credit_amount)),
            posting_date <= any_value(as_of_date)
        from finance.journal_lines join bi.dim_organizations using (organization_id)
        group by voucher_id, posting_date, journal_lines.currency_code
        """
    )
    assert len(vouchers) > 300
    assert set(vouchers) == {(0, 0, True)}


def test_each_bookings_receivable_and_tax_are_its_headers(built):
    rows = built.query(
        """
        select
            any_value(balance_due_amount),
            coalesce(sum(debit_amount - credit_amount) filter (account_role = 'receivable'), 0),
            coalesce(any_value(tax_amount), 0),
            coalesce(sum(credit_amount - debit_amount) filter (account_role = 'tax_payable'), 0)
        from bi.fct_bookings left join finance.journal_lines using (organization_id, booking_id)
        group by organization_id, booking_id
        """
    )
    assert len(rows) > 50
    assert [row for row in rows if row[0] not in (None, row[1]) or row[2] != row[3]] == []


def test_each_version_of_a_cancelled_booking_earns_what_was_kept_with_tax_in_proportion(built):
    def posted(condition):
        return f"coalesce(sum(credit_amount - debit_amount) filter ({condition}), 0)"

    # The journal as it stood after each load that sent a cancelled booking.
    rows = built.query(
        f"""
        select sent_sale_amount, coalesce(sent_tax_amount, 0),
            {posted("account_role = 'receivable' and entry_type = 'payment'")},
            {posted("account_role in ('revenue', 'tax_payable')")},
            {posted("account_role = 'tax_payable'")},
            {posted("account_role in ('deferred_revenue', 'unallocated_sales')")},
            {posted("entry_type = 'balance' and account_role = 'receivable'")}
        from intermediate.int_booking_versions as versions
        left join finance.journal_lines as lines
            on versions.booking_key = lines.booking_key and versions._load_id >= lines._load_id
        where is_cancelled
        group by versions.booking_key, versions._load_id, sent_sale_amount, sent_tax_amount
        """
    )
    assert sum(0 < paid < total for total, _, paid, *_ in rows) > 10
    for total, tax, paid, earned, earned_tax, *parked in rows:
        assert (earned, parked) == (sorted([0, paid, total])[1], [0, 0])
        assert abs(earned_tax - (tax * earned / total if earned else 0)) <= Decimal("0.005")


def test_what_stays_deferred_is_the_travel_that_is_still_ahead(built):
    deferred = """
        select booking_key, sum(credit_amount - debit_amount) as amount from finance.journal_lines
        where account_role = 'deferred_revenue' group by 1 having amount != 0 order by 1
    """
    ahead = """
        select booking_key, sum(net_sales_amount) as amount
        from bi.booking_item_history as lines
        join bi.fct_bookings as bookings using (booking_key, organization_id, _load_id)
        join bi.dim_organizations using (organization_id)
        where lines.travel_date > as_of_date and not bookings.is_cancelled
            and lines.currency_code = coalesce(bookings.currency_code, 'CAD')
        group by 1 having amount != 0 order by 1
    """
    assert built.query(deferred) == built.query(ahead) != []


def test_rounding_makes_no_exception_or_finding_out_of_figures_that_add_up(built):
    ours = f"where organization_id = '{BALANCED}'"
    assert set(built.query(f"select problem from finance.exceptions {ours}")) == {
        ("a cancelled booking did not earn its whole total",),
        ("a cancelled booking has not been refunded",),
    }
    assert built.query(f"from bi.data_quality {ours} and category = 'amount'") == []
    # Nor on any earlier night: an exception that a later version took back would leave its lines.
    posted = built.query(f"select distinct account_role, detail from finance.journal_lines {ours}")
    assert {role for role, _ in posted} == {
        "receivable", "clearing", "tax_payable", "deferred_revenue", "revenue", "rounding",
    }  # fmt: skip
    assert ("tax_payable", "(unitemized)") not in posted
    # The same checks do find what is wrong with the other organizations' figures.
    found = built.query("select distinct check_name from bi.data_quality where category = 'amount'")
    assert len(found) == 6


def test_rounded_facts_add_up_to_their_header_and_to_the_journal(built):
    def of_booking(amount, table, condition="true"):
        rows = f"{table} as part where part.booking_key = header.booking_key and {condition}"
        return f"(select coalesce(sum({amount}), 0) from {rows})"

    def credited(*roles):
        return of_booking(
            "credit_amount - debit_amount", "finance.journal_lines", f"account_role in {[*roles]}"
        )

    equal = {
        "total_amount": ["subtotal_amount + tax_amount"],
        "subtotal_amount": [
            of_booking("net_sales_amount", "bi.fct_booking_items"),
            credited("revenue", "deferred_revenue"),
        ],
        "tax_amount": [
            of_booking("part.tax_amount", "bi.fct_booking_taxes"),
            of_booking("net_tax_amount", "bi.fct_booking_items"),
            credited("tax_payable"),
        ],
        "balance_due_amount - total_amount + rounding_amount": [
            of_booking("-part.settled_amount", "bi.fct_transactions"),
            credited("clearing"),
        ],
        "-rounding_amount": [credited("rounding")],
        "-balance_due_amount": [credited("receivable")],
    }
    headers = f"bi.fct_bookings as header where organization_id = '{BALANCED}'"
    for stated, sums in equal.items():
        for summed in sums:
            rows = built.query(f"select {stated}, {summed} from {headers}")
            assert len(rows) > 50
            assert [row for row in rows if row[0] != row[1]] == [], summed


def test_each_tax_and_payment_is_the_same_in_the_facts_and_in_the_journal(built):
    for fact, name, amount, role, posted in [
        ("fct_booking_taxes", "coalesce(tax_name, '')", "-tax_amount", "tax_payable", "detail"),
        ("fct_transactions", "transaction_id", "settled_amount", "clearing", "transaction_id"),
    ]:
        query = f"""
            select booking_id, {{}}, sum({{}}) as amount from {{}} organization_id = '{BALANCED}'
            group by all having amount != 0 order by all
        """
        journal = f"finance.journal_lines where account_role = '{role}' and"
        in_facts = built.query(query.format(name, amount, f"bi.{fact} where"))
        in_journal = built.query(query.format(posted, "debit_amount - credit_amount", journal))
        assert in_facts == in_journal != []


def test_an_amount_moves_by_less_than_the_last_place_and_only_if_it_has_more_decimals(built):
    header = ["subtotal_amount", "tax_amount", "total_amount"]
    compared = [
        *(("bookings", "fct_bookings", name, f"sent_{name}", "booking_id") for name in header),
        ("bookings", "fct_bookings", "balance_due_amount", "sent_balance_amount", "booking_id"),
        ("booking_items", "fct_booking_items", "subtotal_amount", "sent_subtotal_amount", "_row"),
        ("booking_transactions", "fct_transactions", "amount", "sent_amount", "_row"),
    ]
    for canonical, fact, exact, shown, key in compared:
        same = ", ".join({"organization_id", "booking_id", key})
        pairs = built.query(
            f"select sent.{exact}, fact.{shown} from core.{canonical} as sent "
            f"join bi.{fact} as fact using ({same}) where sent.{exact} is not null"
        )
        assert sum(sent != kept for sent, kept in pairs) > 10
        # So whole cents, and a balance of zero, stay as they are.
        assert [(sent, kept) for sent, kept in pairs if abs(sent - kept) >= LAST_PLACE] == []
        if exact in ("tax_amount", "total_amount"):
            assert all(kept == rounded(sent) for sent, kept in pairs)


def test_bookings_that_are_sent_again_in_another_order_post_nothing(built):
    [(last_load,)] = built.query(
        "select max(load_id) from ops.packages where organization_id = ?", BALANCED
    )
    assert len(built.query("from core.bookings where _load_id = ?", last_load)) > 50
    assert built.query("from finance.journal_lines where _load_id = ?", last_load) == []


def test_sales_with_no_date_still_count_in_the_reporting_currency(built):
    query = f"""
        select sum(total_amount), sum(total_amount) filter (booked_date is null)
        from bi.{{}} where organization_id = '{BALANCED}'
    """
    [(total, undated)] = built.query(query.format("fct_bookings"))
    assert undated
    assert built.query(query.format("reporting_sales")) == [(total, undated)]


def test_the_manuals_example_of_rounding_is_what_the_marts_hold(built):
    section = (ROOT / "docs/journal.md").read_text("utf-8").partition("## Rounding")[2]
    rows = [line.split("|") for line in section.partition("\n## ")[0].splitlines()]
    shown = [Decimal(row[-2]) for row in rows if row[1:] and row[-2].strip()[:1].isdigit()]
    queries = [
        "tax_amount from bi.fct_booking_taxes {} order by tax_name",
        "net_sales_amount from bi.fct_booking_items {} order by line_item_id",
        "settled_amount from bi.fct_transactions {} order by transaction_id",
        "unnest([tax_amount, subtotal_amount, total_amount, balance_due_amount]) "
        "from bi.fct_bookings {}",
    ]
    example = "where booking_id = 'example'"
    assert shown == [
        amount for query in queries for (amount,) in built.query(f"select {query.format(example)}")
    ]
