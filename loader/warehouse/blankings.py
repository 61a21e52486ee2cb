"""What `ops.audit` says about blanked personal data, and about the copies that must follow it.

Each `wipe` says how many blankings it covers, so one that a kill cut short is still owed.
"""

from __future__ import annotations

from loader.warehouse.database import Connection

_BLANKINGS = """
    from ops.audit
    where action in ('erase', 'withhold')
        or (action = 'retention' and '0' != any([details ->> 'customers', details ->> 'files']))
"""


def is_wipe_owed(connection: Connection) -> bool:
    [(owed,)] = connection.execute(
        f"""
        select (select count(*) {_BLANKINGS}) > coalesce(max((details ->> 'covers')::integer), 0)
        from ops.audit where action = 'wipe'
        """
    ).fetchall()
    return bool(owed)


def latest(connection: Connection) -> str:
    """When the last blanking was, or an empty text if there was none."""
    [(when,)] = connection.execute(f"select max(occurred_at)::varchar {_BLANKINGS}").fetchall()
    return when or ""


def count(connection: Connection) -> int:
    return int(connection.execute(f"select count(*) {_BLANKINGS}").fetchall()[0][0])


def lakes(connection: Connection) -> dict[str, str | None]:
    """Each lake's location, with the last blanking that it has had."""
    found = connection.execute(
        """
        select details ->> 'location', arg_max_null(details ->> 'blanked', occurred_at)
        from ops.audit where action in ('lake', 'lake_forget')
        group by 1 having arg_max(action, occurred_at) = 'lake' order by 1
        """
    ).fetchall()
    return dict(found)
