import pytest

from support.reading import Stager
from support.server import Hook


@pytest.fixture
def receiver():
    with Hook() as hook:
        yield hook
        hook.shutdown()


@pytest.fixture
def stage(tmp_path):
    return Stager(tmp_path)
