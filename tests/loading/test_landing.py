"""What a good package leaves in `raw`."""

import pytest

from loader.landing.datasets import DATASETS
from support.packages import booking, csv_bytes, customer, item, tax
from support.product import Product


def test_text_lands_exactly_as_sent_however_late_quotes_appear(product, feed):
    names = ["NULL", "NA", "  Lee ", 'Jo "JJ", Jr', "a\nb", "a\r\nb", "\\N", "#1", "Zoë 山"]
    plain = [customer(f"c{n}") for n in range(30_000)]
    feed.bootstrap(customers=plain + [customer(name, lastName=name) for name in names])
    product.pull(feed)
    found = product.query("select lastName from raw.customers where _row > 30000 order by _row")
    assert found == [(name,) for name in names]


def test_columns_are_matched_by_name(product, feed):
    header = list(reversed(DATASETS["bookings"].columns))
    data = csv_bytes("bookings", [booking("007", "19.990000", taxAmount="5")], header)
    feed.bootstrap().files["bookings.csv"] = data, 1
    product.pull(feed)
    found = product.query("select bookingId, taxAmount, totalAmount, cancelledAt from raw.bookings")
    assert found == [("007", "5", "19.990000", None)]


def test_zero_dates_land_as_sent_and_are_counted_by_column_for_their_own_package(product, feed):
    zeros = ["0000-00-00 00:00:00", "0000-00-00T00:00:00Z"]
    feed.bootstrap(
        bookings=[booking("0"), *(booking(zero, cancelledAt=zero) for zero in zeros)],
        booking_items=[item("0", travelDate="0000-00-00"), item("0", travelDate="0001-01-01")],
    )
    warnings = product.pull(feed).stderr
    assert "bookings.csv: 2 zero dates (0000-00-00) in cancelledAt, read as null." in warnings
    assert "booking_items.csv: 1 zero date (0000-00-00) in travelDate, read as null." in warnings
    assert warnings.count("zero date") == 2
    found = product.query("select cancelledAt from raw.bookings order by _row")
    assert found == [(None,), *((zero,) for zero in zeros)]

    feed.daily(bookings=[booking("0")])
    assert "zero date" not in product.pull(feed).stderr


def test_a_quiet_night_moves_the_cursor_and_removes_nothing(product, feed):
    feed.bootstrap(bookings=[booking("1")])
    feed.daily()
    product.pull(feed)
    assert product.query("select package_id from ops.cursors") == [("p2",)]
    assert product.query("select bookingId from raw.bookings") == [("1",)]


@pytest.mark.parametrize("name", ["bookingId=9", "c0=9", "a[1]*", 'it\'s "{x}" é'])
def test_the_folder_name_changes_nothing(tmp_path, feed, name):
    product = Product(tmp_path / name)
    feed.bootstrap(bookings=[booking("1")])
    source = feed.publish()
    product.loader("pull", "--source", source, env={"LOADER_DATA_DIR": str(product.data)}).ok()
    assert product.query("select bookingId from raw.bookings") == [("1",)]


@pytest.mark.parametrize("name", ["why?", "a\\b"])
def test_a_folder_name_that_duckdb_mishandles_is_refused(tmp_path, feed, name):
    result = Product(tmp_path / name).loader("pull", "--source", feed.publish())
    assert result.status == 1
    assert "in its name" in result.stderr


def test_quotes_inside_an_unquoted_field_are_text(product, feed):
    package = feed.bootstrap()
    package.files["price_codes.csv"] = csv_bytes("price_codes", []) + b'1,12" pizza,\r\n', 1
    product.pull(feed)
    assert product.query("select priceCodeName from raw.price_codes") == [('12" pizza',)]


@pytest.mark.parametrize("name", ["tier", 'a"; drop table x; --', "$1 ? {}", "rowid", "copies"])
def test_new_columns_and_datasets_land_as_text_and_are_reported(product, feed, name):
    feed.bootstrap()
    package = feed.daily()
    package.header["schemaVersion"] = "1.2.0"
    header = [*DATASETS["bookings"].columns, name]
    rows = [booking("1") | {name: "01"}] * 2
    package.files["bookings.csv"] = csv_bytes("bookings", rows, header), 2
    package.files[f"{name}.csv"] = b"id,fee\n007,1.50\n", 1
    result = product.pull(feed)
    assert f"new columns, kept in raw only: {name}." in result.stderr
    assert f"{name}.csv is a new dataset" in result.stderr
    tables = product.tables("ops")
    assert len(tables["ops.packages"]) == 2
    quoted = '"' + name.replace('"', '""') + '"'
    assert product.query(f"select distinct {quoted} from raw.bookings") == [("01",)]
    assert product.query(f"select id, fee from raw.{quoted}") == [("007", "1.50")]


def test_omitted_and_unlisted_files_are_warnings(product, feed):
    package = feed.bootstrap()
    del package.files["taxes.csv"]
    package.extra.append(("taxes.csv", csv_bytes("taxes", [tax("1")])))
    result = product.pull(feed)
    assert "taxes.csv was not sent" in result.stderr
    assert "taxes.csv is not in the manifest" in result.stderr
    assert product.landed() == (1, 1)


def test_a_version_1_0_file_may_lack_all_but_its_key(product, feed):
    package = feed.bootstrap()
    package.files["bookings.csv"] = b"bookingId\n1\n", 1
    package.entries["bookings.csv"] = {"datasetVersion": "1.0.3"}
    assert "lacks columns" in product.pull(feed).stderr
    assert product.query("select bookingId, totalAmount from raw.bookings") == [("1", None)]


def test_orphans_are_quarantined_and_only_keyed_repeats_collapse(product, feed):
    feed.bootstrap(bookings=[booking("1")] * 3, taxes=[tax("1"), tax("1"), tax("2")])
    product.pull(feed)
    assert product.query("select dataset, file_row from ops.quarantine") == [("taxes", 3)]
    assert product.query(
        "select dataset, loaded_count, repeated_count, quarantined_count from ops.package_files "
        "where source_count = 3 order by 1"
    ) == [("bookings", 1, 2, 0), ("taxes", 2, 0, 1)]
