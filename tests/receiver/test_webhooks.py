"""What the server accepts and refuses. None of it needs a warehouse."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from support.receiving import SECRETS, Client, charged, digest, razorpay, serving, timed, waiting

SECRET = "secret-of-stripe"
BODY = json.dumps(charged("1", description="Zoë"), ensure_ascii=False).encode()


def post(client, header, body=BODY):
    return client.post("/webhooks/stripe", data=body, headers={"Stripe-Signature": header})


def test_only_a_fresh_v1_signature_over_the_same_bytes_is_accepted(product):
    now, good = timed(SECRET, BODY).split(",")
    refused = [
        *("", now, good, "nonsense", f"t=,{good}", f"t=1e9,{good}", f"{now},{now},{good}"),
        f"{now},v0={good[3:]}",
        f"{now},v1=é",
        f"{now},v1={digest(SECRET, BODY)}",
        f"t={int(now[2:]) - 1},{good}",
        timed("another", BODY),
        timed(SECRET, BODY + b" "),
        timed(SECRET, BODY, age=330),
        timed(SECRET, BODY, age=-330),
    ]
    accepted = [
        f"{now},v1={'0' * 64},{good},v0=1",
        timed(SECRET, BODY, age=270),
        timed(SECRET, BODY, age=-270),
        timed("the old one", BODY),
    ]
    with serving(product, SECRETS | {"LOADER_STRIPE_WEBHOOK_SECRET_PREVIOUS": "the old one"}) as to:
        assert [post(to, header).status_code for header in refused] == [401] * len(refused)
        assert waiting(product) == []
        repeats = [post(to, header).json()["is_repeat"] for header in accepted]
    assert repeats == [False, True, True, True]
    assert len(waiting(product)) == 1
    assert not (product.data / "warehouse.duckdb").exists()


def test_each_provider_has_its_own_secret_and_its_own_way_to_name_a_message(product):
    paid = razorpay("payment.captured", payment={"id": "pay_1"})
    with serving(product) as client:
        assert client.signed("razorpay", paid, SECRET).status_code == 401
        assert client.post("/webhooks/razorpay", json=paid).status_code == 401
        assert client.signed("ndc", b"<a/>", "secret-of-bsplink").status_code == 401
        assert client.signed("ndc", b"<a/>", age=400).status_code == 401
        answers = [
            client.signed("razorpay", paid, X_Razorpay_Event_Id="1"),
            client.signed("razorpay", paid | {"created_at": 1}, X_Razorpay_Event_Id="1"),
            client.signed("ndc", b"<a/>", Bridgehead_Message_Id="1"),
            client.signed("ndc", b"<b/>"),
            client.signed("ndc", b"<b/>"),
            client.signed("bsplink", {"id": "1"}),
        ]
        for junk in (b" ", b"[]", b"{", b'{"id": {}}', b'{"a": "\xff"}', b'{"a":' * 99_999):
            assert client.signed("stripe", junk).status_code == 400
    assert [n for n, each in enumerate(answers) if each.json()["is_repeat"]] == [1, 4]


def test_only_a_gateway_has_a_test_mode(product):
    """Nothing could mark another provider's message as a test, so it would count as a live one."""
    with serving(product, SECRETS | {"LOADER_NDC_WEBHOOK_SECRET_TEST": "trial"}) as client:
        assert client.signed("ndc", b"<a/>", "trial").status_code == 401


def test_there_is_no_endpoint_without_a_secret(product):
    env = {"LOADER_STRIPE_WEBHOOK_SECRET": " ", "LOADER_NDC_WEBHOOK_SECRET": "x"}
    with serving(product, env) as to:
        assert post(to, timed("", BODY)).status_code == 404
        assert to.signed("razorpay", {}).status_code == 404
        assert to.signed("ndc", b"<a/>", "x", to="/2").status_code == 404
        assert to.post("/uploads/suppliers", data=b"a").status_code == 404
        assert list(to.get("/openapi.json").json()["paths"]) == ["/webhooks/ndc", "/health"]


def test_a_large_body_is_refused_before_its_end(product):
    product.configure("[receiver]\nmessage_mb = 0.001")
    head = f"POST /webhooks/stripe HTTP/1.1\r\nHost: x\r\nStripe-Signature: {timed(SECRET, BODY)}"
    with serving(product) as client:
        for rest in (
            "Content-Length: 999999999\r\n\r\n",
            f"Transfer-Encoding: chunked\r\n\r\n800\r\n{'x' * 2048}\r\n",
        ):
            with socket.create_connection(("127.0.0.1", client.port), timeout=20) as line:
                line.sendall(f"{head}\r\n{rest}".encode())
                assert line.recv(12) == b"HTTP/1.1 413"
    assert waiting(product) == []


def test_junk_uses_up_its_own_allowance_and_not_a_signed_senders(product):
    product.configure("[receiver]\nrequests_per_second = 3")
    with serving(product) as client, mock.patch("time.time", return_value=time.time()):
        junk = [post(client, timed("wrong", BODY)).status_code for _ in range(25)]
        signed = [client.signed("stripe", charged(key)) for key in "abcd"]
        assert client.signed("bsplink", {"id": "1"}).status_code == 200
    assert junk == [401] * 20 + [429] * 5
    assert [each.status_code for each in signed] == [200, 200, 200, 429]
    assert signed[3].headers["Retry-After"] == "1"


def test_of_repeats_that_arrive_together_one_is_kept(product):
    def send(port):
        with Client(port) as own:
            return own.signed("stripe", BODY).json()["is_repeat"]

    with serving(product) as client, ThreadPoolExecutor(8) as senders:
        assert sorted(senders.map(send, [client.port] * 8)) == [False] + [True] * 7


def test_a_message_that_cannot_be_written_is_not_acknowledged(product):
    full = mock.patch(
        "loader.collect.receiver.store.MessageStore._add", side_effect=OSError(28, "Full")
    )
    with serving(product) as client, full:
        assert client.signed("stripe", BODY).status_code == 503
    assert waiting(product) == []


def test_the_command_listens_on_loopback_and_logs_nothing_that_was_sent(product):
    process = product.start("loader", "serve", "--port", "0", env=SECRETS)
    try:
        said = process.stderr.readline()
        assert said.startswith("Listening on http://127.0.0.1:")
        with Client(port := int(said.rpartition(":")[2])) as client:
            answers = [
                client.signed("stripe", b"Zoe Private"),
                client.signed("stripe", BODY, "Zoe Private"),
                client.post("/Zoe?Private"),
                client.signed("stripe", BODY),
            ]
        busy = product.loader("serve", "--port", port)
    finally:
        process.terminate()
        log = process.stderr.read() + process.communicate()[0]
    assert [each.status_code for each in answers] == [400, 401, 404, 200]
    assert "/webhooks/stripe: 401: Stripe-Signature does not match the body." in log
    shown = log + "".join(each.text for each in answers)
    assert [word for word in ("Zo", "Private", "secret-of") if word in shown] == []
    assert (busy.status, f"Port {port} cannot be opened" in busy.stderr) == (2, True)
    assert {path.stat().st_mode & 0o077 for path in [product.data, *product.data.iterdir()]} == {0}


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('[receiver.webhooks.2]\nstripe = "UNSET"', "variable UNSET"),
        ('[receiver.tokens.a]\ntoken_env = "SHORT"\nheld_by = []', "16 characters"),
        ('[receiver.tokens.a]\ntoken_env = "SHORT"', "held_by"),
    ],
)
def test_it_does_not_start_with_an_unsafe_setting(product, toml, said):
    product.configure(toml)
    done = product.loader("serve", "--port", "0", env={"SHORT": "abc"})
    assert (done.status, said in done.stderr) == (2, True)


def test_a_missing_extra_is_named(product):
    with mock.patch.dict("sys.modules", {"uvicorn": None}):
        done = product.loader("serve", "--port", "0")
    assert (done.status, "the `serve` extra" in done.stderr) == (2, True)
