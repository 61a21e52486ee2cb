"""What a pull did, as JSON."""

from loader.pull.chain import stamp
from loader.pull.package_log import Attempt
from loader.pull.steps import Outcome


def source_json(outcome: Outcome) -> dict[str, object]:
    return {
        "name": outcome.source_name,
        "organization_id": outcome.position.organization_id,
        "cursor": outcome.position.cursor and stamp(outcome.position.cursor),
        "packages": [package_json(attempt) for attempt in outcome.committed],
        "held_packages": outcome.held_count,
        "warnings": outcome.warnings,
        "error": outcome.error and outcome.error.as_json(),
    }


def package_json(attempt: Attempt) -> dict[str, object]:
    assert attempt.listing
    return {
        "package_id": attempt.listing.package_id,
        "export_type": attempt.listing.export_type,
        "schema_version": attempt.listing.schema_version,
        "period_end": stamp(attempt.listing.end),
        "datasets": {
            file.dataset: {
                "source_count": file.entry.record_count,
                "loaded_count": file.loaded,
                "repeated_count": file.repeated,
                "quarantined_count": file.quarantined,
            }
            for file in attempt.files
        },
        "warnings": attempt.warnings,
    }
