import csv
import hashlib
import io
import json
import zipfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from statistics import mean, median
from zoneinfo import ZoneInfo

import pytest

from loader.demo import feed, simulation
from loader.landing.datasets import DATASETS

ZONE = ZoneInfo("America/Vancouver")
# The clocks went back on 2 November 2025.
SMALL = {"bookings": 4000, "nights": 12, "seed": 3, "end": date(2025, 11, 6)}


@dataclass
class Package:
    manifest: dict
    rows: dict[str, list[dict[str, str]]]

    @property
    def end(self):
        return datetime.fromisoformat(self.manifest["exportPeriod"]["end"])

    def by_booking(self, dataset):
        grouped = defaultdict(list)
        for row in self.rows[dataset]:
            grouped[row["bookingId"]].append(row)
        return grouped

    def values(self, dataset, column):
        return {row[column] for row in self.rows[dataset]}


def written(folder, **arguments):
    """Write a feed and read it back, checking each size, checksum, header and count."""
    feed.write(folder, **SMALL | arguments)
    packages = []
    for listing in json.loads((folder / "manifest.json").read_bytes())["packages"]:
        path = folder / listing.pop("url")
        assert measured(path.read_bytes()) == (listing.pop("sizeBytes"), listing.pop("sha256"))
        with zipfile.ZipFile(path) as archive:
            package = Package(json.loads(archive.read("manifest.json")), {})
            assert package.manifest["metadata"] == {"bridgeheadDemo": True}
            assert listing.items() <= package.manifest.items()
            for entry, (name, dataset) in zip(
                package.manifest["files"], DATASETS.items(), strict=True
            ):
                data = archive.read(entry["name"])
                assert measured(data) == (entry["sizeBytes"], entry["sha256"])
                rows = csv.DictReader(io.StringIO(data.decode(), newline=""))
                assert rows.fieldnames == list(dataset.columns)
                package.rows[name] = list(rows)
                assert len(package.rows[name]) == entry["recordCount"]
        packages.append(package)
    return packages


def measured(data):
    return len(data), hashlib.sha256(data).hexdigest()


def total(rows, column, **wanted):
    return sum(Decimal(row[column]) for row in rows if wanted.items() <= row.items())


def state(packages):
    """Each booking's header and children, as a consumer holds them after these packages."""
    held = {}
    for package in packages:
        for name in ("bookings", "booking_items", "taxes", "booking_transactions"):
            grouped = package.by_booking(name)
            held |= {(name, key): grouped[key] for key in package.values("bookings", "bookingId")}
    return held


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    return written(tmp_path_factory.mktemp("feed"))


def test_the_same_arguments_give_the_same_files_whatever_the_batch_size(
    packages, tmp_path, monkeypatch
):
    monkeypatch.setattr(simulation, "BATCH_BOOKINGS", 2500)
    assert [p.manifest for p in written(tmp_path)] == [p.manifest for p in packages]


def test_another_seed_gives_other_bookings(packages, tmp_path):
    [bootstrap] = written(tmp_path, seed=4, nights=0, end=date(2025, 10, 25))
    assert bootstrap.rows["bookings"] != packages[0].rows["bookings"]


def test_cursors_chain_at_local_midnight_across_a_clock_change(packages):
    ends = [package.end for package in packages]
    assert [p.manifest["exportType"] for p in packages] == ["bootstrap"] + ["daily"] * 12
    assert ends[-1] == datetime(2025, 11, 6, tzinfo=ZONE)
    assert {end.astimezone(ZONE).time() for end in ends} == {time()}
    assert [datetime.fromisoformat(p.manifest["previousCursor"]) for p in packages[1:]] == ends[:-1]
    assert max(later - earlier for earlier, later in pairwise(ends)) == timedelta(hours=25)


def test_headers_add_up_to_the_cent(packages):
    for package in packages:
        items, taxes = package.by_booking("booking_items"), package.by_booking("taxes")
        payments = package.by_booking("booking_transactions")
        for booking in package.rows["bookings"]:
            key = booking["bookingId"]
            subtotal = total(items[key], "subtotalAmount", itemStatus="active")
            tax = total(items[key], "taxAmount", itemStatus="active")
            paid, refunded = (
                total(payments[key], "amount", transactionStatus="completed", ledgerEntry=entry)
                for entry in ("credit", "debit")
            )
            assert Decimal(booking["subtotalAmount"]) == subtotal
            assert Decimal(booking["taxAmount"]) == tax == total(taxes[key], "amount")
            assert Decimal(booking["totalAmount"]) == subtotal + tax
            assert Decimal(booking["balanceDueAmount"]) == subtotal + tax - paid + refunded
            if booking["bookingStatus"] == "cancelled":
                assert booking["cancelledAt"] and paid - refunded == subtotal + tax


def test_timestamps_are_local_and_only_departures_follow_the_cursor(packages):
    for package in packages:
        for name, dataset in DATASETS.items():
            for column in (key for key, c in dataset.columns.items() if c.type == "timestamp"):
                for text in package.values(name, column) - {""}:
                    instant = datetime.fromisoformat(text)
                    assert instant.astimezone(ZONE).isoformat() == text
                    assert column == "serviceStartAt" or instant < package.end


def test_a_daily_package_sends_bookings_that_changed_in_its_period(packages):
    for night, package in enumerate(packages[1:], 1):
        for text in package.values("bookings", "lastDateModifiedAt"):
            assert datetime.fromisoformat(text) >= datetime.fromisoformat(
                package.manifest["previousCursor"]
            ), night
    assert len(packages[0].rows["bookings"]) == 4000
    resent = set().union(*(p.values("bookings", "bookingId") for p in packages[1:]))
    assert resent & packages[0].values("bookings", "bookingId")


def test_a_resent_booking_keeps_its_earlier_transactions(packages):
    before, after = state(packages[:1]), state(packages)
    for (name, key), rows in before.items():
        if name == "booking_transactions":
            assert after[name, key][: len(rows)] == rows


def test_a_daily_package_holds_exactly_the_references_that_it_needs(packages):
    for package in packages:
        for name in ("customers", "offerings", "price_codes", "channels"):
            [key] = DATASETS[name].key
            sent, needed = package.values(name, key), package.values("booking_items", key)
            assert len(sent) == len(package.rows[name])
            assert (
                sent >= needed if package.manifest["exportType"] == "bootstrap" else sent == needed
            )
        for name in ("organization", "agents"):
            assert package.rows[name] == packages[0].rows[name]


def test_transactions_are_positive_exactly_converted_and_within_the_gifts_sold(packages):
    payments, items = (packages[0].rows[name] for name in ("booking_transactions", "booking_items"))
    assert min(Decimal(row["amount"]) for row in payments) > 0
    converted = [row for row in payments if row["exchangeRate"]]
    assert converted
    for row in converted:
        expected = Decimal(row["amount"]) * Decimal(row["exchangeRate"])
        assert Decimal(row["processedAmount"]) == expected
    redeemed = total(payments, "amount", transactionMethodName="Gift Certificate")
    assert 0 < redeemed < total(items, "subtotalAmount", offeringId="gift_certificate:601")


def test_the_history_has_every_kind_of_row(packages):
    values = packages[0].values
    assert len({key.split(":")[0] for key in values("booking_items", "offeringId")}) == 6
    assert len(values("booking_transactions", "transactionMethodName")) == 6
    assert values("booking_transactions", "transactionStatus") == {"completed", "pending", "failed"}
    assert values("booking_items", "customerSequence") == {"1", "2"}
    assert values("taxes", "taxName") == {"GST", "PST"}
    assert "" in values("booking_items", "lineItemId")
    assert (
        {""} < values("booking_items", "parentLineItemId") < values("booking_items", "lineItemId")
    )


def test_travel_peaks_in_summer_grows_and_is_booked_ahead(packages):
    trips = [row for row in packages[0].rows["booking_items"] if row["adults"]]
    months = Counter(row["travelDate"][:7] for row in trips)
    assert months["2025-07"] > months["2023-07"] > 3 * months["2025-01"]
    leads = [
        (
            date.fromisoformat(row["travelDate"]) - date.fromisoformat(row["sourceCreatedAt"][:10])
        ).days
        for row in trips
    ]
    assert min(leads) == 0 < median(leads) < mean(leads)
    assert max(months) > "2026-05"


@pytest.mark.parametrize(("bookings", "changes"), [(1, 200), (4000, 0)])
def test_changes_sets_the_size_of_a_daily_package(tmp_path, bookings, changes):
    packages = written(tmp_path, bookings=bookings, nights=3, changes=changes)
    sizes = [len(package.rows["bookings"]) for package in packages]
    assert sizes == [bookings, *[pytest.approx(changes, rel=0.2)] * 3]
    assert len(list(tmp_path.iterdir())) == 5
