"""The manual's recipe for replacing one of Bridgehead's models, followed as written."""

import re

import pytest

from support.faults import PUBLISHED
from support.product import ROOT


@pytest.mark.slow
def test_a_replaced_model_is_built_published_and_read_by_the_models_below_it(running):
    page = (ROOT / "docs/developing.md").read_text("utf-8")
    recipe = page.partition("## Replacing one of our models")[2].partition("\n## ")[0]
    setting, copying = re.findall(r"```\w+\n(.*?)```", recipe, re.S)
    [(line, edited)] = re.findall(r"change `(.*?)` to\s+`(.*?)`", recipe)
    with (running.folder / "dbt_project.yml").open("a") as file:
        file.write(f"\n{setting}")
    running.run("/bin/sh", "-ec", copying).ok()
    [model] = running.folder.glob("models/dim_*.sql")
    model.write_text(model.read_text().replace(line, edited))

    running.loader("run").ok()

    assert running.query("select distinct channel_name from bi.channel_performance") == [
        ("NO CHANNEL",)
    ]
    assert running.query("select channel_name from bi.dim_channels", file=PUBLISHED) == [
        ("NO CHANNEL",)
    ]
    running.loader("export", "power-bi").ok()
    running.loader("export", "xero", "--dry-run").ok()
