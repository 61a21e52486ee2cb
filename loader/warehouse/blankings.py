"""Reads from `ops.audit` when personal data was blanked, and whether its old bytes are gone.

Each `wipe` records how many blankings it covers, so an interrupted one is done again.
"""

from __future__ import annotations

from loader.warehouse.database import Connection

_BLANKINGS = """
    from ops.audit
    where action in ('erase', 'withhold')
        or (action = 'retention' and '0' != any([details ->> 'customers', details ->> 'files']))
"""


def is_wipe_owed(connection: Connection) -> bool:
    query = "select max((details ->> 'covers')::integer) from ops.audit where action = 'wipe'"
    return count(connection) > (connection.execute(query).fetchall()[0][0] or 0)


def latest(connection: Connection) -> str:
    """When the last blanking was, or an empty text if there was none."""
    [(when,)] = connection.execute(f"select max(occurred_at)::varchar {_BLANKINGS}").fetchall()
    return when or ""


def count(connection: Connection) -> int:
    return int(connection.execute(f"select count(*) {_BLANKINGS}").fetchall()[0][0])
