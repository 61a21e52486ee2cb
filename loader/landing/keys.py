"""Checks across the rows of a load, once they are landed and before it commits."""

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.landing.declaration import Dataset
from loader.landing.raw_tables import Load, raw_table


def repeats(load: Load, dataset: Dataset, columns: list[str], count: int) -> int:
    """Of `count` rows, how many repeat an earlier one. Refuse a key whose rows differ."""
    key = sql.names(dataset.key)
    rows = f"{raw_table(dataset)} where _load_id = {load.id}"
    # Distinct hashes prove distinct keys, for a fraction of the time and memory.
    hashes = load.connection.execute(f"select count(distinct hash({key})) from {rows}")
    if hashes.fetchall() == [(count,)]:
        return 0
    [(repeated, conflict)] = load.connection.execute(
        f"""
        with versions as (
            select {key}, min(_row) as first_row, count(*) as copies
            from {rows}
                and ({key}) in (select ({key}) from {rows} group by {key} having count(*) > 1)
            group by {sql.names(columns)}
        ),
        per_key as (
            select sum(copies) - 1 as repeated, min(first_row, 2) as first_rows
            from versions group by {key}
        )
        select coalesce(sum(repeated), 0), min(first_rows) filter (len(first_rows) > 1) from per_key
        """
    ).fetchall()
    if conflict:
        cause = f"The row has the same key as row {conflict[0]}, but other values."
        raise LoaderError(Code.DUPLICATE_KEY, cause, row=conflict[1], column=", ".join(dataset.key))
    return int(repeated)


def quarantine_orphans(load: Load, child: Dataset, parent: Dataset) -> int:
    """Record each child whose parent is not in the load. It stays in `raw` and is not applied."""
    joined = " and ".join(
        f"child.{sql.name(ours)} = parent.{sql.name(theirs)}"
        for ours, theirs in zip(child.parent_key, parent.key, strict=True)
    )
    [(count,)] = load.connection.execute(
        f"""
        insert into ops.quarantine (organization_id, load_id, dataset, file_row, reason)
        select $1, {load.id}, $2, child._row, $3
        from (from {raw_table(child)} where _load_id = {load.id}) as child
        anti join (from {raw_table(parent)} where _load_id = {load.id}) as parent on {joined}
        """,
        [
            load.organization_id,
            child.name,
            f"Its {', '.join(child.parent_key)} is not among the {parent.name} sent with it.",
        ],
    ).fetchall()
    return int(count)
