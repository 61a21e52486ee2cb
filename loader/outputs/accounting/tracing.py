"""Traces an exported voucher back to its bookings and imported entries."""

from __future__ import annotations

import re
from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import TypeVar

import msgspec
from msgspec import Struct

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.dbt_runner import builds
from loader.outputs.accounting import batches
from loader.outputs.accounting.layouts import LAYOUTS
from loader.warehouse import database
from loader.warehouse.database import Connection


class BookingAmount(Struct):
    booking_id: str
    original_date: date
    account_role: str
    detail: str
    offering_dimension: str | None
    channel_dimension: str | None
    amount: Decimal
    home_amount: Decimal | None


class ImportedAmount(Struct):
    # None for a bank, gateway or memo line, because several import runs may hold the same line.
    run_id: int | None
    journal_id: str | None
    description: str | None
    original_date: date
    amount: Decimal
    home_amount: Decimal | None


Amount = TypeVar("Amount", BookingAmount, ImportedAmount)


class TracedAccount(Struct):
    account: str
    currency_code: str
    # Debits are positive. It is the sum of `bookings`, `entries`, `rounding` and `restated`.
    amount: Decimal
    rounding: Decimal
    # The same in the home currency. None for a foreign amount that was exported with no rate.
    home_currency_code: str
    home_amount: Decimal | None
    home_rounding: Decimal
    # What today's journal does not explain: it has changed since, or this voucher corrects that.
    restated: Decimal = Decimal(0)
    home_restated: Decimal | None = None
    bookings: list[BookingAmount] = []
    entries: list[ImportedAmount] = []


class VoucherTrace(Struct):
    voucher: str
    batch_id: int
    target: str
    organization_id: str
    accounts: list[TracedAccount]


def trace(connection: Connection, given: str, account: str | None) -> VoucherTrace:
    if not (match := re.match(batches.WHOLE_VOUCHER, given.strip().upper())):
        advice = "Give the number as it appears in the exported file, such as BH12-3."
        raise LoaderError(Code.USAGE_INVALID, "That is not a voucher number.", advice=advice)
    voucher = match[0]
    batch = batches.get(connection, int(voucher[2:].partition("-")[0]))
    builds.passed_for_accounting(connection)
    chosen = f"batch_id = {batch.batch_id} and voucher = {sql.text(voucher)}"
    # Amounts are shown as the file has them. Only a target that takes rates gets foreign ones.
    in_home = not any(part.rate for part in LAYOUTS[batch.target].parts)
    accounts = _accounts(connection, chosen, in_home)
    if not accounts:
        raise LoaderError(Code.BATCH_UNKNOWN, f"Batch {batch.batch_id} has no voucher {voucher}.")
    if account is not None:
        names = [found.account for found in accounts]
        if account not in names:
            cause = f"Voucher {voucher} has no line for account {account}."
            advice = f"Choose one of: {', '.join(names)}."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
        accounts = [accounts[names.index(account)]]
        chosen += f" and account = {sql.text(account)}"

    bookings = _shares(connection, f"{chosen} and booking_id is not null", in_home, BookingAmount)
    entries = _shares(connection, f"{chosen} and booking_id is null", in_home, ImportedAmount)
    for found in accounts:
        found.bookings, found.entries = bookings[found.account], entries[found.account]
        shares: list[BookingAmount | ImportedAmount] = [*found.bookings, *found.entries]
        found.restated = found.amount - found.rounding - sum(share.amount for share in shares)
        if found.home_amount is not None:
            explained = sum(share.home_amount or 0 for share in shares)
            found.home_restated = found.home_amount - found.home_rounding - explained
    return VoucherTrace(voucher, batch.batch_id, batch.target, batch.organization_id, accounts)


def _accounts(connection: Connection, chosen: str, in_home: bool) -> list[TracedAccount]:
    query = f"""
        with sent as (
            select *, {in_home} and home_amount is not null as is_converted,
                if(is_converted, home_amount, amount) as written,
                account_role = 'rounding' and detail = 'export' as is_rounding
            from finance.exported_amounts where {chosen}
        )
        select account, if(is_converted, home_currency_code, currency_code) as currency_code,
            home_currency_code, sum(written) as amount, sum(home_amount) as home_amount,
            coalesce(sum(written) filter (is_rounding), 0) as rounding,
            coalesce(sum(home_amount) filter (is_rounding), 0) as home_rounding
        from sent group by all order by all
    """
    return msgspec.convert(database.rows(connection, query), list[TracedAccount])


def _shares(
    connection: Connection, chosen: str, in_home: bool, kind: type[Amount]
) -> dict[str, list[Amount]]:
    """The bookings or entries behind each account."""
    columns = sql.names(name for name in kind.__struct_fields__ if not name.endswith("amount"))
    written = "coalesce(exported_home_amount, exported_amount)" if in_home else "exported_amount"
    query = f"""
        select account, {columns}, sum({written}) as amount,
            sum(exported_home_amount) as home_amount
        from finance.exported_bookings where {chosen}
        group by all having amount != 0 or home_amount != 0 order by all
    """
    found = defaultdict(list)
    for row in database.rows(connection, query):
        found[row["account"]].append(msgspec.convert(row, kind))
    return found
