from decimal import Decimal

import duckdb
from babel.numbers import list_currencies
from jinja2 import Template

from loader.imports.readers import minor_units
from support.product import ROOT


def test_readers_layouts_and_dbt_give_each_currency_the_same_decimal_places():
    macros = Template((ROOT / "macros/finance/amounts.sql").read_text("utf-8")).module
    found = duckdb.connect().execute(
        f"select code, {macros.minor_units('code')}, {minor_units.worth('code')} "
        "from (select unnest(?) as code)",
        [sorted(list_currencies() - {"UYI", "CLF", "UYW"})],
    )
    rows = found.fetchall()

    assert {("JPY", 0, 1), ("CAD", 2, Decimal("0.01")), ("KWD", 3, Decimal("0.001"))} < {*rows}
    for code, places, worth in rows:
        assert (places, worth) == (minor_units.places(code), Decimal(10) ** -places), code
