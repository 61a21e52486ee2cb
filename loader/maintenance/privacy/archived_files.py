"""Which archived files to delete when a customer is erased. A file cannot be partly blanked."""

from datetime import date

from loader.landing import kinds
from loader.landing.customer_tables import Table
from loader.maintenance.privacy.blanking import CHOSEN
from loader.warehouse.database import Connection

_FILES = "(from ops.import_files join ops.import_runs using (run_id, organization_id))"


def of_chosen(
    connection: Connection, among: list[Table], rejected_before: date | None = None
) -> list[str]:
    """The locations of the files that hold a chosen customer, or may."""
    holding = [
        f"select held._run_id from {table.held} where {table.belongs_to(CHOSEN)}"
        for table in among
        if table.is_imported
    ] or ["null"]
    # A rejected file may mention anyone, unless another run has since read the same table from it.
    # A refused PDF counts as read once it is the evidence for the rows that were typed in from it.
    typed_in = [name for name, kind in kinds.every().items() if "pdf" in kind.readers]
    found = connection.execute(
        f"""
        select distinct location from {_FILES} as own
        where removed_at is null and (
            run_id in ({" union ".join(holding)})
            or status = 'rejected'
            and (organization_id in (select organization_id from {CHOSEN}) or created_at < ?::date)
            and not exists (
                from {_FILES} as other
                where other.location = own.location and other.status != 'rejected'
                    and other.removed_at is null
                    and (
                        other.is_evidence = own.is_evidence
                        or other.kind = own.kind and list_contains(?::varchar[], own.kind)
                    )
                    and (
                        other.sheet is null or other.is_evidence or other.kind = own.kind
                        and lower(other.sheet) = lower(coalesce(own.sheet, other.sheet))
                    )
            )
        )
        """,
        [rejected_before, typed_in],
    ).fetchall()
    return [location for (location,) in found]
