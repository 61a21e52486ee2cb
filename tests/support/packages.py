"""Builds DataBridge packages by hand, so that a test shows only the values it cares about."""

import csv
import hashlib
import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

from loader.landing.datasets import DATASETS

NOON = "2026-08-01T12:00:00-07:00"


def booking(key, total="100.00", **fields):
    amounts = {"subtotalAmount": total, "taxAmount": "0", "totalAmount": total}
    usual = {"bookingStatus": "confirmed", "bookedAt": NOON, "currencyCode": "CAD"}
    return {"bookingId": key, "balanceDueAmount": total} | amounts | usual | fields


def item(booking_id, key="", subtotal="100.00", **fields):
    usual = {"customerSequence": "1", "itemStatus": "active", "quantity": "1", "taxAmount": "0"}
    own = {"bookingId": booking_id, "lineItemId": key, "subtotalAmount": subtotal}
    return own | usual | {"currencyCode": "CAD"} | fields


def tax(booking_id, name="GST", amount="5.00"):
    return {"bookingId": booking_id, "taxName": name, "amount": amount}


def payment(booking_id, key="", amount="100.00", **fields):
    own = {"bookingId": booking_id, "transactionId": key, "amount": amount, "occurredAt": NOON}
    usual = {"ledgerEntry": "credit", "transactionStatus": "completed", "currencyCode": "CAD"}
    return own | usual | {"transactionMethodName": "Credit Card"} | fields


def customer(key, **fields):
    return {"customerId": key, "lastName": f"Surname{key}", "email": f"{key}@example.com"} | fields


def csv_bytes(dataset, rows, header=None, **dialect):
    text = io.StringIO()
    columns = header or list(DATASETS[dataset].columns)
    writer = csv.DictWriter(text, columns, extrasaction="ignore", **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def sha256(data):
    return hashlib.sha256(data).hexdigest()


class Package:
    """Edit any attribute before the feed is published.

    `header` goes in both the index and the manifest. `files` maps a name to its bytes and record
    count. `listing`, `manifest` and `entries[name]` override what is computed for the index, the
    manifest and one of its files. `extra` members go in the ZIP only. `data` replaces the ZIP.
    """

    def __init__(self, header, rows):
        self.header, self.rows = header, rows
        self.files = {f"{name}.csv": (csv_bytes(name, r), len(r)) for name, r in rows.items()}
        self.listing, self.manifest, self.entries, self.extra, self.data = {}, {}, {}, [], None

    @property
    def id(self):
        return self.header["packageId"]

    @property
    def name(self):
        return f"{sha256(self.id.encode())[:12]}.zip"

    def zipped(self):
        if self.data is not None:
            return self.data
        entries = [
            {"name": name, "datasetVersion": self.header["schemaVersion"], "recordCount": count}
            | {"sizeBytes": len(data), "sha256": sha256(data)}
            | self.entries.get(name, {})
            for name, (data, count) in self.files.items()
        ]
        manifest = json.dumps(self.header | {"files": entries} | self.manifest)
        members = [(name, data) for name, (data, _) in self.files.items()]
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in [("manifest.json", manifest), *members, *self.extra]:
                info = zipfile.ZipInfo(name) if isinstance(name, str) else name
                archive.writestr(info, data, zipfile.ZIP_DEFLATED, 1)
        return buffer.getvalue()


class Feed:
    """One organization's packages, a night apart. Rows are passed by dataset: `bookings=[...]`."""

    def __init__(self, folder, organization_id="1", start=None, **organization):
        self.folder, self.packages, self.cursor = folder, [], None
        self.start = start or datetime(2026, 8, 2, 7, tzinfo=UTC)
        self.organization = {"organizationId": organization_id, "currencyCode": "CAD"}
        self.organization |= {"timeZone": "America/Vancouver"} | organization

    def bootstrap(self, end=None, **rows):
        return self._add("bootstrap", None, end, rows)

    def daily(self, end=None, **rows):
        return self._add("daily", self.cursor.isoformat(), end, rows)

    def _add(self, kind, previous, end, rows):
        self.cursor = end or (self.cursor + timedelta(days=1) if self.cursor else self.start)
        header = {
            "packageId": f"p{len(self.packages) + 1}",
            "exportType": kind,
            "schemaVersion": "1.1.0",
            "exportPeriod": {"start": previous, "end": self.cursor.isoformat()},
            "previousCursor": previous,
        }
        empty = {name: [] for name in DATASETS} | {"organization": [dict(self.organization)]}
        self.packages.append(Package(header, empty | rows))
        return self.packages[-1]

    def publish(self, *only):
        """Write the ZIPs and an index of them, newest first. Returns the folder."""
        self.folder.mkdir(parents=True, exist_ok=True)
        index = []
        for package in only or self.packages:
            data = package.zipped()
            (self.folder / package.name).write_bytes(data)
            found = {"url": package.name, "sizeBytes": len(data), "sha256": sha256(data)}
            index.insert(0, package.header | found | package.listing)
        (self.folder / "manifest.json").write_text(json.dumps({"packages": index}))
        return self.folder
