import hashlib
import io
import re
import zipfile
from datetime import date

import msgspec
import openpyxl
import pytest

from loader.base.errors import Code
from loader.base.layout import Layout
from loader.imports import readers
from loader.imports.readers import base
from loader.landing import kinds
from support.reading import Stager, kind_of

HEADER = ["code", "name", "type"]


@pytest.fixture
def stage(tmp_path):
    return Stager(tmp_path)


def workbook(formats=None, **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell, style in (formats or {}).items():
            sheet[cell].number_format = style
    book.save(data)
    return data.getvalue()


def rewritten(content, change):
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(data, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return data.getvalue()


def test_a_workbooks_own_numbers_and_dates_heed_no_setting(stage):
    rows = [list("iapd"), [42, 1.234, 0.075, date(2024, 2, 1)], [7, 0.1 + 0.2, 5, "1/2/2024"]]
    rows += [[], ["x", "1.234"]]
    content = workbook({"A2": "00000", "C2": "0.0%", "B5": "0.00", "C5": "0.00"}, Data=rows)
    kind = kind_of(i="id", a="money", p="percent", d="date")
    staged = stage(kind, content, "no-ending", decimal=",", date_order="mdy")
    assert (staged.layout, staged.sheet) == ("excel", "Data")
    assert stage.rows("_line, i, a, p, d") == [
        (2, "00042", "1.234", "7.5", "2024-02-01"),
        (3, "7", "0.30", "5", "2024-01-02"),
        (5, "x", "1234.00", None, None),
    ]


def test_the_sheet_is_the_one_that_fits_or_the_one_named(stage):
    table = [HEADER, [1, "Cash", "asset"]]
    assert stage("chart-of-accounts", workbook(Notes=[["Hello"]], A=table)).sheet == "A"
    assert "--sheet" in stage.refusal("chart-of-accounts", workbook(A=table, B=table)).advice
    assert stage("chart-of-accounts", workbook(A=table, B=table), sheet="b").sheet == "B"
    assert stage.refusal("chart-of-accounts", workbook(A=table), sheet="C").advice.endswith("A.")


@pytest.mark.parametrize("value", ["#N/A", "=1+1", 1234567890123456789])
def test_a_cell_that_has_lost_its_value_is_refused(stage, value):
    content = workbook(A=[[*HEADER, "other"], [1, "a", "b", value], [value, "Cash", "asset"]])
    problem = stage.refusal("chart-of-accounts", content)
    assert problem.where == {"sheet": "A", "line": 3, "column": "account_code"}


def test_wrong_dimensions_lose_no_rows(stage):
    content = workbook(A=[HEADER, [1, "a", "b"], [2, "a", "b", None, "note"]])
    wrong = rewritten(content, lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1:B2"', xml))
    staged = stage("chart-of-accounts", wrong)
    assert stage.column("account_type") == ["b", "b"]
    assert staged.warnings == ["Cells to the right of the header, from row 3, were not read."]


def test_a_damaged_or_swollen_workbook_is_refused(stage):
    content = workbook(A=[HEADER, *[[1, "a", "b"]] * 500])
    for damaged in (content[:-40], rewritten(content, lambda xml: xml[:-500])):
        assert "damaged" in stage.refusal("chart-of-accounts", damaged).cause
    swollen = rewritten(content, lambda xml: xml + b" " * 11_000_000)
    assert stage.refusal("chart-of-accounts", swollen).code is Code.IMPORT_FILE_TOO_LARGE


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a", '[{"kind": "*", "maxAmount": 1.125}, {"Kind": "customers", "max_rows": 1e2}]'),
        ("a", '{"kind": "*", "max_amount": 1.125}\n{"kind": "customers", "max_rows": "100"}\n'),
        (
            "a",
            '{"v": 1, "all": [{"kind": "*", "amount": 1.125}, {"kind": "customers", "rows": 100}]}',
        ),
        ("a", '"*": {max_amount: 1.125, max_rows: ~}\ncustomers:\n  max_rows: 100\n'),
        (
            "a.yml",
            'limits:\n  "*": &a {amount: 1.125}\n  customers: {<<: *a, amount: , rows: 100}',
        ),
        (
            "a.yaml",
            '# Ours\n- {kind: "*", max_amount: 1.125}\n- {kind: customers, max_rows: 100}\n',
        ),
    ],
)
def test_documents_of_each_plain_shape_give_the_same_rows(stage, name, text):
    stage("approval-thresholds", text, name)
    assert stage.rows("_line, kind, max_rows, max_amount") == [
        (1, "*", None, "1.125"),
        (2, "customers", "100", None),
    ]


def test_a_layout_gives_paths_into_a_document(stage):
    layout = Layout(when=("page.items",), rows="page.items", columns={"a": "sum.value"})
    kind = msgspec.structs.replace(
        kind_of(id="id", a="precise"), readers=("json", "yaml"), layouts={"shop": layout}
    )
    text = '{"partner": 7, "page": {"items": [{"id": 10, "sum": {"value": 0.123456789012345678}}]}}'
    staged = stage(kind, text, "a.json")
    assert (staged.layout, staged.organizations) == ("json: shop", ["7"])
    assert stage.rows("id, a") == [("10", "0.123456789012345678")]
    stage(kind, "- id: 007\n- id: no\n", "a.yaml")
    assert stage.column("id") == ["007", "no"]


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.json", "[" * 5000, Code.IMPORT_FILE_TOO_LARGE),
        ("a.yaml", "a: &a [*a]", Code.IMPORT_FILE_TOO_LARGE),
        ("a.yaml", BOMB, Code.IMPORT_FILE_TOO_LARGE),
        ("a.json", '[{"kind": "a",}]', Code.IMPORT_SCHEMA_MISMATCH),
        ("a.json", '[{"kind": "a", "rows": 1, "rows": 2}]', Code.IMPORT_SCHEMA_MISMATCH),
        ("a.json", '[{"kind": "a", "rows": 1}, 2]', Code.IMPORT_SCHEMA_MISMATCH),
        ("a.json", '[{"kind": "\\ud800", "rows": 1}]', Code.IMPORT_SCHEMA_MISMATCH),
        ("a.json", '[{"kind": "a", "rows": 1, "\\ud800": 2}]', Code.IMPORT_SCHEMA_MISMATCH),
        ("a.json", '[{"kind": "a", "rows": NaN}]', Code.VALUE_INVALID),
        ("a.yaml", "*: {rows: 1}", Code.IMPORT_SCHEMA_MISMATCH),
    ],
    ids=range(10),
)
def test_a_faulty_document_is_refused(stage, name, text, code):
    assert stage.refusal("approval-thresholds", text, name).code is code


def test_a_template_and_an_attachment_are_one_row_each(stage):
    stage("notification-templates", "# $kind\r\nDone\r\n", "Committed.md")
    assert stage.rows("template_name, media_type, body") == [
        ("committed", "text/markdown", "# $kind\nDone")
    ]
    stage("attachments", b"%PDF-1.7", "scan.jpg", values={"booking_id": "007"})
    assert stage.rows("sha256, media_type, file_name, booking_id") == [
        (hashlib.sha256(b"%PDF-1.7").hexdigest(), "application/pdf", "scan.jpg", "007")
    ]
    assert "takes a PDF" in stage.refusal("attachments", "MZ", "scan.pdf").cause


def test_a_reader_of_a_fixed_format_fills_parts_and_heeds_no_setting(stage, monkeypatch):
    class Statement:
        def recognises(self, source):
            return True

        def read(self, source):
            source.mismatches.append("It does not add up.")
            rows = base.Table(["a"], [base.Row(2, ["1.234"])], is_exact=True)
            balances = base.Table(["b"], [base.Row(1, ["10"])], is_exact=True)
            return base.Reading({"": rows, "balances": balances})

    monkeypatch.setattr(readers, "named", lambda name: Statement())
    part = kinds.Part("", kind_of(b="money").columns)
    kind = msgspec.structs.replace(kind_of(a="money"), parts={"balances": part, "none": part})
    assert stage(kind, "x", decimal=",").mismatches == ["It does not add up."]
    assert stage.rows("_line, a") == [(2, "1.234")]
    assert (stage.rows("b", "balances"), stage.rows("b", "none")) == ([("10.00",)], [])
