"""A mart as it leaves the warehouse, whether it is published or exported."""

from __future__ import annotations

from dataclasses import dataclass

from loader.base import sql


@dataclass(frozen=True)
class Mart:
    # As `schema.name`.
    name: str
    # Each column's name and type.
    columns: dict[str, str]
    # The lower-case names of the personal columns to withhold, from any mart that has them.
    names_to_withhold: frozenset[str]

    @property
    def withheld(self) -> list[str]:
        return [column for column in self.columns if column.lower() in self.names_to_withhold]

    @property
    def query(self) -> str:
        """A withheld column stays, as nulls, so that a report works with or without it."""
        nulls = {column: f"cast(null as {self.columns[column]}) as " for column in self.withheld}
        values = ", ".join(nulls.get(column, "") + sql.name(column) for column in self.columns)
        return f"select {values} from {relation(self.name)}"


def relation(name: str) -> str:
    return ".".join(map(sql.name, name.split(".", 1)))
