"""Which package comes next, and whose it is."""

from datetime import UTC, datetime, timedelta

import pytest

from support.packages import Feed, booking


def loaded(product):
    return [row[0] for row in product.query("select package_id from ops.packages order by load_id")]


def nights(feed, count, days_ago=5):
    feed.start = datetime.now(UTC).replace(microsecond=0) - timedelta(days=days_ago)
    return [feed.bootstrap(), *(feed.daily() for _ in range(count))]


def test_order_comes_from_cursors_as_instants_whatever_a_night_lasts(product, feed):
    first = feed.bootstrap(bookings=[booking("1", "10")])
    short = feed.daily(feed.cursor + timedelta(hours=23), bookings=[booking("1", "20")])
    long = feed.daily(feed.cursor + timedelta(hours=25))
    short.header["previousCursor"] = "2026-08-02T00:00:00.000-07:00"
    product.loader("pull", "--source", feed.publish(short, long, first)).ok()
    assert (
        product.pull(feed).stdout == "default: nothing new. The cursor is 2026-08-04T07:00:00Z.\n"
    )
    assert loaded(product) == ["p1", "p2", "p3"]
    totals = product.query("select _load_id, totalAmount from raw.bookings order by 1")
    assert totals == [(1, "10"), (2, "20")]


def test_a_daily_package_cannot_come_first(feed, refused):
    refused(feed.publish(nights(feed, 1)[1]), "BOOTSTRAP_REQUIRED")


def test_a_gap_stops_the_chain_until_it_is_filled(product, feed, refused):
    first, _, third = nights(feed, 2)
    assert refused(feed.publish(first, third), "CURSOR_GAP", kept=["p1"])["package"] == "p3"
    product.pull(feed)
    assert loaded(product) == ["p1", "p2", "p3"]


def test_a_night_past_retention_is_reported_as_expired(product, feed, refused):
    first, _, third = nights(feed, 2, days_ago=40)
    product.loader("pull", "--source", feed.publish(first)).ok()
    refused(feed.publish(third), "PACKAGE_EXPIRED", kept=["p1"])


def test_a_committed_package_may_not_change(product, feed, refused):
    first = feed.bootstrap()
    product.pull(feed)
    first.extra.append(("note.txt", b"x"))
    feed.daily()
    assert refused(feed.publish(), "PACKAGE_ID_CONFLICT", kept=["p1"])["package"] == "p1"


def test_two_packages_may_not_follow_one_cursor(feed, refused):
    _, second, third = nights(feed, 2)
    third.header["previousCursor"] = second.header["previousCursor"]
    refused(feed.publish(), "MANIFEST_INVALID", kept=["p1"])


def test_a_second_bootstrap_must_be_named_and_its_gap_is_recorded(product, feed, refused):
    nights(feed, 1)
    gap_start = feed.cursor
    feed.bootstrap()
    feed.daily()
    error = refused(feed.publish(), "BOOTSTRAP_REQUIRED", kept=["p1", "p2"])
    assert "--bootstrap p3" in error["advice"]
    refused(feed.folder, "BOOTSTRAP_REQUIRED", "--bootstrap", "p4", kept=["p1", "p2"])
    product.pull(feed, "--bootstrap", "p3")
    gaps = product.query("select gap_start from ops.packages order by load_id")
    assert gaps == [(None,), (None,), (gap_start,), (None,)]


def test_a_source_is_bound_to_its_organization(feed, refused):
    feed.bootstrap()
    feed.organization["organizationId"] = "2"
    feed.daily()
    refused(feed.publish(), "IMPORT_PARTNER_MISMATCH", kept=["p1"])


def test_an_organization_has_one_source(product, feed, refused):
    feed.bootstrap()
    product.pull(feed)
    refused(feed.folder, "IMPORT_PARTNER_MISMATCH", "--name", "again", kept=["p1"])


@pytest.mark.parametrize("demo", [0, 1])
def test_demo_and_real_data_never_mix(feed, refused, demo):
    nights(feed, 1)[demo].manifest["metadata"] = {"bridgeheadDemo": True}
    refused(feed.publish(), "IMPORT_PARTNER_MISMATCH", kept=["p1"])


def test_a_failing_source_does_not_hold_back_the_others(tmp_path, product, feed):
    other = Feed(tmp_path / "other", "2")
    feed.bootstrap(), other.bootstrap()
    places = {"gone": tmp_path / "gone", "a": feed.publish(), "b": other.publish()}
    product.configure("".join(f"sources.{k}.location = '{v}'\n" for k, v in places.items()))
    result = product.loader("pull")
    assert result.status == 1
    assert "gone: stopped by SOURCE_UNAVAILABLE." in result.stdout
    found = product.query("select source_name, organization_id from ops.cursors order by 1")
    assert found == [("a", "1"), ("b", "2")]


def test_a_single_zip_an_index_file_and_a_bare_folder_all_load(product, feed):
    first, second, _ = nights(feed, 2)
    product.loader("pull", "--source", feed.publish(first) / first.name).ok()
    product.loader("pull", "--source", feed.publish(first, second) / "manifest.json").ok()
    (feed.publish() / "manifest.json").unlink()
    product.loader("pull", env={"LOADER_SOURCE": str(feed.folder)}).ok()
    assert loaded(product) == ["p1", "p2", "p3"]


def test_an_entry_of_a_later_shape_does_not_hold_back_the_packages_before_it(product, feed):
    feed.bootstrap()
    feed.daily()
    feed.daily().listing.update(schemaVersion="2.0.0", exportPeriod="another shape")

    result = product.loader("pull", "--source", feed.publish())

    assert (result.status, "SCHEMA_VERSION_UNSUPPORTED" in result.stderr) == (1, True)
    assert product.query("select package_id from ops.cursors") == [("p2",)]


def test_a_half_copied_zip_does_not_hold_back_the_others_in_its_folder(product, feed):
    feed.bootstrap()
    feed.daily().data = b"PK"
    (feed.publish() / "manifest.json").unlink()

    assert "MANIFEST_INVALID" in product.loader("pull", "--source", feed.folder).stderr
    assert product.query("select package_id from ops.cursors") == [("p1",)]
