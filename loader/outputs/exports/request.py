"""What every export target is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from loader.base.settings import Settings


class FileFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    PARQUET = "parquet"


class VoucherGrain(StrEnum):
    DAY = "day"
    MONTH = "month"
    BOOKING = "booking"


class EarlierForeign(StrEnum):
    """What to do with the foreign amounts of days that a release before 0.3.0 exported."""

    SKIP = "skip"
    SEND = "send"


@dataclass(frozen=True)
class ExportRequest:
    name: str
    format: FileFormat | None
    output: Path | None
    personal_data: bool
    settings: Settings
    data: Path

    @property
    def default_folder(self) -> Path:
        return self.data / "exports"


@dataclass(frozen=True)
class ExportResult:
    # The file for the user to open, if several were written.
    file: Path
    # The number of rows of each mart.
    rows: dict[str, int]
    withheld_columns: list[str]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class BatchRequest:
    """An export for an accounting system. All journal options but `end_date` are remembered."""

    target: str
    settings: Settings
    data: Path
    organization: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    by: VoucherGrain | None = None
    earlier_foreign: EarlierForeign | None = None
    customers: bool = True
    dry_run: bool = False
    output: Path | None = None
    # Whether `loader send` delivers the batch, in place of files.
    is_delivery: bool = False

    @property
    def has_journal_options(self) -> bool:
        given = (self.start_date, self.end_date, self.by, self.earlier_foreign)
        return any(given) or not self.customers
