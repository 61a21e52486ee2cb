import hashlib

import msgspec
import pytest

from loader.base.errors import Code
from loader.base.layout import Layout
from loader.imports import readers
from loader.imports.readers import base
from loader.landing import kinds
from support.reading import kind_of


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


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ('[{"Tax": 20, "Tax %": 5}, {"Tax %": 7, "Tax": 30}]', ["20.00", "30.00"]),
        ('[{"Tax": 20}, {"Tax %": 7}, {"tax": 30}]', ["20.00", None, "30.00"]),
        ('[{"Tax": 20, "Tax*": 5}, {"Tax*": 7, "Tax": 30}]', ["20.00", "30.00"]),
    ],
)
def test_keys_that_differ_only_in_punctuation_never_trade_values(stage, text, due):
    kind = msgspec.structs.replace(kind_of(tax="money"), readers=("json",))
    stage(kind, text, "a.json", columns={"tax": "Tax"})
    assert stage.column("tax") == due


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
