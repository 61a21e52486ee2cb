"""One organization's month, and where it stands among the closes."""

from dataclasses import dataclass
from datetime import date

from loader.base import dbt_sql, sql
from loader.base.months import days_of
from loader.warehouse import database, organizations
from loader.warehouse.database import Connection

# The rows of `ops.period_closes`, with the reopenings marked.
HISTORY = """(
    select *, closed_through < lag(closed_through, 1, closed_through)
        over (partition by organization_id order by close_id) as is_reopening
    from ops.period_closes
)"""


@dataclass(frozen=True)
class Month:
    organization_id: str
    first: date
    last: date
    # The close that froze it, unless it has been reopened since.
    close_id: int | None
    # The last day and the last load of the close before that one.
    earlier_through: date | None
    earlier_load_id: int

    def __str__(self) -> str:
        return f"{self.first:%Y-%m}"

    @property
    def rows(self) -> str:
        """A condition for its rows in a mart."""
        own = f"organization_id = {sql.text(self.organization_id)}"
        return f"{own} and posting_month = date '{self.first}'"


def named(connection: Connection, organization: str | None, month: str) -> Month:
    """This reads only `ops`, so it needs no build."""
    (first, last), organization_id = days_of(month), organizations.chosen(connection, organization)
    # Of the closes that end on the same day, only the first holds lines. The others were reopened.
    closes = database.rows(
        connection,
        f"""
        select min(close_id) as close_id, frozen_through, min(after_load_id) as load_id
        from {dbt_sql.model("int_frozen_closes")}
        join ops.period_closes using (organization_id, close_id)
        where organization_id = ? group by frozen_through order by frozen_through
        """,
        organization_id,
    )
    own = next((close["close_id"] for close in closes if close["frozen_through"] >= last), None)
    earlier = [close for close in closes if close["frozen_through"] < last]
    through, load_id = (
        (earlier[-1]["frozen_through"], earlier[-1]["load_id"]) if earlier else (None, 0)
    )
    return Month(organization_id, first, last, own, through, load_id)
