"""The trial balance, the year end, and what was open at a month's end."""

from support.month_ends import OPENING


def closing(project, organization, month, table="home_trial_balance"):
    query = (
        f"select account_code, closing_amount from finance.{table} "
        "where organization_id = ? and posting_month = ? and closing_amount != 0"
    )
    return dict(project.query(query, organization, f"{month}-01"))


def test_earlier_years_go_to_retained_earnings_with_their_manual_journals(august):
    december, january = (closing(august, "clean", month) for month in ("2025-12", "2026-01"))

    assert (december["4000"], december["6230"], "3900" in december) == (-2000, 70, False)
    assert january == {c: a for c, a in december.items() if c < "4000"} | {"3900": -1930}
    assert closing(august, "clean", "2026-08")["4000"] == -840


def test_an_account_of_no_known_class_keeps_its_balance(august):
    assert closing(august, "messy", "2026-08")["7777"] == 30


def test_the_cutover_shows_the_opening_balances_whatever_earlier_years_earned(august):
    # Its chart calls the tax account income, and the chart decides.
    assert closing(august, "cutover", "2026-06")["3900"] == -2100
    assert closing(august, "cutover", "2026-07") == OPENING
    assert closing(august, "cutover", "2026-08")["4000"] == -1700


def test_every_month_balances_in_each_currency_and_at_home(august):
    assert august.query(
        "select count(*) > 50, count_if(own != 0 or home != 0) from ("
        "select sum(closing_amount) as own, sum(home_closing_amount) as home "
        "from finance.trial_balance group by organization_id, posting_month, currency_code)"
    ) == [(True, 0)]


def test_a_home_amount_is_empty_while_a_rate_is_missing(august):
    assert august.query(
        "select account_code from finance.home_trial_balance where organization_id = 'blocked' "
        "and posting_month = '2026-08-01' and closing_amount is null order by 1"
    ) == [("1200",), ("2210",), ("2400",)]


def test_a_month_end_shows_what_was_open_then_and_its_age(august):
    query = (
        "select booking_id, account_role, closing_amount, home_closing_amount, age_band "
        "from finance.month_end_balances where organization_id = 'clean' and posting_month = ? "
        "order by 2, 1"
    )
    assert august.query(query, "2026-08-01") == [
        ("ahead", "deferred_revenue", -100, -100, None),
        ("dollars", "deferred_revenue", -500, -680, None),
        (None, "gift_liability", -158, -158, None),
        ("dollars", "receivable", 525, 735, "1: not yet due"),
        ("late", "receivable", 315, 315, "3: 31 to 60 days"),
    ]
    assert ("late", "receivable", 315, 315, "2: 1 to 30 days") in august.query(query, "2026-07-01")
    assert "late" not in [row[0] for row in august.query(query, "2026-09-01")]


def test_tax_is_in_the_home_currency_too(august):
    assert august.query(
        "select currency_code, net_amount, home_net_amount from finance.tax_by_period "
        "where organization_id = 'clean' and posting_month = '2026-08-01' order by 1"
    ) == [("CAD", 32, 32), ("USD", 25, 34)]
