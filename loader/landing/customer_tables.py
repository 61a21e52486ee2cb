"""The tables whose rows belong to customers, and SQL that finds each row's customer."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from loader.base import sql
from loader.landing import import_tables, kinds, personal_columns
from loader.landing.datasets import DATASETS
from loader.landing.declaration import Column, snake_case
from loader.warehouse.database import Connection
from loader.warehouse.tables import has_table

_KEYS = frozenset({"organization_id", "customer_id"})
HISTORY = "raw.import_historical_bookings"
# A document about a booking is about everyone who is in it.
BY_BOOKING = ("raw.import_attachments", "inputs.attachments")
# Even a blank row would show that the customer was a candidate, so these rows are deleted.
SCREENING = (
    "raw.import_screening_decisions",
    "inputs.screening_decisions",
    "intermediate.int_screening_matches",
    "compliance.screening_candidates",
)
_BOOKINGS = {
    "raw.booking_items": """
        select organization_id, customerId as customer_id, bookingId as booking_id
        from raw.booking_items join ops.packages on _load_id = load_id
    """,
    HISTORY: f"""
        select organization_id, customer_id, booking_id
        from {HISTORY} join ops.import_runs on _run_id = run_id
    """,
}
_PACKAGES = "select load_id as number, organization_id, period_end as sent_at from ops.packages"
_RUNS = "select run_id as number, organization_id, created_at as sent_at from ops.import_runs"


@dataclass(frozen=True)
class Table:
    """A table that names customers. The SQL fragments here refer to it by the alias `held`."""

    catalog: str
    schema: str
    name: str
    key: str
    personal: list[str]
    is_imported: bool = False
    # SQL for who is in which booking, if a row belongs to them as well.
    bookings: str | None = None

    @property
    def label(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def is_screening(self) -> bool:
        return _is_among(self.label, SCREENING)

    @property
    def held(self) -> str:
        return f"{'.'.join(map(sql.name, (self.catalog, self.schema, self.name)))} as held"

    @property
    def has_details(self) -> str:
        if self.is_screening:
            return "true"
        filled = " or ".join(f"held.{sql.name(name)} is not null" for name in self.personal)
        return f"({filled or 'false'})"

    def belongs_to(self, customers: str) -> str:
        """SQL for whether a row is about anyone in a table of organization_id and customer_id."""
        source, same = f"{customers} as chosen", "organization_id = held.organization_id::varchar"
        if self.schema == "raw":
            source += f" join {self._origins} using (organization_id)"
            same = f"origins.number = {self._origin}"
        else:
            same = f"chosen.{same}"
        tests = [f"from {source} where {same} and chosen.customer_id = {self._customer}"]
        if self.bookings:
            tests.append(
                f"from {source} join ({self.bookings}) as booked "
                "using (organization_id, customer_id) "
                f"where {same} and booked.booking_id = held.booking_id"
            )
        return f"({' or '.join(f'exists ({test})' for test in tests)})"

    def mentions(self) -> str:
        """SQL for each time that this table in `raw` names a customer."""
        has_details = self.has_details
        if self.is_imported:
            whole = "removed_at is null and redaction is null and file_name is not null"
            has_details += (
                f" or held._run_id in (select run_id from ops.import_files where {whole})"
            )
        sent = f"{self.held} join {self._origins} on origins.number = {self._origin}"
        named = f"""
            select origins.organization_id, {self._customer} as customer_id,
                {has_details} as has_details, origins.sent_at
            from {sent}
        """
        if not self.bookings:
            return named
        return f"""
            {named} union all
            select origins.organization_id, booked.customer_id, {has_details}, null
            from {sent} join ({self.bookings}) as booked using (organization_id, booking_id)
        """

    @property
    def _customer(self) -> str:
        return f"held.{sql.name(self.key)}::varchar"

    @property
    def _origin(self) -> str:
        return "held._run_id" if self.is_imported else "held._load_id"

    @property
    def _origins(self) -> str:
        return f"({_RUNS if self.is_imported else _PACKAGES}) as origins"


def tables(connection: Connection, catalog: str | None = None) -> list[Table]:
    """Every table that names customers, in the warehouse or in a database attached to it."""
    marked, unused = _personal_in_built_tables(connection), import_tables.empty(connection)
    declared, found = cache(_declared_for_imports), []
    for database, schema, name, names in connection.execute(
        """
        select database_name, schema_name, table_name, list(column_name order by column_index)
        from duckdb_columns() semi join duckdb_tables() using (database_name, table_oid)
        where database_name = coalesce(?, current_database()) and schema_name != 'ops'
        group by all order by all
        """,
        [catalog],
    ).fetchall():
        label, key = f"{schema}.{name}", personal_columns.customer_key(names)
        if not key or (schema == "raw" and name in unused):
            continue
        booked = bookings(connection) if _is_among(label, BY_BOOKING) else None
        if schema != "raw":
            if _KEYS.issubset(map(str.lower, names)):
                personal = [column for column in names if column.lower() in marked]
                found.append(Table(database, schema, name, "customer_id", personal, False, booked))
        elif "_load_id" in names:
            found.append(Table(database, schema, name, key, personal_columns.in_raw(name, names)))
        elif "_run_id" in names:
            personal = personal_in_import(declared().get(label, {}), names)
            found.append(Table(database, schema, name, key, personal, True, booked))
    return found


def _declared_for_imports() -> dict[str, Mapping[str, Column]]:
    """What is declared of each input's table in `raw`."""
    return {
        kind.raw_table(part): declared
        for kind in kinds.every().values()
        for part, declared in kind.tables.items()
    }


def personal_in_import(declared: Mapping[str, Column], columns: Collection[str]) -> list[str]:
    """An import table's personal columns. `_cells` counts, and so may an undeclared column."""

    def is_personal(name: str) -> bool:
        return (
            declared[name].personal
            if name in declared
            else not personal_columns.ID_OR_AMOUNT.search(name)
        )

    others = (personal_columns.customer_key(columns), *import_tables.PROVENANCE)
    return [*(name for name in columns if name not in others and is_personal(name)), "_cells"]


def _personal_in_built_tables(connection: Connection) -> set[str]:
    """The customers' own personal columns, and those that any build has marked as personal."""
    declared = DATASETS["customers"].columns
    names = {snake_case(name) for name, column in declared.items() if column.personal}
    # Each development target has a record of its own, such as `dev_dbt_state.builds`.
    for (schema,) in connection.execute(
        "select schema_name from duckdb_tables() where database_name = current_database() "
        "and table_name = 'builds' and ends_with(schema_name, 'dbt_state')"
    ).fetchall():
        marked = connection.execute(f"select personal_columns from {sql.name(schema)}.builds")
        for (listed,) in marked.fetchall():
            names |= {name.strip().lower() for name in (listed or "").split(",")}
    return names - _KEYS


def _is_among(label: str, labels: tuple[str, ...]) -> bool:
    """A development target's copy counts too. Its schema has a prefix, as in `dev_inputs`."""
    return any(label == each or label.endswith(f"_{each}") for each in labels)


def bookings(connection: Connection) -> str | None:
    """SQL for who is in which booking."""
    queries = (query for table, query in _BOOKINGS.items() if has_table(connection, table))
    return " union ".join(queries) or None


def mentions(among: list[Table]) -> str:
    """SQL for each time that one of these tables in `raw` names a customer."""
    rows = [table.mentions() for table in among if table.schema == "raw"] or [
        "select '' as organization_id, '' as customer_id, false as has_details,"
        " now() as sent_at where false"
    ]
    return f"from ({' union all '.join(rows)}) where customer_id is not null"
