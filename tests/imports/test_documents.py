"""Layouts turn XML and JSON into rows, with no Python per supplier."""

import json
import random

import msgspec
import pytest

from loader.base.errors import Code, LoaderError
from loader.base.layout import Unpivot
from loader.landing import kinds
from support.reading import kind_of, mutated

ORDERS = """
name = "orders"
about = ""
readers = ["xml", "json"]

[columns]
order_id = { type = "id", required = true, about = "" }
number = { type = "id", about = "" }
sort = { type = "enum", about = "" }
amount = { type = "money", about = "" }
note = { type = "text", about = "" }

[parts.legs]
about = ""
columns.place = { type = "integer", about = "" }
columns.carrier = { type = "code", about = "" }

[layouts.xml]
about = "an order"
reader = "xml"
namespaces = { o = ["urn:orders:v*", ""] }
when = ["/o:Order"]
rows = "o:Ticket"
columns = { order_id = "/o:Order/@ID", number = "o:Number", note = "o:Remark" }
fields = { cents = "o:Fare", currency = "o:Fare/@Code" }
sql = { amount = "from_minor_units(cents, currency)" }
values = { sort = "ticket" }

[[layouts.xml.also]]
rows = "o:Voucher"
columns = { order_id = "../@ID", number = "@Number", amount = "@Value" }
values = { sort = "voucher" }

[layouts.xml.parts.legs]
rows = "//o:Leg"
columns.place = "count(preceding-sibling::o:Leg) + 1"
columns.carrier = "//o:Flight[@ID = $row/@Ref]/@Carrier"

[layouts.quote]
reader = "xml"
when = ["/Quote"]
refuse = "This is a quote, and nothing was sold."

[layouts.json]
about = "an order"
reader = "json"
when = ["order.id"]
rows = "order.tickets"
columns.order_id = "^.id"
columns.number = "number.text | number"
columns.amount = "fares[-1]"
columns.note = "remarks & tags.*"
values = { sort = "ticket" }

[[layouts.json.parts.legs]]
rows = "order.legs[flown=true]"
columns = { place = "~", carrier = "$.flights[id=@.ref].carrier" }
"""
KIND = msgspec.toml.decode(ORDERS, type=kinds.Kind)
XML = """<Order xmlns="urn:orders:v1" ID="007">
<Ticket><Number>1</Number><Fare Code="KWD">1250</Fare><Remark>Zoë</Remark><Remark>b</Remark>
</Ticket><Voucher Number="2" Value="1.125"/><Passport>P1234567</Passport>
<Leg Ref="b"/><Leg Ref="a"/><Flight ID="a" Carrier="AC"/><Flight ID="b" Carrier="BA"/>
</Order>"""
JSON = """{"flights": [{"id": "a", "carrier": "AC"}, {"id": "b", "carrier": "BA"}],
"order": {"id": "007", "legs": [{"ref": "a", "flown": false}, {"ref": "b", "flown": true}],
"tickets": [{"number": {"text": "1"}, "fares": [9, 1.125],
"remarks": ["a", "b"], "tags": {"x": "c"}},
{"number": 2, "passport": "P1234567"}]}}"""
SOAP = (
    '<s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope"><s:Body>{}</s:Body></s:Envelope>'
)
XSD = """<schema xmlns="http://www.w3.org/2001/XMLSchema">{}<element name="Order"><complexType>
<sequence><any processContents="skip" maxOccurs="unbounded"/></sequence>
<attribute name="ID" type="integer"/></complexType></element></schema>"""
BARE = XML.replace(' xmlns="urn:orders:v1"', "")


@pytest.mark.parametrize(
    "content",
    [
        XML,
        BARE,
        XML.replace("<Ticket>", '<Ticket xmlns="urn:orders:v2">'),
        SOAP.format(XML),
        XML.encode("utf-16"),
        f'<?xml version="1.0" encoding="ISO-8859-1"?>{XML}'.encode("latin-1"),
    ],
    ids=["plain", "no namespace", "two versions", "soap", "utf-16", "latin-1"],
)
def test_xml_fills_a_table_from_two_sources_and_a_part(stage, content):
    assert stage(KIND, content).layout == "xml: xml"
    assert stage.rows("_line, order_id, number, sort, amount, note") == [
        (2, "007", "1", "ticket", "1.25", "Zoë; b"),
        (3, "007", "2", "voucher", "1.125", None),
    ]
    assert stage.rows("place, carrier", "legs") == [("1", "BA"), ("2", "AC")]
    assert "P1234567" not in str(stage.column("_cells"))


def test_json_paths_reach_up_across_and_into_lists(stage):
    stage(KIND, JSON + "\n" + JSON.replace("007", "008").replace("BA", "LH"))
    assert stage.rows("order_id, number, amount, note")[:3] == [
        ("007", "1", "1.125", "a; b; c"),
        ("007", "2", None, None),
        ("008", "1", "1.125", "a; b; c"),
    ]
    assert stage.rows("place, carrier", "legs") == [("2", "BA"), ("2", "LH")]
    assert "P1234567" not in str(stage.column("_cells"))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("<Quote/>", "nothing was sold"),
        (
            XML.replace("urn:orders", "urn:other"),
            "recognises the document. Its root element is Order",
        ),
        ('{"hello": "secret"}', "No layout of orders recognises"),
        (JSON + '{"hello": "secret"}', "nothing at the path"),
        ('<Order ID="secret"/>', "nothing at the path"),
        (SOAP.format("<s:Fault>secret</s:Fault>"), "SOAP fault"),
        (XML.replace("</Order>", "</secret>"), "not valid XML"),
        (XML.replace("Zoë", "&secret;"), "not valid XML"),
        (XML.encode("latin-1"), "not valid XML"),
        ('<!DOCTYPE Order [<!ENTITY a "secret">]>' + XML.replace("Zoë", "&a;"), "DOCTYPE"),
        ('<!DOCTYPE Order SYSTEM "order.dtd">' + XML, "DOCTYPE"),
        ("<a>" * 101 + "</a>" * 101, "nested more than 100"),
        ("<a>" * 5000 + "</a>" * 5000, "too deep"),
        (XML.replace("1250", "12.50"), "not a whole number"),
        (JSON.replace("[9, 1.125]", '["secret"]'), "Expected a plain decimal"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_document_is_refused_for_its_own_reason(stage, content, said):
    problem = str(stage.refusal(KIND, content))
    assert said in problem
    assert "secret" not in problem


def test_a_place_before_the_start_of_a_list_is_empty(stage):
    document = '{"order": {"id": "1", "tickets": [{"fares": [5, 7]}, {"fares": [9]}]}}'
    stage(KIND, document, columns={"amount": "fares[-2]"})
    assert stage.column("amount") == ["5.00", None]


def test_two_values_never_read_as_one_number(stage):
    document = '{"order": {"id": "1", "tickets": [{"fares": [1, 234]}]}}'
    assert stage.refusal(KIND, document, columns={"amount": "fares"}).code is Code.VALUE_INVALID


@pytest.mark.parametrize(
    ("content", "mapping"),
    [
        (XML, {"columns": {"note": "o:Remark["}}),
        (XML, {"columns": {"note": "x:Remark"}}),
        (XML, {"columns": {"amount": "o:Fare div 1000"}}),
        (XML, {"rows": "@ID"}),
        (XML, {"like": "nothing"}),
        (JSON, {"columns": {"note": "a..b["}}),
    ],
)
def test_a_faulty_mapping_is_the_users_to_correct(stage, content, mapping):
    assert stage.refusal(KIND, content, **mapping).code is Code.USAGE_INVALID


def test_an_xsd_places_a_fault_and_follows_only_local_files(stage, tmp_path, receiver):
    schema = tmp_path / "order.xsd"
    (tmp_path / "more.xsd").write_text('<schema xmlns="http://www.w3.org/2001/XMLSchema"/>')
    schema.write_text(XSD.format('<include schemaLocation="more.xsd"/>'))
    assert stage(KIND, SOAP.format(BARE), schema=str(schema)).row_count == 2
    problem = stage.refusal(KIND, BARE.replace("007", "secret"), schema=str(schema))
    assert "at element Order, attribute ID (cvc-datatype" in problem.cause
    assert "secret" not in str(problem)
    schema.write_text(
        XSD.format(f'<include schemaLocation="http://127.0.0.1:{receiver.server_port}/more.xsd"/>')
    )
    assert "not a file on this machine" in stage.refusal(KIND, BARE, schema=str(schema)).cause


def test_a_json_schema_places_a_fault_and_follows_only_local_files(stage, tmp_path, receiver):
    schema = tmp_path / "order.json"
    ticket = {
        "fares": {"items": {"multipleOf": 0.001}},
        "tags": {"additionalProperties": {"maxLength": 1}},
    }
    order = {"properties": {"tickets": {"items": {"properties": ticket}}}}
    (tmp_path / "more.json").write_text(json.dumps(order))
    schema.write_text(json.dumps({"properties": {"order": {"$ref": "more.json"}}}))
    assert stage(KIND, JSON, schema=str(schema)).row_count == 2
    problem = stage.refusal(KIND, JSON.replace('"x": "c"', '"secret": "cc"'), schema=str(schema))
    assert problem.cause.endswith("at $.order.tickets[0].tags.* (maxLength).")
    schema.write_text(json.dumps({"$ref": f"http://127.0.0.1:{receiver.server_port}/more.json"}))
    assert "not a file on this machine" in stage.refusal(KIND, JSON, schema=str(schema)).cause


def test_a_wide_table_gives_a_row_for_each_full_cell(stage):
    kind = kind_of(guide="id", month="text", amount="money")
    rule = Unpivot(r"\d{4}-\d\d", "month", "amount")
    stage(kind, "2026-01,Guide,2026-02\n5,a,n/a\n,b,7.5\n", unpivot=rule, nulls=("n/a",))
    assert stage.rows("_line, guide, month, amount") == [
        (2, "a", "2026-01", "5.00"),
        (3, "b", "2026-02", "7.50"),
    ]


@pytest.mark.parametrize("content", [SOAP.format(XML), JSON], ids=["xml", "json"])
def test_a_damaged_document_is_read_or_refused(stage, content):
    chance, refused = random.Random(1), 0
    for _ in range(40):
        try:
            stage(KIND, mutated(content, chance))
        except LoaderError as problem:
            assert problem.code is not Code.USAGE_INVALID
            refused += 1
    assert 0 < refused < 40
