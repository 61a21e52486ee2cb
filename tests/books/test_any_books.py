"""What must hold through any history of bookings, imports, seed edits, closes and reopenings."""

import random
from collections import Counter
from datetime import date

import pytest
from accounting.reading import in_the_books, sums

from support.businesses import Business, month_end

ROUNDS, ORGANIZATIONS = 7, 5
SEED_EDITS = [
    ",revenue,activity:1,4010,Whale Watching\n",
    "o2,deferred_revenue,*,2410,Deposits\no3,exchange_difference,*,6951,Exchange\n",
    "o1,tax_payable,GST,2211,GST Collected\n",
]


def check_vouchers(project):
    vouchers = project.query(
        """
        select sum(debit_amount - credit_amount), sum(home_debit_amount - home_credit_amount),
            count(*) - count(home_debit_amount)
        from finance.journal_lines group by voucher_id, posting_date, currency_code
        """
    )
    assert set(vouchers) == {(0, 0, 0)}


def check_full_refresh(project, folder):
    refreshed = project.copy(folder)
    journal = ("intermediate.finance", "journal_lines", "journal_summary")
    refreshed.dbt("run", "--full-refresh", "--select", *journal).ok()
    for name in ("journal_lines", "journal_summary"):
        nightly, whole = (Counter(p.query(f"from finance.{name}")) for p in (project, refreshed))
        assert nightly == whole


def check_batches(business):
    start = business.cutover if business.opening else date.min
    posted = business.project.query(
        """
        select
            if(year(restated_date) < year(posting_date) and account_code >= '4', '3900',
                account_code),
            sum(home_debit_amount - home_credit_amount) as net
        from finance.journal_lines
        where organization_id = ? and coalesce(restated_date, posting_date) > ?
        group by 1 having net != 0
        """,
        business.name,
        start,
    )
    sent = in_the_books(business.project, "xero", business.name)
    assert {code: net for (code,), net in sums(sent, "account").items()} == dict(posted)

    profit_and_loss = business.project.query(
        "select account_code, closing_amount from finance.home_trial_balance "
        "where organization_id = ? and is_profit_and_loss and closing_amount != 0 "
        "qualify posting_month = max(posting_month) over ()",
        business.name,
    )
    this_year = [line for line in sent if line.date >= "2027" and line.account >= "4"]
    assert sums(this_year, "account") == {(code,): net for code, net in profit_and_loss}


@pytest.mark.parametrize(
    "seed",
    [pytest.param(2, marks=pytest.mark.slow)]
    + [pytest.param(seed, marks=pytest.mark.soak) for seed in (0, 1, 3, 4, 5)],
)
def test_closed_months_stand_and_vouchers_balance_and_batches_add_up(project, tmp_path, seed):
    businesses = [Business(project, f"o{number}", seed) for number in range(ORGANIZATIONS)]
    chance = random.Random(seed)
    # A seed edit or a reopening starts the journal over, so other rounds must be left to append.
    edits = dict(zip(chance.sample(range(2, ROUNDS), 2), chance.sample(SEED_EDITS, 2), strict=True))
    reopening = chance.randrange(2, ROUNDS - 1)

    for number in range(ROUNDS):
        if number in edits:
            with (project.folder / "seeds/accounts.csv").open("a") as accounts:
                accounts.write(edits[number])
        for place, business in enumerate(businesses):
            business.trade()
            if number == 0 and place < 2:
                business.import_opening_balances()
            business.import_rates()
            business.import_money()
        project.build()

        check_vouchers(project)
        if number and number not in edits:
            check_full_refresh(project, tmp_path / f"refreshed-{number}")
        for business in businesses:
            if number:
                business.check()
            if number == ROUNDS - 1:
                business.export()
                check_batches(business)
                continue
            if chance.random() < 0.5:
                business.export(*chance.choice([(), ("--end-date", month_end(business.today))]))
            if number == reopening or (number and chance.random() < 0.7):
                business.close_or_reopen(number == reopening)

    kinds = project.query(
        "select count(restated_date), count(*) filter (entry_type = 'revaluation'), "
        "count(*) filter (entry_type = 'revaluation' and account_role = 'gift_liability'), "
        "count(*) filter (posting_date > original_date), "
        "count(*) filter (year(restated_date) < year(posting_date)) from finance.journal_lines"
    )
    *usual, of_last_year = kinds[0]
    assert min(usual) > 10
    # Not every history edits a seed after the year's close.
    assert of_last_year > 10 or seed != 2
