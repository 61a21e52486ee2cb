"""The manual's recipe for replacing one of Bridgehead's models, followed as written."""

import re

import pytest

from support.faults import PUBLISHED
from support.packages import booking
from support.product import ROOT


@pytest.mark.slow
def test_a_replaced_model_is_built_published_and_read_by_the_models_below_it(running):
    page = (ROOT / "docs/developing.md").read_text("utf-8")
    recipe = page.partition("## Replacing one of our models")[2].partition("\n## ")[0]
    setting, model = re.findall(r"```\w+\n(.*?)```", recipe, re.S)
    with (running.folder / "dbt_project.yml").open("a") as file:
        file.write(f"\n{setting}")
    (running.folder / "models/daily_sales.sql").write_text(model)
    running.feed.daily(bookings=[booking("free", "0")])
    running.feed.publish()

    running.loader("run").ok()

    assert running.query(
        "select count(*), (select sum(booking_count) from bi.reporting_sales), "
        "(select comment from duckdb_views() where view_name = 'daily_sales') is not null "
        "from bi.fct_bookings",
        file=PUBLISHED,
    ) == [(4, 3, True)]
    running.loader("export", "xero", "--dry-run").ok()
