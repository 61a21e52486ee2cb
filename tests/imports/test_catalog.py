"""Every declaration works, and users can add their own."""

import re

import pytest

from loader.landing import kinds
from support.imports import submit
from support.product import ROOT

TABLES = [name for name, kind in kinds.every(own=None).items() if "csv" in kind.readers]
GUIDE_RATES = """
about = "What each guide is paid a day."
key = ["guide_id"]

[columns]
guide_id = { type = "id", required = true, found_in = ["zaui.customers"], about = "The guide." }
day_amount = { type = "money", aliases = ["pay"], about = "A day's pay." }
order = { type = "integer", about = "Rank, as in {{ rank }} or {% rank." }

[[rules]]
check = "day_amount < 1000"
reason = "The pay is implausible."
"""


def test_the_catalog_page_leads_to_every_input_and_to_no_other():
    named = set(re.findall(r"`([a-z-]+)`", (ROOT / "tools/catalog_page.md").read_text("utf-8")))
    assert named == set(kinds.paths(own=None))


def test_every_blank_template_passes_its_own_rules_and_checks(pulled):
    listed = pulled.loader("catalog").ok().stdout
    for name in TABLES:
        assert name in listed
        pulled.loader("template", name, "--output", f"{name}.csv").ok()
        assert submit(pulled, name, pulled.folder / f"{name}.csv").ok().json["runs"], name
    pulled.loader("template", "manual-journal", "--output", "blank.xlsx").ok()
    submit(pulled, "manual-journal", pulled.folder / "blank.xlsx").ok()


def test_a_users_own_input_needs_no_python(project, pulled):
    (project.folder / "inputs").mkdir()
    (project.folder / "inputs/guide-rates.toml").write_text(GUIDE_RATES)
    pulled.data.rename(project.data)
    project.loader("scaffold", "guide-rates").ok()
    submit(project, "guide-rates", [{"guide_id": "007", "Pay": "1,250.00"}]).ok()
    submit(project, "guide-rates", [{"guide_id": "007", "Pay": "$250.10"}]).ok()
    project.dbt("run", "--select", "+input_guide_rates").ok()
    assert project.query("select guide_id, day_amount::text from inputs.guide_rates") == [
        ("007", "250.1000")
    ]


@pytest.mark.parametrize(
    ("wrong", "right", "said"),
    [("keys", "key", "keys"), ('"mony"', '"money"', "type"), ("pay <", "day_amount <", "pay")],
)
def test_a_faulty_declaration_is_named(pulled, wrong, right, said):
    (pulled.folder / "inputs").mkdir()
    (pulled.folder / "inputs/guide-rates.toml").write_text(GUIDE_RATES.replace(right, wrong, 1))
    result = submit(pulled, "guide-rates", [{"guide_id": "007"}])
    assert (result.status, said in result.stderr, "guide-rates" in result.stderr) == (2, True, True)
