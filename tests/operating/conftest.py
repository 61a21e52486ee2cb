import pytest

from support import faults


@pytest.fixture(scope="session")
def nights(shared, blank_project):
    return shared("nights", lambda folder: faults.prepare(blank_project, folder))
