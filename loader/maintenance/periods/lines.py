"""The journal lines behind a month's trial balance."""

from pathlib import Path

from loader.base import dbt_sql, sql
from loader.base.writers import csv_file, drafts
from loader.maintenance.periods.month import Month
from loader.maintenance.periods.sheets import Sheet
from loader.warehouse.database import Connection

# A workbook with more lines than this is slow to write and to open.
MOST_IN_A_PACK = 50_000
_ORDER = 'order by "Shown in", "Posted", "Voucher", columns(*)'


def sheet(connection: Connection, month: Month, close_id: int | None) -> Sheet:
    """All the lines up to the month's end if they are few enough, or else the month's, or none."""
    found = _lines(month, close_id)
    [(count, own_count)] = connection.execute(
        f"""select count(*), count(*) filter ("Posted" >= date '{month.first}') from {found}"""
    ).fetchall()
    command = f"loader period lines {month} --organization {month.organization_id}"
    command += f" --close {close_id}" if close_id else ""
    if count <= MOST_IN_A_PACK:
        condition, scope = "true", "This sheet has every line up to the end of the month."
    elif own_count <= MOST_IN_A_PACK:
        condition = f""""Posted" >= date '{month.first}'"""
        scope = "This sheet has the month's lines, and not those behind the opening balances."
    else:
        condition, scope = "false", f"The month has {own_count:,} lines, too many for this sheet."
    heading = [
        f"Lines: {month.first:%B %Y} ({f'close {close_id}' if close_id else 'DRAFT, not closed'})",
        "The lines that are shown in an account add up to its balance in the trial balance.",
        f"{scope} For all of them as CSV, run: {command} [--account CODE]",
    ]
    return Sheet("Lines", heading, f"from {found} where {condition} {_ORDER}")


def write(
    connection: Connection, month: Month, close_id: int | None, account: str | None, file: Path
) -> int:
    """Returns the number of lines."""
    condition = "true" if account is None else f'"Shown in" = {sql.text(account)}'
    query = f"from {_lines(month, close_id)} where {condition} {_ORDER}"
    with drafts.staged(file.parent, private=False) as draft:
        return csv_file.write(connection, query, draft / file.name)


def _lines(month: Month, close_id: int | None) -> str:
    """A subquery for the lines up to the month's end, as that close left them, or as they are."""
    lines, balances = "finance.journal_lines", None
    if close_id:
        # The closes as they stood then. Later rows may have reopened them.
        closes = f"(from ops.period_closes where close_id <= {close_id})"
        frozen = dbt_sql.model("int_frozen_closes").replace("ops.period_closes", closes)
        lines = f"""(
            from ops.frozen_lines join {frozen} using (organization_id, close_id)
            where posting_date <= frozen_through
        )"""
        balances = f"ops.closed_balances where {month.rows} and close_id = {close_id}"
    return f"""(
        select
            shown_in as "Shown in",
            coalesce(account_code, account_role) as "Account",
            posting_date as "Posted",
            entry_type as "Entry",
            booking_id as "Booking",
            home_debit_amount as "Home debit",
            home_credit_amount as "Home credit",
            currency_code as "Currency",
            debit_amount as "Debit",
            credit_amount as "Credit",
            account_role as "Role",
            nullif(detail, '') as "Detail",
            nullif(original_date, posting_date) as "Originally",
            restated_date as "Restates",
            run_id as "Import run",
            if(entry_type = 'manual', journal_id, null) as "Journal",
            voucher_id as "Voucher"
        from {placed(lines, month, balances)}
    )"""


def placed(lines: str, month: Month, balances: str | None = None) -> str:
    """The journal or its summary up to the month's end, with the account that each is `shown_in`.

    That is its own account or, for an earlier year's profit and loss, retained earnings.
    """
    is_earlier = dbt_sql.macro(
        "is_of_an_earlier_year",
        "is_profit_and_loss",
        "restated_date",
        "posting_date",
        "year_start_date",
    )
    return f"""(
        with accounts as (
            select account_code as account, max(is_profit_and_loss) as is_profit_and_loss,
                max(year_start_date) as year_start_date,
                max(max(account_code) filter (is_retained_earnings)) over () as retained_code
            from {balances or f"finance.trial_balance where {month.rows}"} group by account_code
        )
        select *, if({is_earlier}, retained_code, coalesce(account_code, account_role)) as shown_in
        from {lines} left join accounts on account = coalesce(account_code, account_role)
        where organization_id = {sql.text(month.organization_id)}
            and posting_date <= date '{month.last}'
    )"""
