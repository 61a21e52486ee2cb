import json
from datetime import UTC, datetime, timedelta

import pytest

from loader.landing.datasets import DATASETS
from loader.landing.declaration import snake_case
from support.packages import Feed, booking
from support.product import ROOT
from tools import generate_dbt


def test_the_generated_dbt_files_follow_the_declaration():
    stale = [path.name for path, text in generate_dbt.files().items() if path.read_text() != text]
    assert stale == [], "run `make generate`"


def test_each_canonical_model_uses_the_declared_rule_and_key():
    for dataset in DATASETS.values():
        name = dataset.model or dataset.name
        key = list(dict.fromkeys(["organization_id", *map(snake_case, dataset.key)]))
        rule = f"upsert(ref('stg_{name}'), key={key})"
        if dataset.parent:
            rule = f"child_set(ref('stg_{name}'), dataset='{dataset.name}')"
        assert rule in (ROOT / f"models/core/{name}.sql").read_text()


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
    canonical = [n for n in manifest["nodes"].values() if n["config"]["tags"] == ["canonical"]]
    assert [node["config"]["materialized"] for node in canonical] == ["incremental"] * 10


def test_sources_are_stale_until_the_cursor_is_recent(project, tmp_path):
    now = datetime.now(UTC)
    feed = Feed(tmp_path / "feed", start=now - timedelta(days=5))
    feed.bootstrap()
    project.pull(feed)
    assert "ERROR STALE" in project.dbt("source", "freshness").output

    feed.daily(end=now)
    project.pull(feed)
    assert "STALE" not in project.dbt("source", "freshness").ok().output
