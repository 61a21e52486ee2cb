"""Pulling over HTTP, against servers on loopback."""

import json
import socket
import ssl
import sys

import pytest
import tenacity
import trustme

from support.server import Server, answer, redirect, silence

TOKEN = {"ZAUI_TOKEN": "SECRET"}


@pytest.fixture(autouse=True)
def waits(monkeypatch, product):
    """The pauses between tries, which are noted and not taken."""
    product.configure("[http]\nattempts = 3")
    monkeypatch.setenv("no_proxy", "*")
    noted = []
    monkeypatch.setattr(tenacity.nap, "time", type("Clock", (), {"sleep": noted.append}))
    return noted


@pytest.fixture
def package(feed):
    return feed.bootstrap()


@pytest.fixture
def server(feed, package):
    with Server(feed.publish()) as server:
        yield server


COUNTING_LINES = """
import atexit, pathlib, sys
from loader.cli import main

def count():
    ours = [module for name, module in sys.modules.items() if name.split(".")[0] == "loader"]
    print(sum(pathlib.Path(module.__file__).read_text("utf-8").count("\\n") for module in ours))

atexit.register(count)
main()
"""


def test_a_plain_pull_loads_only_the_thin_loader(product, server):
    done = product.run(sys.executable, "-c", COUNTING_LINES, "pull", "--source", server.index).ok()
    assert "loaded 1 package" in done.stdout
    assert int(done.stdout.split()[-1]) < 4_500


def test_retries_back_off_and_honour_retry_after(product, server, waits):
    server.script["manifest.json"] = [answer(503), answer(429, headers={"Retry-After": 7})]
    product.loader("pull", "--source", server.index).ok()
    assert waits == [0.5, 7]


@pytest.mark.parametrize(
    ("response", "status", "tries"),
    [
        (answer(500, b"SECRET"), 75, 3),
        (answer(503, headers={"Retry-After": "soon"}), 75, 3),
        (answer(503, headers={"Retry-After": 3600}), 75, 1),
        (silence, 75, 3),
        (answer(403, b"SECRET"), 1, 1),
        (redirect("/manifest.json"), 1, 6),
    ],
)
def test_retries_are_bounded(product, server, refused, response, status, tries):
    product.configure(
        f"[http]\nattempts = 3\ntimeout_seconds = {0.2 if response is silence else 9}"
    )
    server.script["manifest.json"] = [response] * 9
    refused(f"{server.index}?key=SECRET", "SOURCE_UNAVAILABLE", status=status)
    assert server.hits("manifest.json") == tries


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: answer(body=data[:99], headers={"Content-Length": len(data)}),
        lambda data: answer(body=data * 2),
        lambda data: answer(body=data[::-1]),
    ],
    ids=["cut off", "overlong", "corrupt"],
)
def test_a_spoiled_download_is_discarded_and_retried(product, server, package, spoil):
    server.script[package.name] = [spoil(package.zipped())]
    product.loader("pull", "--source", server.index).ok()
    assert server.hits(package.name) == 2


def test_a_download_that_stays_corrupt_is_refused(server, package, refused):
    server.script[package.name] = [answer(body=package.zipped()[::-1])] * 3
    refused(server.index, "PACKAGE_CHECKSUM_MISMATCH")


def test_a_withdrawn_package_has_expired(server, package, refused):
    server.script[package.name] = [answer(410)] * 2
    refused(server.index, "PACKAGE_EXPIRED")


def test_a_lapsed_link_is_renewed_from_the_index(product, server, package):
    server.script[package.name] = [answer(403)]
    product.loader("pull", "--source", server.index).ok()
    assert server.hits("manifest.json") == 2


def test_the_index_is_read_once_more_before_giving_up(server, refused):
    server.script["manifest.json"] = [answer(body=json.dumps({"packages": []}).encode())] * 3
    refused(server.index, "BOOTSTRAP_REQUIRED")
    assert server.hits("manifest.json") == 2


@pytest.mark.parametrize("route", ["link", "package redirect", "index redirect"])
@pytest.mark.parametrize("user", ["", "me:SECRET@"])
def test_credentials_never_reach_another_origin(product, feed, server, package, route, user):
    product.configure('[sources.default]\ntoken_env = "ZAUI_TOKEN"')
    with Server(feed.folder) as other:
        if route == "link":
            package.listing["url"] = f"{other.url}/{package.name}"
            feed.publish()
        else:
            name = package.name if route == "package redirect" else "manifest.json"
            cookie = {"Set-Cookie": "session=SECRET", "Location": f"{other.url}/{name}"}
            server.script[name] = [answer(302, headers=cookie)]
        location = server.index.replace("//", f"//{user}") + "?key=SECRET"
        result = product.loader("pull", "--source", location, env=TOKEN).ok()
    assert server.requests[0][1]["Authorization"] == (
        "Basic bWU6U0VDUkVU" if user else "Bearer SECRET"
    )
    assert other.hits(package.name) == 1
    assert "Authorization" not in str(other.requests)
    assert "SECRET" not in str(other.requests) + result.output
    assert b"SECRET" not in (product.data / "warehouse.duckdb").read_bytes()


def test_a_netrc_file_neither_replaces_the_token_nor_follows_a_link(tmp_path, product, server):
    (tmp_path / "netrc").write_text("default login me password other")
    product.configure('[sources.default]\ntoken_env = "ZAUI_TOKEN"')
    env = TOKEN | {"NETRC": str(tmp_path / "netrc")}
    product.loader("pull", "--source", server.index, env=env).ok()
    assert {headers["Authorization"] for _, headers in server.requests} == {"Bearer SECRET"}


@pytest.mark.parametrize("location", ["http://zaui.invalid/SECRET", "ftp://zaui.invalid/SECRET"])
def test_only_https_leaves_the_machine(monkeypatch, refused, location):
    def forbidden(*_, **__):
        pytest.fail("A request was attempted.")

    monkeypatch.setattr(socket, "getaddrinfo", forbidden)
    monkeypatch.setattr(socket.socket, "connect", forbidden)
    assert "not HTTPS" in refused(location, "SOURCE_UNAVAILABLE")["cause"]


def test_a_certificate_must_be_trusted(tmp_path, product, feed, package, refused):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Server(feed.publish(), tls) as server:
        assert "not trusted" in refused(server.index, "SOURCE_UNAVAILABLE")["cause"]
        env = {"REQUESTS_CA_BUNDLE": str(tmp_path / "ca.pem")}
        product.loader("pull", "--source", server.index, env=env).ok()
