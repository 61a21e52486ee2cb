"""An account that the target would refuse or misread stops the export, and can be replaced."""

import pytest
from accounting.reading import JOURNALS, export, lines, sums

from support.imports import imported

USUAL = {"00410": "Current Asset", "2210": "GST", "2400": "Liability", "1006": "Current Asset"}


def with_chart(project, name="Guests", **types):
    rows = [
        {
            "account_code": code,
            "account_name": name if code == "00410" else f"Account {code}",
            "account_type": types.get(f"_{code}", kind),
        }
        for code, kind in USUAL.items()
    ]
    imported(project, "chart-of-accounts", rows, "--organization", "1")


def blockers(project, target):
    done = project.loader("export", target, "--organization", "1", "--json")
    return done.json["batches"][0]["blockers"]


def test_a_bank_account_stops_xero_until_a_clearing_account_replaces_it(at):
    project = at("first")
    with_chart(project, _00410="Bank")
    [found] = blockers(project, "xero")
    assert (found["problem"], found["found_value"]) == (
        "Xero takes no journal to a bank account",
        "00410",
    )
    assert (
        "add the row `1,xero,account:00410,OTHER` to seeds/export_settings.csv" in found["advice"]
    )
    assert project.query("from ops.export_batches") == []

    project.execute(
        "insert into seeds.export_settings values ('1', 'xero', 'account:00410', '1006')"
    )
    _, folder = export(project, "xero", "1")

    assert list(sums(lines(folder, "xero"), "account")) == [("1006",), ("2400",), ("2210",)]
    said = project.loader("batch", "trace", "BH1-1", "--account", "1006").ok().stdout
    assert "old  2026-07-10  receivable   40.00" in said
    project.execute("delete from seeds.export_settings where value = '1006'")
    assert "nothing new" in project.loader("export", "xero", "--organization", "1").ok().stdout
    assert blockers(project, "business-central") == []


@pytest.mark.parametrize(
    ("target", "name", "kind", "problem"),
    [
        ("xero", "Guests", "Accounts Receivable", "Xero takes no journal to a system account"),
        ("xero", "Unrealised Currency Gains", "Expense", "Xero takes no journal to a system"),
        ("quickbooks", "Guests", "Accounts receivable (A/R)", "QuickBooks needs a customer"),
    ],
)
def test_a_system_account_is_known_by_its_type_or_its_name(at, target, name, kind, problem):
    project = at("first")
    with_chart(project, name, _00410=kind)
    [found] = blockers(project, target)
    assert found["problem"].startswith(problem)


def test_a_code_that_starts_a_formula_stops_every_target(at):
    project = at("first")
    project.execute(
        "update finance.journal_summary set account_code = '=1+1', account_name = '@SUM(1)', "
        "channel_dimension = '-2+3' where account_code = '00410'"
    )
    for target in JOURNALS:
        found = {each["found_value"] for each in blockers(project, target)}
        account = "@SUM(1)" if target == "quickbooks" else "=1+1"
        assert found == ({account} if target == "business-central" else {account, "-2+3"})


def test_a_misspelled_setting_stops_its_target_and_a_misspelled_target_stops_them_all(at):
    project = at("first")
    project.execute(
        "insert into seeds.export_settings values (null, 'Xero', 'date_fromat', 'mdy'), "
        "('1', 'xero', 'account: 00410', '1006'), ('1', 'quikbooks', 'date_format', 'dmy'), "
        "('org2', 'sage', 'date_format', 'dmy')"
    )

    def found(target):
        return {(each["problem"], each["found_value"]) for each in blockers(project, target)}

    assert found("quickbooks") == {("unknown target", "quikbooks")}
    assert found("xero") == {
        ("unknown target", "quikbooks"),
        ("unknown setting", "date_fromat"),
        ("unknown setting", "account: 00410"),
    }
