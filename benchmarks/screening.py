"""Times the screening of a million customers against 20,000 entries, and of a night's new ones."""

from __future__ import annotations

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path

import duckdb

from benchmarks.names import Names
from benchmarks.setting import heading, row
from benchmarks.timing import Timings
from loader.dbt_runner import installing
from loader.demo import feed
from loader.demo.simulation import Export
from loader.landing.datasets import DATASETS

START = date(2026, 8, 1)
MODELS = ("int_listed_words", "int_screening_matches")
PLANTED = 500
# A given and a family name. A company has only the second.
Name = tuple[str, str]


def measure(timings: Timings, work: Path, customers: int = 1_000_000) -> None:
    """`work` is a folder that does not exist yet."""
    installing.init(work)
    names = Names(seed=1)
    entries = [
        names.person(names.random.choice([0, 1, 1, 2])) if n % 2 else ("", names.company())
        for n in range(20_000)
    ]
    feed.write(work / "feed", bookings=1, nights=0, seed=1, end=START)
    timings.run("pull", "", work, "loader", "pull", "--source", "feed")
    _pull(timings, work, 1, [*_customers(names, "old", customers), *_planted(names, entries)])
    heading("Screening", "Time", "Peak memory")
    timings.run("first build", "", work, "dbt", "run", "--select", "+screening_candidates")
    _screen(timings, work, "With no watchlist")
    path = _write_sdn(work / "sdn.xml", names, entries)
    label = f"Importing `sdn.xml`, {path.stat().st_size / 1e6:.0f} MB"
    timings.run(label, "", work, "loader", "import", "watchlist", path)
    row(label, f"{timings.seconds(label, ''):.1f} s", f"{timings.peak_gb(label):.2f} GB")
    _screen(timings, work, f"{customers:,} customers, after a refresh")
    _pull(timings, work, 2, _customers(names, "new", 2_000))
    _screen(timings, work, "A night's 2,000 new customers")
    _report(work)


def _customers(names: Names, prefix: str, count: int) -> Iterator[tuple[str, Name]]:
    return ((f"{prefix}-{n}", names.person(n % 10 == 0)) for n in range(count))


def _planted(names: Names, entries: list[Name]) -> Iterator[tuple[str, Name]]:
    """Each one's ID is the kind of variant and its entry."""

    def slip(given: str, family: str) -> Name:
        return given, names.misspelled(family)

    variants: dict[str, Callable[[str, str], Name]] = {
        "Accents and case": lambda given, family: (given.upper(), family.replace("a", "á")),
        "Word order": lambda given, family: (family, given),
        "No middle names": lambda given, family: (given.split()[0], family),
        "A slip in the family name": slip,
        "No middle names, and a slip": lambda given, family: slip(given.split()[0], family),
        "Another legal form": lambda _, company: ("", f"{company.rpartition(' ')[0]}, Inc"),
    }
    for kind, vary in variants.items():
        fitting = [
            n
            for n, (given, _) in enumerate(entries)
            if bool(given) != ("legal" in kind) and (" " in given or "middle" not in kind)
        ]
        for n in names.random.sample(fitting, PLANTED):
            yield f"{kind}:{n}", vary(*entries[n])


def _write_sdn(path: Path, names: Names, entries: list[Name]) -> Path:
    """Each entry has an alias, and as much else as a real one."""
    rest = "<address><uid>1</uid><city>Port</city><country>Nowhere</country></address>" * 12
    with path.open("w", encoding="utf-8") as file:
        file.write('<sdnList xmlns="http://tempuri.org/sdnList.xsd"><publshInformation>')
        file.write(f"<Record_Count>{len(entries)}</Record_Count></publshInformation>\n")
        for n, (given, family) in enumerate(entries):
            alias = names.person(1) if given else ("", names.company())
            own, other = (
                f"<firstName>{first}</firstName><lastName>{last}</lastName>"
                for first, last in ((given, family), alias)
            )
            file.write(
                f"<sdnEntry><uid>{n}</uid>{own}"
                f"<sdnType>{'Individual' if given else 'Entity'}</sdnType>"
                f"<akaList><aka>{other}</aka></akaList>"
                f"<addressList>{rest}</addressList></sdnEntry>\n"
            )
        file.write("</sdnList>")
    return path


def _pull(timings: Timings, work: Path, night: int, customers: Iterable[tuple[str, Name]]) -> None:
    rows = [{"customerId": key, "firstName": a, "lastName": b} for key, (a, b) in customers]
    with (path := work / "customers.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(DATASETS["customers"].columns))
        writer.writeheader()
        writer.writerows(rows)
    export = Export(
        end=START + timedelta(night),
        is_bootstrap=False,
        parts={"customers": [path]},
        records=Counter(customers=len(rows)),
    )
    feed.write_index(work / "feed", [feed.publish(work / "feed", export, seed=1)])
    timings.run("pull", "", work, "loader", "pull", "--source", "feed")


def _screen(timings: Timings, work: Path, label: str) -> None:
    """The time is that of the two models that screen, as dbt reports it."""
    timings.run(label, "", work, "dbt", "run", "--select", "+screening_candidates")
    results = json.loads((work / "target/run_results.json").read_bytes())["results"]
    seconds = sum(each["execution_time"] for each in results if each["unique_id"].endswith(MODELS))
    row(label, f"{seconds:.1f} s", f"{timings.peak_gb(label):.2f} GB")


def _report(work: Path) -> None:
    with duckdb.connect(str(work / "data/warehouse.duckdb"), read_only=True) as connection:
        found = connection.execute(
            """
            select split_part(customer_id, ':', 1), count(*) from compliance.screening_candidates
            where split_part(customer_id, ':', 2) = listing_id group by all order by 2 desc, 1
            """
        ).fetchall()
        others = connection.execute(
            """
            select lowest, count(*), count(distinct customer_id)
            from compliance.screening_candidates
            join (values (100), (90), (80)) as scores (lowest) on match_score >= lowest
            where ':' not in customer_id group by all order by 1 desc
            """
        ).fetchall()
    heading("Planted variant", "Found")
    for kind, count in found:
        row(kind, f"{count / PLANTED:.1%}")
    heading("Score, among the other customers", "Candidates", "Customers")
    for lowest, candidates, customers in others:
        row(f"{lowest} or more", f"{candidates:,}", f"{customers:,}")
