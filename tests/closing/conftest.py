import pytest

from support import month_ends
from support.product import Product


@pytest.fixture(scope="session")
def august(shared, blank_project):
    """Every month is open. Only for reading and for `period check`."""
    return Product(shared("august", lambda folder: month_ends.make(blank_project.copy(folder))))


@pytest.fixture
def books(august, tmp_path):
    return august.copy(tmp_path / "books")
