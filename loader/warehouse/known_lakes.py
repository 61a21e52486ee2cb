"""Reads from `ops.audit` which lakes the warehouse has been exported to."""

from loader.warehouse.database import Connection


def of(connection: Connection) -> dict[str, str | None]:
    """Each lake's location, with the time of the last blanking that was exported to it."""
    found = connection.execute(
        """
        select details ->> 'location', arg_max_null(details ->> 'blanked', occurred_at)
        from ops.audit where action in ('lake', 'lake_forget')
        group by 1 having arg_max(action, occurred_at) = 'lake' order by 1
        """
    ).fetchall()
    return dict(found)
