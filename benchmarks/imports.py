"""Times `loader import` on a new operator's onboarding, and on large files."""

from __future__ import annotations

from datetime import date, timedelta
from pathlib import Path

import duckdb
import xlsxwriter

from benchmarks import hot_file, onboarding, statements
from benchmarks.setting import heading, row
from benchmarks.timing import Timings
from loader.base import sql

LINES = 100_000


def measure(timings: Timings, project: Path) -> None:
    """The project has been pulled."""

    def timed(label: str, *files: tuple[str, Path]) -> None:
        for kind, path in files:
            timings.run(label, kind, project, "loader", "import", kind, path)
        seconds = sum(timings.seconds(label, kind) for kind, _ in files)
        row(label, f"{seconds:.1f} s", f"{timings.peak_gb(label):.2f} GB")

    (folder := project / "files").mkdir()
    heading("Import", "Time", "Peak memory")
    timed("The onboarding's four files", *onboarding.write(folder).items())
    timed("A million customers, CSV", ("customers", _customers(folder)))
    timed(f"{LINES:,} commission rates, .xlsx", ("commission-rules", _rates(folder)))
    for name, path in statements.write(folder, LINES).items():
        timed(f"{LINES:,} statement lines, {name}", ("bank-statement", path))
    tickets = (hot_file.Document(f"014{number:010}") for number in range(LINES))
    timed(f"{LINES:,} BSP documents", ("bsp-hot", hot_file.write(folder / "hot", tickets)))


def _rates(folder: Path) -> Path:
    """With a percent in every row, since those cells cost the most to read."""
    path = folder / "rates.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0.0%"})
        sheet.write_row(0, 0, ["supplier", "product", "from", "to", "rate"])
        for line in range(1, LINES + 1):
            start = date(2026, 1, 1) + timedelta(line % 300)
            sheet.write_row(line, 0, ["S0001", f"Tour {line}", start, start + timedelta(90)])
            sheet.write(line, 4, line % 200 / 1000, percent)
    return path


def _customers(folder: Path) -> Path:
    path = folder / "million.csv"
    duckdb.connect().execute(
        f"""
        copy (
            select
                format('M{{:07}}', n) as customer_id, 'Given' || hash(n) % 5000 as first_name,
                'Family' || hash(n, 1) % 90000 as last_name, n || '@example.com' as email,
                '+1 604 ' || hash(n, 2) % 10000000 as phone,
                hash(n, 3) % 900 || ' Shore Road, Unit ' || n % 40 as address_line1,
                'Town' || n % 700 as city, 'BC' as region, 'V' || n % 99999 as postal_code,
                'CA' as country_code, 'Active' as status
            from range(1000000) as numbers (n)
        ) to {sql.text(str(path))}
        """
    )
    return path
