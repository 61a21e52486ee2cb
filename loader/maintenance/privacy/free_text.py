"""Masks an erased customer in text that has no customer's ID, such as a bank line's.

A row that dbt has matched to one of their bookings loses every word that matching does not need.
Any other text loses only their name, email, phone and street.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from loader.base import sql
from loader.base.files import SHIPPED
from loader.imports.records import overwriting
from loader.imports.records.overwriting import Phrases
from loader.landing import customer_tables, kinds
from loader.landing.datasets import DATASETS
from loader.maintenance.privacy import details
from loader.warehouse import database
from loader.warehouse.database import Connection
from loader.warehouse.tables import has_table

MATCHED = "intermediate.booking_mentions"
# What people type into a command is free text too.
_TYPED = {
    "ops.audit": ["details"],
    "ops.frozen_lines": ["description"],
    "ops.import_files": ["file_name"],
    "ops.import_runs": ["reason", "sheet", "warnings", "mismatches", "error_message"],
    "ops.pack_rows": ["cells"],
    "ops.pack_sheets": ["heading"],
}
# A sanctions list is a public record, and screening needs it whole. The description of a voucher
# that is to be exported is in Bridgehead's own words.
_IMPERSONAL = ("raw.import_watchlist", "finance.unexported_lines")
_ITEM_KEYS = ("item_key", "line_key", "supplier_ref")
_SEEDS = ("bank_words", "bank_rules")
_GATEWAYS = {"raw.import_gateway_settlement": "gateway", "raw.import_gateway_events": "gateway"}
# dbt adds these IDs to a line's text.
_IDS_IN_TEXT = {
    "raw.import_bank_statement": "bank_reference",
    "raw.import_gateway_settlement": "source_id",
    "raw.import_gateway_events": "concat_ws(' ', charge_id, object_id)",
}

Row = dict[str, Any]


@dataclass(frozen=True)
class TextTable:
    label: str
    relation: str
    columns: list[str]
    # The columns that may hold a name.
    texts: list[str]

    def of_organization(self, organization: str) -> str:
        own = f"organization_id = {sql.text(organization)}"
        # An audit entry with no organization holds paths, which must keep working.
        if "organization_id" in self.columns:
            return own
        if "_run_id" in self.columns:
            return f"_run_id in (select run_id from ops.import_runs where {own})"
        if "close_id" in self.columns:
            return f"close_id in (select close_id from ops.period_closes where {own})"
        return "true"


def tables(connection: Connection, catalog: str | None = None) -> list[TextTable]:
    declared = [field for kind in kinds.every().values() for field in kind.tables.values()]
    personal = {name for fields in declared for name in fields if fields[name].personal}
    personal |= {"bank_reference", "_cells"}
    found = []
    for base, schema, name, columns in connection.execute(
        """
        select database_name, schema_name, table_name, list(column_name order by column_index)
        from duckdb_columns() semi join duckdb_tables() using (database_name, table_oid)
        where database_name = coalesce(?, current_database())
            and not ends_with(schema_name, 'seeds')
            and (data_type similar to 'VARCHAR.*|JSON' or column_name in ('_run_id', 'close_id'))
        group by all order by all
        """,
        [catalog],
    ).fetchall():
        label = f"{schema}.{name}"
        # Rows with a customer's ID are blanked by that ID, which spares a namesake. Only their
        # notes and cells as sent are searched for the name.
        own = personal & {"_cells", "note"} if "customer_id" in columns else personal
        texts = _TYPED.get(label, []) if schema == "ops" else [c for c in columns if c in own]
        if texts and label not in _IMPERSONAL and (schema != "raw" or "_run_id" in columns):
            relation = ".".join(map(sql.name, (base, schema, name)))
            found.append(TextTable(label, relation, columns, texts))
    return found


def has_text(connection: Connection, table: TextTable) -> bool:
    filled = " or ".join(f"{sql.name(name)} is not null" for name in table.texts)
    return bool(database.rows(connection, f"select 1 from {table.relation} where {filled} limit 1"))


def usual_words(connection: Connection) -> set[str]:
    """The words of the seeds and the gateways' names, which decide what a line posts as."""
    # A restored warehouse has no seeds yet, so their files are read too.
    paths = (root / "seeds" / f"{name}.csv" for root in (Path(), SHIPPED) for name in _SEEDS)
    texts = [path.read_text("utf-8", "replace") for path in paths if path.exists()]
    for table, text in ({f"seeds.{name}": "words" for name in _SEEDS} | _GATEWAYS).items():
        if has_table(connection, table):
            found = connection.execute(f"select distinct {text} from {table}").fetchall()
            texts += [own or "" for (own,) in found]
    return set(overwriting.words(" ".join(texts)))


def reference_words(connection: Connection, organization: str, customer: str) -> set[str]:
    """A booking's reference may be made from its customer's name, and must still match."""
    found = connection.execute(
        """
        select distinct bookingReference
        from raw.bookings join raw.booking_items using (_load_id, bookingId)
        join ops.packages on _load_id = load_id where organization_id = ? and customerId = ?
        """,
        [organization, customer],
    ).fetchall()
    return {word for (reference,) in found for word in overwriting.words(reference or "")}


def mask_phrases(
    connection: Connection, among: list[TextTable], organization: str, phrases: Phrases
) -> dict[str, int]:
    """Returns the number of rows changed, by table."""
    counts = {}
    for table in among:
        text = f"concat_ws(' ', {sql.names(table.texts)})"
        where = f"{table.of_organization(organization)} and {details.may_hold(text, phrases)}"
        change = partial(_across_cells, phrases)
        changed = _update(connection, table, table.relation, where, change)
        if table.label.startswith("raw."):
            _record(connection, [(row["_run_id"], row["_row"], None, None) for row in changed])
        counts[table.label] = len(changed)
    _drop_stale_words(connection, among)
    return {label: count for label, count in counts.items() if count}


def newly_matched(connection: Connection, customers: str) -> list[Row] | None:
    """The rows about these customers' bookings that are not masked yet, as of the last build.

    None if the matches are not built. The rows are then found after the next build.
    """
    with suppress(duckdb.CatalogException, duckdb.BinderException):
        return database.rows(
            connection,
            f"""
            select kind, run_id, file_row, min(item_key) as item_key,
                string_agg(distinct kept_words, ' ') as kept_words
            from {MATCHED}
            semi join (
                from ({customer_tables.bookings(connection)})
                semi join {customers} using (organization_id, customer_id)
            ) using (organization_id, booking_id)
            anti join (from ops.redacted_rows where item_key is not null) using (run_id, file_row)
            group by all
            """,
        )
    return None


def mask_matched(connection: Connection, matched: list[Row]) -> dict[str, int]:
    _record(
        connection, [(x["run_id"], x["file_row"], x["item_key"], x["kept_words"]) for x in matched]
    )
    for table, own_id in _IDS_IN_TEXT.items():
        if not has_table(connection, table):
            continue
        connection.execute(
            f"update ops.redacted_rows set kept_words = concat_ws(' ', kept_words, {own_id}) "
            f"from {table} where run_id = _run_id and file_row = _row and item_key is not null "
            f"and not contains(coalesce(kept_words, ''), {own_id})"
        )
    mask_listed(connection)
    mask_built(connection, tables(connection))
    return dict(Counter(kinds.raw_table(row["kind"]) for row in matched))


def mask_listed(connection: Connection) -> None:
    """Mask the rows of `raw` that `ops.redacted_rows` lists as matched."""
    listed = (
        "(select run_id, file_row, kept_words from ops.redacted_rows where item_key is not null)"
    )
    if not database.rows(connection, f"from {listed} limit 1"):
        return
    change = partial(_reduced, " ".join(usual_words(connection)))
    for table in (table for table in tables(connection) if table.label.startswith("raw.")):
        rows = f"{table.relation} join {listed} on _run_id = run_id and _row = file_row"
        _update(connection, table, rows, "true", change)


def mask_built(connection: Connection, among: list[TextTable]) -> None:
    """Mask the built tables as a full refresh would, so that none is needed."""
    usual = " ".join(usual_words(connection))
    listed = """(
        select organization_id as own_organization, item_key as own_key,
            string_agg(distinct kept_words, ' ') as kept_words
        from ops.redacted_rows group by all
    ) as listed"""
    for table in among:
        key = next((name for name in _ITEM_KEYS if name in table.columns), None)
        if key and "organization_id" in table.columns and not table.label.startswith("raw."):
            same = f"organization_id = own_organization and {key} = own_key"
            rows = f"{table.relation} join {listed} on {same}"
            _update(connection, table, rows, "true", partial(_reduced, usual))
    _drop_stale_words(connection, among)


def remaining(connection: Connection, organization: str, phrases: Phrases) -> Iterator[str]:
    """The columns of `raw` that still hold one of the phrases, as a reference may."""
    for table, column, is_imported in connection.execute(
        """
        select table_name, column_name, starts_with(table_name, 'import_') from duckdb_columns()
        semi join (from duckdb_tables() where estimated_size > 0) using (database_name, table_oid)
        where database_name = current_database() and schema_name = 'raw' and data_type = 'VARCHAR'
        order by table_name, column_index
        """
    ).fetchall():
        own = "_run_id in (select run_id from ops.import_runs where organization_id = ?)"
        if not is_imported:
            own = "_load_id in (select load_id from ops.packages where organization_id = ?)"
        if _is_text(table, column):
            found = connection.execute(
                f"select distinct {sql.name(column)} from raw.{sql.name(table)} "
                f"where {own} and {details.may_hold(sql.name(column), phrases)}",
                [organization],
            ).fetchall()
            if any(phrases.are_in(text) for (text,) in found):
                yield f"raw.{table}.{column}"


def _is_text(table: str, column: str) -> bool:
    """Zaui's amounts, dates and codes are checked on landing, so they cannot hold a name."""
    declared = DATASETS[table].columns.get(column) if table in DATASETS else None
    return not declared or (declared.type == "text" and not declared.personal)


def _across_cells(phrases: Phrases, row: Row, texts: list[str]) -> Row:
    """A name may be split between neighbouring values, so they are searched as one text."""
    values = [row[name] if isinstance(row[name], list) else [row[name]] for name in texts]
    joined = "\x1f".join(value or "" for own in values for value in own)
    masked, changed, at = phrases.masked(joined), {}, 0
    for name, own in zip(texts, values, strict=True):
        new = []
        for value in own:
            new.append(value and masked[at : at + len(value)])
            at += len(value or "") + 1
        changed[name] = new if isinstance(row[name], list) else new[0]
    return changed


def _reduced(usual: str, row: Row, texts: list[str]) -> Row:
    """Keep figures, the seeds' words and the row's references, so that every table agrees."""
    texts = [name for name in texts if name != "bank_reference"]
    kept, references = set(usual.split()), overwriting.folded(row["kept_words"] or "")
    # The cells as sent also hold the values of the columns that are not personal.
    others = [value for name, value in row.items() if isinstance(value, str) and name not in texts]
    in_cells = kept | set(overwriting.words(" ".join(others)))

    def reduced(text: str | None, words: set[str]) -> str | None:
        # A reference may be written in several parts.
        return text and overwriting.all_but(
            text, lambda word: word.isdigit() or word in words or word in references
        )

    return {
        name: [reduced(cell, in_cells) for cell in row[name]]
        if isinstance(row[name], list)
        else reduced(row[name], kept)
        for name in texts
    }


def _update(
    connection: Connection,
    table: TextTable,
    rows: str,
    where: str,
    change: Callable[[Row, list[str]], Row],
) -> list[Row]:
    """Returns the rows that were changed."""
    changed = []
    query = f"select {table.relation}.rowid as _rowid, * from {rows} where {where}"
    for row in database.rows(connection, query):
        new = {name: v for name, v in change(row, table.texts).items() if v != row[name]}
        if new:
            values = ", ".join(f"{sql.name(name)} = ?" for name in new)
            update = f"update {table.relation} set {values} where rowid = {row['_rowid']}"
            connection.execute(update, list(new.values()))
            changed.append(row)
    return changed


def _record(connection: Connection, rows: list[tuple[Any, ...]]) -> None:
    if rows:
        connection.executemany(
            "insert into ops.redacted_rows select run_id, organization_id, $2, $3, $4 "
            "from ops.import_runs where run_id = $1",
            rows,
        )


def _drop_stale_words(connection: Connection, among: list[TextTable]) -> None:
    """Matching stores each word of a line. Those that its text no longer has are deleted."""
    for table in (table for table in among if table.label.endswith(".int_settlement_items")):
        stored = table.label.replace("int_settlement_items", "int_item_words")
        if has_table(connection, stored):
            connection.execute(
                f"""
                delete from {stored} as stored using {table.relation} as items
                where stored.item_key = items.item_key and stored.from_load = items.from_load
                    and stored.is_line and word_type = 'reference' and contains(narrative, 'XX')
                    and not contains(regexp_replace(upper(narrative), '[^A-Z0-9]', '', 'g'), word)
                """
            )
