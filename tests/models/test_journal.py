"""The journal, read from the stories `books`, `gaps`, `holds` and `undated`.

Single posting rules are dbt unit tests, in models/intermediate/finance/_unit_tests.yml.
"""

import re
from decimal import Decimal as D

import pytest

from support.product import ROOT
from support.stories import header, paid


@pytest.fixture(scope="module")
def books(only):
    return only("1")


def balances(books, key):
    query = (
        "select account_code, sum(debit_amount - credit_amount) as net from finance.journal_lines "
        "where booking_id = ? group by 1 having net != 0"
    )
    return dict(books.query(query, key))


def test_the_manuals_booking_posts_as_its_table_says(books):
    page = (ROOT / "docs/journal.md").read_text().partition("## What posts")[0]
    table = [
        tuple(map(str.strip, row.split("|"))) for row in re.findall(r"^\| (2026.*)\|$", page, re.M)
    ]

    posted = books.query(
        """
        select posting_date::varchar, coalesce(nullif(original_date, posting_date)::varchar, ''),
            entry_type, account_name,
            coalesce(nullif(debit_amount, 0)::decimal(9, 2)::varchar, ''),
            coalesce(nullif(credit_amount, 0)::decimal(9, 2)::varchar, '')
        from finance.journal_lines where booking_id = 'manual'
        """
    )

    assert sorted(posted) == sorted(table) != []
    assert balances(books, "manual") == {"4000": -400, "2210": -20, "1030": 420}


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("gift", {"00410": 150, "2450": -150}),
        ("mixed", {"4200": -100, "2450": 65, "4900": 10, "1200": 25}),
        ("resold", {"2400": -200, "1210": 200, "6100": 40, "2500": -40}),
        ("odd", {"1200": 50, "2400": -90, "2980": -10, "2210": -10, "2280": -2, "1980": 62}),
        ("off", {}),
    ],
)
def test_each_kind_of_booking_ends_in_its_accounts(books, key, expected):
    assert balances(books, key) == expected


def test_a_converted_payment_keeps_both_amounts(books):
    assert books.query(
        "select debit_amount, currency_code, foreign_amount, foreign_currency_code "
        "from finance.journal_lines where booking_id = 'abroad' and account_role = 'clearing'"
    ) == [(100, "CAD", D("73.1234"), "USD")]


def test_a_travel_date_moved_after_its_release_takes_the_revenue_back_until_the_new_one(books):
    assert books.query(
        "select posting_date::varchar, credit_amount - debit_amount, offering_dimension, "
        "channel_dimension from finance.journal_lines "
        "where booking_id = 'moved' and account_role = 'revenue' order by 1"
    ) == [
        (day, net, "TOURS", "WEB")
        for day, net in [("2026-07-11", 80), ("2026-07-12", -80), ("2026-08-03", 80)]
    ]


def test_differences_are_exceptions(books):
    assert books.query(
        "select booking_id, problem, found_value, amount from finance.exceptions order by 2"
    ) == [
        ("odd", "lines do not add up to the total", "2980", -10),
        ("odd", "tax rows do not add up to the tax", "2280", -2),
        ("odd", "transactions do not explain the balance", "1980", 62),
    ]


def test_the_reports_tell_the_same_story(books):
    def report(columns, name, where="true"):
        return books.query(f"select {columns} from finance.{name} where {where} order by 1")

    month = "month(posting_month)"
    assert report(
        f"{month}, opening_amount, sold_amount, released_amount, closing_amount", "deferred_revenue"
    ) == [
        (7, 0, 970, 0, 970),
        (8, 970, 0, 580, 390),
        (9, 390, -100, -100, 390),
    ]
    assert report(f"{month}, sold_amount, redeemed_amount, closing_amount", "gift_liability") == [
        (7, 150, 65, 85),
        (8, 0, 0, 85),
        (9, 0, 0, 85),
    ]
    assert report(f"{month}, net_amount", "tax_by_period", "tax_name = 'GST'") == [(7, 35), (9, -5)]
    assert report("reseller_id, net_amount", "commissions") == [("9", 40)]
    assert report("method_name, net_amount", "takings", "not is_money") == [
        ("Discount", 10),
        ("Gift Certificate", 65),
        ("Voucher", 200),
    ]
    assert report("age_band, balance_due_amount", "receivables_ageing") == [
        ("1: not yet due", 50),
        ("3: 31 to 60 days", 105),
    ]
    assert report(f"{month}, closing_amount", "trial_balance", "account_code = '4000'") == [
        (7, 0),
        (8, -580),
        (9, -480),
    ]
    assert books.query(
        f"select {month}, sum(closing_amount) from finance.trial_balance group by 1 order by 1"
    ) == [(7, 0), (8, 0), (9, 0)]


def test_closing_and_reopening_are_audited(books):
    assert books.query(
        "select action, details ->> 'closed_through', details ->> 'reason' from ops.audit "
        "where action like 'period%' and account != '' order by occurred_at"
    ) == [("period_close", "2026-08-31", None), ("period_reopen", "2026-07-31", "Audit")]


@pytest.mark.slow
def test_a_reversed_ledger_fails_the_build_and_names_the_seed_that_mends_it(project, feed):
    feed.bootstrap(
        bookings=[header(key, "100") for key in "abc"],
        booking_transactions=[paid(key, "100", ledgerEntry="debit") for key in "abc"],
    )
    failed = project.run("loader", "run", "--source", feed.publish())
    assert (failed.status, "seeds_ledger_entries_csv" in failed.stderr) == (1, True)

    with (project.folder / "seeds/ledger_entries.csv").open("a") as seed:
        seed.write(",,\n1, Debit ,IN\n\n1,credit,Out\n,,\n")  # As a person types it.
    project.build()

    assert balances(project, "a") == {"1030": 100, "2980": -100}


def test_amendments_gaps_and_missing_values_post_where_an_accountant_expects(only):
    project = only("gaps")
    posted = (
        "select posting_date::varchar, account_code, debit_amount - credit_amount "
        "from finance.journal_lines where booking_id = ? and account_role = ? order by all"
    )
    assert project.query(posted, "amended", "clearing") == [
        ("2026-07-10", "1030", 100),
        ("2026-08-02", "1030", -100),
        ("2026-08-02", "1032", 100),
    ]
    assert project.query(posted, "gap", "revenue") == [("2026-08-20", "4000", -50)]
    assert balances(project, "dinars") == {"1030": D("30.755"), "2980": D("-30.755")}
    assert balances(project, "bare") == {"1200": 70, "4000": -70}
    assert project.query("select sum(balance_due_amount) from finance.receivables_ageing") == [
        (120,)
    ]
    assert project.query("select sum(net_sales_amount) from bi.daily_travel_sales") == [(120,)]
    assert ("unmapped transaction status",) in project.query(
        "select problem from finance.exceptions"
    )


def test_a_wrong_month_or_an_unmapped_status_is_refused(warehouse, tmp_path):
    # On a copy from `only`, `loader period` would first build the whole project again.
    project = warehouse.copy(tmp_path / "copy")

    def period(organization, *arguments):
        return project.loader("period", *arguments, "--organization", organization)

    reopened = period("1", "reopen", "2026-09", "--reason", "x")
    assert reopened.status == 1 and "2026-09 is not closed" in reopened.stderr
    assert period("1", "close", "August").status == 2
    refused = period("gaps", "close", "2026-08")
    assert "mystery: No seed gives this transaction status a meaning" in refused.stderr


def test_an_unsold_booking_earns_nothing_and_what_was_paid_is_owed_to_the_customer(only):
    project, owed = only("holds"), {"1030": 30, "1200": -30}
    keys = ["lapsed", "refused", "restated", "cleared", "fee"]

    assert [balances(project, key) for key in keys] == [
        *[owed] * 3,
        {},
        {"1030": 30, "1200": 75, "2210": -5, "4000": -100},
    ]
    assert project.query(
        "select distinct booking_id from finance.journal_lines where account_role = 'revenue'"
    ) == [("fee",)]
    assert project.query(
        "select split_part(booking_key, '|', 2), balance_state, balance_due_amount "
        "from bi.balances_due order by 1"
    ) == [("fee", "cancelled", 75), *((key, "refund owed", -30) for key in keys[:3])]
    # Only the cancellation fee counts in the BI marts. This organization bills such fees.
    assert project.query(
        "select cancelled_booking_count, guest_count, net_sales_amount, tax_amount, total_amount "
        "from bi.daily_sales"
    ) == [(5, 0, 100, 5, 105)]
    for mart in ("fct_booking_items", "booking_pickup", "channel_performance"):
        assert project.query(f"select sum(net_sales_amount) from bi.{mart}") == [(100,)], mart
    assert project.query("select sum(tax_amount) from bi.fct_booking_taxes") == [(5,)]
    assert project.query(
        "select booking_id, amount from finance.exceptions where needs_review order by 1"
    ) == [(key, 30) for key in keys[:3]]
    assert project.query("from bi.data_quality where category = 'amount'") == []


def test_a_payment_with_no_time_is_reconciled_on_the_day_that_the_journal_gives_it(warehouse):
    ours = "where organization_id = 'undated'"
    assert warehouse.query(
        f"select distinct occurred_date::varchar from intermediate.int_payments {ours}"
    ) == [("2026-08-01",)]
    assert warehouse.query(
        "select posting_date::varchar, debit_amount - credit_amount from finance.journal_lines "
        f"{ours} and account_role = 'clearing' order by 2"
    ) == [("2026-08-01", -100), ("2026-08-01", 100)]
