import os
import uuid

import psycopg
import pytest

from benchmarks import postgres_server
from support import faults
from support.postgres import Database


@pytest.fixture(scope="session")
def nights(shared, blank_project):
    return shared("nights", lambda folder: faults.prepare(blank_project, folder))


@pytest.fixture(scope="session")
def _server():
    if not postgres_server.programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Needs PostgreSQL's programs.")
    with postgres_server.started("fsync=off") as server:
        yield server


@pytest.fixture
def postgres(_server, monkeypatch):
    """An empty database that the loader publishes to, as a user who may only create schemas."""
    (url, folder), name = _server, f"d{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"create database {name}")
        admin.execute(f"create role {name} login; grant create on database {name} to {name}")
    database = Database(f"{url.removesuffix('postgres')}{name}", name, folder)
    monkeypatch.setenv(
        "LOADER_PUBLISH_POSTGRES", database.url.replace("postgres:unused@", f"{name}:SECRET@")
    )
    return database
