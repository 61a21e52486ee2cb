"""A bad package is refused whole, with its place named and none of its contents shown."""

import stat
import struct
import zipfile
from datetime import UTC, datetime

import pytest

from support.packages import booking, csv_bytes, customer, item, payment, sha256

HEADER = csv_bytes("customers", [])
ROW = b"1,,,SECRET,,,,,,,,,\r\n"


def place(error):
    return tuple(error.get(key) for key in ("package", "file", "row", "column"))


def test_a_bad_night_lands_nothing_and_earlier_nights_stay(product, feed, refused):
    feed.bootstrap(bookings=[booking("1")])
    bad = feed.daily(
        bookings=[booking("2")],
        customers=[customer("1", lastName="SECRET")],
        booking_items=[item("2", quantity="SECRET")],
    )
    feed.daily(bookings=[booking("3")])
    error = refused(feed.publish(), "VALUE_INVALID", kept=["p1"])
    assert place(error) == ("p2", "booking_items.csv", 1, "quantity")
    assert product.landed() == (2, 1)
    first, second = datetime(2026, 8, 2, 7, tzinfo=UTC), datetime(2026, 8, 3, 7, tzinfo=UTC)
    assert product.query("select cursor_at from ops.cursors") == [(first,)]
    assert product.query(
        "select package_id, export_type, schema_version, download_result, validation_result, "
        "source_count, loaded_count, processing_result from ops.attempts order by attempt_id"
    ) == [
        ("p1", "bootstrap", "1.1.0", "verified", "passed", 2, 2, "committed"),
        ("p2", "daily", "1.1.0", "verified", "failed", 4, 0, "failed"),
    ]
    assert product.query(
        "select sha256, period_start, period_end, previous_cursor, committed_cursor, "
        "processed_at >= started_at from ops.attempts where package_id = 'p2'"
    ) == [(sha256(bad.zipped()), first, second, first, first, True)]


@pytest.mark.parametrize(
    ("dataset", "row", "column", "value"),
    [
        ("booking_items", item, "quantity", "1_000"),
        ("booking_items", item, "internetBooked", "y"),
        ("booking_items", item, "travelDate", "infinity"),
        ("booking_items", item, "bookingId", ""),
        ("bookings", booking, "bookingId", "  "),
        ("bookings", booking, "totalAmount", "1.0000005"),
        ("bookings", booking, "bookedAt", "2026-08-31T23:30:00"),
        ("booking_transactions", payment, "exchangeRate", "1.0000000000000000001"),
    ],
)
def test_a_value_that_a_cast_would_bend_is_refused(feed, refused, dataset, row, column, value):
    feed.bootstrap(**{dataset: [row("1"), row("2") | {column: value}]})
    assert place(refused(feed.publish(), "VALUE_INVALID")) == ("p1", f"{dataset}.csv", 2, column)


def test_an_unknown_time_zone_is_refused(feed, refused):
    feed.organization["timeZone"] = "Mars/Olympus"
    feed.bootstrap()
    assert place(refused(feed.publish(), "VALUE_INVALID"))[1:] == (
        "organization.csv",
        1,
        "timeZone",
    )


def test_a_fraction_far_down_a_file_is_refused(feed, refused):
    feed.bootstrap(booking_items=[item("1")] * 30_000 + [item("1", quantity="1.5")])
    assert refused(feed.publish(), "VALUE_INVALID")["row"] == 30_001


def test_conflicting_rows_for_one_key_are_refused(feed, refused):
    feed.bootstrap(customers=[customer("1"), customer("2"), customer("1", phone="SECRET")])
    error = refused(feed.publish(), "DUPLICATE_KEY")
    assert place(error) == ("p1", "customers.csv", 3, "customerId")


@pytest.mark.parametrize(
    ("data", "code", "row"),
    [
        (b"", "IMPORT_SCHEMA_MISMATCH", None),
        (ROW + ROW, "IMPORT_SCHEMA_MISMATCH", None),
        (HEADER.replace(b",sourceCreatedAt", b"") + ROW, "IMPORT_SCHEMA_MISMATCH", None),
        (HEADER.replace(b"\r", b",EMAIL\r"), "IMPORT_SCHEMA_MISMATCH", None),
        (HEADER.replace(b"\r", b",_row\r"), "IMPORT_SCHEMA_MISMATCH", None),
        (HEADER + ROW + b"2,SECRET\r\n", "IMPORT_SCHEMA_MISMATCH", 2),
        (HEADER + ROW + b"2,,,,,,1 SECRET St, Apt 4,,,,,,x\r\n", "IMPORT_SCHEMA_MISMATCH", 2),
        (HEADER + ROW + b"2,,,,,,1 SECRET St, Apt 4,,Banff,,,,\r\n", "IMPORT_SCHEMA_MISMATCH", 2),
        (HEADER + ROW + b'2,,,"SECRET,,,,,,,,,\r\n', "IMPORT_SCHEMA_MISMATCH", 2),
        (HEADER + ROW + b"2,,,SECRET\xe9,,,,,,,,,\r\n", "IMPORT_ENCODING_INVALID", 2),
        ((HEADER + ROW).decode().encode("utf-16"), "IMPORT_ENCODING_INVALID", "header"),
        (HEADER + ROW + ROW.replace(b"SECRET", b"SECRET" * 350_000), "IMPORT_FILE_TOO_LARGE", 2),
        (HEADER + ROW, "RECORD_COUNT_MISMATCH", None),
    ],
    ids=lambda value: f"{len(value)} bytes" if isinstance(value, bytes) else None,
)
def test_a_malformed_file_is_refused(feed, refused, data, code, row):
    feed.bootstrap().files["customers.csv"] = data, 2
    assert place(refused(feed.publish(), code))[:3] == ("p1", "customers.csv", row)


@pytest.mark.parametrize(
    ("part", "change", "code"),
    [
        ("listing", {"sha256": "0" * 64}, "PACKAGE_CHECKSUM_MISMATCH"),
        ("listing", {"sizeBytes": 7}, "PACKAGE_CHECKSUM_MISMATCH"),
        ("listing", {"sizeBytes": 10**12}, "IMPORT_FILE_TOO_LARGE"),
        ("header", {"schemaVersion": "2.0.0"}, "SCHEMA_VERSION_UNSUPPORTED"),
        ("manifest", {"packageId": "other"}, "MANIFEST_INVALID"),
        ("manifest", {"files": []}, "MANIFEST_INVALID"),
        ("manifest", {"files": "SECRET"}, "MANIFEST_INVALID"),
        ("entries", {"taxes.csv": {"name": "absent.csv"}}, "MANIFEST_INVALID"),
        ("entries", {"agents.csv": {"name": "taxes.csv"}}, "MANIFEST_INVALID"),
        ("entries", {"taxes.csv": {"sha256": "0" * 64}}, "FILE_CHECKSUM_MISMATCH"),
        ("entries", {"taxes.csv": {"sizeBytes": 1}}, "FILE_CHECKSUM_MISMATCH"),
        ("entries", {"taxes.csv": {"datasetVersion": "2.0.0"}}, "SCHEMA_VERSION_UNSUPPORTED"),
    ],
)
def test_a_package_unlike_its_description_is_refused(feed, refused, part, change, code):
    getattr(feed.bootstrap(customers=[customer("SECRET")]), part).update(change)
    assert refused(feed.publish(), code)["package"] == "p1"


@pytest.mark.parametrize(
    "index", [b"<p>SECRET", b'{"packages": ["SECRET"]}', b"[" * 9_999, b"\xff"]
)
def test_an_unreadable_index_is_refused(tmp_path, refused, index):
    (tmp_path / "index.json").write_bytes(index)
    refused(tmp_path / "index.json", "MANIFEST_INVALID")


def link():
    member = zipfile.ZipInfo("link.csv")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize("member", ["../out.csv", "..\\out.csv", "C:out.csv", "TAXES.csv", link()])
def test_an_unsafe_member_is_refused_even_if_unlisted(tmp_path, feed, refused, member):
    feed.bootstrap().extra.append((member, b"x"))
    refused(feed.publish(), "MANIFEST_INVALID")
    assert not list(tmp_path.rglob("*out.csv"))


def test_a_package_that_expands_past_the_limit_is_refused(product, feed, refused):
    product.configure("[limits]\nexpanded_mb = 0.001")
    feed.bootstrap()
    refused(feed.publish(), "IMPORT_FILE_TOO_LARGE")


@pytest.mark.parametrize(
    ("stated", "code"), [(50, "FILE_CHECKSUM_MISMATCH"), (70_000_000, "IMPORT_FILE_TOO_LARGE")]
)
def test_a_member_that_lies_about_its_size_is_refused(feed, refused, stated, code):
    package = feed.bootstrap()
    package.entries["agents.csv"] = {"sizeBytes": stated}
    data = bytearray(package.zipped())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, stated)
    package.data = bytes(data)
    refused(feed.publish(), code)


@pytest.mark.parametrize("code", ["PACKAGE_CHECKSUM_MISMATCH", "MANIFEST_INVALID"])
def test_a_zip_that_was_copied_in_part_is_to_be_copied_again(feed, refused, code):
    package = feed.bootstrap()
    (feed.publish() / package.name).write_bytes(package.zipped()[:2000])
    if code == "MANIFEST_INVALID":
        (feed.folder / "manifest.json").unlink()
    assert refused(feed.folder, code)["advice"].startswith("Copy the ZIP into the folder again.")


def test_a_truncated_zip_is_refused(feed, refused):
    package = feed.bootstrap()
    package.data = package.zipped()[:-40]
    refused(feed.publish(), "MANIFEST_INVALID")


@pytest.mark.parametrize(("name", "header"), [("bookingItems", ["bookingId"]), ("lines", None)])
def test_a_renamed_dataset_is_not_taken_for_a_new_one(feed, refused, name, header):
    feed.bootstrap()
    package = feed.daily(bookings=[booking("1")])
    del package.files["booking_items.csv"]
    package.files[f"{name}.csv"] = csv_bytes("booking_items", [], header), 0
    error = refused(feed.publish(), "IMPORT_SCHEMA_MISMATCH", kept=["p1"])
    assert (error["file"], "no booking_items.csv" in error["cause"]) == (f"{name}.csv", True)


def test_a_damaged_member_is_named(feed, refused):
    package = feed.bootstrap()
    data = bytearray(package.zipped())
    data[data.index(b"agents.csv") + 20] ^= 0xFF
    package.data = bytes(data)
    assert refused(feed.publish(), "FILE_CHECKSUM_MISMATCH")["file"] == "agents.csv"
