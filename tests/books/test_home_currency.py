"""Rates, revaluation and opening balances, with one organization for each story."""

import shutil
from datetime import date
from decimal import Decimal as D

import pytest

from support.bookkeeping import GIFT, JOURNAL, Operator, balances, rates
from support.imports import imported
from support.product import Product

AUGUST, SEPTEMBER = "2026-08-31", "2026-09-30"
# USD is worth 1.30 in July, 1.36 until 20 August, 1.40 until the end of August, and then 1.45.
RATES = rates("2026-07-01", "2026-07-31", "1.30") + rates("2026-08-01", "2026-08-20", "1.36")
RATES += rates("2026-08-21", AUGUST, "1.40") + rates("2026-09-01", "2026-10-02", "1.45")
STORIES = ["paid", "stated", "exchanged", "cents", "bank", "gap", "cutover", "given", "early"]
STORIES += ["gifts", "gift-from-home", "gift-given"]


def charge(key, day, gross, currency="CAD", **fields):
    own = {"gateway": "stripe", "transaction_id": key, "line_type": "charge", "created_date": day}
    return own | {"gross_amount": gross, "currency_code": currency, "narrative": key} | fields


def opening(day, **amounts):
    """Each name is a currency and an account, such as `cad_1200`."""
    return [
        {"balance_date": day, "currency_code": name[:3], "account_code": name[4:], "amount": amount}
        for name, amount in amounts.items()
    ]


def keep_books(project):
    zaui = {name: Operator(project.folder, name) for name in STORIES}

    def take(name, kind, rows):
        return imported(project, kind, rows, "--organization", name)

    zaui["paid"].book("1001", "2026-08-03", "2026-09-10", 1000)
    zaui["gap"].book("1001", "2026-08-20", "2026-12-01", 100)
    for name in ("stated", "exchanged"):
        zaui[name].book("1001", "2026-08-03", "2026-12-01", 1000)
    zaui["stated"].pay(
        "1001", "2026-08-25", 1050, processedCurrencyCode="CAD", processedAmount=1500
    )
    zaui["exchanged"].pay("1001", "2026-08-03", 1050)
    zaui["cents"].book("1001", "2026-08-03", "2026-09-10", "10.01")
    zaui["bank"].book("1001", "2026-08-03", "2026-08-04", 100)
    zaui["bank"].pay("1001", "2026-08-03", 105)
    for name in ("cutover", "given", "early"):
        zaui[name].book("1001", "2026-07-10", "2026-09-10", 1000)
        zaui[name].pay("1001", "2026-07-10", 50)
    for key, day in (("first", "2026-07-10"), ("second", "2026-08-03"), ("third", "2026-08-04")):
        zaui["gifts"].book(key, day, "", 100, offering=GIFT)
    zaui["gifts"].book("1001", "2026-08-24", "2026-12-01", 1000)
    zaui["gifts"].redeem("1001", "2026-08-24", 120)
    zaui["gift-from-home"].book("first", "2026-07-10", "", 140, "CAD", GIFT)
    zaui["gift-given"].book("first", "2026-07-10", "", 100, offering=GIFT)
    for name in ("gift-from-home", "gift-given"):
        zaui[name].book("1001", "2026-08-24", "2026-12-01", 1000)
        zaui[name].redeem("1001", "2026-08-24", 100)
    for name, operator in zaui.items():
        operator.pull(project, "2026-07-20" if name == "early" else "2026-09-02")
    converted = {"charged_amount": 1050, "charged_currency_code": "USD"}
    take("exchanged", "gateway-settlement", [charge("BK-1001", "2026-08-04", 1449, **converted)])
    take("bank", "gateway-settlement", [charge("BK-1001", "2026-08-24", 105, "USD")])
    at_home = opening("2026-07-31", cad_1200=1300, cad_2400=-1300, cad_1100=65, cad_2210=-65)
    take("cutover", "opening-balances", at_home)
    take("early", "opening-balances", at_home)
    take("given", "opening-balances", opening("2026-07-31", usd_1200=1000, usd_2400=-1000))
    take("gift-given", "opening-balances", opening("2026-07-31", usd_2450=-100, usd_3000=100))
    project.build(*JOURNAL, "--exclude-resource-type", "test")
    shutil.copytree(project.data, project.folder / "without-rates/data")

    zaui["paid"].pay("1001", "2026-09-05", 1050)
    zaui["cents"].amend("1001", "2026-09-03", net=D("20.02"))
    zaui["cents"].pay("1001", "2026-09-03", "21.02")
    zaui["gifts"].book("fourth", "2026-09-03", "", 100, offering=GIFT)
    zaui["gifts"].amend("third", "2026-09-04", net=D(0))
    # This is entered after August's end has been valued.
    zaui["gifts"].redeem("1001", "2026-08-30", 30)
    zaui["gifts"].amend("1001", "2026-09-04")
    # This is entered after the cutover, and dated before it.
    zaui["cutover"].pay("1001", "2026-07-30", 100)
    zaui["cutover"].amend("1001", "2026-09-03")
    # This package comes after the opening balances, and its cursor is before their day.
    zaui["early"].book("1002", "2026-07-25", "2026-07-26", 200, "CAD")
    zaui["early"].pull(project, "2026-07-27")
    for name, operator in zaui.items():
        operator.pull(project, "2026-10-02")
        take(name, "fx-rates", RATES[:40] + RATES[55:] if name == "gap" else RATES)
    take(
        "cutover", "gateway-settlement", [charge("BK-1001", "2026-07-11", 50, "USD", fee_amount=2)]
    )
    project.build(*JOURNAL, "--indirect-selection", "cautious", "--exclude-resource-type", "seed")


@pytest.fixture(scope="module")
def books(shared, blank_project):
    return Product(shared("currencies", lambda folder: keep_books(blank_project.copy(folder))))


def test_without_rates_foreign_lines_have_no_home_amount_and_the_days_are_listed(books):
    early = Product(books.folder / "without-rates")
    assert early.query(
        "select distinct currency_code, home_debit_amount is null from finance.journal_lines "
        "where organization_id = 'exchanged' order by 1"
    ) == [("CAD", False), ("USD", True)]
    assert early.query(
        "select distinct rate_date from finance.missing_rates where organization_id = 'paid' "
        "order by 1"
    ) == [(date(2026, 8, 3),), (date(2026, 8, 31),)]


def test_a_stale_rate_is_not_used(books):
    assert books.query(
        "select distinct organization_id, currency_code, rate_date from finance.missing_rates"
    ) == [("gap", "USD", date(2026, 8, 20))]
    assert balances(books, "gap", SEPTEMBER) == {}


def test_a_receivable_is_revalued_and_the_sale_keeps_its_rate(books):
    assert balances(books, "paid", AUGUST) == {
        "receivable": 1470,
        "deferred_revenue": -1360,
        "tax_payable": -68,
        "exchange_difference": -42,
    }
    assert balances(books, "paid", SEPTEMBER) == {
        "clearing": D("1522.50"),
        "revenue": -1360,
        "tax_payable": -68,
        "exchange_difference": D("-94.50"),
    }


def test_the_payment_realises_the_whole_difference(books):
    by = "case when account_role = 'exchange_difference' then detail end"
    assert balances(books, "paid", AUGUST, by)["unrealised"] == -42
    assert balances(books, "paid", SEPTEMBER, by) == {"realised": D("-94.50"), None: D("94.50")}


def test_what_zaui_states_as_converted_is_a_fact(books):
    found = balances(books, "stated", "2026-08-30")
    assert (found["clearing"], found["exchange_difference"]) == (1500, -72)


def test_a_sale_that_the_gateway_settles_at_home_leaves_nothing_in_suspense(books):
    assert balances(books, "exchanged", SEPTEMBER) == {
        "gateway_balance": 1449,
        "deferred_revenue": -1360,
        "tax_payable": -68,
        "exchange_difference": -21,
    }
    assert "settlement_difference" not in balances(books, "exchanged", SEPTEMBER, home=False)


def test_an_account_that_comes_to_nothing_keeps_no_cent_at_home(books):
    found = balances(books, "cents", SEPTEMBER)
    assert found["revenue"] == D("-27.23")
    assert not {"receivable", "deferred_revenue"} & set(found)


def test_money_leaves_clearing_at_its_value_and_is_revalued_where_it_lies(books):
    held = [balances(books, "bank", day) for day in ("2026-08-24", "2026-09-29", SEPTEMBER)]
    assert [found["gateway_balance"] for found in held] == [147, 147, D("152.25")]
    assert not any("clearing" in found for found in held)


def test_the_oldest_gift_certificates_are_redeemed_first_at_the_rates_of_their_sales(books):
    """USD 150 is redeemed at 1.40: 100 that was sold at 1.30, and 50 at 1.36."""
    by = "concat_ws(' ', account_role, if(account_role = 'exchange_difference', detail, null))"
    august, september = (balances(books, "gifts", day, by) for day in (AUGUST, SEPTEMBER))
    assert august["gift_liability"] == -150 * D("1.36")
    assert september["gift_liability"] == -50 * D("1.36") - 100 * D("1.45")
    assert august["exchange_difference realised"] == 12
    assert september["exchange_difference realised"] == 12


def test_a_gift_certificate_that_was_sold_at_home_is_not_revalued_once_it_is_spent(books):
    assert "gift_liability" not in balances(books, "gift-from-home", SEPTEMBER)


def test_gift_certificates_in_the_opening_balances_leave_nothing_once_they_are_redeemed(books):
    assert balances(books, "gift-given", "2026-07-31", "account_code")["2450"] == -130
    assert "2450" not in balances(books, "gift-given", AUGUST, "account_code")


@pytest.mark.parametrize("name", ["cutover", "early"])
def test_opening_balances_hold_whatever_is_loaded_later(books, name):
    assert balances(books, name, "2026-07-31", "account_code") == {
        "1200": 1300,
        "2400": -1300,
        "1100": 65,
        "2210": -65,
    }


def test_a_late_change_posts_after_the_cutover_and_an_old_gateway_line_posts_nothing(books):
    assert books.query(
        "select distinct entry_type, posting_date::varchar from finance.journal_lines "
        "where organization_id = 'cutover' and original_date in ('2026-07-11', '2026-07-30')"
    ) == [("payment", "2026-08-01")]


def test_a_package_that_covers_the_days_before_the_cutover_is_not_a_late_change(books):
    assert balances(books, "early", SEPTEMBER, "account_code")["4000"] == -1300


def test_opening_balances_that_are_ahead_of_the_cursor_do_not_fail_the_build(books):
    assert books.query(
        "select distinct entry_type, posting_date::varchar from finance.journal_lines "
        "join intermediate.int_loads on _load_id = load_id where posting_date > cursor_date"
    ) == [("opening", "2026-07-31")]
    assert books.statuses()["nothing_is_posted_after_the_cursor"] == "pass"


@pytest.mark.parametrize(("name", "owed"), [("cutover", 900), ("given", 1000)])
def test_what_a_booking_owes_in_another_currency_survives_the_cutover(books, name, owed):
    by = "concat(account_code, ' ', currency_code)"
    assert balances(books, name, SEPTEMBER, by, home=False)["1200 USD"] == owed
    at_home = balances(books, name, SEPTEMBER, "account_code")
    assert (at_home["1200"], at_home["4000"]) == (owed * D("1.45"), -1300)
    assert "2400" not in at_home
