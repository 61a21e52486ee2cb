"""Checks for what would stop Power BI from loading the model, and names the table and the cause."""

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.outputs.power_bi import dax
from loader.outputs.power_bi.metadata import invalid
from loader.outputs.power_bi.model import SemanticModel
from loader.warehouse.database import Connection


def check(model: SemanticModel, connection: Connection) -> None:
    _check_relationships(model)
    _check_names(model)
    for table in model.tables:
        _check_paths(model, table)
    for table, column in sorted({(link.to_table, link.to_column) for link in model.relationships}):
        _check_key(connection, model.tables[table].query, table, column)


def _need(model: SemanticModel, table: str, column: str | None, user: str) -> None:
    if column and (table not in model.tables or column not in model.tables[table].columns):
        raise invalid(f"{user} names a column that does not exist.", table=table, column=column)


def _check_relationships(model: SemanticModel) -> None:
    for link in model.relationships:
        _need(model, link.table, link.column, "A relationship")
        _need(model, link.to_table, link.to_column, "A relationship")
        many = model.tables[link.table].columns[link.column]
        if many.type != model.tables[link.to_table].columns[link.to_column].type:
            cause = f"The column's type differs from that of {link.to_table}.{link.to_column}."
            raise invalid(cause, table=link.table, column=link.column)


def _check_names(model: SemanticModel) -> None:
    measures = [m.name.lower() for table in model.tables.values() for m in table.hints.measures]
    for name, table in model.tables.items():
        _need(model, name, table.hints.date_key, "`date_key`")
        for column in table.columns.values():
            _need(model, name, column.hints.sort_by, "`sort_by`")
        for measure in table.hints.measures:
            user = f"The measure {measure.name}"
            if [*measures, *map(str.lower, table.columns)].count(measure.name.lower()) > 1:
                raise invalid(f"{user} has the name of another measure or a column.", table=name)
            if measure.by and not model.relationship(name, measure.by):
                raise invalid(
                    f"{user} needs a relationship on its `by` column.",
                    table=name,
                    column=measure.by,
                )
            _need(model, name, measure.currency, user)
            for owner, field in dax.columns_named(measure.dax):
                if field.lower() not in measures:
                    _need(model, owner, field, user)


def _check_paths(model: SemanticModel, start: str) -> None:
    """Each table may filter `start` through at most one path of active relationships."""
    reached, waiting = {start}, [start]
    while waiting:
        table = waiting.pop()
        for link in model.relationships:
            if link.table != table or not link.is_active:
                continue
            if link.to_table in reached:
                cause = f"{link.to_table} filters {start} by two paths. One must be inactive."
                raise invalid(cause, table=link.table, column=link.column)
            reached.add(link.to_table)
            waiting.append(link.to_table)


def _check_key(connection: Connection, query: str, table: str, column: str) -> None:
    key = f"cast({sql.name(column)} as varchar)"
    clashes = connection.execute(
        f"""
        with keys as not materialized (
            select {key} as sent, lower(rtrim({key})) as folded from ({query})
        )
        select sent from keys
        where folded = (select min(folded) from (
            select folded from keys group by folded having count(*) > 1
        ))
        order by sent limit 2
        """
    ).fetchall()
    if clashes:
        names = " and ".join(f'"{sent}"' for (sent,) in clashes)
        raise LoaderError(
            Code.DUPLICATE_KEY,
            f"Power BI ignores letter case and trailing spaces, so {names} would be one key.",
            advice="Ask Zaui whether they are the same record. Other exports are not affected.",
            table=table,
            column=column,
        )
