"""Uploads by token: idempotency, permissions, and what became of each."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import hot_file
from loader.warehouse import database
from support.imports import as_account, zipped
from support.receiving import Client, collect, serving, waiting

TOKENS = """
[receiver.tokens.feed]
token_env = "FEED"
held_by = []
permissions = ["upload", "commit"]
organizations = ["1"]

[receiver.tokens.clerk]
token_env = "CLERK"
held_by = ["ann"]

[receiver.tokens.auditor]
token_env = "AUDITOR"
held_by = []
permissions = ["history_read"]
organizations = ["1", "2"]
"""
ENV = {name.upper(): f"the-long-token-of-{name}" for name in ("feed", "clerk", "auditor")}
NOTICES = b"notice_id,file_name\nn1,a.hot\n"


def bearer(name):
    return {"Authorization": f"Bearer the-long-token-of-{name}"}


def upload(client, name, key="k", body=NOTICES, kind="bsplink-notices", **options):
    headers = bearer(name) | {"Idempotency-Key": key}
    return client.post(f"/uploads/{kind}", data=body, headers=headers, params=options)


@pytest.fixture
def client(pulled):
    pulled.configure(TOKENS + "[imports.size_limits_mb]\nsuppliers = 0.00001")
    with serving(pulled, ENV) as client:
        yield client


def test_a_key_gives_one_answer_before_and_after_the_import(pulled, client):
    with database.opened(pulled.data):
        first = upload(client, "feed", set="file_type=hot")
        place = first.headers["Location"]
        assert client.get(place, headers=bearer("feed")).json()["status"] == "waiting"
    assert (first.status_code, first.json()["status"]) == (202, "waiting")
    collect(pulled)
    again = upload(client, "feed", set="file_type=hot")
    assert (again.status_code, again.content) == (202, first.content)
    assert upload(client, "feed", body=NOTICES + b"n2,b\n", set="file_type=hot").status_code == 409
    assert upload(client, "feed").status_code == 409
    assert waiting(pulled, "uploads") == []
    told = client.get(place, headers=bearer("feed")).json()
    assert (told["status"], told["run"]["accepted_count"]) == ("committed", 1)
    others = [client.get(place, headers=bearer(name)) for name in ("auditor", "clerk", "x")]
    assert [each.status_code for each in others] == [200, 404, 401]
    assert pulled.query(
        "select created_by, decided_by, file_type from ops.import_runs, raw.import_bsplink_notices"
    ) == [("token:feed", "token:feed", "hot")]


def test_retries_that_arrive_together_are_one_upload(pulled, client):
    def send(port):
        with Client(port) as own:
            return upload(own, "feed").status_code

    with ThreadPoolExecutor(6) as senders:
        assert list(senders.map(send, [client.port] * 6)) == [202] * 6
    assert len(waiting(pulled, "uploads")) == 1


def test_what_may_not_be_uploaded_is_refused_at_once(pulled, client):
    form = bearer("feed") | {"Idempotency-Key": "k"}
    answers = [
        client.post("/uploads/bsplink-notices", data=NOTICES),
        upload(client, "stranger"),
        upload(client, "auditor", organization="1"),
        upload(client, "feed", organization="2"),
        upload(client, "clerk", organization="1"),
        upload(client, "feed", kind="private"),
        upload(client, "feed", kind="suppliers"),
        client.post("/uploads/bsplink-notices", files={"file": NOTICES}, headers=form),
        upload(client, "feed", body=b""),
        upload(client, "feed", key=None),
        upload(client, "feed", file_name="../private"),
        upload(client, "feed", mapping="private"),
        upload(client, "feed", period="2026-08"),
    ]
    statuses = [401, 401, 403, 403, 403, 404, 413, 415, 400, 422, 422, 422, 422]
    assert [each.status_code for each in answers] == statuses
    assert [each.text for each in answers if "private" in each.text] == []
    assert waiting(pulled, "uploads") == []
    assert "Idempotency-Key" in client.get("/openapi.json").text


def test_without_the_permission_it_is_staged_and_its_holder_cannot_approve(pulled, client):
    place = upload(client, "clerk").headers["Location"]
    lines = b"gateway,transaction_id,type,date,gross,fee\nstripe,t1,charge,2026-08-03,1.00,0\n"
    upload(client, "feed", body=lines, kind="gateway-settlement")
    assert [outcome.run.needs_approval_for for outcome in collect(pulled).outcomes] == [
        "its maker lacks the permission `commit`",
        "its maker lacks the permission `commit_financial`",
    ]
    with as_account("ann"):
        assert "PERMISSION_DENIED" in pulled.loader("approve", 1, "--yes").stderr
    with as_account("bob"):
        pulled.loader("approve", 1, "--yes").ok()
    collect(pulled)
    assert client.get(place, headers=bearer("clerk")).json()["status"] == "committed"


def test_a_rejected_upload_says_why_and_a_revoked_tokens_is_staged(pulled, client):
    place = upload(client, "feed", "1", b"a,b\n1,2\n").headers["Location"]
    upload(client, "feed", "2")
    pulled.configure("")
    assert [outcome.run.status for outcome in collect(pulled).outcomes] == ["rejected", "staged"]
    run = client.get(place, headers=bearer("feed")).json()["run"]
    assert run["error_code"] == "IMPORT_SCHEMA_MISMATCH"


def test_no_card_number_waits_on_disk(pulled, client, tmp_path):
    card = "4111111111111111"
    file = hot_file.write(tmp_path / "a.hot", [hot_file.Document("0741234567890", card=card)])
    assert upload(client, "feed", body=file.read_bytes(), kind="bsp-hot").status_code == 202
    kept = b"".join(path.read_bytes() for path in pulled.data.rglob("*") if path.is_file())
    assert b"0741234567890" in kept
    assert card.encode() not in kept
    assert collect(pulled).outcomes[0].run.accepted_count == 1


def test_a_zip_has_the_status_of_its_most_pressing_file_and_lists_them_all(pulled, client):
    body = zipped({"a.csv": NOTICES, "in/b.txt": "Hello"})
    place = upload(client, "feed", body=body).headers["Location"]
    collect(pulled)
    pulled.loader("reverse", 1, "--reason", "A mistake").ok()
    collect(pulled)
    told = client.get(place, headers=bearer("feed")).json()
    assert (told["status"], told["run"]["member"]) == ("rejected", "in/b.txt")
    assert [(each["member"], each["status"]) for each in told["run"]["members"]] == [
        ("a.csv", "reversed"),
        ("in/b.txt", "rejected"),
    ]
