"""A target with a schema of its own builds beside production, and never into it."""

from datetime import UTC, datetime, timedelta

import pytest

from support.packages import Feed, booking, customer
from support.product import Product

VIPS = """
    {{ config(schema='bi', materialized='table') }}
    select organization_id, customer_id, upper(email) as shouted from {{ ref('customers') }}
"""
MARKED = "models: [{name: vips, columns: [{name: shouted, config: {tags: [personal]}}]}]"
BUILD = ("build", "--indirect-selection", "cautious", "--select", "+customers", "statuses")
SCHEMAS = "select distinct table_schema from information_schema.tables"


def add_target(project, name, schema):
    profiles = project.folder / "profiles.yml"
    target = f"    {name}: {{<<: *production, schema: {schema}}}\n"
    profiles.write_text(profiles.read_text() + target)


@pytest.fixture(scope="session")
def _developed(shared, blank_project):
    """Production was built from one night, by a target of another name. Then `dev`, from two."""

    def make(folder):
        now = datetime.now(UTC)
        project, feed = blank_project.copy(folder), Feed(folder / "feed", start=now - timedelta(1))
        old = customer("old", sourceCreatedAt=(now - timedelta(400)).isoformat())
        feed.bootstrap(bookings=[booking("1")], customers=[customer("1"), old])
        project.pull(feed)
        project.ignore_models_after_core()
        add_target(project, "prod", "main")
        project.dbt(*BUILD, "--target", "prod").ok()
        feed.daily(customers=[customer("2")])
        project.pull(feed)
        project.copy(folder / "before")
        (folder / "models/vips.sql").write_text(VIPS)
        (folder / "models/vips.yml").write_text(MARKED)
        project.dbt(*BUILD, "vips", "--target", "dev").ok()

    return Product(shared("developed", make))


@pytest.fixture
def developed(_developed, tmp_path):
    return _developed.copy(tmp_path / "developed")


def test_a_dev_build_leaves_production_and_its_records_as_they_were(_developed):
    before = Product(_developed.folder / "before")
    schemas = {name for (name,) in before.query(SCHEMAS)}
    assert {"core", "seeds", "dbt_state"} <= schemas

    stored = ("raw", "ops", "core", "seeds", "dbt_state")
    assert _developed.tables(*stored) == before.tables(*stored)
    added = {name for (name,) in _developed.query(SCHEMAS)} - schemas
    assert added == {"dev_bi", "dev_core", "dev_dbt_state", "dev_seeds", "dev_staging"}
    assert _developed.query("select count(*) from core.customers") == [(2,)]
    assert _developed.query("select count(*) from dev_core.customers") == [(3,)]


def test_erasure_and_retention_reach_dev_schemas(developed):
    developed.execute(
        """
        create schema dev_intermediate;
        create table dev_intermediate.int_screening_matches as
        select organization_id, customer_id from dev_core.customers
        """
    )
    developed.loader("erase", "--customer", "1", "--yes").ok()
    developed.configure("[privacy]\nretention_days = 365")
    developed.loader("pull", "--source", "feed").ok()

    assert developed.query("select max(email), count(email) from dev_core.customers") == [
        ("2@example.com", 1)
    ]
    assert developed.query("select customer_id, shouted from dev_bi.vips order by 1") == [
        ("1", None),
        ("2", "2@EXAMPLE.COM"),
        ("old", None),
    ]
    assert developed.query("from dev_intermediate.int_screening_matches") == [("1", "2")]
    stored = (developed.data / "warehouse.duckdb").read_bytes().lower()
    assert b"1@example.com" not in stored and b"old@example.com" not in stored


def test_a_users_own_schema_macro_cannot_lead_a_dev_build_into_production(developed):
    add_target(developed, "mine", "sandbox")
    (developed.folder / "macros/generate_schema_name.sql").write_text(
        "{% macro generate_schema_name(name, node) %}{{ name or target.schema }}{% endmacro %}"
    )
    before = developed.query(SCHEMAS + " order by 1"), developed.tables("seeds", "dbt_state")

    refused = developed.dbt(*BUILD, "vips", "--target", "mine")

    assert refused.status != 0
    assert 'The development target "mine" would write' in refused.output
    after = developed.query(SCHEMAS + " order by 1"), developed.tables("seeds", "dbt_state")
    assert after == before


@pytest.mark.slow
def test_a_target_cannot_take_one_of_productions_schemas_as_its_own(developed):
    add_target(developed, "mine", "BI")
    refused = developed.dbt(*BUILD, "vips", "--target", "mine")
    assert refused.status != 0
    assert 'has the schema "BI", which production uses' in refused.output


@pytest.mark.slow
def test_production_may_keep_a_schema_of_its_own_by_naming_it(developed):
    add_target(developed, "mine", "analytics")
    named = ("--vars", "{production_schema: analytics}")
    developed.dbt(*BUILD, "vips", "--target", "mine", *named).ok()
    assert developed.query("select count(*) from bi.vips") == [(3,)]
