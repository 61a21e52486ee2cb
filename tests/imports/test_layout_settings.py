"""What a table's layout can say about its header, its titles and the types of its fields."""

import msgspec

from loader.base.errors import Code
from loader.base.layout import Layout, Unpivot
from support.reading import kind_of

KIND = kind_of(note="text", amount="money", currency_code="code")
TYPED = {
    "fields": {"paid": "In", "spent": "Out", "day": "On"},
    "types": {"paid": "money", "spent": "money", "day": "date"},
    "sql": {"amount": "coalesce(paid, 0) - coalesce(spent, 0)", "note": "day + 1"},
}


def test_typed_fields_are_read_by_the_usual_rules_before_sql_uses_them(stage):
    stage(KIND, "On;In;Out\n31.01.2026;1.200,50 €;0,50 €\n01.02.2026;;(1.000)\n", **TYPED)
    assert stage.rows("note, amount, currency_code") == [
        ("2026-02-01", "1200.00", "EUR"),
        ("2026-02-02", "1000.00", None),
    ]
    wrong = stage.refusal(KIND, "On,In,Out\n2026-01-31,1,\n2026-01-31,some,\n", **TYPED)
    assert (wrong.code, wrong.where["line"]) == (Code.VALUE_INVALID, 3)
    assert stage.refusal(KIND, "note\nx\n", types={"paid": "money"}).code is Code.USAGE_INVALID


def test_sql_reads_the_titles_as_text(stage):
    stage(KIND, "Jo's');,\n\n, 2026\nnote,amount\nx,1\n", sql={"note": "_titles"})
    assert stage.column("note") == ["Jo's');\n2026"]


def test_a_layout_is_passed_over_where_it_says_that_it_does_not_apply(stage):
    wide = Unpivot("[a-c]", name="currency_code", value="amount")
    layouts = {
        "bare": Layout(when=("note",), only_with=("amount", "sum"), gives_way=True),
        "wide": Layout(when=("note",), unpivot=wide),
    }
    kind = msgspec.structs.replace(KIND, layouts=layouts)
    assert stage(kind, "note,,amount\nx,,1\n").layout == "csv: bare"
    assert stage(kind, "note,amount\nx,1\n", sql={"amount": "2"}).layout == "csv"
    assert stage(kind, "note,amount,more\nx,1,y\n").layout == "csv"
    assert stage(kind, "note,a,b\nx,1,2\n").layout == "csv: wide"
