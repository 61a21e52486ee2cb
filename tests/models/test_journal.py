"""The manual's booking, and one of each other kind, built as their nights come."""

import re
from datetime import UTC, datetime
from decimal import Decimal as D

import pytest

from support.packages import Feed, booking, item, payment, tax
from support.product import ROOT, Product


def at(day):
    return f"2026-{day}T10:00:00-07:00"


def midnight(month, day):
    return datetime(2026, month, day, 7, tzinfo=UTC)


def header(key, subtotal, gst="0", due="0", changed="07-10", **fields):
    amounts = {"taxAmount": gst, "totalAmount": D(subtotal) + D(gst), "balanceDueAmount": due}
    times = {"bookedAt": at("07-10"), "lastDateModifiedAt": at(changed)}
    return booking(key, subtotal, **amounts | times | fields)


def paid(key, amount, day="07-10", method="Credit Card", **fields):
    own = {"occurredAt": at(day), "transactionMethodName": method}
    return payment(key, f"{key}-{day}-{method}", amount, **own | fields)


def tour(key, amount, day="08-15", **fields):
    return item(key, "1", amount, offeringId="activity:1", travelDate=f"2026-{day}", **fields)


def tell(project, feed):
    with (project.folder / "seeds/accounts.csv").open("a") as seed:
        seed.write("1,clearing,cash,00410,Till\n2,revenue,*,9999,Another's\n")
    with (project.folder / "seeds/dimensions.csv").open("a") as seed:
        seed.write(",offering,activity,TOURS\n1,channel,7,WEB\n")
    deposit, rest = paid("manual", "210"), paid("manual", "315", "07-20")
    abroad = {"processedAmount": "73.1234", "processedCurrencyCode": "USD"}
    feed.bootstrap(
        bookings=[
            header("manual", "400", "20", due="210"),
            header("gift", "150"),
            header("mixed", "100", due="25"),
            header("resold", "200"),
            header("abroad", "100"),
            header("odd", "100", "12", due="50"),
            header("moved", "80", due="80"),
            header("off", "60", due="60"),
        ],
        booking_items=[
            tour("manual", "400"),
            item("gift", "1", "150", offeringId="gift_certificate:1"),
            item("mixed", "1", "100", offeringId="merchandise_product:1", channelId="7"),
            *(tour(key, amount, "12-01") for key, amount in (("resold", "200"), ("abroad", "100"))),
            tour("odd", "90", "12-01"),
            tour("moved", "80", "07-11", channelId="7"),
            tour("off", "60"),
        ],
        taxes=[tax("manual", amount="20"), tax("odd", amount="5"), tax("odd", amount="5")],
        booking_transactions=[
            deposit,
            paid("gift", "150", method="Cash"),
            paid("mixed", "65", method="Gift Certificate"),
            paid("mixed", "10", method="Discount"),
            paid("mixed", "25", method="Override - Pay Later"),
            paid("mixed", "25", transactionStatus="pending"),
            paid("mixed", "25", method="Cash", transactionStatus="failed"),
            paid("resold", "200", method="Voucher", resellerAgentId="9", resellerRateAmount="40"),
            paid("abroad", "100", exchangeRate="0.731234", **abroad),
            paid("odd", "60", transactionStatus="pending"),
        ],
    )
    feed.daily(
        end=midnight(7, 21),
        bookings=[
            header("manual", "500", "25", changed="07-20"),
            header("moved", "80", due="80", changed="07-12"),
            header("off", "0", changed="07-15", bookingStatus="cancelled"),
        ],
        booking_items=[
            tour("manual", "500"),
            tour("moved", "80", "08-03", channelId="7"),
            tour("off", "60"),
        ],
        taxes=[tax("manual", amount="25")],
        booking_transactions=[deposit, rest],
    )
    project.pull(feed)
    project.build()
    assert "is not over" in project.loader("period", "close", "2026-07").stderr

    feed.daily(end=midnight(9, 1))
    project.pull(feed)
    assert "BUILD_REQUIRED" in project.loader("period", "close", "2026-08").stderr
    project.build()
    project.loader("period", "close", "2026-08").ok()

    feed.daily(
        end=midnight(9, 3),
        bookings=[header("manual", "400", "20", changed="09-02")],
        booking_items=[tour("manual", "400")],
        taxes=[tax("manual", amount="20")],
        booking_transactions=[deposit, rest, paid("manual", "105", "08-30", ledgerEntry="debit")],
    )
    project.pull(feed)
    project.build()


@pytest.fixture(scope="module")
def books(shared, blank_project):
    def make(folder):
        tell(blank_project.copy(folder), Feed(folder / "feed", start=midnight(7, 11)))

    return Product(shared("books", make))


def balances(books, key):
    query = (
        "select account_code, sum(debit_amount - credit_amount) as net from finance.journal_lines "
        "where booking_id = ? group by 1 having net != 0"
    )
    return dict(books.query(query, key))


def test_the_manuals_booking_posts_as_its_table_says(books):
    page = (ROOT / "docs/journal.md").read_text()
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


def test_reopening_and_a_full_refresh_move_no_line_and_both_steps_are_audited(books, tmp_path):
    project = books.copy(tmp_path / "copy")
    assert project.loader("period", "reopen", "2026-09", "--reason", "x").status == 1
    assert project.loader("period", "close", "August").status == 2
    reopened = project.loader("period", "reopen", "2026-08", "--reason", "Audit").ok()
    project.build("--full-refresh")

    journal = "from finance.journal_lines order by all"
    assert project.query(journal) == books.query(journal)
    assert reopened.stdout == "Organization 1: closed through 2026-07-31.\n"
    assert project.query(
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


def test_amendments_gaps_and_missing_values_post_where_an_accountant_expects(project, tmp_path):
    feed = Feed(tmp_path / "feed", start=midnight(7, 11))
    card, abroad = paid("amended", "100"), {"processedAmount": "30.755", "currencyCode": "USD"}
    feed.bootstrap(
        bookings=[
            header("amended", "100"),
            header("gap", "50", due="50"),
            header("dinars", "30.755", currencyCode="KWD"),
            header("bare", "70", due="", currencyCode=""),
            header("off", "0", bookingStatus="cancelled"),
        ],
        booking_items=[tour("gap", "50", "08-20"), tour("bare", "70"), tour("off", "60")],
        booking_transactions=[card, paid("dinars", "100", processedCurrencyCode="KWD", **abroad)],
    )
    feed.daily(
        end=midnight(8, 3),
        bookings=[header("amended", "100", changed="08-02")],
        booking_transactions=[card | {"transactionMethodName": "Visa"}],
    )
    project.pull(feed)
    again = feed.bootstrap(
        end=midnight(9, 15),
        bookings=[header("gap", "50", due="50", changed="09-10")],
        booking_items=[tour("gap", "50", "08-20")],
        booking_transactions=[paid("gap", "50", "09-10", transactionStatus="mystery")],
    )
    project.pull(feed, "--bootstrap", again.id)
    project.build()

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
    assert "mystery (statuses)" in project.loader("period", "close", "2026-08").stderr
