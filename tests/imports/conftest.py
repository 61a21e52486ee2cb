import pytest

from support.packages import Feed, booking, customer
from support.product import Product
from support.server import Hook


@pytest.fixture(scope="session")
def _pulled(shared):
    def make(folder):
        product, feed = Product(folder), Feed(folder / "feed")
        feed.bootstrap(bookings=[booking("1")], customers=[customer("007")])
        product.pull(feed)
        product.loader("imports").ok()

    return Product(shared("pulled", make))


@pytest.fixture
def pulled(_pulled, tmp_path):
    """A warehouse with organization 1, its booking 1 and its customer 007. Nothing is built."""
    return _pulled.copy(tmp_path / "pulled")


@pytest.fixture
def receiver():
    with Hook() as hook:
        yield hook
        hook.shutdown()
