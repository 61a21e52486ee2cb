"""A part of the move to format 5: masks the card numbers that release 0.2.0 kept from OFX files.

That release archived such a file as it came. If the file wrote the number with separators, the
whole number also became the account's name, which is in keys, closed months and the seeds.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from loader.base import files, scratch, sql
from loader.base.errors import LoaderError
from loader.base.settings import Settings
from loader.imports.readers.banks import ofx
from loader.imports.records import archive, overwriting
from loader.maintenance.privacy import archived_files, searching
from loader.warehouse import audit, database
from loader.warehouse.database import Connection
from loader.warehouse.tables import has_table

_TEXT_COLUMNS = """
    select schema_name, table_name, column_name, data_type
    from duckdb_columns() semi join duckdb_tables() using (table_oid)
    where database_name = current_database() and data_type in ('VARCHAR', 'VARCHAR[]', 'JSON')
        and (schema_name != 'raw' or table_name like 'import%')
"""


def mask(connection: Connection, settings: Settings, folder: Path) -> Iterator[str]:
    """Yields a warning if it cannot finish. The next pull then tries again."""
    store = archive.store(settings, folder)
    run_ids = [run_id for (run_id,) in connection.execute("from ops.runs_to_mask").fetchall()]
    try:
        with database.transaction(connection):
            cards: set[str] = set()
            for location in archived_files.of_runs(connection, run_ids):
                if ofx.is_ofx(content := _changed(connection, store, location, _masked_ofx)):
                    cards.update(re.findall(r"\d{6}X+\d{4}", content.decode("latin-1")))
            numbers = _accounts_with_separators(connection, run_ids)
            whole = [number for number in numbers if ofx.masked(number) in cards]
            if whole and not Path("dbt_project.yml").exists():
                yield (
                    "A bank account is named by a card's whole number. To mask it in the warehouse "
                    "and in your seeds together, run `loader pull` in the project's folder."
                )
                return
            for number in whole:
                _rename_account(connection, store, number)
            connection.execute("delete from ops.runs_to_mask")
    except LoaderError as error:
        yield f"Card numbers may be left in archived files. {error.cause}"


def _masked_ofx(content: bytes) -> bytes:
    return ofx.with_cards_masked(content) if ofx.is_ofx(content) else content


def _changed(
    connection: Connection, store: archive.Store, location: str, change: Callable[[bytes], bytes]
) -> bytes:
    """Change an archived file, and return what it now holds."""
    content = b""
    with suppress(FileNotFoundError), archive.read(store, location) as file:
        content = file.read()
    if (changed := change(content)) != content:
        with scratch.folder(store.folder) as work:
            archive.replace(connection, store, location, changed, None, work)
    return changed


def _accounts_with_separators(connection: Connection, run_ids: list[int]) -> list[str]:
    if not has_table(connection, "raw.import_bank_statement"):
        return []
    found = connection.execute(
        "select distinct account_id from raw.import_bank_statement "
        "where _run_id in (select unnest(?::integer[])) and regexp_full_match(account_id, ?) "
        "and regexp_matches(account_id, '[^0-9]')",
        [run_ids, ofx.CARD_NUMBER],
    ).fetchall()
    return [number for (number,) in found]


def _rename_account(connection: Connection, store: archive.Store, number: str) -> None:
    """Give the account the name that its files get today, wherever and however it is written."""
    pattern, masked = "[ .-]*".join(re.findall("[0-9]", number)), ofx.masked(number)
    run_ids = _rename_in_tables(connection, pattern, masked)

    def renamed(content: bytes) -> bytes:
        if not searching.is_text(content):
            return content
        return overwriting.in_bytes(content, partial(re.sub, pattern, masked))

    for location in archived_files.of_runs(connection, run_ids):
        # A workbook of decisions cannot be edited, so a copy of its rows takes its place.
        is_text = searching.is_text(_changed(connection, store, location, renamed))
        if not is_text and archived_files.runs_of(connection, location):
            archived_files.retire(connection, [location])
    for seed in Path("seeds").glob("*.csv"):
        if (changed := renamed(content := seed.read_bytes())) != content:
            files.write_whole(seed, changed)
    # The models and the published file start over, and the wipe and the lakes follow the entry.
    connection.execute("drop schema if exists dbt_state cascade")
    connection.execute(
        """update ops.publications set contents = json_merge_patch(contents, '{"shape": ""}')"""
    )
    [(last_load_id,)] = connection.execute("select max(load_id) from ops.loads").fetchall()
    audit.record(connection, "withhold", card=masked, masked_through_load_id=last_load_id)


def _rename_in_tables(connection: Connection, pattern: str, masked: str) -> set[int]:
    """Returns the runs whose rows changed."""
    run_ids = set()
    for schema, table, column, data_type in connection.execute(_TEXT_COLUMNS).fetchall():
        relation, text = f"{sql.name(schema)}.{sql.name(table)}", f"{sql.name(column)}::varchar"
        has_number = f"regexp_matches({text}, {sql.text(pattern)})"
        if schema == "raw":
            query = f"select distinct _run_id from {relation} where {has_number}"
            run_ids |= {run_id for (run_id,) in connection.execute(query).fetchall()}
        connection.execute(
            f"update {relation} set {sql.name(column)} = "
            f"regexp_replace({text}, ?, ?, 'g')::{data_type} where {has_number}",
            [pattern, masked],
        )
    return run_ids
