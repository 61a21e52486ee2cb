"""Slips in commands, files and declarations, and what each must not cause."""

import os
import sys

import pytest

from support.imports import as_account, imported, submit, write_csv

CHART = "chart-of-accounts"
CASH = {"account_code": "1", "account_name": "Cash", "account_type": "asset"}


def entry(journal="J1", day="2026-07-31", account="1"):
    line = {"journal_id": journal, "posting_date": day, "account_code": account}
    return [line | {"amount": "5"}, line | {"amount": "-5"}]


def saved(product, text, name="file.csv"):
    (file := product.folder / name).parent.mkdir(exist_ok=True)
    file.write_text(text, "utf-8")
    return file


def test_naming_a_sheet_does_not_import_a_file_twice(pulled):
    file = write_csv(pulled.folder / "chart.csv", [CASH])
    imported(pulled, CHART, file)
    assert submit(pulled, CHART, file, "--sheet", "Accounts").ok().json["runs"][0]["is_repeat"]


def test_another_months_entry_of_the_same_number_clears_no_quarantine(pulled):
    imported(pulled, CHART, [CASH])
    imported(pulled, "manual-journal", entry(account="2"))
    imported(pulled, "manual-journal", entry(day="2026-08-31"))
    assert [row["line"] for row in pulled.loader("quarantine", "--json").json["rows"]] == [2, 3]
    imported(pulled, "manual-journal", entry())
    assert pulled.loader("quarantine", "--json").json["rows"] == []


OWN = """
about = "Notes."
approval = true
[columns]
customer_id = { type = "id", found_in = ["customers", "zaui.customers"], about = "Whose." }
note = { type = "text", required = true, personal = true, about = "What." }
"""


def test_an_erasure_does_not_block_a_waiting_run(pulled):
    saved(pulled, OWN, "inputs/notes.toml")
    rows = [{"customer_id": customer, "note": "Vegan"} for customer in ("007", "008")]
    assert submit(pulled, "notes", rows, "--dry-run").json["quarantined"][0]["_reason"] == (
        "Its customer_id is not among the imported customers or Zaui's customers."
    )
    submit(pulled, "notes", rows).ok()
    pulled.loader("erase", "--customer", "007", "--yes").ok()
    with as_account("checker"):
        pulled.loader("approve", 1, "--yes").ok()


@pytest.mark.parametrize("command", ["imports", "quarantine", "approve", "approve 1 --limit"])
@pytest.mark.parametrize("number", ["0", "9" * 45])
def test_a_number_out_of_range_is_a_usage_error(pulled, command, number):
    assert pulled.loader(*command.split(), number).status == 2


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_a_name_in_another_encoding_does_no_harm(pulled):
    word = os.fsdecode(b"caf\xe9")
    file = write_csv(pulled.folder / f"{word}.csv", [CASH])
    assert submit(pulled, CHART, file, "--set", f"account_name={word}").status == 2
    imported(pulled, CHART, file)
    pulled.loader("reverse", 1, "--reason", word).ok()
    assert pulled.query("select file_name from ops.import_files") == [("caf?.csv",)]


def test_a_row_of_data_does_not_pass_for_the_header(pulled):
    file = saved(pulled, "1,Jane,jane@example.com,Customer\n2,Al,al@example.com,Customer\n")
    result = submit(pulled, "customers", file)
    assert result.json["error"]["code"] == "IMPORT_SCHEMA_MISMATCH"
    assert "jane" not in (result.output + str(pulled.tables("ops"))).lower()


@pytest.mark.parametrize(
    ("old", "new", "name", "said"),
    [
        ("approval = true", "posts = true", "notes", "needs a `date_column`"),
        ("approval = true", 'amount_column = "note"', "notes", "note must have the type money"),
        ('"customers",', '"clients",', "notes", "`found_in` names clients"),
        ("required = true", 'normal = "cast(note as int)"', "notes", "could not be converted"),
        ("", "", "bank-statement-statements", "would share the table"),
    ],
)
def test_a_declaration_that_cannot_work_says_why(pulled, old, new, name, said):
    saved(pulled, OWN.replace(old, new), f"inputs/{name}.toml")
    for options in ([], ["--dry-run"]):
        result = submit(pulled, name, [{"customer_id": "007", "note": "Vegan"}], *options)
        assert (result.status, said in result.stderr, name in result.stderr) == (2, True, True)


def test_a_column_may_have_any_name(pulled):
    names = ["order", "old", "new", "change", "reason"]
    more = "".join(f'{name} = {{ type = "money", about = "Any." }}\n' for name in names)
    saved(pulled, OWN + more, "inputs/notes.toml")
    submit(pulled, "notes", [{"note": "Vegan"} | dict.fromkeys(names, 1)]).ok()
    with as_account("checker"):
        [row] = pulled.loader("approve", 1, "--yes", "--json").ok().json["changes"]["rows"]
    assert [row[name] for name in ["_change", *names]] == ["added", *["1.00"] * 5]


def test_a_dry_run_of_several_files_ends_as_the_real_run_does(pulled):
    first = write_csv(pulled.folder / "first.csv", entry())
    overlapping = write_csv(pulled.folder / "overlapping.csv", entry() + entry("J2"))
    before = pulled.tables("ops", "raw")
    for options in (["--dry-run"], []):
        assert pulled.tables("ops", "raw") == before
        runs = submit(pulled, "manual-journal", first, first, overlapping, *options).json["runs"]
        assert [(run["status"], run["is_repeat"]) for run in runs] == [
            ("staged", False),
            ("staged", True),
            ("rejected", False),
        ]


def test_a_dry_run_of_a_repeat_needs_none_of_its_options(pulled):
    file = saved(pulled, "Code,Name\n1,Cash\n")
    imported(pulled, CHART, file, "--set", "account_type=asset")
    assert submit(pulled, CHART, file, "--dry-run").ok().json["runs"][0]["is_repeat"]


def test_a_dry_run_sees_a_newly_declared_column(pulled):
    checked = OWN + '[[checks]]\nquery = "select 1 from held_notes where false"\n'
    saved(pulled, checked, "inputs/notes.toml")
    imported(pulled, "notes", [{"note": "Vegan"}])
    added = '[columns]\ntopic = { type = "text", about = "Of what." }'
    saved(pulled, checked.replace("[columns]", added), "inputs/notes.toml")
    rows = (
        submit(pulled, "notes", [{"note": "Late", "topic": "Bus"}], "--dry-run").ok().json["rows"]
    )
    assert rows == [{"topic": "Bus", "customer_id": None, "note": "Late"}]


def test_a_slip_about_one_file_does_not_hide_what_became_of_the_others(pulled):
    pulled.configure('[mappings.old]\nsql = { account_name = "upper(label)" }\n')
    texts = ["Code,Label,Type\n1,a,asset\n", "Code,Type\n2,asset\n", "Code,Label,Type\n3,c,asset\n"]
    files = [saved(pulled, text, f"{at}.csv") for at, text in enumerate(texts)]
    result = submit(pulled, CHART, *files, "--mapping", "old")
    assert (result.status, [run["run_id"] for run in result.json["runs"]]) == (2, [1, None, 2])


def test_a_refusal_names_the_quarantined_rows_that_caused_it(pulled):
    file = saved(pulled, "Journal,Date,Account,Amount\n,2026-07-31,1,5\nJ,2026-07-31,1,-5\n")
    said = pulled.loader("import", "manual-journal", file).stderr
    assert ("out of balance by -5.00" in said, "Line 2: Its journal_id is empty." in said) == (
        True,
        True,
    )


def test_the_row_at_fault_is_shown_and_not_its_companions(pulled):
    imported(pulled, CHART, [CASH])
    file = write_csv(pulled.folder / "journal.csv", entry() * 3 + entry(account="2"))
    assert "Line 8: The account is not" in pulled.loader("import", "manual-journal", file).stderr


def test_a_corrected_debit_needs_no_other_correction(pulled):
    imported(pulled, CHART, [CASH])
    file = saved(pulled, "Journal,Date,Account,Dr,Cr\nJ,2026-07-31,99,5,\nJ,2026-07-31,1,,6\n")
    imported(pulled, "manual-journal", file)
    pulled.loader("quarantine", "--output", "fix.csv").ok()
    text = (pulled.folder / "fix.csv").read_text("utf-8")
    file = saved(pulled, text.replace('"99","5.00"', '"1","6.00"'))
    rows = submit(pulled, "manual-journal", file, "--dry-run").ok().json["rows"]
    assert [row["amount"] for row in rows] == ["6.00", "-6.00"]
