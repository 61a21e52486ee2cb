"""Reads exported files as the accounting systems would, knowing nothing of how they were made."""

import csv
import io
import json
import zipfile
from collections import Counter, namedtuple
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

JOURNALS = ["d365-finance", "business-central", "xero", "quickbooks"]
# The random organizations that the shared history exports to each target. org4 goes by booking.
EXPORTED = {
    "d365-finance": ["org2", "org4"],
    "business-central": ["org4"],
    "xero": ["org2"],
    "quickbooks": ["org4"],
}


class Line(namedtuple("Line", "file voucher date account currency amount rate", defaults=[1])):
    @property
    def month(self):
        return self.date[:7]

    @property
    def home(self):
        return (self.amount * self.rate).quantize(Decimal("0.01"), ROUND_HALF_UP)


def table(data, encoding="utf-8-sig"):
    return list(csv.DictReader(io.StringIO(data.decode(encoding), newline="")))


def rows(folder, part="journal"):
    """Each row of the part, with its file's name."""
    for path in sorted(folder.glob("batch-*")):
        found = []
        if path.suffix == ".zip":
            member = "General journal.csv" if part == "journal" else "Customers V3.csv"
            with zipfile.ZipFile(path) as package:
                if member in package.namelist():
                    found = table(package.read(member), "utf-16")
        elif ("journal" in path.name) == (part == "journal"):
            data = path.read_bytes()
            found = table(data) if path.suffix == ".csv" else json.loads(data, parse_float=Decimal)
        yield from ((path.name, row) for row in found)


def lines(folder, target):
    return [Line(name, *_READERS[target](row)) for name, row in rows(folder)]


def brief(found):
    return [(line.voucher, line.date, line.account, str(line.amount)) for line in found]


def customers(folder):
    return [row for _, row in rows(folder, "customers")]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("batch-*")}


def sums(found, *by, of="amount"):
    totals = Counter()
    for line in found:
        totals[tuple(getattr(line, name) for name in by)] += getattr(line, of)
    return {key: total for key, total in totals.items() if total}


def folder_of(project, number):
    [folder] = project.data.glob(f"exports/*/batch-{number:05}")
    return folder


def export(project, target, organization, *options):
    """The new batch's number and folder."""
    done = project.loader("export", target, "--organization", organization, "--json", *options)
    number = done.ok().json["batches"][-1]["batch_id"]
    return number, folder_of(project, number)


def in_the_books(project, target, organization):
    """Every line in the target's folder, as if each file that is there had been imported."""
    listed = project.loader("batch", "list", "--target", target, "--json").ok().json["batches"]
    numbers = [batch["batch_id"] for batch in listed if batch["organization_id"] == organization]
    return [line for number in numbers for line in lines(folder_of(project, number), target)]


def _day(text, pattern):
    return datetime.strptime(f"{text}Z", f"{pattern}%z").date().isoformat()


_READERS = {
    "d365-finance": lambda row: (
        row["VOUCHER"],
        row["TRANSDATE"],
        row["ACCOUNTDISPLAYVALUE"],
        row["CURRENCYCODE"],
        Decimal(row["DEBITAMOUNT"]) - Decimal(row["CREDITAMOUNT"]),
        Decimal(row.get("EXCHANGERATE", 100)) / 100,
    ),
    "business-central": lambda row: (
        row["documentNumber"],
        row["postingDate"],
        row["accountNumber"],
        "CAD",
        row["amount"],
    ),
    "xero": lambda row: (
        row["*Narration"].split()[0],
        _day(row["*Date"], "%d/%m/%Y"),
        row["*AccountCode"],
        "CAD",
        Decimal(row["*Amount"]),
    ),
    "quickbooks": lambda row: (
        row["*JournalNo"],
        _day(row["*JournalDate"], "%m/%d/%Y"),
        row["*AccountName"],
        row["Currency"],
        Decimal(row["*Debits"] or 0) - Decimal(row["*Credits"] or 0),
    ),
}
