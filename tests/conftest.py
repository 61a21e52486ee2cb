import functools
import gc
import os
import pickle
import shutil
import tomllib
import uuid

import pytest
from filelock import FileLock
from hypothesis import settings

from loader.dbt_runner import dbt
from support import dbt_server
from support.packages import Feed, booking, customer
from support.product import Product
from support.running import _running, running  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own settings must not reach the tests, nor the tests their warehouse.
for name in [name for name in os.environ if name.startswith(("LOADER_", "DBT_"))]:
    del os.environ[name]

# A loader that a test starts as a process of its own still starts dbt in the ordinary way.
if dbt_server.IS_AVAILABLE:
    dbt._process = dbt_server.process

# Most commands parse the whole catalog. Parse each text once, and give every caller its own copy.
_parsed = functools.cache(lambda text, parse=tomllib.loads: pickle.dumps(parse(text)))
tomllib.loads = lambda text, parse=tomllib.loads, **options: (
    parse(text, **options) if options else pickle.loads(_parsed(text))
)
gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "blank_project" in item.fixturenames:
            item.add_marker(pytest.mark.dbt)


@pytest.fixture
def feed(tmp_path):
    return Feed(tmp_path / "feed")


@pytest.fixture
def product(tmp_path):
    """An empty folder: enough for the loader."""
    return Product(tmp_path / "product")


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """`shared(name, make)` runs `make(folder)` once for all test processes; gives the folder."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def once(name, make):
        with FileLock(root / f"{name}.lock"):
            if not (root / f"{name}.done").exists():
                shutil.rmtree(root / name, ignore_errors=True)
                make(root / name)
                (root / f"{name}.done").touch()
        return root / name

    return once


@pytest.fixture(scope="session")
def blank_project(shared):
    """Made by `loader init` and already parsed. Copy it; do not change it."""

    def make(folder):
        Product(folder).loader("init", ".").ok()
        assert "WARNING" not in Product(folder).dbt("parse").ok().output

    return Product(shared("blank", make))


@pytest.fixture
def project(blank_project, tmp_path):
    """A folder where dbt works too."""
    return blank_project.copy(tmp_path / "project")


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


@pytest.fixture(scope="session")
def _s3_server():
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


@pytest.fixture
def aws(monkeypatch, tmp_path):
    """Dummy credentials, and nowhere else to look for any."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "SECRET",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_CONFIG_FILE": tmp_path / "none",
        "AWS_SHARED_CREDENTIALS_FILE": tmp_path / "none",
        "NO_PROXY": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, str(value))


@pytest.fixture
def bucket(aws, _s3_server):
    import boto3

    resource = boto3.resource("s3", endpoint_url=_s3_server)
    made = resource.create_bucket(Bucket=uuid.uuid4().hex)
    made.url = _s3_server
    made.endpoint = f'endpoint_url = "{_s3_server}"\n'
    return made
