"""Imports other people's files, and compares the results with figures counted another way.

Run as `python -m tools.check_samples REFERENCE`, where REFERENCE has the folder `samples`.
To cover another of its folders, add a function to `CHECKS`.
"""

import csv
import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from typer.testing import CliRunner

from loader.cli import application
from loader.demo import feed
from tools import travel_samples

SETTINGS = """
[mappings.gls]
encoding = "windows-1252"

[mappings.uk_credit_card]
header = ["Date Processed", "Description", "Amount", "Direction"]
"""
MAPPED = {"gls", "uk_credit_card"}
NOT_BOOKED = "The bank has not booked it."
# A file, what is wrong with its result, and a remark.
Verdict = tuple[str, list[str], str]


def loader(*words: object) -> str:
    """Runs in this process, for speed, and never on the developer's own data folder."""
    runner = CliRunner(env={"LOADER_DATA_DIR": "data"})
    return runner.invoke(application(), list(map(str, words)), catch_exceptions=False).stdout


def dry_run(kind: str, path: Path, *options: str) -> Any:
    return json.loads(loader("import", kind, path, "--dry-run", "--json", *options))


def bank_statements(samples: Path) -> Iterator[Verdict]:
    with (samples / "expected.csv").open(newline="", encoding="utf-8") as text:
        for expected in csv.DictReader(text):
            yield expected["file"], *_bank_statement(samples / expected["file"], expected)


def _bank_statement(path: Path, expected: dict[str, str]) -> tuple[list[str], str]:
    options = ["--mapping", path.stem] if path.stem in MAPPED else []
    faults, remarks = [], ["with a mapping"] if options else []
    result = dry_run("bank-statement", path, *options)
    if expected["balance_holds"] == "no":
        if (result["error"] or {}).get("code") != "IMPORT_TOTAL_MISMATCH":
            faults.append("it was not refused as unbalanced")
        result = dry_run("bank-statement", path, *options, "--accept-mismatch", "A sample")
        remarks.append("refused until overridden")
    if result["error"]:
        return [*faults, str(result["error"])], ""
    rows = result["rows"]
    if "pending" in expected["method"].lower():
        pending = [row for row in result["quarantined"] if row["_reason"] == NOT_BOOKED]
        remarks.append(f"counting {len(pending)} pending rows from the quarantine")
        rows += pending
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for row in rows:
        sums[row["currency_code"]] += Decimal(row["amount"])
    stated = dict(pair.split(":") for pair in expected["sum_by_currency"].split())
    figures: dict[str, tuple[object, object]] = {
        "count": (len(rows), int(expected["transactions"])),
        "sum": (sum(sums.values()), Decimal(expected["signed_sum"])),
        **{code: (sums.get(code), Decimal(total)) for code, total in stated.items()},
    }
    faults += [f"{name} is {got}, not {due}" for name, (got, due) in figures.items() if got != due]
    return faults, ", ".join(remarks)


def sanctions(samples: Path) -> Iterator[Verdict]:
    for path in sorted((samples / "sanctions").iterdir()):
        yield f"sanctions/{path.name}", *_watchlist(path)


def _watchlist(path: Path) -> tuple[list[str], str]:
    """Entries and aliases are counted by patterns over the text, with no parser."""
    text, result, remark = path.read_text("utf-8"), dry_run("watchlist", path), ""
    if "add" in path.stem:
        is_refused = "holds addresses" in str(result["error"])
        return [] if is_refused else ["it was not refused"], "refused, since it has no names"
    patterns = {
        "entries": r'<sdnEntry>|<INDIVIDUAL>|<ENTITY>|^\d+,"',
        "aliases": r'<aka>|<(?:ALIAS_NAME|NAME_ORIGINAL_SCRIPT)>\s*[^<\s]|^\d+,\d+,"',
    }
    due = Counter({name: len(re.findall(each, text, re.M)) for name, each in patterns.items()})
    stated = re.search(r"<Record_Count>(\d+)", text)
    if stated and int(stated[1]) != due["entries"]:
        if (result["error"] or {}).get("code") != "IMPORT_TOTAL_MISMATCH":
            return ["it was not refused as cut short"], ""
        result = dry_run("watchlist", path, "--accept-mismatch", "A sample")
        remark = ", refused until overridden"
    if result["error"]:
        return [str(result["error"])], ""
    got = Counter("entries" if r["name_type"] == "primary" else "aliases" for r in result["rows"])
    faults = [f"{got[name]} {name}, not {due[name]}" for name in due if got[name] != due[name]]
    return faults, f"{due['entries']} entries, {due['aliases']} aliases{remark}"


def travel_documents(samples: Path) -> Iterator[Verdict]:
    for name in sorted([*travel_samples.READ, *travel_samples.REFUSED]):
        result = dry_run("travel-documents", samples / name)
        yield name, travel_samples.faults(name, result), "refused" if result["error"] else ""


CHECKS: list[Callable[[Path], Iterator[Verdict]]] = [bank_statements, sanctions, travel_documents]


def check(samples: Path) -> int:
    """Run in an empty folder. Returns the number of files whose results are wrong."""
    Path("loader.toml").write_text(SETTINGS)
    Path("feed").mkdir()
    feed.write(Path("feed"), bookings=5, nights=0, seed=1, end=date(2026, 1, 1))
    loader("pull", "--source", "feed")
    wrong = total = 0
    for each in CHECKS:
        for name, faults, remark in each(samples):
            print(f"{'WRONG' if faults else 'ok':5} {name}  {'; '.join(faults) or remark}".rstrip())
            wrong, total = wrong + bool(faults), total + 1
    print(f"{total - wrong} of {total} files agree.")
    return wrong


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    reference = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        sys.exit(check(reference / "samples") > 0)
