"""Reads a batch's journal lines from the export models, checks them and records them."""

from __future__ import annotations

from decimal import Decimal

import msgspec
from msgspec import Struct

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.outputs.accounting.batches import WHOLE_VOUCHER, AccountTotal, BatchSummary
from loader.outputs.accounting.destination import Destination
from loader.outputs.accounting.layouts import JOURNAL_COLUMNS, RowLayout
from loader.warehouse import database

AMOUNTS = "(from temp.due_amounts where not is_held)"
LINES = "temp.due_lines"


class Blocker(Struct):
    seed: str | None
    problem: str
    found_value: str | None


class HeldAmount(Struct):
    """Amounts in a currency that the target's journals do not take."""

    currency_code: str
    debit: Decimal
    first_date: str
    last_date: str


def blockers(destination: Destination) -> list[Blocker]:
    if not destination.rows("finance.export_targets"):
        return [Blocker("export_settings", "this target has no settings", destination.target)]
    return msgspec.convert(destination.rows("finance.export_blockers"), list[Blocker])


def read(destination: Destination, layout: RowLayout) -> tuple[BatchSummary, list[HeldAmount]]:
    """Copy what is due into temporary tables, because recording any of it changes the views."""
    connection = destination.connection
    connection.execute(
        "create or replace temp table due_amounts as "
        f"from finance.unexported_amounts where {destination.target_filter}"
    )
    held = database.rows(
        connection,
        """
        select currency_code, sum(greatest(amount, 0)) as debit,
            min(posting_date)::varchar as first_date, max(posting_date)::varchar as last_date
        from temp.due_amounts where is_held group by all order by all
        """,
    )
    summary = BatchSummary()
    if database.rows(connection, f"from {AMOUNTS} limit 1"):
        connection.execute(
            f"create or replace temp table due_lines as "
            f"from {layout.model} where {destination.organization_filter}"
        )
        _check(destination)
        summary = _summary(destination)
    return summary, msgspec.convert(held, list[HeldAmount])


def record(destination: Destination, layout: RowLayout, batch_id: int) -> None:
    destination.connection.execute(
        f"""
        insert into ops.export_amounts by name
        select * exclude (target, organization_id, is_held) from {AMOUNTS};

        insert into ops.export_rows by name
        select {batch_id} as batch_id, 'journal' as part, organization_id,
            dense_rank() over (order by file_number) as file_number, line_number as row_number,
            {fields(layout)} as fields
        from {LINES}
        """
    )


def fields(layout: RowLayout) -> str:
    return f"[{', '.join(f'{sql.name(column)}::varchar' for column in layout.headers)}]"


def _check(destination: Destination) -> None:
    """Refuse a faulty voucher now. An accounting system would import it, and fail on posting it."""
    columns = JOURNAL_COLUMNS[destination.target]
    amount = " - ".join(
        f"coalesce({side}::decimal(18, 4), 0)" for side in (columns.debit, columns.credit)
    )
    whole = f"regexp_extract({columns.voucher}, '{WHOLE_VOUCHER}')"
    checks = {
        "does not balance": f"""
            select any_value(voucher) from {AMOUNTS}
            group by voucher, posting_date, currency_code having sum(amount) != 0
        """,
        "does not balance in its file": f"""
            select any_value({whole}) from {LINES}
            group by file_number, {columns.voucher}, {columns.date}, {columns.currency}::varchar
            having sum({amount}) != 0
        """,
        "has lines that do not add up to its amounts": f"""
            select voucher from (
                select voucher, account, amount from {AMOUNTS}
                union all select {whole}, {columns.account}, -({amount}) from {LINES}
            ) group by voucher, account having sum(amount) != 0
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
    destination.connection.execute(
        "create or replace temp table due_net_lines as from finance.unexported_lines "
        f"where {destination.target_filter} and not is_split_balance"
    )
    [counts] = database.rows(
        destination.connection,
        f"""
        select count(distinct whole_voucher) as vouchers, (select count(*) from {LINES}) as lines,
            count(distinct whole_voucher) filter (is_reclassification) as reclassifications,
            min(posting_date) as first_date, max(posting_date) as last_date
        from temp.due_net_lines
        """,
    )
    totals = database.rows(
        destination.connection,
        """
        select currency_code, account,
            sum(greatest(amount, 0)) as debit, sum(greatest(-amount, 0)) as credit
        from temp.due_net_lines group by all order by all
        """,
    )
    return BatchSummary(**counts, totals=msgspec.convert(totals, list[AccountTotal]))
