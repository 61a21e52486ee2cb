import random
from decimal import Decimal

import pytest

from loader.base.errors import Code
from loader.imports.staging import typed_values
from support.reading import connection, kind_of


def file(values):
    return "n|value\n" + "".join(f"1|{value}\n" for value in values)


SPELLINGS = [
    ("money", {"1,234.5": "1234.50", "12,34,567": "1234567.00", "+007": "7.00", "-0.00": "0.00"}),
    ("money", {"1.234,5": "1234.50", "1.234": "1234.00", "1\u00a0234": "1234.00", ",5": "0.50"}),
    ("money", {"($1'000.1250)": "-1000.125", "5-": "-5.00", "\u22125": "-5.00", "$ -": "0.00"}),
    ("money", {"CAD 5": "5.00", "-5 €": "-5.00", "Rs. 1,500.00": "1500.00", "1.5E+03": "1500.00"}),
    ("money", {"1 234,567": "1234.567"}),
    ("integer", {"1,250": "1250", "2.0": "2", "03": "3", "-": None}),
    ("percent", {"7.125": "7.125", "12.50 %": "12.5", "100": "100", "0.0": "0"}),
    (
        "precise",
        {"1.168": "1.168", "1e-05": "0.00001", "0.123456789012345678": "0.123456789012345678"},
    ),
    ("boolean", {"Y": "true", "no": "false", "TRUE": "true", "0": "false"}),
    ("time", {"9:05 pm": "21:05:00", "12:00 AM": "00:00:00", "09:05": "09:05:00"}),
    ("date", dict.fromkeys(["2024/3/1", "20240301", "1-Mar-24", "March 1st, 2024"], "2024-03-01")),
    ("date", dict.fromkeys(["2024-03-01T23:30:00-08:00", "Fri, 1 Mar 2024 9:00 PM"], "2024-03-01")),
    ("date", {"01.03.2024": "2024-03-01", "13/03/24": "2024-03-13", "2024-01-03": "2024-01-03"}),
    ("date", {"1/3/2024 10:00": "2024-01-03", "1/13/2024": "2024-01-13"}),
    ("date", {"3/3/2024": "2024-03-03"}),
    (
        "timestamp",
        dict.fromkeys(
            ["2024-03-01 08:00", "2024-03-01 09:00:00 +0100", "2024-03-01T00:00-08:00"],
            "2024-03-01T08:00:00Z",
        ),
    ),
    ("enum", {"On\u00a0Hold": "on hold", "Annule\u0301": "annul\u00e9"}),
    ("id", {"007": "007", "None": "None", "null": "null", "1E5": "1E5"}),
]


@pytest.mark.parametrize(("type_", "spellings"), SPELLINGS)
def test_values_come_to_one_spelling(stage, type_, spellings):
    stage(kind_of(n="id", value=type_), file(spellings))
    assert stage.column("value") == list(spellings.values())


@pytest.mark.parametrize(
    ("type_", "values", "words"),
    [
        ("money", ["5", "1,234"], "--decimal"),
        ("money", ["5", "1.234"], "--decimal"),
        ("percent", ["5", "7,125"], "--decimal"),
        ("money", ["1.50", "1,50"], "on line 2"),
        ("money", ["1.5", "0.00001"], "4 decimal places"),
        ("money", ["1.5", "1,23,4.00"], "9,99,9.99"),
        ("money", ["1.5", "5.00 CR"], "CR and DR"),
        ("money", ["1.5", "5%"], "9%"),
        ("money", ["1.5", "5 PAX"], "9 aaa"),
        ("money", ["1.5", "5k"], "9a"),
        ("money", ["1.5", "12.-"], "99.-"),
        ("money", ["1.5", "(-5)"], "(-9)"),
        ("money", ["1.5", "1.23457E+11"], "9.99999a+99"),
        ("integer", ["1", "2.5"], "whole number"),
        ("date", ["2024-01-01", "01/02/2024"], "--date-order"),
        ("date", ["2024-01-01", "24-01-31"], "--date-order"),
        ("date", ["13/01/2024", "01/13/2024"], "on line 2"),
        ("date", ["2024-01-01", "2023-02-29"], "calendar date"),
        ("date", ["2024-01-01", "45292"], "Format the column as dates"),
        ("timestamp", ["2024-01-01", "2024-01-01 10:00 EST"], "UTC offset"),
        ("boolean", ["y", "maybe"], "true or false"),
    ],
)
def test_a_doubtful_value_is_refused_with_its_place(stage, type_, values, words):
    problem = stage.refusal(kind_of(n="id", value=type_), file(values))
    assert (problem.code, problem.where) == (Code.VALUE_INVALID, {"line": 3, "column": "value"})
    assert words in str(problem)


def test_settings_settle_what_the_file_does_not(stage):
    kind, text = kind_of(a="money", d="date"), "a;d\n1.234;01/02/2024\n5;2024-01-02\n"
    stage(kind, text, decimal=",", date_order="dmy")
    assert stage.rows("a, d") == [("1234.00", "2024-02-01"), ("5.00", "2024-01-02")]
    stage(kind, text, decimal=".", date_order="mdy")
    assert stage.rows("a, d") == [("1.234", "2024-01-02"), ("5.00", "2024-01-02")]


def test_one_column_is_evidence_for_another(stage):
    kind = kind_of(a="money", b="money", c="date", d="date")
    stage(kind, "a;b;c;d\n1.234;0,5;1/2/2024;31/1/2024\n")
    assert stage.rows("a, c") == [("1234.00", "2024-02-01")]


def test_a_file_that_gainsays_a_setting_is_read_only_if_nothing_hangs_on_it(stage):
    kind = kind_of(n="id", value="money")
    stage(kind, file(["1,234.50"]), decimal=",")
    assert stage.column("value") == ["1234.50"]
    assert "`decimal`" in stage.refusal(kind, file(["1.50", "1.234"]), decimal=",").cause
    dates = kind_of(n="id", value="date")
    assert "`date_order`" in stage.refusal(dates, file(["1/13/2024"]), date_order="dmy").cause


def test_a_ledgers_cr_is_a_credit(stage):
    stage(
        "manual-journal", "journal,date,account,amount\nJ,2026-01-01,1,5 Dr\nJ,2026-01-01,2,5CR\n"
    )
    assert stage.column("amount") == ["5.00", "-5.00"]


def test_a_currency_beside_an_amount_is_the_rows_currency(stage):
    stage("credit-limits", "id,limit\n1,€5\n2,USD 6\n3,$7\n")
    assert stage.column("currency_code") == ["EUR", "USD", None]
    stage("credit-limits", "id,Limit (GBP)\n1,5\n")
    assert stage.column("currency_code") == ["GBP"]
    assert stage.refusal("credit-limits", "id,limit,currency\n1,€5,CAD\n").where["line"] == 2
    assert "lacks" in stage.refusal("credit-limits", "id,Limit (000s)\n1,5\n").cause


@pytest.mark.parametrize(("group", "mark"), [(",", "."), (".", ","), (" ", ","), ("", ".")])
def test_no_amount_changes_on_its_way(stage, group, mark):
    chance = random.Random(1)
    amounts = [
        Decimal(chance.randrange(-(size := 10 ** chance.randint(1, 12)), size)).scaleb(-places)
        for places in chance.choices(range(5), k=500)
    ]
    kind = kind_of(n="id", value="money")
    stage(kind, file(f"{a:,f}".translate({44: group, 46: mark}) for a in amounts))
    assert list(map(Decimal, stage.column("value"))) == amounts
    again = typed_values.as_text(kind.columns["value"], "cast(value as decimal(18, 4))")
    assert stage.column(again) == stage.column("value")


def test_a_typed_value_is_spelled_as_an_import_spells_it():
    fields = kind_of(a="money", b="percent", c="code", d="timestamp").columns.values()
    values = ["0", "10.0", "'cad'", "timestamptz '2024-01-01 01:00:00+01'"]
    texts = ", ".join(map(typed_values.as_text, fields, values))
    assert connection().execute(f"select {texts}").fetchall() == [
        ("0.00", "10", "CAD", "2024-01-01T00:00:00Z")
    ]
