import pytest
from report.browsing import chromium

from support import operators


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def reported(shared, blank_project):
    return operators.reported(shared, blank_project)


@pytest.fixture
def page(reported, browser):
    return browser.open(reported.data / "report.html")
