"""The `running` fixture: one whole build, with models of the user's own, that many tests copy."""

from datetime import UTC, datetime, timedelta

import pytest

from support.packages import Feed, booking
from support.person import Person
from support.product import Product


def current_feed(folder, today):
    """Its bootstrap ended two days ago, so two more nights bring it up to date."""
    feed = Feed(folder, start=today - timedelta(days=2), timeZone="UTC")
    Person().send(feed.bootstrap, "1", booking("2"))
    feed.daily(bookings=[booking("1", "50.00")])
    feed.daily(bookings=[booking("3")])
    return feed


@pytest.fixture(scope="session")
def _running(shared, blank_project):
    def make(folder):
        project, now = blank_project.copy(folder), datetime.now(UTC) - timedelta(hours=1)
        (folder / "now").write_text(now.isoformat())
        (folder / "models/contacts.sql").write_text(
            "{{ config(schema='bi', materialized='table') }}\n"
            "select organization_id, customer_id, email from {{ ref('customers') }}\n"
            "where customer_id = '7'"
        )
        (folder / "models/sales.sql").write_text(
            "{{ config(schema='bi') }} select sum(total_amount) from {{ ref('fct_bookings') }}"
        )
        (folder / "models/peek.sql").write_text(
            "{{ config(schema='bi') }} select customer_id, last_name from {{ ref('customers') }}"
        )
        (folder / "models/literal.sql").write_text(
            "{{ config(schema='bi') }}\n"
            "select count(*) from {{ ref('fct_bookings') }}, raw.customers"
        )
        current_feed(folder / "feed", now).publish()
        project.configure('[sources.coast]\nlocation = "feed"\n')
        project.loader("run").ok()

    return Product(shared("running", make))


@pytest.fixture
def running(_running, tmp_path):
    """A project whose nights are all loaded, built and published, with its `.feed`."""
    project = _running.copy(tmp_path / "running")
    now = datetime.fromisoformat((project.folder / "now").read_text())
    project.feed = current_feed(project.folder / "feed", now)
    return project
