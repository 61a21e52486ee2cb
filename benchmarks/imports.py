"""Times `loader import` on a new operator's onboarding, and on each format at two sizes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path

import duckdb
import xlsxwriter

from benchmarks import hot_file, onboarding, statements
from benchmarks.setting import heading, row
from benchmarks.timing import Timings
from loader.base import sql

SIZES = 20_000, 200_000


def measure(timings: Timings, pulled: Callable[[Timings], Path]) -> None:
    """`pulled` makes a new project with a small warehouse."""
    labels: dict[str, None] = {}
    for lines in SIZES:
        (folder := (project := pulled(timings)) / "files").mkdir()
        for label, kind, path in _files(folder, lines):
            timings.run(label, str(lines), project, "loader", "import", kind, path)
            labels[label] = None
    heading("Rows", *(f"{lines:,}" for lines in SIZES), "Peak memory")
    for label in labels:
        seconds = [f"{timings.seconds(label, str(lines)):.1f} s" for lines in SIZES]
        row(label, *seconds, f"{timings.peak_gb(label):.1f} GB")

    (folder := (project := pulled(timings)) / "files").mkdir()
    for kind, path in (files := onboarding.write(folder)).items():
        timings.run("onboarding", kind, project, "loader", "import", kind, path)
    total = sum(timings.seconds("onboarding", kind) for kind in files)
    print(f"\nThe onboarding's four files: {total:.1f} s.")


def _files(folder: Path, lines: int) -> Iterator[tuple[str, str, Path]]:
    """Each file's label, input and path."""
    yield "Customers, CSV", "customers", _customers(folder, lines)
    yield "Commission rates, `.xlsx`", "commission-rules", _rates(folder, lines)
    for name, path in statements.write(folder, lines).items():
        yield f"Bank lines, {name}", "bank-statement", path
    tickets = (hot_file.Document(f"014{number:010}") for number in range(lines))
    yield "BSP documents, HOT", "bsp-hot", hot_file.write(folder / "hot", tickets)


def _rates(folder: Path, lines: int) -> Path:
    """With a percent in every row, since those cells cost the most to read."""
    path = folder / "rates.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0.0%"})
        sheet.write_row(0, 0, ["supplier", "product", "from", "to", "rate"])
        for line in range(1, lines + 1):
            start = date(2026, 1, 1) + timedelta(line % 300)
            sheet.write_row(line, 0, ["S0001", f"Tour {line}", start, start + timedelta(90)])
            sheet.write(line, 4, line % 200 / 1000, percent)
    return path


def _customers(folder: Path, lines: int) -> Path:
    path = folder / "customers.csv"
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
            from range({lines}) as numbers (n)
        ) to {sql.text(str(path))}
        """
    )
    return path
