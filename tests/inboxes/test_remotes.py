"""Real SFTP, S3 and web servers on loopback."""

import socket
import struct
import sys
import threading

import pytest
from paramiko import HostKeys

from support import remotes
from support.server import Server, answer

ECB = """<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01"
xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
<Cube><Cube time="2026-08-{}"><Cube currency="CAD" rate="1.5"/></Cube></Cube></gesmes:Envelope>"""


@pytest.fixture
def sftp(site, monkeypatch):
    server = remotes.SftpServer(site.folder)
    monkeypatch.setenv("PASSWORD", remotes.PASSWORD)

    def use(trust=None, login='password_env = "PASSWORD"', folder="drop", settle=0):
        trust = f'host_key = "{remotes.public(server.key)}"' if trust is None else trust
        settings = f'{trust}\n{login}\nknown_hosts = "known"\nsettle_seconds = {settle}'
        site.inbox(settings, f"sftp://clerk@127.0.0.1:{server.port}/{folder}")

    server.use = use
    yield server
    server.close()


def test_sftp_files_are_fetched_once_whatever_the_servers_clock_says(site, sftp):
    sftp.use(settle=0.01)
    site.drop("forbidden.csv", 1, age=90_000)
    site.drop("slow clock.csv", 1, age=86_400)
    site.drop("fast #1?.csv", 2, age=-86_400)

    first, _ = site.collect(), site.collect()

    assert [(e["file"], e["cause"]) for e in first.json["errors"]] == [
        ("forbidden.csv", "Access to the inbox was denied.")
    ]
    assert sftp.opened == ["slow clock.csv", "fast #1?.csv"]
    assert site.statuses() == ["committed"] * 2


def test_sftp_takes_known_hosts_and_a_key_file(site, sftp):
    (site.folder / "known").write_text(f"[127.0.0.1]:{sftp.port} {remotes.public(sftp.key)}\n")
    sftp.user_key = remotes.new_key(site.folder / "id", remotes.PASSWORD.encode())
    sftp.use("", 'key_file = "id"\npassword_env = "PASSWORD"', "~/drop")
    site.drop("a.csv", 1)

    assert site.taken() == [("a.csv", "committed")]


def test_an_unknown_or_changed_host_key_is_refused_before_any_login(site, sftp):
    other, causes = remotes.public(remotes.new_key()), []
    for trust, known in [("", ""), (f'host_key = "{other}"', ""), ("", other)]:
        (site.folder / "known").write_text(known and f"[127.0.0.1]:{sftp.port} {known}\n")
        sftp.use(trust)
        result = site.collect()
        causes.append((result.status, result.json["errors"][0]["cause"]))

    changed = (1, f"The server's host key has changed, to {sftp.key.fingerprint}.")
    assert causes == [
        (1, f"The server's host key is unknown: {sftp.key.fingerprint}."),
        *[changed] * 2,
    ]
    assert sftp.logins == []


def test_a_wrong_password_needs_a_person_and_an_outage_alerts_when_it_lasts(site, sftp):
    sftp.use()
    assert site.collect(PASSWORD="wrong").status == 1
    site.collect().ok()
    sftp.close()
    assert (site.collect().status, len(site.hook.messages)) == (75, 2)
    site.collect()

    assert site.hook.titles() == [
        "inbox meter: cannot be collected",
        "recovered from inbox meter: cannot be collected",
        "inbox meter: repeated retrieval failure",
    ]


@pytest.mark.parametrize(("extra", "library"), [("sftp", "paramiko"), ("s3", "s3fs")])
def test_a_missing_extra_is_named(site, aws, monkeypatch, extra, library):
    monkeypatch.setitem(sys.modules, library, None)
    site.inbox('endpoint_url = "http://127.0.0.1:1"', f"{extra}://127.0.0.1")

    assert f"needs the `{extra}` extra" in site.collect().stderr


def test_s3_objects_are_taken_once_and_an_empty_prefix_is_no_fault(site, bucket):
    site.inbox(bucket.endpoint, f"s3://{bucket.name}/in/")
    assert site.taken() == []
    for key in ("in/", "in/a [1].csv", "in/deeper/b.csv", "inner.csv"):
        bucket.put_object(Key=key, Body=b"number\n1\n")

    assert [site.taken(), site.taken()] == [[("a [1].csv", "committed")], []]
    assert len(list(bucket.objects.all())) == 4

    site.inbox(bucket.endpoint, "s3://no-such-bucket/in")
    result = site.collect()
    assert (result.status, "NoSuchBucket" in result.stderr) == (1, True)


def test_rates_are_pulled_from_a_url_that_is_never_stored(site):
    site.inbox('location_env = "RATES"', None, "fx-rates")
    with Server(site.folder) as server:
        url = f"{server.url}/SECRET.xml?key=SECRET"
        server.script["SECRET.xml"] = [answer(body=ECB.format(d).encode()) for d in (10, 10, 11)]
        taken = [site.taken(RATES=url) for _ in range(3)]
        gone = site.collect(RATES=url)

    assert taken == [[("meter.xml", "committed")], [], [("meter.xml", "committed")]]
    assert (gone.status, "HTTP 404" in gone.stderr, "Zaui" in gone.stderr) == (1, True, False)
    assert site.query("select rate_date from raw.import_fx_rates order by 1") == [
        ("2026-08-10",),
        ("2026-08-11",),
    ]
    assert not [p for p in site.data.rglob("*") if p.is_file() and b"SECRET" in p.read_bytes()]


def test_known_hosts_may_have_authorities_hashes_and_revoked_keys(site, sftp):
    name, key = f"[127.0.0.1]:{sftp.port}", remotes.public(sftp.key)
    known = (
        f"@cert-authority *.example.com {key}\nold ssh-dss ?\n{HostKeys.hash_host(name)} {key}\n"
    )
    site.drop("a.csv", 1)
    sftp.use("")

    (site.folder / "known").write_text(f"{known}@revoked * {key}\n")
    assert "host key is unknown" in site.collect().json["errors"][0]["cause"]
    (site.folder / "known").write_text(known)
    assert site.taken() == [("a.csv", "committed")]


def test_a_server_with_only_sha_1_keys_is_named_as_such(site, sftp):
    offered = ["curve25519-sha256@libssh.org", "ssh-rsa", *["aes128-ctr"] * 2, *["hmac-sha1"] * 2]
    lists = b"".join(
        struct.pack(">I", len(x)) + x.encode() for x in [*offered, *["none"] * 2, "", ""]
    )
    packet = b"\x14" + bytes(16) + lists + bytes(5)
    padding = 16 - (len(packet) + 5) % 8
    greeting = b"SSH-2.0-Old\r\n" + struct.pack(">IB", len(packet) + padding + 1, padding)

    def answer():
        with listener.accept()[0] as peer:
            peer.sendall(greeting + packet + bytes(padding))
            while peer.recv(4096):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        sftp.port = listener.getsockname()[1]
        sftp.use()
        done = site.collect()

    assert done.status == 1 and "only SHA-1" in done.json["errors"][0]["cause"]
