import json
from datetime import UTC, datetime, timedelta

import pytest

from support.packages import Feed, booking
from tools import generate_dbt


def test_the_generated_dbt_files_follow_the_declaration():
    stale = [path.name for path, text in generate_dbt.files().items() if path.read_text() != text]
    assert stale == [], "run `make generate`"


@pytest.mark.slow
def test_the_lineage_site_describes_every_table_and_column(project, feed):
    feed.bootstrap(bookings=[booking("1")])
    project.pull(feed)
    project.dbt("compile").ok()
    project.build()
    project.dbt("docs", "generate").ok()
    manifest, catalog = (
        json.loads((project.folder / f"target/{name}.json").read_text())
        for name in ("manifest", "catalog")
    )

    described = manifest["nodes"] | manifest["sources"]
    built = catalog["nodes"] | catalog["sources"]
    assert len(built) > 30
    for key, table in built.items():
        columns = {name.lower(): c["description"] for name, c in described[key]["columns"].items()}
        assert described[key]["description"], key
        assert set(columns) == {name.lower() for name in table["columns"]}, key
        assert all(columns.values()), key


def test_sources_are_stale_until_the_cursor_is_recent(project, tmp_path):
    now = datetime.now(UTC)
    feed = Feed(tmp_path / "feed", start=now - timedelta(days=5))
    feed.bootstrap()
    project.pull(feed)
    assert "ERROR STALE" in project.dbt("source", "freshness").output

    feed.daily(end=now)
    project.pull(feed)
    assert "STALE" not in project.dbt("source", "freshness").ok().output
