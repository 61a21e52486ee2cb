import pytest

from loader.base.errors import Code

CHART = "account_code,account_name,account_type\n0010,Cash,asset\n4000,Café,revenue\n"
ACCOUNTS = [("0010", "Cash", "asset"), ("4000", "Café", "revenue")]
JOURNAL = "journal,date,account,debit,credit\nJ1,2026-01-31,10,5.50,\nJ1,2026-01-31,40,,5.50\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CHART.replace("\n", "\r\n"),
        CHART.replace("\n", "\r").rstrip(),
        CHART.replace(",", ";"),
        CHART.replace(",", "\t"),
        CHART.replace(",", "|"),
        "sep=:\n" + CHART.replace(",", ":"),
        "Accounts, 2026\n# From the ledger\n\n,,\n" + CHART + ",,\n \n",
        "".join(f",{line},\n" for line in CHART.splitlines()),
        CHART.replace("4000", "\ufeffAccount Code,Account Name,Account Type\n\n4000"),
        'AccountCode, "*Name" , Type (main)\n="0010", "Cash" ,ASSET \n4000\u00a0,Café,"Revenue" \n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(stage, text):
    staged = stage("chart-of-accounts", text)
    assert stage.rows("account_code, account_name, account_type") == ACCOUNTS
    assert (staged.row_count, staged.warnings) == (2, [])


def test_rows_keep_their_line_and_their_cells_as_sent(stage):
    text = 'Title\ncode,name,type,Notes,Partner ID\n1," a\n""b"" , c",Asset,x, 7\n\n2,NA\n'
    staged = stage("chart-of-accounts", text)
    assert stage.rows("_row, _line, account_name, _cells") == [
        (1, 3, 'a\n"b" , c', ["1", ' a\n"b" , c', "Asset", "x", " 7"]),
        (2, 6, "NA", ["2", "NA", "", "", ""]),
    ]
    assert staged.organizations == ["7"]
    assert staged.warnings == ["These columns are kept but not used: Notes."]


def test_rows_above_the_header_are_not_passed_over_in_silence(stage):
    staged = stage("chart-of-accounts", "1,Bank,asset\n" + CHART)
    assert "from line 1" in staged.warnings[0]


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        (CHART.encode("windows-1252"), Code.IMPORT_ENCODING_INVALID, 3),
        (CHART.encode("utf-16"), Code.IMPORT_ENCODING_INVALID, 1),
        (CHART + "5,Secret, Ann,asset\n", Code.IMPORT_SCHEMA_MISMATCH, 4),
        (CHART + '5,"Secret,asset\n6,Bank,asset\n', Code.IMPORT_SCHEMA_MISMATCH, 4),
        (CHART + "1.23457E+11,Secret,asset\n", Code.VALUE_INVALID, 4),
        ("code,Secret\n1,2\n", Code.IMPORT_SCHEMA_MISMATCH, None),
        ("1,Secret,x\n", Code.IMPORT_SCHEMA_MISMATCH, None),
        ("code,account,name,type\n", Code.IMPORT_SCHEMA_MISMATCH, None),
        ("", Code.IMPORT_SCHEMA_MISMATCH, None),
        (" \n", Code.IMPORT_SCHEMA_MISMATCH, None),
    ],
)
def test_a_faulty_file_is_refused_with_its_place_and_none_of_its_values(stage, content, code, line):
    problem = stage.refusal("chart-of-accounts", content)
    assert (problem.code, problem.where.get("line")) == (code, line)
    assert "Secret" not in str(problem)
    assert "Zaui" not in str(problem)


def test_a_comma_in_an_amount_cannot_shift_it_into_an_empty_last_column(stage):
    problem = stage.refusal("manual-journal", JOURNAL + "J2,2026-01-31,10,1,234.50,\n")
    assert (problem.code, problem.where) == (Code.IMPORT_SCHEMA_MISMATCH, {"line": 4})


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"%PDF-1.7", "--evidence"), (b"\xd0\xcf\x11\xe0\xa1", ".xlsx"), ('[{"a": 1}]', "is JSON")],
)
def test_another_format_is_told_what_the_input_takes(stage, content, words):
    message = str(stage.refusal("chart-of-accounts", content))
    assert "a workbook" in message
    assert words in message


def test_a_declared_name_beats_an_alias_and_a_rate_is_not_an_amount(stage):
    stage("historical-bookings", "id,booking_id,date,total,Tax %\n1,2,2024-01-01,10,5\n")
    assert stage.rows("booking_id, tax_amount") == [("2", None)]


def test_a_published_file_with_no_header_is_known_by_its_width(stage):
    staged = stage("aircraft-types", '"Otter","DHO",\\N\n"Model","nd2","N262"\n')
    assert staged.layout == "csv: openflights"
    assert stage.rows("aircraft_name, iata_code, icao_code") == [
        ("Otter", "DHO", None),
        ("Model", "ND2", "N262"),
    ]


def test_a_closing_total_is_checked_and_is_not_a_row(stage):
    staged = stage("manual-journal", JOURNAL + "Total:,,,5.5,6\nPrinted today\n")
    assert staged.row_count == 2
    assert staged.mismatches == [
        "The total of credit_amount on line 4 is 6.00, but the rows come to 5.50."
    ]
    assert staged.warnings == ["The note on line 5 was not read."]


def test_totals_by_currency_are_checked_by_currency(stage):
    text = "account,amount,currency\n1,5,CAD\n2,7,USD\nTotal,5,CAD\nTotal,7,USD\n"
    staged = stage("opening-balances", text, values={"balance_date": "2025-12-31"})
    assert (staged.row_count, staged.mismatches) == (2, [])


@pytest.mark.parametrize("last", ["Total Oil,,5", "20,Total,5"])
def test_an_account_named_like_a_total_stays_a_row(stage, last):
    text = f"account,title,amount\n10,Cash,5\n{last}\n"
    assert stage("opening-balances", text, values={"balance_date": "2025-12-31"}).row_count == 2


def test_a_file_that_we_wrote_for_correction_loses_its_guards(stage):
    staged = stage("chart-of-accounts", "code,name,type,quarantine_reason\n1,'=A,'x,Wrong.\n")
    assert stage.rows("account_name, account_type, _cells") == [("=A", "'x", ["1", "=A", "'x"])]
    assert staged.warnings == []


def test_a_mapping_reads_another_systems_layout(stage):
    staged = stage(
        "manual-journal",
        "Beleg;Tag;Konto;Betrag Cent;Währung\nB1;2.1.2026;10;1234;n/a\n".encode("windows-1252"),
        encoding="windows-1252",
        columns={"journal_id": "beleg", "posting_date": "Tag", "account_code": "Konto"}
        | {"currency_code": "Währung"},
        sql={"amount": 'cast("Betrag Cent" as decimal(18, 0)) * 0.001'},
        values={"currency_code": "eur"},
        nulls=("n/a",),
        date_order="dmy",
        decimal=",",
    )
    assert stage.rows("journal_id, posting_date, amount, currency_code") == [
        ("B1", "2026-01-02", "1.234", "EUR")
    ]
    assert staged.warnings == []


@pytest.mark.parametrize(
    "layout",
    [
        {"columns": {"nothing": "code"}},
        {"values": {"nothing": "1"}},
        {"sql": {"account_name": "upper(nothing)"}},
        {"sql": {"account_name": "1); select (1"}},
        {"sql": {"account_name": "max(account_code)"}},
        {"encoding": "nothing"},
        {"encoding": "hex"},
        {"delimiter": "ab"},
        {"reader": "yaml"},
    ],
)
def test_a_bad_mapping_is_a_usage_error(stage, layout):
    assert stage.refusal("chart-of-accounts", CHART, **layout).code is Code.USAGE_INVALID


def test_sql_that_fails_on_a_row_names_the_line(stage):
    sql = {"account_code": "cast(account_code as integer)"}
    problem = stage.refusal("chart-of-accounts", CHART + "Secret,a,b\n7,a,b\n", sql=sql)
    assert problem.where == {"line": 4, "column": "account_code"}
    assert "Secret" not in str(problem)
