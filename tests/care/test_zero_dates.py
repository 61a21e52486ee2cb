from datetime import UTC, datetime, timedelta

from loader.base.settings import Privacy, Settings
from loader.nightly.pulling import pull
from support.packages import Feed, booking, customer, item

ZERO = "0000-00-00 00:00:00"


def test_retention_takes_a_booking_with_only_zero_dates_to_be_as_old_as_its_package(
    product, tmp_path
):
    now = datetime.now(UTC)
    long_ago = now - timedelta(days=400)

    def undated(key):
        dates = {"travelDate": ZERO[:10], "sourceCreatedAt": ZERO}
        return {
            "bookings": [booking(key, bookedAt=ZERO)],
            "booking_items": [item(key, customerId=key, **dates)],
        }

    feed = Feed(tmp_path / "feed", start=long_ago)
    people = [customer(key, sourceCreatedAt=long_ago.isoformat()) for key in ("then", "now")]
    feed.bootstrap(customers=[*people, customer("never", sourceCreatedAt=ZERO)], **undated("then"))
    feed.daily(end=now, **undated("now"))
    product.pull(feed)
    pull({}, Settings(privacy=Privacy(retention_days=365)), product.data)
    kept = product.query("select customerId from raw.customers where email is not null")
    assert kept == [("now",)]
