"""A missing extra's advice never asks a package index for this project's name."""

import json
import shlex
import sys

import pytest

from loader.base.extras import missing_extra

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX quoting")

METADATA = """Name: bridgehead
Version: 9
Requires-Dist: duckdb>=2.0
Requires-Dist: s3fs>=2024.12; extra == 's3'
Requires-Dist: paramiko>=3.4; extra == 'sftp'
"""
GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123"}}


@pytest.fixture
def advised(tmp_path, monkeypatch):
    """What pip is told to install, given what the installer recorded of the origin."""

    def arguments(origin):
        record = tmp_path / "bridgehead-9.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(METADATA)
        if origin:
            (record / "direct_url.json").write_text(json.dumps(origin))
        monkeypatch.syspath_prepend(tmp_path)
        words = shlex.split(missing_extra("s3").advice.split("`")[1])
        assert words[:4] == [sys.executable, "-m", "pip", "install"]
        return words[4:]

    return arguments


@pytest.mark.parametrize("url", ["https://example.com/b.git", "ssh://git@example.com/b.git"])
def test_an_install_from_git_stays_at_its_commit(advised, url):
    assert advised({"url": url, **GIT}) == [f"bridgehead[s3] @ git+{url}@abc123"]


@pytest.mark.parametrize(
    ("kind", "options"),
    [({"dir_info": {"editable": True}}, ["--editable"]), ({"archive_info": {}}, [])],
)
def test_a_checkout_or_wheel_is_named_by_its_path(advised, tmp_path, kind, options):
    place = tmp_path / "Ann's copy"
    place.touch()

    assert advised({"url": place.as_uri(), **kind}) == [*options, f"{place}[s3]"]


@pytest.mark.parametrize(
    "origin",
    [
        None,
        {"url": "https://ann:SECRET@example.com/b.git", **GIT},
        {"url": "https://SECRET@example.com/b.git", **GIT},
        {"url": "https://example.com/b.git?token=SECRET", **GIT},
        {"url": "https://example.com/SECRET/b.whl", "archive_info": {}},
        {"url": "file:///since/deleted.whl", "archive_info": {}},
    ],
)
def test_an_unknown_secret_or_deleted_origin_gives_the_libraries_instead(advised, origin):
    assert advised(origin) == ["s3fs>=2024.12"]
