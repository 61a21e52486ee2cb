"""What follows a publication: PostgreSQL, the nightly files, and last the report."""

from __future__ import annotations

from pathlib import Path

from loader.base.errors import LoaderError
from loader.base.failures import as_error
from loader.base.settings import PublishedFiles, Settings
from loader.outputs.publishing import copies
from loader.outputs.publishing.copies import Copy

REPORT = "the report"


def refresh(settings: Settings, folder: Path, failure: LoaderError | None = None) -> list[Copy]:
    """`failure` is that of the run so far, which the report shows."""
    done, plan = copies.refresh(settings, folder), settings.publish.files
    if plan and "report" in plan.include and settings.publish.file(folder).exists():
        failure = failure or next((copy.error for copy in done if copy.error), None)
        try:
            _write_report(plan, settings, folder, failure)
        except Exception as problem:
            return [*done, Copy(REPORT, None, as_error(problem).at(destination=REPORT))]
        done.append(Copy(REPORT, "1 file"))
    return done


def _write_report(
    plan: PublishedFiles, settings: Settings, folder: Path, failure: LoaderError | None
) -> None:
    from loader.nightly import troubles
    from loader.outputs.publishing import nightly_files
    from loader.outputs.report import page
    from loader.outputs.report.request import ReportRequest

    known = troubles.found(settings, folder, failure)
    text, _ = page.make(settings, folder, ReportRequest(), known)
    nightly_files.put_one(page.FILE_NAME, text, plan, settings.http, folder)
