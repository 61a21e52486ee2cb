"""Stores a close pack in `ops`, and writes it as a workbook."""

import re
from pathlib import Path

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.base.writers import drafts, queries, xlsx_file
from loader.maintenance.periods import lines, sheets
from loader.maintenance.periods.findings import Finding
from loader.maintenance.periods.month import Month
from loader.maintenance.periods.sheets import Sheet, Signature
from loader.warehouse import database
from loader.warehouse.database import Connection


def store(connection: Connection, month: Month, close_id: int, pack: list[Sheet]) -> None:
    """The caller holds the transaction."""
    queries.keep_order(connection)
    for number, sheet in enumerate(pack):
        columns = queries.columns(connection, sheet.query)
        key = {"close_id": close_id, "posting_month": month.first, "sheet_number": number}
        layout = {"column_names": list(columns), "column_types": list(columns.values())}
        named = {"title": sheet.title, "heading": sheet.heading}
        database.insert(connection, "ops.pack_sheets", key | named | layout)
        cells = ", ".join(f"cast({sql.name(name)} as varchar)" for name in columns)
        connection.execute(
            f"insert into ops.pack_rows select ?, ?, ?, row_number() over (), [{cells}] "
            f"from ({sheet.query})",
            list(key.values()),
        )
    # Keeping the order would only slow down what follows.
    connection.execute("set preserve_insertion_order = false")


def stored_closes(connection: Connection, month: Month) -> list[int]:
    """The closes that have a pack of this month, reopened ones included."""
    found = connection.execute(
        "select distinct close_id from ops.pack_sheets join ops.period_closes using (close_id) "
        f"where {month.rows} order by close_id"
    )
    return [close_id for (close_id,) in found.fetchall()]


def store_if_missing(connection: Connection, month: Month, close_id: int) -> None:
    """For a month that was closed with a later one, or by release 0.2.0. It needs the marts."""
    if close_id in stored_closes(connection, month):
        return
    # The first close of the month since it was last open.
    signed = connection.execute(
        """
        select account, occurred_at, details ->> 'reason' from ops.audit
        where organization_id = $1 and action in ('period_close', 'period_reopen')
        qualify $2 <= min(cast(details ->> 'closed_through' as date))
            over (order by occurred_at desc)
        order by occurred_at limit 1
        """,
        [month.organization_id, month.last],
    ).fetchall()
    signature = Signature(close_id, *(signed[0] if signed else ()))
    with database.transaction(connection):
        store(connection, month, close_id, sheets.of(connection, month, signature, None))


def write(
    connection: Connection, month: Month, close_id: int, folder: Path, output: Path | None
) -> Path:
    """Write a stored pack. It reads only `ops`, so it gives the same file at any time."""
    own = f"close_id = {close_id} and posting_month = date '{month.first}'"
    pack = []
    for row in database.rows(connection, f"from ops.pack_sheets where {own} order by sheet_number"):
        columns = enumerate(zip(row["column_names"], row["column_types"], strict=True), 1)
        cells = ", ".join(
            f"cast(cells[{place}] as {connection.sqltype(kind)}) as {sql.name(name)}"
            for place, (name, kind) in columns
        )
        rows = f"ops.pack_rows where {own} and sheet_number = {row['sheet_number']}"
        query = f"select {cells} from {rows} order by row_number"
        pack.append(Sheet(row["title"], row["heading"], query))
    pack.append(lines.sheet(connection, month, close_id))
    return _write(connection, pack, file_for(month, f"close-{close_id}.xlsx", folder, output))


def write_draft(
    connection: Connection, month: Month, found: list[Finding], folder: Path, output: Path | None
) -> Path:
    if not database.rows(connection, f"from finance.periods where {month.rows}"):
        cause = f"The journal does not reach {month}."
        raise LoaderError(Code.PERIOD_INVALID, cause, advice="Check the month.")
    pack = [*sheets.of(connection, month, None, found), lines.sheet(connection, month, None)]
    return _write(connection, pack, file_for(month, "draft.xlsx", folder, output))


def file_for(month: Month, ending: str, folder: Path, output: Path | None) -> Path:
    """`output` is a file with the same suffix as `ending`, or a folder."""
    suffix = Path(ending).suffix
    if output and output.suffix and not output.is_dir():
        if output.suffix.lower() != suffix:
            cause = f"The output must be a folder, or end in {suffix}."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="Change --output.")
        return output
    name = re.sub(r"[^\w.-]", "_", f"{month.organization_id}-{month}-{ending}")
    return (output or folder / "exports" / "closes") / name


def _write(connection: Connection, pack: list[Sheet], file: Path) -> Path:
    tables = {sheet.title: sheet.query for sheet in pack}
    headings = {sheet.title: sheet.heading for sheet in pack}
    with drafts.staged(file.parent, private=False) as draft:
        xlsx_file.write_sheets(connection, tables, draft / file.name, headings=headings)
    return file
