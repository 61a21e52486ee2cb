from datetime import UTC, datetime, timedelta

from loader.base.settings import Privacy, Settings
from loader.nightly.pulling import pull
from support.imports import imported, submit
from support.packages import Feed, booking, customer, item

NOW = datetime.now(UTC)
OLD, RECENT = (NOW - timedelta(days=400)).isoformat(), (NOW - timedelta(days=300)).isoformat()
WITH_DETAILS = "select distinct customerId from raw.customers where email is not null order by 1"


def night(product, feed):
    product.pull(feed)
    pull({}, Settings(privacy=Privacy(retention_days=365)), product.data)
    return [key for (key,) in product.query(WITH_DETAILS)]


def test_any_recent_activity_keeps_a_customers_details(product, tmp_path):
    feed = Feed(tmp_path / "feed", start=NOW)
    feed.bootstrap(
        customers=[
            *(customer(key, sourceCreatedAt=OLD) for key in ("old", "booked", "added", "travels")),
            customer("joined", sourceCreatedAt=RECENT),
            customer("undated"),
        ],
        bookings=[booking("1", bookedAt=OLD), booking("2", bookedAt=RECENT)],
        booking_items=[
            item("1", customerId="old", travelDate=OLD[:10]),
            item("2", customerId="booked"),
            item("1", customerId="added", sourceCreatedAt=RECENT),
            item("1", customerId="travels", travelDate=RECENT[:10]),
        ],
    )
    assert night(product, feed) == ["added", "booked", "joined", "travels", "undated"]
    audited = "select details ->> 'customers' from ops.audit where action = 'retention'"
    assert product.query(audited) == [("1",)]
    assert product.query("from ops.erasures") == []


def test_an_old_customer_stays_blank_until_they_book_again(product, tmp_path, person):
    feed = Feed(tmp_path / "feed", start=NOW)
    profile = person.row | {"sourceCreatedAt": OLD}
    feed.bootstrap(customers=[profile])
    assert night(product, feed) == []
    feed.daily(customers=[profile])
    assert night(product, feed) == []
    assert person.traces(product.data) == set()

    again = {"bookings": [booking("1", bookedAt=RECENT)], "customers": [profile]}
    feed.daily(**again, booking_items=[item("1", customerId="007")])
    assert night(product, feed) == ["007"]
    assert len(product.query("from ops.audit where action = 'wipe'")) == 2


def test_an_undated_customer_ages_with_the_package_in_the_published_copy_too(product, tmp_path):
    feed = Feed(tmp_path / "feed", start=datetime.fromisoformat(OLD))
    feed.bootstrap(customers=[customer("1")])
    product.pull(feed)
    (product.data / "published").mkdir()
    product.execute(
        f"""
        attach '{product.data}/published/marts.duckdb';
        create table marts.people as select '1' organization_id, '1' customer_id, 'x@y.z' email
        """
    )
    assert night(product, feed) == []
    assert product.query("from people", file="published/marts.duckdb") == [("1", "1", None)]


def test_imported_customers_age_by_their_bookings_or_else_by_their_import(
    product, tmp_path, person
):
    feed = Feed(tmp_path / "feed", start=NOW)
    feed.bootstrap(customers=[customer("zaui", sourceCreatedAt=RECENT)])
    night(product, feed)
    person.onboard(product, "old")
    people = ["travels", "unapproved", "undated"]
    imported(product, "customers", [{"customer_id": key, "name": "N"} for key in people])
    row = {"booking_id": "1", "customer_id": "old", "booked_date": OLD[:10], "total": "5"}
    later = row | {"booking_id": "2", "customer_id": "travels", "travel_date": RECENT[:10]}
    imported(product, "historical-bookings", [row, later])
    submit(product, "historical-bookings", [row | {"customer_id": "unapproved"}]).ok()
    named = (
        "select customer_id from raw.import_customers where customer_name is not null order by 1"
    )
    kept = "select run_id, redaction from ops.import_files where removed_at is null order by 1"

    night(product, feed)

    assert product.query(named) == [("not-old",), ("travels",), ("unapproved",), ("undated",)]
    assert product.query(kept) == [(1, "masked"), (2, None), (3, None), (4, None)]
    assert person.traces(product.data) == set()

    imported(product, "suppliers", [{"supplier_id": "s", "name": "S", "email": "s@example.org"}])
    product.execute(f"update ops.import_runs set created_at = '{OLD}'")
    night(product, feed)
    assert product.query(named) == [("travels",)]
    assert product.query(kept)[:2] == [(1, "masked"), (2, "masked")]
    assert product.query("select email from raw.import_suppliers") == [("s@example.org",)]


def test_a_rejected_file_goes_when_it_is_old(pulled, feed, person):
    submit(pulled, "suppliers", [{"Who": "Quixotewright"}])
    pulled.execute(f"update ops.import_runs set created_at = '{OLD}'")
    pulled.execute(f"update ops.packages set period_end = '{NOW}'")
    assert person.traces(pulled.data)
    pull({}, Settings(privacy=Privacy(retention_days=365)), pulled.data)
    assert pulled.query(WITH_DETAILS) == [("7",)]
    assert person.traces(pulled.data) == set()
