import pytest

from support.server import Hook


@pytest.fixture
def receiver():
    with Hook() as hook:
        yield hook
        hook.shutdown()
