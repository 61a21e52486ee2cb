"""What is matched and posted in one operator's August, from files to the journal."""

from datetime import date
from decimal import Decimal

import pytest

from support.august import august, key


@pytest.fixture
def first(shared, blank_project):
    return august(shared, blank_project, "first")


@pytest.fixture
def second(shared, blank_project):
    return august(shared, blank_project, "second")


@pytest.fixture
def refreshed(shared, blank_project):
    return august(shared, blank_project, "refreshed")


def matches(project):
    return project.query(
        "select line_amount::integer, rule_name, string_agg(coalesce(booking_id, record_type), '' "
        "order by booking_id) from finance.reconciliation_matches "
        "group by line_key, 1, 2 order by all"
    )


def balances(project, through="2026-12-31"):
    return dict(
        project.query(
            "select account_role || coalesce(' ' || nullif(detail, ''), ''), "
            "sum(debit_amount - credit_amount) as amount from finance.journal_lines "
            "where account_role not in ('receivable', 'unexplained_balance', 'unallocated_sales') "
            "and posting_date <= ? group by 1 having amount != 0",
            date.fromisoformat(through),
        )
    )


def test_each_match_names_its_rule(first):
    assert matches(first) == [
        (-40, "reference", "a"),
        (12, "ticket", "b"),
        (55, "daily takings", "hi"),
        (80, "reference", "b"),
        (100, "amount and time", "b"),
        (100, "reference", "a"),
        (100, "reference", "c"),
        (229, "amount and date", "payout"),
        (300, "payer name", "g"),
        (750, "references in a batch", "ef"),
    ]


def test_overlapping_downloads_count_once_and_equal_payments_stay_two(first):
    assert first.query(
        "select account_name, amount::integer, count(*) from finance.reconciliation_items "
        "where item_type = 'bank line' and amount in (-5, 11, 890) group by all order by all"
    ) == [("9001", 11, 2), ("MAIN", -5, 2), ("MAIN", 890, 1)]


def test_what_is_ambiguous_or_names_another_booking_is_left_for_a_person(first):
    assert first.query(
        "select item_type, open_amount::integer, problem, age_days "
        "from finance.reconciliation_exceptions where abs(open_amount) > 11 order by all"
    ) == [
        ("bank line", -80, "no record fits", 22),
        ("bank line", 60, "one record may fit", 26),
        ("bank line", 890, "no record fits", 26),
        ("gateway line", 77, "several records fit", 30),
        ("payment", 60, "it has not arrived", 27),
        ("payment", 900, "it has not arrived", 27),
        ("supplier line", 100, "no record fits", 24),
    ]


def test_clearing_accounts_keep_only_what_is_unmatched(first):
    assert balances(first) == {
        "clearing Credit Card": 154,
        "clearing Bank Transfer": 960,
        "gateway_balance stripe": -77,
        "gateway_fees stripe": 8,
        "bank MAIN": 1324,
        "bank_charges": 10,
        "airline_memos": 12,
        "bsp_payable": -12,
    }


def test_the_statement_ties_to_the_banks_own_balance(first):
    assert first.query(
        "select account_name, opening_amount, closing_amount, open_amount, difference_amount "
        "from finance.reconciliation_statements order by all"
    ) == [("9001", 100, 122, 22, 0), ("MAIN", 0, 2194, 870, None), ("stripe", 0, 0, 77, None)]


def test_decisions_withdrawn_payments_and_reversals_undo_their_postings(first, second):
    assert [match for match in matches(second) if match not in matches(first)] == [
        (7, "reference", "l"),
        (77, "confirmed", "c"),
        (890, "confirmed", "j"),
    ]
    assert balances(second) == {
        "clearing Credit Card": 77,
        "clearing Bank Transfer": 1110,
        "clearing Cash": 35,
        "payouts_in_transit stripe": 229,
        "gateway_fees stripe": 8,
        "bank MAIN": 880,
        "bank LATE": 7,
        "bank_charges": 10,
        "settlement_difference": 10,
        "airline_memos": 12,
        "bsp_payable": -12,
    }
    assert second.query(
        "select open_amount, problem from finance.reconciliation_exceptions "
        "where item_key in (?, ?, ?) order by 1",
        *(key(7, 890), key(10, 300), key(11, -80)),
    ) == [(Decimal(-10), "the matched amounts differ"), (300, "a person unmatched it")]


def test_a_closed_month_and_earlier_lines_never_change(first, second, refreshed):
    lines = "from finance.journal_lines order by all"
    assert balances(second, through="2026-08-31") == balances(first)
    assert set(first.query(lines)) < set(second.query(lines))
    assert refreshed.query(lines) == second.query(lines)
