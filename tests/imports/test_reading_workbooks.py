"""Each of the three formats gives the same rows, and no cell is misread."""

import io
import re
import zipfile
from datetime import date, datetime

import pytest
import xlsxwriter

from loader.base.errors import Code, LoaderError
from loader.imports.records import cards
from support.imports import zipped
from support.reading import kind_of
from support.workbooks import ERROR, UNCALCULATED, Shown, ods, xls, xlsx

CHART, HEADER = "chart-of-accounts", ["code", "name", "type"]
TABLE = [HEADER, [1, "Cash", "asset"]]
each_format = pytest.mark.parametrize("workbook", [xlsx, xls, ods])


def rewritten(content, change):
    old = zipfile.ZipFile(io.BytesIO(content))
    return zipped(
        {name: (change if "sheet1" in name else bytes)(old.read(name)) for name in old.namelist()}
    )


@each_format
def test_a_workbooks_own_numbers_and_dates_heed_no_setting(stage, workbook):
    rows = [
        list("iapd"),
        [Shown(42, "00000"), 1.234, Shown(0.075, "0.0%"), date(2024, 2, 1)],
        [7, 0.1 + 0.2, Shown(5, '0"%"'), "1/2/2024"],
        [],
        ["x", "1.234", Shown(1, "0%"), datetime(2024, 3, 4, 23, 59)],  # noqa: DTZ001
        [123456789012345, Shown(-1234567.89, "0"), Shown(0.00001, "0.00%")],
    ]
    content = workbook(Empty=[], Data=[[], *([None, *row] for row in rows)])
    kind = kind_of(i="id", a="money", p="percent", d="date")
    staged = stage(kind, content, "no-ending", decimal=",", date_order="mdy")
    assert (staged.layout, staged.sheet) == ("excel", "Data")
    assert stage.rows("_line, i, a, p, d") == [
        (3, "00042", "1.234", "7.5", "2024-02-01"),
        (4, "7", "0.30", "5", "2024-01-02"),
        (6, "x", "1234.00", "100", "2024-03-04"),
        (7, "123456789012345", "-1234567.89", "0.001", None),
    ]


@each_format
def test_the_sheet_is_the_visible_one_that_fits_or_the_one_named(stage, workbook):
    assert stage(CHART, workbook(Notes=[["Hello"]], A=TABLE, _old=TABLE)).sheet == "A"
    [question] = stage.refusal(CHART, workbook(A=TABLE, B=TABLE)).questions
    assert (question.setting, question.choices) == ("sheet", ("A", "B"))
    assert stage(CHART, workbook(A=TABLE, B=TABLE), sheet="b").sheet == "B"
    assert stage.refusal(CHART, workbook(A=TABLE), sheet="C").advice.endswith("A.")


@each_format
@pytest.mark.parametrize("value", [ERROR, UNCALCULATED, 1234567890123456789])
def test_a_cell_that_has_lost_its_value_is_refused(stage, workbook, value):
    content = workbook(A=[[*HEADER, "other"], [1, "a", "b", value], [value, "Cash", "asset"]])
    problem = stage.refusal(CHART, content)
    assert problem.where == {"sheet": "A", "line": 3, "column": "account_code"}


def test_a_formula_is_read_only_if_its_result_was_stored(stage):
    def with_result(*result):
        with xlsxwriter.Workbook(data := io.BytesIO(), {"date_1904": True}) as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, "pd")
            sheet.write_formula(1, 0, "=3/40", book.add_format({"num_format": 10}), *result)
            sheet.write(1, 1, date(2026, 8, 1), book.add_format({"num_format": 14}))
        return data.getvalue()

    kind = kind_of(p="percent", d="date")
    assert "never calculated" in stage.refusal(kind, with_result()).cause
    stage(kind, with_result(0.075))
    assert stage.rows("p, d") == [("7.5", "2026-08-01")]


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: xml.replace(b'"', b"'").replace(b"><", b">\n  <"),
        lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1:A1"', xml),
    ],
    ids=["prefixes", "no places", "spaced out", "wrong dimensions"],
)
def test_other_ways_to_write_the_xml_lose_nothing(stage, change):
    content = xlsx(A=[list("ip"), [Shown(7, "000"), Shown(0.075, "0%"), "note"]])
    staged = stage(kind_of(i="id", p="percent"), rewritten(content, change))
    assert stage.rows("i, p") == [("007", "7.5")]
    assert staged.warnings == ["Cells to the right of the header, from row 2, were not read."]


@pytest.mark.parametrize(
    ("workbook", "far"),
    [(xlsx, (1048575, 16383)), (xlsx, (999999, 40)), (ods, (999999, 40)), (xls, (65535, 255))],
)
def test_a_stray_cell_far_away_is_refused_before_it_takes_memory(stage, workbook, far):
    sheet = {(0, 0): "code", far: 1}
    assert "stray cell" in stage.refusal(CHART, workbook(A=sheet, B=sheet)).advice


def test_a_damaged_or_swollen_workbook_is_refused(stage):
    rows = [HEADER, *[[1, "a", "b"]] * 100]
    content = xlsx(A=rows)
    cut = rewritten(content, lambda xml: xml[:-500])
    for damaged in (content[:-40], cut, xls(A=rows)[:3000], ods(A=rows)[:-40]):
        assert "damaged" in stage.refusal(CHART, damaged).cause
    swollen = rewritten(content, lambda xml: xml + b" " * 11_000_000)
    assert stage.refusal(CHART, swollen).code is Code.IMPORT_FILE_TOO_LARGE
    binary = zipped({"[Content_Types].xml": "", "xl/workbook.bin": ""})
    assert ".xlsb" in stage.refusal(CHART, binary).cause


def test_text_and_a_web_page_that_are_named_xls_are_read(stage):
    assert stage(CHART, "code\tname\ttype\n1\tCash\tasset\n", "a.xls").row_count == 1
    page = """<HTML><TABLE><TR><TD><TABLE><TR><TD>Our accounts</TABLE>
        <TABLE><TR><TH>code<TH>name<TH>type</TABLE>
        <TABLE><TR><TD>001<TD rowspan=2>Cash&nbsp;&amp;<BR>cards<TD><B>asset</B>
        <TR><TD>2<TD>equity<TR><TD colspan=2>3<TD>income</TABLE>
        <TABLE><TR><TD>Printed<TD>2026-09-01</TABLE></TABLE>"""
    staged = stage(CHART, page, "a.xls")
    assert stage.rows("account_code, account_name, account_type") == [
        ("001", "Cash & cards", "asset"),
        ("2", None, "equity"),
        ("3", None, "income"),
    ]
    assert staged.warnings == ["The narrower table from row 6 was not read."]
    assert "cut short" in stage.refusal(CHART, page[: page.index("income")], "a.xls").cause
    assert "Save As" in stage.refusal(CHART, '<?xml version="1.0"?><Workbook/>', "a.xls").advice


def test_a_web_page_with_no_header_may_start_with_a_narrower_table(stage):
    page = """<table><tr><td>Printed<td>2026-09-01</table>
        <table><tr><td>1<td>Cash<td>asset<tr><td>2<td>Capital<td>equity</table>"""
    columns = {"account_code": "1", "account_name": "2", "account_type": "3"}
    staged = stage(CHART, page, "a.xls", columns=columns)
    assert stage.column("account_name") == ["Cash", "Capital"]
    assert staged.warnings == ["The narrower table from row 1 was not read."]


@each_format
@pytest.mark.parametrize("card", ["VI4539578763621486", 374245455400126])
def test_a_card_on_any_sheet_keeps_an_air_workbook_out(tmp_path, workbook, card):
    (sent := tmp_path / "sent").write_bytes(workbook(A=TABLE, _cards=[[card]]))
    with pytest.raises(LoaderError, match="has a card number"):
        cards.copy(sent, tmp_path / "kept", None, is_air_table=True)
    sent.write_bytes(workbook(A=TABLE))
    cards.copy(sent, tmp_path / "kept", None, is_air_table=True)
    assert (tmp_path / "kept").read_bytes() == sent.read_bytes()
