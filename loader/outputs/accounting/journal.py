"""Reads a batch's journal lines from the export models, checks them and records them."""

from __future__ import annotations

import msgspec
from msgspec import Struct

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.outputs.accounting.batches import WHOLE_VOUCHER, AccountTotal, BatchSummary
from loader.outputs.accounting.destination import Destination
from loader.outputs.accounting.layouts import JOURNAL_COLUMNS, RowLayout
from loader.warehouse import database

AMOUNTS = "temp.due_amounts"
LINES = "temp.due_lines"


class Blocker(Struct):
    seed: str | None
    problem: str
    found_value: str | None
    advice: str | None = None


def blockers(destination: Destination, built_load_id: int) -> list[Blocker]:
    if not destination.rows("finance.export_targets"):
        return [Blocker("export_settings", "this target has no settings", destination.target)]
    unbuilt = (
        f"select 1 from ops.import_runs where {destination.organization_filter} "
        f"and kind = 'opening-balances' and load_id > {built_load_id}"
    )
    if database.rows(destination.connection, unbuilt):
        problem = "the opening balances have changed since the last build"
        return [Blocker(None, problem, None, "They set the first day to export. Run `dbt build`.")]
    return msgspec.convert(destination.rows("finance.export_blockers"), list[Blocker])


def read(destination: Destination, layout: RowLayout) -> BatchSummary:
    """Copy what is due into temporary tables, because recording any of it changes the views."""
    connection = destination.connection
    connection.execute(
        "create or replace temp table due_amounts as "
        f"from finance.unexported_amounts where {destination.target_filter}"
    )
    if not database.rows(connection, f"from {AMOUNTS} limit 1"):
        return BatchSummary()
    connection.execute(
        f"create or replace temp table due_lines as "
        f"from {layout.model} where {destination.organization_filter}"
    )
    summary = _summary(destination)
    _check(destination, has_foreign=bool(summary.foreign_currencies))
    return summary


def record(destination: Destination, layout: RowLayout, batch_id: int) -> None:
    destination.connection.execute(
        f"""
        insert into ops.export_amounts by name
        select * exclude (
            target, organization_id, home_currency_code, account_code, is_unconverted,
            may_be_in_books
        ) from {AMOUNTS};

        insert into ops.export_rows by name
        select {batch_id} as batch_id, 'journal' as part, organization_id,
            dense_rank() over (order by file_number) as file_number, line_number as row_number,
            {fields(layout)} as fields
        from {LINES}
        """
    )


def fields(layout: RowLayout) -> str:
    return f"[{', '.join(f'{sql.name(column)}::varchar' for column in layout.headers)}]"


def _check(destination: Destination, has_foreign: bool) -> None:
    """Refuse a faulty voucher now. An accounting system would import it, and fail on posting it."""
    columns = JOURNAL_COLUMNS[destination.target]
    written = " - ".join(
        f"coalesce({side}::decimal(18, 4), 0)" for side in (columns.debit, columns.credit)
    )
    # What a line in the file, and an amount that is due, come to in a foreign currency.
    home, foreign, due_foreign = written, "0", "0"
    if has_foreign and columns.currency:
        home = f"if({columns.currency} = home_currency_code, {written}, home_amount)"
        foreign = f"if({columns.currency} = home_currency_code, 0, {written})"
        due_foreign = "if(currency_code = home_currency_code, 0, amount)"
    whole = f"regexp_extract({columns.voucher}, '{WHOLE_VOUCHER}')"
    checks = {
        "does not balance": f"""
            select any_value(voucher) from {AMOUNTS} group by voucher, posting_date, currency_code
            having sum(amount) != 0 or sum(home_amount) != 0
        """,
        "does not balance in its file": f"""
            select any_value({whole}) from {LINES}
            group by file_number, {columns.voucher}, {columns.date}
            having sum({home}) != 0 or sum({foreign}) != 0
        """,
        "has lines that do not add up to its amounts": f"""
            select voucher from (
                select voucher, account, home_amount, {due_foreign} as amount from {AMOUNTS}
                union all select {whole}, {columns.account}, -({home}), -({foreign}) from {LINES}
            ) group by voucher, account having sum(home_amount) != 0 or sum(amount) != 0
        """,
    }
    for fault, query in checks.items():
        if found := destination.connection.execute(f"{query} order by 1 limit 1").fetchall():
            raise LoaderError(
                Code.EXPORT_BLOCKED,
                f"Voucher {found[0][0]} {fault}, so nothing was recorded.",
                advice="If you changed an export model, undo that. If not, please report this.",
                organization=destination.organization_id,
            )


def _summary(destination: Destination) -> BatchSummary:
    """The totals are in the home currency, and leave out the lines that balance split vouchers."""
    whole = f"regexp_extract({JOURNAL_COLUMNS[destination.target].voucher}, '{WHOLE_VOUCHER}')"
    [counts] = database.rows(
        destination.connection,
        f"""
        select count(distinct voucher) as vouchers, (select count(*) from {LINES}) as lines,
            count(distinct voucher) filter (is_reclassification) as reclassifications,
            min(posting_date) as first_date, max(posting_date) as last_date,
            array(
                select distinct currency_code from {AMOUNTS}
                where currency_code != home_currency_code order by 1
            ) as foreign_currencies
        from {AMOUNTS} where voucher in (select {whole} from {LINES})
        """,
    )
    totals = database.rows(
        destination.connection,
        f"""
        select home_currency_code as currency_code, account,
            sum(greatest(net, 0)) as debit, sum(greatest(-net, 0)) as credit
        from (
            select home_currency_code, account, sum(home_amount) as net from {AMOUNTS}
            group by home_currency_code, account, voucher, offering_dimension, channel_dimension
        ) where net != 0 group by all order by all
        """,
    )
    return BatchSummary(**counts, totals=msgspec.convert(totals, list[AccountTotal]))
