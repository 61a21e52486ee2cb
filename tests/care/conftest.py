import shutil

import pytest

from support.packages import customer
from support.person import Person
from support.product import Product


@pytest.fixture
def person():
    return Person()


@pytest.fixture
def pull_once(shared, product, feed):
    """Gives `product` the warehouse that pulling `feed` makes. Only the first test really pulls."""

    def copy(name):
        first = shared(name, lambda folder: Product(folder).pull(feed))
        shutil.copytree(first / "data", product.data)
        return product

    return copy


@pytest.fixture
def loaded(pull_once, feed, person):
    person.send(feed.bootstrap)
    product = pull_once("with-person")
    assert person.traces(product.data) == person.details
    return product


@pytest.fixture
def pulled(pull_once, feed):
    """An organization with no details of that person."""
    feed.bootstrap(customers=[customer("7")])
    return pull_once("without-person")
