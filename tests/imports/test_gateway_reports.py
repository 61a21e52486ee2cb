"""Adyen's, Square's, PayPal's and Stripe's reports, and lists in pages, from file to journal."""

from datetime import UTC, datetime
from decimal import Decimal as D

import pytest

from support import gateway_reports as reports
from support.imports import imported, submit
from support.packages import Feed, booking, payment
from support.product import ROOT, Product

KIND = "gateway-settlement"
MONEY = "line_type, gross_amount, net_amount"
# The booking, the day, the amount and its currency.
PAYMENTS = [("a", 3, 1200, "CAD"), ("a", 6, -200, "CAD"), ("b", 4, 100, "USD")]
PAYMENTS += [("c", 13, 1300, "CAD"), ("c", 13, -100, "CAD"), ("d", 17, 400, "CAD")]
PAYMENTS += [("e", 18, 200, "USD"), ("f", 10, 1500, "CAD"), ("g", 28, 70, "CAD")]
DEPOSITS = [(10, 900, "TX80XT"), (10, 100, "ADYEN N.V."), (14, 1160, "SQUARE INC")]
DEPOSITS += [(21, 600, "PAYPAL TRANSFER"), (12, 1400, "STRIPE")]


def saved(product, *texts):
    paths = [product.folder / f"report-{at}" for at in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    return paths


def keep_books(project, folder):
    feed = Feed(folder / "feed", start=datetime(2026, 9, 2, 7, tzinfo=UTC))
    feed.bootstrap(
        bookings=[
            booking(key, bookingReference=f"BK-{key}100", currencyCode=code)
            for key, code in {key: code for key, *_, code in PAYMENTS}.items()
        ],
        booking_transactions=[
            payment(
                key,
                str(at),
                str(abs(amount)),
                occurredAt=f"2026-08-{day:02}T12:00:00-07:00",
                ledgerEntry="credit" if amount > 0 else "debit",
                currencyCode=code,
            )
            for at, (key, day, amount, code) in enumerate(PAYMENTS)
        ],
    )
    project.pull(feed)
    days = [f"2026-{month:02}-{day:02}" for month in (7, 8) for day in range(1, 32)]
    rate = {"base": "USD", "quote": "CAD", "rate": "1.35"}
    imported(project, "fx-rates", [rate | {"date": day} for day in days])
    files = [reports.ADYEN, reports.SQUARE_SALES, reports.SQUARE_TRANSFERS, reports.PAYPAL]
    files += [reports.PAYPAL_SETTLEMENT, reports.STRIPE_HISTORY, reports.STRIPE_REPORT]
    files += [reports.razorpay_page("AAAABBBBBB"), reports.razorpay_page("BBCCCCCCCC", 10)]
    project.loader("import", KIND, *saved(project, *files)).ok()
    pages = {
        "po_whole": [reports.stripe_page("ab", True), reports.stripe_page("c", False)],
        "po_part": [reports.stripe_page("de", True)],
    }
    for payout, texts in pages.items():
        options = ["--set", f"payout_id={payout}", "--set", "gateway=paged"]
        project.loader("import", KIND, *saved(project, *texts), *options).ok()
    usual = {"account_id": "main", "currency_code": "CAD"}
    lines = [
        usual | {"entry_date": f"2026-08-{day}", "amount": amount, "narrative": text}
        for day, amount, text in DEPOSITS
    ]
    imported(project, "bank-statement", lines)
    balances = {"adyen": 0, "square": 0, "paypal": 20, "stripe": 68}
    usual = {"balance_date": "2026-08-31", "currency_code": "CAD"}
    stated = [usual | {"account_id": name, "amount": own} for name, own in balances.items()]
    imported(project, "stated-balances", stated)
    marts = ["+journal_lines", "+reconciliation_statements", "+reconciliation_exceptions"]
    project.build("--select", *marts, "+reconciliation_matches", "--indirect-selection", "cautious")


@pytest.fixture(scope="module")
def books(shared, blank_project):
    folder = shared("gateway_reports", lambda to: keep_books(blank_project.copy(to / "books"), to))
    return Product(folder / "books")


def posted(books, gateway):
    return dict(
        books.query(
            "select account_role, sum(home_debit_amount - home_credit_amount) as amount "
            "from finance.journal_lines where detail = ? group by 1 having amount != 0",
            gateway,
        )
    )


def test_every_payment_and_every_deposit_is_matched_once(books):
    assert books.query(
        "select coalesce(booking_id, record_type) as record, count(*) "
        "from finance.reconciliation_matches group by 1 order by 1"
    ) == [("a", 2), ("b", 1), ("c", 2), *((key, 1) for key in "defg"), ("payout", 5)]


def test_each_kind_of_line_posts_to_its_own_account(books):
    assert posted(books, "adyen") == {"gateway_fees": 35, "chargebacks": 50, "gateway_reserve": 50}
    assert posted(books, "square") == {"gateway_fees": 32, "suspense": 8}
    assert posted(books, "stripe") == {"gateway_fees": 62, "chargebacks": 40, "gateway_balance": 68}
    assert posted(books, "paypal") == {
        "gateway_fees": D("25.50"),
        "suspense": 18,
        "gateway_balance": 20,
    }
    # USD 190 was worth 256.50, and PayPal gave 250.00 for it.
    assert posted(books, "realised") == {"exchange_difference": D("6.50")}


def test_each_gateways_balance_ties_and_only_unknown_lines_are_open(books):
    assert books.query(
        "select account_name, difference_amount, is_reconciled "
        "from finance.reconciliation_statements "
        "where stated_amount is not null and currency_code = 'CAD' order by 1"
    ) == [("adyen", 0, True), ("paypal", 0, False), ("square", 0, False), ("stripe", 0, True)]
    assert books.query(
        "select open_amount from finance.reconciliation_exceptions "
        "where item_type != 'payout' order by 1"
    ) == [(-18,), (-8,)]


def test_a_payout_is_booked_only_when_its_last_page_has_come(books):
    assert books.query(
        "select split_part(item_key, '|', 5), amount from finance.reconciliation_items "
        "where item_type = 'payout' and account_name in ('paged', 'razorpay') order by 1"
    ) == [("A", 4), ("B", 8), ("po_whole", 3)]


@pytest.mark.parametrize(
    ("page", "values", "unfinished"),
    [
        (reports.razorpay_page("AAB"), {}, ""),
        (reports.razorpay_page("AAB", count=40), {}, "AB"),
        (reports.razorpay_page("AABBCBCCCC"), {}, "BC"),
        (reports.razorpay_page("AABBCBCCCC"), {"has_more": "false"}, ""),
        (reports.razorpay_page("A" * 10) + reports.razorpay_page("B" * 10, 10), {}, "AB"),
    ],
    ids=range(5),
)
def test_a_full_razorpay_page_may_end_within_a_settlement(stage, page, values, unfinished):
    stage(KIND, page, values=values)
    found = {payout for payout, more in stage.rows("payout_id, has_more") if more == "true"}
    assert found == set(unfinished)


def test_a_report_saved_again_with_decimal_commas_reads_the_same(stage):
    stage(KIND, reports.ADYEN)
    first = stage.rows(f"transaction_id, {MONEY}, payout_id")
    stage(KIND, reports.ADYEN.replace(",", ";").replace(".", ",").replace("8; Fjord", "8, Fjord"))
    assert stage.rows(f"transaction_id, {MONEY}, payout_id") == first
    assert len({row[0] for row in first}) == 11


@pytest.mark.parametrize(
    ("zone", "instant"),
    [
        ("CEST", "2026-08-03T23:30:00Z"),
        ("CET", "2026-08-03T23:30:00Z"),
        ("America/Toronto", "2026-08-04T05:30:00Z"),
        ("Eastern Time (US & Canada)", "2026-08-04T05:30:00Z"),
        ("London", "2026-08-04T00:30:00Z"),
        ("CST", None),
        ("Mars/Base", None),
    ],
)
def test_a_time_is_an_instant_only_if_its_zone_is_certain(stage, zone, instant):
    stage(KIND, reports.ADYEN.replace("CEST", zone))
    assert stage.rows("created_at, created_date")[0] == (instant, "2026-08-04")


def test_paypals_words_say_what_moved_where_there_is_no_balance_impact(stage):
    rows = [line.rpartition(",")[0] for line in reports.PAYPAL.splitlines()[:-1]]
    rows += [rows[2].replace("Completed", state) for state in ("Pending", "Denied")]
    staged = stage(KIND, "\n".join(rows))
    assert stage.column("transaction_id") == [f"A{number}" for number in range(1, 9)]
    assert "left out: 3, from line 2" in staged.warnings[0]


def test_stripes_history_is_read_under_its_other_column_names(stage):
    renamed = reports.STRIPE_HISTORY.replace("id,", "Balance Transaction ID,", 1)
    stage(KIND, renamed.replace("Transfer", "Payout").replace(",charge,", ",Charge,"))
    assert stage.rows(f"transaction_id, {MONEY}, payout_id")[:2] == [
        ("txn_1", "charge", "1500.00", "1455.00", "po_1"),
        ("txn_2", "dispute", "-40.00", "-55.00", "po_1"),
    ]


def test_a_history_in_local_time_is_told_from_a_table_in_minor_units(stage):
    local = reports.STRIPE_HISTORY.replace(" (UTC)", "")
    stage(KIND, local)
    assert stage.rows("created_at, created_date, gross_amount")[0] == (
        None,
        "2026-08-10",
        "1500.00",
    )
    assert "minor units" in stage.refusal(KIND, local.replace(".", "").replace(',00"', '00"')).cause


def test_a_mapping_with_its_own_sql_is_not_mixed_with_a_shipped_layout(stage):
    sql = {"line_type": "'charge'"}
    assert stage(KIND, reports.PAYPAL, sql=sql, values={"gateway": "mine"}).layout == "csv"


def test_what_would_give_wrong_figures_is_refused_and_cannot_be_overridden(pulled):
    conflicting = reports.STRIPE_REPORT.replace("txn_2", "txn_1")
    files = {
        "running balance in CAD": reports.PAYPAL.replace("-18.00,A7", "-19.00,A7"),
        "Line 2 cannot be imported": conflicting,
        "The gross less the fee": reports.STRIPE_REPORT.replace("1455.00", "1456.00"),
        "could count twice": "Type,ID,Converted Amount,Fees,Net,Converted Currency\n",
    }
    options = ["--dry-run", "--accept-mismatch", "Anyway"]
    done = pulled.loader("import", KIND, *saved(pulled, *files.values()), *options)
    assert [said for said in files if said not in done.stderr] == []
    assert "accept-mismatch" not in done.stderr


def test_the_import_names_a_payout_that_waits_for_more_lines(pulled):
    [run] = submit(pulled, KIND, *saved(pulled, reports.STRIPE_HISTORY)).ok().json["runs"]
    assert [text[:11] for text in run["warnings"]] == ["Payout po_2"]


def test_squares_currency_comes_from_its_signs(stage):
    stage(KIND, reports.SQUARE_SALES.replace("$", "£"))
    assert stage.rows("currency_code, gross_amount") == [("GBP", "1300.00"), ("GBP", "-100.00")]


def test_a_seed_without_the_gateways_words_is_named(pulled):
    shipped = (ROOT / "seeds/gateway_words.csv").read_text().splitlines(keepends=True)
    (seed := pulled.folder / "seeds/gateway_words.csv").parent.mkdir()
    seed.write_text("".join(row for row in shipped if "adyen_line" not in row))
    refused = submit(pulled, KIND, *saved(pulled, reports.ADYEN), "--dry-run")
    assert "The word list adyen_line has no rows" in refused.stderr
