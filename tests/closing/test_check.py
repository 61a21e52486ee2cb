"""`loader period check`: each check passes on a clean month, and fails where it should."""

import os
from decimal import Decimal as D

import pytest

from loader.dbt_runner import changes
from support.month_ends import period


def problems(project, organization, month="2026-08"):
    done = period(project, "check", organization, "--json", month=month)
    found = [row for row in done.json["findings"] if row["severity"] != "information"]
    assert (done.status, done.json["ok"]) == ((1, False) if found else (0, True))
    assert all(row["advice"] for row in found)
    return {
        (row["severity"], row["check_name"], row["subject"], row["amount"] and D(row["amount"]))
        for row in found
    }


def test_a_clean_month_has_only_information(august):
    done = period(august, "check", "clean").ok()

    assert "payment Cheque, 105.00 CAD, 1 item, since 2026-08-30 (1 day)" in done.stdout
    assert "receivable, 1,050.00 CAD: The ledger holds what the bookings posted." in done.stdout
    assert done.stdout.endswith("Nothing stands in the way of closing 2026-08.\n")
    assert "Building" not in done.stderr


def test_each_problem_of_a_messy_month_is_found_with_its_amount(august):
    assert {row[1:] for row in problems(august, "messy")} == {
        ("staged_import", "Run 11 (manual-journal)", 9),
        ("quarantined_rows", "Run 7 (fx-rates)", None),
        ("quarantined_rows", "Zaui's taxes", None),
        ("unknown_class", "7777", 30),
        ("ledger_against_bookings", "receivable", -11),
        ("cancelled_booking", "Cancelled bookings", 420),
        ("statement", "bank MAIN", 602),
        ("open_items", "bank line MAIN", 77),
        ("waiting", "payment Cheque", 210),
        # The two bookings' differences cancel out, and are still a problem.
        ("suspense", "1980 Unexplained Booking Balances", 0),
        ("account_balance", "1975 Gateway Suspense", 13),
    }


def test_a_later_problem_does_not_stop_an_earlier_month(august):
    found = {row[1] for row in problems(august, "messy", "2025-11")}
    assert found == {"quarantined_rows"}


def test_missing_accounts_meanings_and_rates_are_blockers(august):
    assert {row[1:] for row in problems(august, "blocked") if row[0] == "blocker"} == {
        ("no_account", "discount", 105),
        ("unmapped_word", "Shells", 105),
        ("missing_rate", "Exchange rates", 525),
    }
    lines = ",discount,*,4900,Discounts Given\n,retained_earnings,*,3900,Retained Earnings\n"
    assert lines in period(august, "check", "blocked").stdout


def test_accounts_must_fit_the_chart_and_opening_balances_clear_old_suspense(august):
    assert problems(august, "cutover") == {
        ("problem", "chart_differs", "1020", 525),
        ("problem", "chart_differs", "2210", -25),
    }


def test_foreign_money_that_the_opening_balances_give_only_at_home_is_a_problem(august):
    found = {row[2:] for row in problems(august, "abroad") if row[1] == "foreign_opening"}
    assert found == {("1005", 1000), ("1020", 105), ("2450", -60)}


def test_missed_nights_and_held_packages_are_not_loaded(august):
    assert {row[1] for row in problems(august, "gap")} >= {"missed_nights", "held_packages"}


def test_a_stated_balance_that_the_lines_do_not_give_shows_its_difference(august):
    assert ("problem", "statement", "bank MAIN", 75) in problems(august, "gap")


@pytest.mark.parametrize("month", ["2026-09", "2030-01"])
def test_a_month_that_is_not_over_is_a_blocker(august, month):
    assert ("blocker", "not_over", month, None) in problems(august, "clean", month)


def test_a_journal_that_differs_from_the_bookings_is_found_for_each_role(books):
    books.execute(
        "delete from finance.journal_summary where entry_type = 'sale' and "
        "posting_date in ('2026-08-30', '2025-08-05')"
    )
    assert {row[2:] for row in problems(books, "clean") if row[1] == "journal_against_zaui"} == {
        ("receivable", -315),
        ("deferred_revenue", 100),
        ("gift_liability", 200),
        ("tax_payable", 15),
    }


def test_a_month_cannot_be_checked_or_closed_where_it_cannot_be_built(books):
    books.loader("approve", 5, "--yes").ok()
    (books.folder / "dbt_project.yml").unlink()

    for done in period(books, "check", "clean"), period(books, "close", "clean", "--accept", "x"):
        assert (done.status, done.stderr[:14]) == (1, "BUILD_REQUIRED")


@pytest.fixture
def why_built(books, monkeypatch):
    """Checks a month, and gives what is said before a build. The build itself is left out."""
    monkeypatch.setattr(changes, "build", lambda *_: None)
    return lambda: period(books, "check", "clean").ok().stderr


def test_a_seed_is_compared_by_its_content_and_not_by_its_date(books, why_built):
    changed = "seeds/accounts.csv has changed since the last build. Building.\n"
    as_built = (seed := books.folder / "seeds/accounts.csv").read_bytes()
    seed.write_bytes(as_built + b"clean,revenue,*,4010,Whales\n")
    os.utime(seed, (1e9, 1e9))
    assert why_built() == changed
    seed.unlink()
    assert why_built() == changed
    seed.write_bytes(as_built)
    assert why_built() == ""


def test_truncated_results_of_dbt_call_for_a_build(books, why_built):
    (books.folder / "target/run_results.json").write_text('{"metadata": {')
    assert "Building." in why_built()


def test_a_build_for_development_does_not_hide_a_changed_seed(books, why_built):
    with (books.folder / "seeds/accounts.csv").open("a") as seed:
        seed.write("clean,revenue,*,4010,Whales\n")
    books.build("--target", "dev", "--select", "accounts", "--indirect-selection", "empty")
    assert "Building." in why_built()
