import pytest

from support import operators


@pytest.fixture(scope="session")
def _built(shared, blank_project):
    return operators.built(shared, blank_project)


@pytest.fixture
def built(_built, tmp_path):
    """A built project. Organization 5 has one booking in CAD and one in USD."""
    return _built.copy(tmp_path / "built")
