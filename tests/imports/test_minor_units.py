import pytest

from loader.imports.readers import minor_units
from support.reading import kind_of


@pytest.mark.parametrize(
    ("code", "places", "amount"), [("JPY", 0, "1234.00"), ("CAD", 2, "12.34"), ("KWD", 3, "1.234")]
)
def test_readers_and_layouts_take_decimal_places_from_the_dbt_macro(stage, code, places, amount):
    kind = kind_of(amount="money")
    stage(
        kind, f"units,code\n1234,{code.lower()}\n", sql={"amount": "from_minor_units(units, code)"}
    )
    assert (minor_units.places(code), stage.column("amount")) == (places, [amount])
