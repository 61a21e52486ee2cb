"""The loader's checks and dbt's models must give the same answer, since they share each rule."""

import re
from datetime import date

import pytest

from support.imports import imported, reversed_run, submit
from support.packages import Feed
from support.product import Product

GATEWAY, BANK = "gateway-settlement", "bank-statement"
ZONES = {"sydney": "Australia/Sydney", "vancouver": "America/Vancouver", "nowhere": ""}
# An organization, an instant, and the day on which it falls there.
INSTANTS = [
    ("sydney", "2026-08-31T22:00:00Z", date(2026, 9, 1)),
    ("vancouver", "2026-09-01T03:00:00Z", date(2026, 8, 31)),
    ("nowhere", "2026-09-01T03:00:00Z", date(2026, 9, 1)),
]


def charge(key="t", **when):
    own = {"gateway": "stripe", "transaction_id": key, "line_type": "charge"}
    return [own | {"gross_amount": "10.00", "fee_amount": "1.00"} | when]


def close_august(product, organization):
    product.execute(
        "insert into ops.period_closes "
        f"select max(load_id), '{organization}', '2026-08-31', max(load_id) from ops.loads"
    )


def refusal(product, kind, rows, organization, *options):
    done = submit(product, kind, rows, "--dry-run", "--organization", organization, *options)
    return (done.json["error"] or {}).get("code")


def table(*lines):
    return "Date,Amount,Description,Transaction ID\n" + "".join(f"2026-08-{x}\n" for x in lines)


def ticket_sale(opening):
    return (
        f":20:S\n:25:chained\n:60F:C260812CAD{opening},00\n:61:260812C11,00NTRFNONREF\n"
        f":86:TICKET\n:62F:C260812CAD{opening + 11},00\n"
    )


# For each account: two downloads, how many lines of the second are held, and the amounts in all.
DOWNLOADS = {
    "reworded": (
        table("24,-80,FUEL,", "25,-45,SERVICE CHARGE,"),
        table("25,-45,SERVICE CHARGE REF 0825,", "26,-60,FUEL,"),
        (1, [-80, -60, -45]),
    ),
    "renumbered": (
        table("24,-80,FUEL,a1", "25,-45,FEE,a2"),
        table("25,-45,FEE,b1", "26,-60,FUEL,b2"),
        (1, [-80, -60, -45]),
    ),
    "twins": (
        table("24,-80,FUEL,", "25,-45,FEE,"),
        table("25,-45,FEE 1,", "25,-45,FEE 2,"),
        (1, [-80, -45, -45]),
    ),
    "chained": (ticket_sale(100), ticket_sale(111), (0, [11, 11])),
}


def download(product, account, text):
    (path := product.folder / "download.txt").write_text(text, "utf-8")
    named = [] if text.startswith(":20:") else ["--set", f"account_id={account}"]
    return imported(product, BANK, path, "--organization", "vancouver", *named)


@pytest.fixture(scope="module")
def _abroad(shared):
    def make(folder):
        product = Product(folder)
        for name, zone in ZONES.items():
            feed = Feed(folder / name, name, timeZone=zone)
            feed.bootstrap()
            product.pull(feed, "--name", name)

    return Product(shared("abroad", make))


@pytest.fixture
def abroad(_abroad, tmp_path):
    """One organization in each time zone. Nothing is built."""
    return _abroad.copy(tmp_path / "abroad")


@pytest.fixture(scope="module")
def built(shared, blank_project, _abroad):
    def make(folder):
        project = blank_project.copy(folder)
        Product(_abroad.data).copy(project.data)
        for organization, instant, _ in INSTANTS:
            imported(project, GATEWAY, charge(created_at=instant), "--organization", organization)
        for account, (first, second, _) in DOWNLOADS.items():
            download(project, account, first)
            download(project, account, second)
        models = ("+int_distinct_bank_lines", "+int_gateway_lines")
        project.build("--exclude-resource-type", "test", "--select", *models)

    return Product(shared("shared_rules", make))


@pytest.mark.parametrize(("organization", "instant", "day"), INSTANTS)
def test_the_loader_checks_a_line_on_the_organizations_local_day(
    abroad, organization, instant, day
):
    line, in_august = charge(created_at=instant), day.month == 8

    outside = refusal(abroad, GATEWAY, line, organization, "--period", "2026-08")
    assert outside == (None if in_august else "IMPORT_TOTAL_MISMATCH")

    close_august(abroad, organization)
    said = submit(abroad, GATEWAY, line, "--organization", organization).ok().stdout
    assert ("closed month" in said) == in_august


def test_dbt_gives_a_line_the_same_day(built):
    assert sorted(
        built.query("select organization_id, line_date from intermediate.int_gateway_lines")
    ) == sorted((organization, day) for organization, _, day in INSTANTS)


def test_a_line_with_no_time_keeps_the_day_that_its_file_gives(abroad):
    close_august(abroad, "vancouver")

    done = submit(abroad, GATEWAY, charge(created_date="2026-09-01"), "--organization", "vancouver")
    assert "closed month" not in done.ok().stdout


def test_a_users_own_input_goes_by_the_local_day_and_its_sql_is_not_a_template(abroad):
    (abroad.folder / "inputs").mkdir()
    (abroad.folder / "inputs/tips.toml").write_text(
        """
        about = "Tips."
        date_column = "paid_at"
        posts = true
        columns.paid_at = { type = "timestamp", about = "When it was paid." }
        checks = [{ query = "select '{{ 6 * 7 }}'", on_failure = "warn" }]
        """
    )
    close_august(abroad, "sydney")

    done = submit(abroad, "tips", [{"paid_at": "2026-08-31T22:00:00Z"}], "--organization", "sydney")

    assert done.ok().json["runs"][0]["warnings"] == ["{{ 6 * 7 }}"]
    late_august = [{"paid_at": "2026-08-31T13:00:00Z"}]
    assert refusal(abroad, "tips", late_august, "sydney") == "IMPORT_PERIOD_CLOSED"


@pytest.mark.parametrize("account", DOWNLOADS)
def test_the_lines_that_the_loader_calls_held_are_those_that_dbt_counts_once(built, account):
    held, amounts = DOWNLOADS[account][2]
    [(warnings,)] = built.query(
        "select warnings from ops.import_runs "
        "where run_id = (select max(_run_id) from raw.import_bank_statement where account_id = ?)",
        account,
    )

    assert sum(map(int, re.findall(r"already held: (\d+)", " ".join(warnings)))) == held
    assert built.query(
        "select list(amount order by amount) from intermediate.int_distinct_bank_lines "
        "where account_id = upper(?) and to_load = 2147483647",
        account,
    ) == [(amounts,)]


def test_a_reworded_line_may_lie_in_a_closed_month_until_its_first_download_is_reversed(abroad):
    line = {"entry_date": "2026-08-31", "amount": "-45.00"}
    first = imported(abroad, BANK, [line | {"narrative": "FEE"}], "--organization", "sydney")
    close_august(abroad, "sydney")
    reworded = [line | {"narrative": "FEE REF 0831"}]

    assert refusal(abroad, BANK, reworded, "sydney") is None
    assert refusal(abroad, BANK, reworded * 2, "sydney") == "IMPORT_PERIOD_CLOSED"
    reversed_run(abroad, first)
    assert refusal(abroad, BANK, reworded, "sydney") == "IMPORT_PERIOD_CLOSED"


def test_a_pull_after_an_import_loads_no_jinja(pulled):
    imported(pulled, GATEWAY, charge(created_date="2026-09-01"))

    done = pulled.run("loader", "pull", "--source", "feed", env={"PYTHONPROFILEIMPORTTIME": "1"})

    loaded = set(done.ok().stderr.split())
    assert loaded & {"loader.base.dbt_sql", "jinja2"} == {"loader.base.dbt_sql"}
