"""Gives a declaration's SQL the project's own seeds, so that it reads words as the marts will."""

from functools import partial
from pathlib import Path

from loader.base import dbt_sql, files, sql
from loader.base.errors import Code, LoaderError
from loader.imports.readers import seeds
from loader.landing.kinds import Kind
from loader.warehouse.database import Connection

# For each seed, dbt's own query for the rows that apply to an organization.
_RESOLVERS = {
    "accounts": partial(dbt_sql.macro, "seeded_accounts"),
    "gateway_words": partial(dbt_sql.model, "int_gateway_words"),
    "travel_statuses": partial(dbt_sql.macro, "resolved_travel_statuses"),
}


def path_of(name: str) -> Path:
    """The project's copy of a seed. Until it has one, the shipped copy."""
    return min(Path("seeds").rglob(f"{name}.csv"), default=files.SHIPPED / f"seeds/{name}.csv")


def create(connection: Connection, kind: Kind, organization_id: str) -> None:
    """Make the temporary table `seed_NAME` for each of the input's seeds."""
    for name in kind.seeds:
        connection.execute(
            f"create or replace temp table seed_{name} as {in_force(name, organization_id)}"
        )


def in_force(name: str, organization_id: str) -> str:
    """A query for the seed's rows that apply to the organization, from the file as it is now."""
    organization = f"(select {sql.text(organization_id)} as organization_id)"
    return _RESOLVERS[name](refs={name: _rows(name), "organizations": organization})


def _rows(name: str) -> str:
    try:
        columns, rows = seeds.read(path_of(name))
    except LoaderError as error:
        advice = f"{error.advice} This input reads that seed."
        raise LoaderError(Code.USAGE_INVALID, error.cause, advice=advice).at(
            **error.where
        ) from None
    # An empty row keeps the SQL valid for a seed that has no rows. dbt's query leaves it out.
    values = ", ".join(f"({', '.join(map(sql.text, row))})" for row in [*rows, [""] * len(columns)])
    return f"(select nullif(columns(*), '') from (values {values}) as sent({sql.names(columns)}))"
