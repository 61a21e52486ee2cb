"""What `ops` remembers of packages: those committed, and every attempt."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from loader.base.errors import LoaderError
from loader.landing import raw_tables
from loader.landing.datasets import DATASETS
from loader.pull import package_facts
from loader.pull.chain import Position
from loader.pull.intake import LandedFile
from loader.warehouse.database import Connection, insert, next_number, transaction


def now() -> datetime:
    return datetime.now(UTC)


@dataclass
class Attempt:
    """One try at one package, or at the index when `listing` is None."""

    source_name: str
    listing: package_facts.Listing | None = None
    result: str = "started"
    download_result: str | None = None
    validation_result: str | None = None
    source_count: int | None = None
    files: list[LandedFile] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: LoaderError | None = None
    cursor: datetime | None = None
    load_id: int | None = None
    started_at: datetime = field(default_factory=now)
    id: int | None = None

    @property
    def loaded_count(self) -> int:
        return sum(file.loaded for file in self.files)


class PackageLog:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def position(self, source_name: str) -> Position:
        position = Position()
        for organization_id, *named, start, end, previous, size, sha256 in self.connection.execute(
            """
            select
                organization_id, package_id, run_id, export_type, schema_version,
                period_start::timestamp, period_end::timestamp, previous_cursor::timestamp,
                size_bytes, sha256
            from ops.packages where source_name = ? order by load_id
            """,
            [source_name],
        ).fetchall():
            instants = [each and each.replace(tzinfo=UTC) for each in (start, end, previous)]
            position.advance(
                package_facts.Listing(*[*named, *instants, size, sha256]), organization_id
            )
        return position

    def owners(self) -> dict[str, tuple[str, bool]]:
        """For each organization: the source that loads it, and whether it is the demo's."""
        rows = self.connection.execute(
            "select distinct organization_id, source_name, is_demo from ops.packages"
        ).fetchall()
        return {organization: (source, is_demo) for organization, source, is_demo in rows}

    def prepare(self) -> None:
        with transaction(self.connection):
            for dataset in DATASETS.values():
                raw_tables.create_table(self.connection, dataset)
            # Only one process writes at a time, so an attempt found open was killed.
            self.connection.execute(
                "update ops.attempts set processing_result = 'interrupted' "
                "where processing_result = 'started'"
            )

    def begin_load(self, organization_id: str) -> raw_tables.Load:
        number = next_number(self.connection, "load_id", "ops.loads")
        return raw_tables.Load(self.connection, number, organization_id)

    def add_package(
        self, load: raw_tables.Load, attempt: Attempt, gap_start: datetime | None, is_demo: bool
    ) -> None:
        """Record a package. `ops.cursors` is a view of this table, so the cursor moves too."""
        assert attempt.listing
        place = {"organization_id": load.organization_id, "load_id": load.id}
        package = {
            "source_name": attempt.source_name,
            "run_id": attempt.listing.run_id,
            "size_bytes": attempt.listing.size_bytes,
            "gap_start": gap_start,
            "is_demo": is_demo,
            "committed_at": now(),
        }
        insert(self.connection, "ops.packages", place | package | _described(attempt.listing))
        files = [
            {
                "dataset": file.dataset,
                "dataset_version": file.entry.dataset_version,
                "sha256": file.entry.sha256,
                "size_bytes": file.entry.size_bytes,
                "source_count": file.entry.record_count,
                "loaded_count": file.loaded,
                "repeated_count": file.repeated,
                "quarantined_count": file.quarantined,
            }
            for file in attempt.files
        ]
        insert(self.connection, "ops.package_files", *(place | file for file in files))

    def record(self, attempt: Attempt) -> None:
        """Write the attempt as it now stands, over what was known of it before."""
        if attempt.id is None:
            attempt.id = next_number(self.connection, "attempt_id", "ops.attempts")
        else:
            self.connection.execute(
                "delete from ops.attempts where attempt_id = ? and processing_result = 'started'",
                [attempt.id],
            )
        row = {
            "attempt_id": attempt.id,
            "source_name": attempt.source_name,
            "committed_cursor": attempt.cursor,
            "download_result": attempt.download_result,
            "validation_result": attempt.validation_result,
            "source_count": attempt.source_count,
            "loaded_count": attempt.loaded_count if attempt.listing else None,
            "processing_result": attempt.result,
            "error_code": attempt.error and attempt.error.code.name,
            "error_message": attempt.error and str(attempt.error),
            "warnings": "\n".join(attempt.warnings) or None,
            "load_id": attempt.load_id,
            "started_at": attempt.started_at,
            "processed_at": None if attempt.result == "started" else now(),
        }
        described = _described(attempt.listing) if attempt.listing else {}
        insert(self.connection, "ops.attempts", row | described)


def _described(listing: package_facts.Listing) -> dict[str, object]:
    return {
        "package_id": listing.package_id,
        "export_type": listing.export_type,
        "schema_version": listing.schema_version,
        "sha256": listing.sha256,
        "period_start": listing.start,
        "period_end": listing.end,
        "previous_cursor": listing.previous_cursor,
    }
