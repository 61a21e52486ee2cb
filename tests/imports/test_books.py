"""Manual journals, opening balances and the chart, in books that are built three times."""

import csv
import shutil
from datetime import UTC, datetime
from decimal import Decimal as D

import pytest
from accounting.reading import JOURNALS, export, in_the_books, rows, sums

from loader.landing import kinds
from support.imports import imported, reversed_run, submit
from support.packages import Feed, booking, item, payment, tax
from support.product import Product

pytestmark = pytest.mark.slow

JULY = "2026-07-10T12:00:00-07:00"
FIRST_OPENING = {"1000": 900, "1200": 50, "3000": -950}
SECOND_OPENING = {"1000": 700, "2400": -100, "3000": -600}
THIRD_OPENING = {"1000": 5, "3000": -5}
DIMENSIONS = {
    "d365-finance": {"ACCOUNTDISPLAYVALUE": "4000-TOURS-WEB"},
    "quickbooks": {"*AccountName": "Tour Revenue", "Class": "TOURS", "Location": "WEB"},
    "xero": {"*AccountCode": "4000", "TrackingOption1": "TOURS", "TrackingOption2": "WEB"},
}
OWN_ACCOUNTS = [
    ("1000", "Bank", "Bank"),
    ("2100", "Accruals", "Current Liability"),
    ("3000", "Capital", "Equity"),
    ("06200", "Rent", "Overhead"),
]


def entry(key, day, amount, debit="06200", credit="2100", **fields):
    own = {"journal_id": key, "posting_date": day, "description": f"About {key}"} | fields
    return [
        own | {"account_code": debit, "debit_amount": amount},
        own | {"account_code": credit, "credit_amount": amount},
    ]


def opening(balances, day="2026-07-31"):
    return [{"balance_date": day, "account_code": c, "amount": a} for c, a in balances.items()]


def chart(*accounts):
    header = ("account_code", "account_name", "account_type")
    return [dict(zip(header, account, strict=True)) for account in accounts]


def whole_chart(project, without=(), **types):
    """Our own accounts, and those of the seed by their first digit."""
    by_digit = {"1": "Asset", "2": "Liability", "3": "Equity", "4": "Income", "6": "Expense"}
    with (project.folder / "seeds/accounts.csv").open() as seed:
        codes = {row["account_code"] for row in csv.DictReader(seed)} - {*without}
    mapped = [(c, f"Chart {c}", types.get(f"_{c}", by_digit[c[0]])) for c in sorted(codes)]
    return chart(*mapped, *(own for own in OWN_ACCOUNTS if own[0] not in without))


def keep_books(project, folder):
    with (project.folder / "seeds/accounts.csv").open("a") as seed:
        seed.write("1,clearing,*,1099,Undeposited\n")
    with (project.folder / "seeds/dimensions.csv").open("a") as seed:
        seed.write(",offering,activity,TOURS\n1,channel,7,WEB\n")
    settings = project.folder / "seeds/export_settings.csv"
    settings.write_text(settings.read_text().replace("{account}", "{account}-{offering}-{channel}"))
    feed = Feed(folder / "feed")
    taxed = {"taxAmount": "5", "totalAmount": "105", "balanceDueAmount": "45", "bookedAt": JULY}
    tour = {"offeringId": "activity:1", "channelId": "7", "travelDate": "2026-08-01"}
    feed.bootstrap(
        bookings=[booking("a", "100", **taxed)],
        booking_items=[item("a", "1", "100", **tour)],
        taxes=[tax("a")],
        booking_transactions=[payment("a", "1", "60", occurredAt=JULY)],
    )
    project.pull(feed)
    mistake = imported(project, "manual-journal", entry("early", "2026-05-20", "30.00"))
    imported(project, "manual-journal", entry("ahead", "2026-10-15", "12.34"))
    first = imported(project, "opening-balances", opening(FIRST_OPENING))
    project.build()
    project.loader("period", "close", "2026-07", "--accept", "The receivables differ").ok()
    export(project, "xero", "1")
    shutil.copytree(project.data, folder / "first/data")

    reversed_run(project, mistake)
    reversed_run(project, first)
    feed.daily(
        end=datetime(2026, 8, 5, 7, tzinfo=UTC),
        bookings=[booking("late", "7", bookedAt=JULY)],
        booking_items=[item("late", "1", "7", travelDate="2026-12-01")],
    )
    project.pull(feed)
    reversed_run(project, imported(project, "manual-journal", entry("typo", "2026-08-03", "9")))
    project.loader("period", "reopen", "2026-07", "--reason", "Wrong balances").ok()
    reversed_run(project, imported(project, "opening-balances", opening(THIRD_OPENING)))
    imported(project, "opening-balances", opening(SECOND_OPENING))
    project.build()


@pytest.fixture(scope="module")
def folder(shared, blank_project):
    return shared("imported_books", lambda to: keep_books(blank_project.copy(to / "project"), to))


@pytest.fixture
def first(folder):
    return Product(folder / "first")


@pytest.fixture
def last(folder):
    """Only for reading."""
    return Product(folder / "project")


@pytest.fixture
def books(last, tmp_path):
    return last.copy(tmp_path / "books")


def closing(project, month):
    query = (
        "select account_code, closing_amount from finance.trial_balance "
        "where month(posting_month) = ? and closing_amount != 0"
    )
    return dict(project.query(query, month))


def blockers(project, target="xero"):
    done = project.loader("export", target, "--dry-run", "--json")
    return [tuple(found.values())[:3] for found in done.json["batches"][0]["blockers"]]


def test_manual_journals_post_on_any_day_and_are_taken_back_on_an_open_one(last):
    assert last.query(
        """
        select journal_id, description, posting_date::varchar, original_date::varchar,
            debit_amount, credit_amount, booking_key
        from finance.journal_lines where entry_type = 'manual' and account_code = '06200'
        order by _load_id
        """
    ) == [
        ("early", "About early", "2026-05-20", "2026-05-20", 30, 0, None),
        ("ahead", "About ahead", "2026-10-15", "2026-10-15", D("12.34"), 0, None),
        ("early", "About early", "2026-08-01", "2026-05-20", 0, 30, None),
        ("typo", "About typo", "2026-08-03", "2026-08-03", 9, 0, None),
        ("typo", "About typo", "2026-08-03", "2026-08-03", 0, 9, None),
    ]


def test_the_periods_and_the_trial_balance_reach_them(first):
    assert first.query(
        "select month(posting_month), is_closed from finance.periods order by 1"
    ) == [(month, month <= 7) for month in range(5, 11)]
    assert closing(first, 5) == {"06200": 30, "2100": -30}
    assert closing(first, 10)["06200"] == D("12.34")


def test_the_trial_balance_at_cutover_is_the_imported_one_and_goes_on_from_there(first):
    assert closing(first, 7) == FIRST_OPENING
    assert closing(first, 8) == FIRST_OPENING | {"2400": 100, "4000": -100}


def test_balances_imported_again_into_a_reopened_month_leave_nothing_of_the_earlier_ones(last):
    assert closing(last, 7) == SECOND_OPENING
    # The tour is earned, the late booking is owed, and the reversal of May's entry stays in August.
    august = {"2400": -7, "4000": -100, "1200": 7, "06200": -30, "2100": 30}
    assert closing(last, 8) == SECOND_OPENING | august
    assert last.query(
        "select count(distinct run_id) from (select run_id from finance.journal_lines "
        "where entry_type = 'opening' group by run_id, account_code "
        "having sum(debit_amount - credit_amount) != 0)"
    ) == [(1,)]


def test_the_trial_balance_is_the_sum_of_the_journal(last):
    journal = (
        "select account_code, sum(debit_amount - credit_amount) as net "
        "from finance.journal_lines group by 1 having net != 0"
    )
    assert closing(last, 10) == dict(last.query(journal))


def test_reports_by_role_show_only_the_bookings(last):
    assert last.query(
        "select month(posting_month), sold_amount, released_amount, closing_amount "
        "from finance.deferred_revenue order by 1"
    ) == [(7, 100, 0, 100), (8, 7, 100, 7)]
    assert last.query("select net_amount from finance.tax_by_period") == [(5,)]
    assert last.query("select sum(balance_due_amount) from finance.receivables_ageing") == [(52,)]
    assert last.query("from finance.exceptions") == []


def test_earlier_lines_never_change_and_a_full_refresh_gives_the_same_books(first, books):
    nightly = books.tables("finance", "d365")
    earlier = first.query("from finance.journal_lines where entry_type != 'opening'")
    assert set(earlier) < set(nightly["finance.journal_lines"])

    books.dbt("run", "--full-refresh", "--select", "+journal_summary").ok()

    assert books.tables("finance", "d365") == nightly


@pytest.mark.parametrize("target", JOURNALS)
def test_each_system_gets_dimensions_and_manual_journals_but_no_opening_balances(books, target):
    imported(books, "chart-of-accounts", whole_chart(books))
    export(books, target, "1", "--by", "booking" if target == "quickbooks" else "day")

    rent = {"quickbooks": "Rent", "d365-finance": "06200--"}.get(target, "06200")
    lines = in_the_books(books, target, "1")
    # May's journal is in the opening balances, and only its reversal is exported.
    found = sorted((line.date, line.amount) for line in lines if line.account == rent)
    assert found == [("2026-08-01", -30), ("2026-10-15", D("12.34"))]
    assert len(sums(lines, "account")) == 5
    if expected := DIMENSIONS.get(target):
        found = [row for batch in books.data.glob(f"exports/{target}/*") for _, row in rows(batch)]
        assert len([row for row in found if expected.items() <= row.items()]) == 1
    assert "nothing new" in books.loader("export", target).ok().stdout


def test_a_trace_leads_back_to_the_manual_journal(books):
    [voucher] = {line.voucher for line in in_the_books(books, "xero", "1") if line.date > "2026-10"}

    [account] = books.loader("batch", "trace", voucher, "--account", "06200", "--json").json[
        "accounts"
    ]

    assert (account["bookings"], D(account["restated"])) == ([], 0)
    assert [(e["run_id"], e["journal_id"], D(e["amount"])) for e in account["entries"]] == [
        (2, "ahead", D("12.34"))
    ]
    assert (
        "ahead  2026-10-15  import run 2  12.34" in books.loader("batch", "trace", voucher).stdout
    )


def test_a_journal_imported_after_the_start_was_chosen_posts_on_that_day(books):
    # As if chosen straight after the bootstrap, for a day that the cursor has yet to reach.
    books.execute(
        "insert into ops.export_choices by name select 'business-central' as target, "
        "'1' as organization_id, date '2026-09-01' as start_date, 1 as start_load_id, "
        "false as is_by_booking"
    )

    assert books.query(
        "select posting_date::varchar, amount from finance.unexported_amounts "
        "where target = 'business-central' and account in ('06200', '1200') order by load_id"
    ) == [("2026-10-15", D("12.34"))] + [("2026-09-01", amount) for amount in (-30, 9, -9)]


def test_the_chart_gives_the_trial_balance_classes_and_the_names_that_it_lacks(books):
    query = (
        "select distinct account_code, account_name, account_class from finance.trial_balance "
        "where account_code in ('06200', '4000') and posting_month > '2026-07-01' order by 1"
    )
    assert books.query(query) == [("06200", None, None), ("4000", "Tour Revenue", None)]

    imported(books, "chart-of-accounts", whole_chart(books))

    assert books.query(query) == [("06200", "Rent", "expense"), ("4000", "Tour Revenue", "revenue")]
    assert books.query("from finance.exceptions") == []


def test_every_type_that_a_chart_may_give_has_a_class(books):
    words = kinds.named("chart-of-accounts").columns["account_type"].choices
    imported(books, "chart-of-accounts", chart(*((f"w{n}", w, w) for n, w in enumerate(words))))

    assert books.query(
        "select count(account_class), count(distinct account_class) from finance.ledger_accounts"
    ) == [(len(words), 5)]


def test_mappings_that_the_chart_disputes_are_exceptions_and_block_only_if_missing_and_used(books):
    # The organization's own clearing account hides 1030. Nothing posts to 2450 or 1990.
    missing = ["1030", "1990", "2400", "2450"]
    imported(
        books, "chart-of-accounts", whole_chart(books, missing, _4000="Bank", _4900="Overhead")
    )

    assert books.query("select found_value, problem from finance.exceptions order by 1") == [
        *((code, "a mapped account is not in the chart of accounts") for code in missing[1:]),
        ("4000", "the revenue role is mapped to an account of class asset"),
    ]
    for target in JOURNALS:
        assert blockers(books, target) == [
            ("accounts", "account is not in the chart of accounts", "2400")
        ]
    imported(books, "chart-of-accounts", chart(("2400", "Deposits", "Liability")))
    assert blockers(books) == []

    books.execute("update finance.export_targets set voucher_lines = 3")
    books.execute(
        "update finance.journal_summary set entry_type = 'sale', posting_date = '2026-08-01' "
        "where _load_id = 1"
    )
    assert [found[2] for found in blockers(books, "business-central")] == ["1990"]


def test_a_manual_journals_account_needs_a_name_for_quickbooks_and_a_place_in_any_chart(books):
    assert blockers(books) == []
    assert [found[2] for found in blockers(books, "quickbooks")] == ["06200", "2100"]

    imported(books, "chart-of-accounts", whole_chart(books, without=["2100"]))

    assert blockers(books) == [
        (None, "the account of a manual journal is not in the chart of accounts", "2100")
    ]


@pytest.mark.parametrize(("day", "is_warned"), [("2026-08-01", False), ("2026-08-02", True)])
def test_balances_for_a_day_that_zaui_has_not_finished_are_warned_of(pulled, day, is_warned):
    done = submit(pulled, "opening-balances", opening(FIRST_OPENING, day)).ok()

    assert ("already in these balances" in done.stdout) == is_warned
