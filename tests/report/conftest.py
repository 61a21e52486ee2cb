import pytest
from report.browsing import chromium

from support import operators
from support.product import Product


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def reported(shared, blank_project):
    """Built, published and reported. Copy it before running a command in it."""

    def make(folder):
        project = operators.built(shared, blank_project).copy(folder)
        project.loader("publish").ok()
        project.loader("report").ok()

    return Product(shared("reported", make))


@pytest.fixture
def page(reported, browser):
    return browser.open(reported.data / "report.html")
