"""A real receiver on loopback, and senders that sign as each provider does."""

import contextlib
import hashlib
import hmac
import json
import os
import socket
import threading
import time
from unittest import mock

import requests
import uvicorn

from loader.base import settings
from loader.collect.receiver import collecting, server
from loader.collect.receiver.store import MessageStore

SECRETS = {
    f"LOADER_{name.upper()}_WEBHOOK_SECRET": f"secret-of-{name}"
    for name in ("stripe", "razorpay", "ndc", "bsplink")
}
# 2026-08-03 at noon in Vancouver.
NOON = 1_785_783_600


def digest(secret, data):
    return hmac.new(secret.encode(), data, hashlib.sha256).hexdigest()


def timed(secret, body, age=0):
    now = int(time.time()) - age
    return f"t={now},v1={digest(secret, f'{now}.'.encode() + body)}"


def stripe(key, type_, thing, at=0, before=None, **fields):
    thing = {"object": type_.split(".")[-2], "currency": "cad", "created": NOON} | thing
    data = {"object": thing} | ({"previous_attributes": before} if before else {})
    own = {"id": key, "object": "event", "type": type_, "created": NOON + at, "data": data}
    return own | {"livemode": True, "api_version": "2025-06-30.basil"} | fields


def charged(key, cents=10_000, **fields):
    charge = {"id": f"ch_{key}", "amount": cents, "status": "succeeded"} | fields
    return stripe(f"evt_{key}", "charge.succeeded", charge)


def razorpay(type_, at=0, **things):
    payload = {
        name: {"entity": {"entity": name, "currency": "INR", "created_at": NOON} | thing}
        for name, thing in things.items()
    }
    return {"entity": "event", "event": type_, "payload": payload, "created_at": NOON + at}


class Client(requests.Session):
    def __init__(self, port):
        super().__init__()
        self.port, self.trust_env = port, False

    def request(self, method, path, **options):
        return super().request(method, f"http://127.0.0.1:{self.port}{path}", timeout=60, **options)

    def signed(self, provider, message, secret=None, to="", age=0, **headers):
        body = message if isinstance(message, bytes) else json.dumps(message, indent=2).encode()
        secret = secret or f"secret-of-{provider}"
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if provider == "razorpay":
            headers["X-Razorpay-Signature"] = digest(secret, body)
        else:
            whose = "Stripe" if provider == "stripe" else "Bridgehead"
            headers[f"{whose}-Signature"] = timed(secret, body, age)
        return self.post(f"/webhooks/{provider}{to}", data=body, headers=headers)


@contextlib.contextmanager
def serving(product, env=SECRETS):
    """On a thread, which is quicker to start than `loader serve`."""
    with contextlib.ExitStack() as stack:
        stores = [MessageStore(product.data, name) for name in ("webhooks", "uploads")]
        for store in stores:
            stack.callback(store.close)
        with contextlib.chdir(product.folder), mock.patch.dict(os.environ, env):
            app = server.application(settings.load(), product.data, *stores)
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        running = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        (thread := threading.Thread(target=running.run, args=([listener],))).start()
        stack.callback(thread.join)
        stack.callback(setattr, running, "should_exit", True)
        yield stack.enter_context(Client(listener.getsockname()[1]))


def collect(product):
    with contextlib.chdir(product.folder):
        return collecting.collect(settings.load(), product.data)


def waiting(product, name="webhooks"):
    with contextlib.closing(MessageStore(product.data, name)) as store:
        return [each.message for each in store.waiting()]
