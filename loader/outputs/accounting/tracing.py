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


class ImportedAmount(Struct):
    # None for a bank, gateway or memo line, because several import runs may hold the same line.
    run_id: int | None
    journal_id: str | None
    description: str | None
    original_date: date
    amount: Decimal


Amount = TypeVar("Amount", BookingAmount, ImportedAmount)


class TracedAccount(Struct):
    account: str
    currency_code: str
    # Debits are positive. It is the sum of `bookings`, `entries`, `rounding` and `restated`.
    amount: Decimal
    rounding: Decimal
    # What today's journal does not explain: a seed was edited since, or this voucher corrects that.
    restated: Decimal = Decimal(0)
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
    accounts = _accounts(connection, chosen)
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

    bookings = _by_account(connection, f"{chosen} and booking_id is not null", BookingAmount)
    entries = _by_account(connection, f"{chosen} and booking_id is null", ImportedAmount)
    for found in accounts:
        found.bookings, found.entries = bookings[found.account], entries[found.account]
        explained = sum(s.amount for s in found.bookings) + sum(e.amount for e in found.entries)
        found.restated = found.amount - found.rounding - explained
    return VoucherTrace(voucher, batch.batch_id, batch.target, batch.organization_id, accounts)


def _accounts(connection: Connection, chosen: str) -> list[TracedAccount]:
    query = f"""
        select account, currency_code, sum(amount) as amount,
            coalesce(sum(amount) filter (account_role = 'rounding'), 0) as rounding
        from ops.export_amounts where {chosen} group by all order by all
    """
    return msgspec.convert(database.rows(connection, query), list[TracedAccount])


def _by_account(connection: Connection, chosen: str, kind: type[Amount]) -> dict[str, list[Amount]]:
    columns = sql.names(name for name in kind.__struct_fields__ if name != "amount")
    query = f"""
        select account, {columns}, sum(exported_amount) as amount
        from finance.exported_bookings where {chosen}
        group by all having sum(exported_amount) != 0 order by all
    """
    found = defaultdict(list)
    for row in database.rows(connection, query):
        found[row["account"]].append(msgspec.convert(row, kind))
    return found
