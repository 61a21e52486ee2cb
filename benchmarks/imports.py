"""Times `loader import` on a new operator's onboarding, and on a very large file."""

from __future__ import annotations

from pathlib import Path

import duckdb

from benchmarks import onboarding
from benchmarks.timing import Timings
from loader import sql


def measure(timings: Timings, project: Path) -> None:
    """The project has been pulled and built, and has imported nothing."""
    _unused_inputs(timings, project)
    (folder := project / "files").mkdir()
    print("\n| Import | Time | Peak memory |\n| --- | --- | --- |")
    files = onboarding.write(folder)
    for kind, path in files.items():
        timings.run("onboarding", kind, project, "loader", "import", kind, path)
    together = sum(timings.seconds("onboarding", kind) for kind in files)
    peak = timings.peak_gb("onboarding")
    print(f"| The onboarding's four files | {together:.1f} s | {peak:.2f} GB |")
    timed(timings, "A million customers, CSV", project, "customers", _customers(folder))


def timed(timings: Timings, label: str, project: Path, *words: object) -> None:
    timings.run(label, "", project, "loader", "import", *words)
    print(f"| {label} | {timings.seconds(label, ''):.1f} s | {timings.peak_gb(label):.2f} GB |")


def _unused_inputs(timings: Timings, project: Path) -> None:
    """Against the same build without the models that only imports fill."""
    for _ in range(3):
        timings.run("all models", "", project, "dbt", "build")
        timings.run("no inputs", "", project, "dbt", "build", "--exclude", "tag:imports")
    share = timings.seconds("all models", "") / timings.seconds("no inputs", "") - 1
    print(f"\nInputs that were never imported add {share:.0%} to a build.")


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
