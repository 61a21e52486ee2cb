"""A payment whose time Zaui left empty, or sent as a zero date, still meets its bank line."""

from support.imports import imported
from support.packages import booking, payment


def test_a_payment_with_no_time_is_reconciled_on_the_day_that_the_journal_gives_it(project, feed):
    undated = {"occurredAt": "0000-00-00 00:00:00", "transactionMethodName": "Bank Transfer"}
    rows = {
        "bookings": [booking("1", bookingReference="BK-A100", balanceDueAmount="0")],
        "booking_transactions": [payment("1", "t1", **undated)],
    }
    feed.bootstrap(**rows)
    feed.daily()
    feed.daily(**rows)
    project.pull(feed)
    line = {"account_id": "main", "entry_date": "2026-08-01", "amount": "100.00"}
    imported(project, "bank-statement", [line | {"narrative": "BK-A100"}])
    project.build("--select", "+journal_lines", "--exclude-resource-type", "test")

    assert project.query(
        "select distinct occurred_date::varchar from intermediate.int_payments"
    ) == [("2026-08-01",)]
    clearing = project.query(
        "select posting_date::varchar, debit_amount - credit_amount from finance.journal_lines "
        "where account_role = 'clearing' order by 2"
    )
    assert clearing == [("2026-08-01", -100), ("2026-08-01", 100)]
