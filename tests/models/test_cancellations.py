"""Cancelled bookings in the journal and the BI marts, read from the story `cancellations`."""

from decimal import Decimal as D

import pytest

from support.cancellations import WAYS

KEPT_224 = {"clearing": 224, "revenue": -200, "GST": -10, "PST": -14}
WHOLE = {"revenue": -1000, "GST": -50, "PST": -70}
BALANCES = {key: KEPT_224 if kept else {} for key, (kept, *_) in WAYS.items()} | {
    "yen": {"clearing": 100, "revenue": -89, "GST": -5, "PST": -6},
    "thirds": {"clearing": 100, "revenue": D("-89.29"), "GST": D("-4.46"), "PST": D("-6.25")},
    "gift": {"clearing": 560, "revenue": -300, "gift_liability": -200, "GST": -25, "PST": -35},
    "fee": KEPT_224,
    "no lines": KEPT_224,
    "unpaid": {},
    "overpaid": WHOLE | {"clearing": 1200, "receivable": -80},
    "overrefunded": {"clearing": -30, "receivable": 30},
    "zeroed": {"clearing": 1120, "receivable": -1120},
    "redeemed": {"gift_liability": 112, "revenue": -100, "GST": -5, "PST": -7},
    "discounted": {"clearing": 1120, "receivable": -112, "revenue": -900, "GST": -45, "PST": -63},
    "resold": {"commission_expense": 200, "commission_payable": -200},
    "unexplained": {},
    "late": {},
    "silent": KEPT_224,
    "back": {"clearing": 224, "discount": 112, "receivable": 784, "deferred_revenue": -1000}
    | {"GST": -50, "PST": -70},
}


@pytest.fixture(scope="module")
def project(only):
    return only("cancellations")


def balances(project, until="2026-12-31"):
    found = {key: {} for key in BALANCES}
    for key, account, amount in project.query(
        """
        select booking_id, if(account_role = 'tax_payable', detail, account_role),
            sum(debit_amount - credit_amount) as net
        from finance.journal_lines where posting_date <= ? group by all having net != 0
        """,
        until,
    ):
        found[key][account] = amount
    return found


def test_a_cancelled_booking_earns_only_what_was_kept_however_zaui_reports_it(project):
    assert balances(project) == BALANCES


def test_a_later_refund_and_a_reinstatement_post_on_their_own_day(project):
    before, between = balances(project, "2026-07-14"), balances(project, "2026-07-19")

    assert before["back"] == BALANCES["back"]
    assert between["back"] == KEPT_224
    assert between["late"] == WHOLE | {"clearing": 1120}
    # The package that left the transactions out changed nothing.
    assert project.query("from finance.journal_lines where posting_date > '2026-07-20'") == []


def test_lines_share_what_was_kept_to_the_cent_and_standing_ones_come_first(project):
    assert project.query(
        "select booking_id, is_cancelled, net_sales_amount from bi.fct_booking_items "
        "where booking_id in ('thirds', 'fee') order by booking_id, line_item_id"
    ) == [
        ("fee", True, 0),
        ("fee", False, 200),
        ("thirds", True, D("29.73")),
        ("thirds", True, D("29.74")),
        ("thirds", True, D("29.82")),
    ]


def test_the_bi_marts_show_what_the_journal_does(project):
    def credited(*accounts):
        sums = {key: -sum(own.get(name, 0) for name in accounts) for key, own in BALANCES.items()}
        return {key: amount for key, amount in sums.items() if amount}

    def by_booking(amount, mart):
        summed = f"select booking_id, sum({amount}) as net from bi.{mart} group by 1"
        return dict(project.query(f"{summed} having net != 0"))

    sales = credited("revenue", "deferred_revenue") | {"gift": 500}
    on_lines = {key: amount for key, amount in sales.items() if key != "no lines"}
    for header in ("fct_bookings", "booking_history where valid_to is null"):
        assert by_booking("subtotal_amount", header) == sales
        assert by_booking("tax_amount", header) == credited("GST", "PST")
        assert by_booking("-balance_due_amount", header) == credited("receivable")
    assert by_booking("net_sales_amount", "fct_booking_items") == on_lines
    assert by_booking("tax_amount", "fct_booking_taxes where tax_name = 'PST'") == credited("PST")

    dated = sum(on_lines.values()) - sales["thirds"] - 200 - sales["fee"]
    for amount, mart, due in [
        ("net_sales_amount", "daily_sales", sum(sales.values())),
        ("net_sales_amount", "offering_performance", sum(on_lines.values())),
        ("gross_sales_amount - cancelled_sales_amount", "cancellations", sum(on_lines.values())),
        ("net_sales_amount", "booking_pickup", dated),
        ("net_sales_amount", "booking_pace where is_latest", dated),
        ("-balance_due_amount", "balances_due", sum(credited("receivable").values())),
    ]:
        assert project.query(f"select sum({amount}) from bi.{mart}") == [(due,)], mart
    assert project.query(
        "select booking_id, check_name from bi.data_quality where check_name like '%against%'"
    ) == [("no lines", "subtotal_against_items")]


def test_what_was_not_earned_is_listed_and_only_the_unusual_needs_review(project):
    listed = "select booking_id, problem[21:], amount from finance.exceptions where"
    assert project.query(f"{listed} needs_review order by 1") == [
        ("discounted", "has not been refunded", 1120),
        ("overpaid", "has not been refunded", 1200),
        ("redeemed", "has not been refunded", 112),
        ("resold", "has more commission than it earned", 200),
        ("unexplained", "has a balance that its transactions do not explain", 224),
        ("yen", "has not been refunded", 100),
        ("zeroed", "has not been refunded", 1120),
    ]
    assert project.query(f"{listed} booking_id like '%-left-active-0' order by 1") == [
        ("0-left-active-0", "did not earn its whole total", 1120),
        ("224-left-active-0", "did not earn its whole total", 896),
    ]
    assert project.query(f"{listed} booking_id like '%-restated-%'") == []
    assert project.query(
        "select cancelled_date::varchar, changed_date::varchar from finance.exceptions "
        "where booking_id in ('unpaid', 'silent') order by booking_id"
    ) == [("2026-07-15", "2026-07-21"), ("2026-07-15", "2026-07-15")]
