"""Every declaration works, and users can add their own."""

import re
import tomllib

import openpyxl
import pytest
from msgspec.structs import replace

from loader.landing import kinds
from support.imports import submit
from support.product import ROOT

TABLES = [name for name, kind in kinds.every(own=None).items() if "csv" in kind.readers]
EXPRESSIONS = {"default", "normal", "check", "sql"}
FILES = {"query", "workings", "new_rows", "macros", "layout_macros"}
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


def written_sql(declared, key=None):
    """Each piece of SQL in a declaration, with the key that it stands under."""
    if isinstance(declared, list):
        for each in declared:
            yield from written_sql(each, key)
    elif isinstance(declared, dict):
        for name, value in declared.items():
            yield from written_sql(value, key if key in ("sql", "workings") else name)
    elif key in EXPRESSIONS | FILES:
        yield key, declared


@pytest.mark.parametrize("name", kinds.paths(own=None))
def test_a_shipped_declaration_keeps_all_but_short_expressions_in_sql_files(name):
    for key, text in written_sql(tomllib.loads(kinds.paths()[name].read_text("utf-8"))):
        if key in FILES:
            assert text.endswith(".sql") and (kinds.SHIPPED / text).is_file(), text
        else:
            assert len(text) <= 120 and not re.search(r"(?i)\n|\b(select|case)\b|\(from", text), (
                text
            )


def test_every_blank_template_passes_its_own_rules_and_checks(pulled):
    listed = pulled.loader("catalog").ok().stdout
    for name in TABLES:
        assert name in listed
        pulled.loader("template", name, "--output", f"{name}.csv").ok()
        assert submit(pulled, name, pulled.folder / f"{name}.csv").ok().json["runs"], name
    pulled.loader("template", "manual-journal", "--output", "blank.xlsx").ok()
    submit(pulled, "manual-journal", pulled.folder / "blank.xlsx").ok()


def test_a_template_does_not_require_a_column_that_has_a_default(product):
    def notes(name):
        product.loader("template", name, "--output", f"{name}.xlsx").ok()
        header = openpyxl.load_workbook(product.folder / f"{name}.xlsx").active[1]
        return {cell.value: cell.comment.text for cell in header}

    assert "Required." not in notes("bank-statement")["amount"]
    assert "Required." in notes("fx-rates")["rate_date"]


def test_the_catalog_reads_as_plain_sentences(product):
    assert "or the bookings of the last build" in product.loader("catalog", "matches").ok().stdout
    layouts = [each for kind in kinds.every(own=None).values() for each in kind.layouts.values()]
    assert [
        each.about for each in layouts if each.about and re.search(r"\.( |$)", each.about)
    ] == []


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


def test_a_users_own_input_can_keep_its_sql_in_files(pulled):
    files = {
        "accruals.toml": """
            like = "manual-journal"
            approval = false
            macros = ["accruals/rows.sql"]
            layout_macros = ["accruals/text.sql"]
            rules = [{ check = "is_small(amount) and is_in_chart(account_code)", reason = "Big." }]
            workings = { entries = "accruals/entries.sql" }
            checks = [
                { query = "accruals/count.sql", on_failure = "warn" },
                { query = "manual-journal/out_of_balance.sql", on_failure = "refuse" },
            ]
            layouts.cents = { when = ["cents"], sql = { amount = "from_cents(cents)" } }
        """,
        "accruals/rows.sql": "create or replace temp macro is_small(x) as abs(x) < 100;",
        "accruals/text.sql": "create or replace temp macro from_cents(x) as x::int * 0.01",
        "accruals/entries.sql": "select distinct journal_id from accepted;\n",
        "accruals/count.sql": "select 'Entries: ' || count(*) from entries -- a comment",
    }
    (pulled.folder / "inputs/accruals").mkdir(parents=True)
    for name, text in files.items():
        (pulled.folder / "inputs" / name).write_text(text)
    lines = [("A", 150), ("A", -150), ("B", 99900), ("B", -99900)]
    rows = [{"entry": j, "date": "2026-08-01", "account": "1", "cents": c} for j, c in lines]

    assert "Entries: 1" in submit(pulled, "accruals", rows).ok().stdout
    assert pulled.query("select amount::double, _is_accepted from raw.import_accruals") == [
        (1.5, True),
        (-1.5, True),
        (999, False),
        (-999, False),
    ]
    assert "out of balance by 1.50" in submit(pulled, "accruals", rows[:1]).stderr

    (pulled.folder / "inputs/accruals/count.sql").unlink()
    missing = submit(pulled, "accruals", rows)
    assert (missing.status, "accruals/count.sql" in missing.stderr) == (2, True)
    pulled.loader("catalog").ok()


@pytest.mark.parametrize("name", kinds.paths(own=None))
def test_a_users_own_input_can_be_like_any_of_ours(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs/mine.toml").write_text(f'like = "{name}"')
    assert replace(kinds.named("mine"), name=name) == kinds.named(name)
