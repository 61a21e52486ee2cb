"""A small stateful API on loopback, with OAuth 2, that misbehaves when it is told to."""

import base64
import itertools
import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import msgspec

SECRET = "SECRET-of-the-client"
# A write fault strikes only a request that writes. The other faults can strike any request.
WRITE_FAULTS = ["drop after", "500 after", "half", "late", "post", "forget keys"]
FAULTS = [*WRITE_FAULTS, "drop before", "503", "429", "expire tokens", "garbage after"]
KILLS = ["kill before", "kill after", "kill at token"]
LATE_SECONDS = 0.03
_JSON = msgspec.json.Encoder(decimal_format="number")


@dataclass
class Call:
    method: str
    path: str
    query: dict
    headers: object
    data: bytes
    # The fake then takes only the first half of what was sent.
    is_half: bool = False

    @property
    def json(self):
        return json.loads(self.data, parse_float=Decimal)

    def part(self, items):
        return items[: len(items) // 2] if self.is_half else items


class Faulty:
    """A subclass lists its `routes`: a method and a path's pattern, then the method to call."""

    writes, remembers_keys = "^$", True

    def __init__(self):
        self.calls, self.faults, self.struck, self.answers = [], [], [], {}
        self.tokens, self.refresh_tokens, self.numbers = set(), [], itertools.count(1)
        # Called to kill the sender. It is given a moment to die.
        self.kill, self.lock = None, threading.RLock()
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def handle_any(self):
                url, size = urlsplit(self.path), int(self.headers.get("Content-Length") or 0)
                query, data = dict(parse_qsl(url.query)), self.rfile.read(size)
                with fake.lock:
                    reply = fake.receive(
                        Call(self.command, unquote(url.path), query, self.headers, data)
                    )
                if reply:
                    status, body, *more = reply
                    body = body if isinstance(body, bytes) else _JSON.encode(body)
                    with suppress(OSError):
                        self.send_response(status)
                        for name, value in {"Content-Length": len(body), **dict(*more)}.items():
                            self.send_header(name, str(value))
                        self.end_headers()
                        self.wfile.write(body)

            do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = handle_any

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def is_write(self, call):
        return call.method != "GET" and bool(re.search(self.writes, call.path))

    def post_everything(self):
        """What an accountant may do at any moment. It renumbers, where the ledger does."""

    def receive(self, call):
        """The reply, or None to close the connection without one."""
        self.calls.append(call)
        fault = self._next_fault(call)
        if fault == "post":
            self.post_everything()
        if fault == "forget keys":
            self.answers.clear()
        if fault == "expire tokens":
            self.tokens.clear()
        if fault in ("429", "503"):
            return int(fault), {}, {"Retry-After": 0}
        if fault == "late":
            threading.Timer(LATE_SECONDS, self._answer_unheard, [call]).start()
        call.is_half = fault == "half"
        reply = None if fault in ("drop before", "kill before", "late") else self._answer(call)
        if fault in ("post", "forget keys"):
            self.post_everything() if fault == "post" else self.answers.clear()
        if fault in KILLS:
            self.kill()
        replies = {"500 after": (500, {}), "garbage after": (200, b"<html>"), None: reply}
        return replies.get(fault, reply if fault == "expire tokens" else None)

    def _next_fault(self, call):
        """`None` in the list of faults lets a write through."""
        if not self.faults:
            return None
        fault = self.faults[0]
        if call.path == "/token":
            is_due = fault == "kill at token"
        else:
            is_any = fault in FAULTS and fault not in WRITE_FAULTS and len(self.calls) % 3 == 0
            is_due = fault != "kill at token" and (is_any or self.is_write(call))
        if not is_due:
            return None
        self.struck += filter(None, [self.faults.pop(0)])
        return fault

    def _answer_unheard(self, call):
        with self.lock:
            self._answer(call)

    def _answer(self, call):
        if call.path == "/token":
            return self._token(call)
        token = (call.headers["Authorization"] or "").removeprefix("Bearer ")
        if token not in self.tokens and not call.path.startswith("/blob/"):
            return 401, {}
        key = call.headers["Idempotency-Key"] or call.query.get("requestid")
        if key in self.answers:
            data, reply = self.answers[key]
            return reply if data == call.data else (400, {"Message": "The key was used before."})
        reply = self.route(call)
        if key and self.remembers_keys and not call.is_half:
            self.answers[key] = call.data, reply
        return reply

    def route(self, call):
        for (method, pattern), name in self.routes.items():
            if method == call.method and (found := re.fullmatch(pattern, call.path)):
                return getattr(self, name)(call, *found.groups())
        return 404, {}

    def _token(self, call):
        """A refresh token rotates. The one before it holds until the new one has been used."""
        form, login = dict(parse_qsl(call.data.decode())), call.headers["Authorization"]
        secret = (
            base64.b64decode(login[6:]).decode().split(":")[1] if login else form["client_secret"]
        )
        if secret != SECRET:
            return 401, {"error": "invalid_client", "error_description": f"Not {secret}."}
        if form["grant_type"] == "refresh_token":
            if form["refresh_token"] not in self.refresh_tokens:
                return 400, {"error": "invalid_grant"}
            self.refresh_tokens = [form["refresh_token"]]
        if form["grant_type"] == "authorization_code" and form["code"] != "the-code":
            return 400, {"error": "invalid_grant"}
        token = {"access_token": f"SECRET-access-{next(self.numbers)}", "token_type": "Bearer"}
        self.tokens.add(token["access_token"])
        if form["grant_type"] != "client_credentials":
            token["refresh_token"] = f"SECRET-refresh-{time.monotonic_ns()}"
            self.refresh_tokens.append(token["refresh_token"])
        return 200, token | {"expires_in": 1800}

    def page(self, call, rows, size=40):
        """One page of an OData collection."""
        start = int(call.query.get("$skiptoken", 0))
        body = {"value": rows[start : start + size]}
        if rows[start + size :]:
            query = urlencode(call.query | {"$skiptoken": start + size})
            body["@odata.nextLink"] = f"{self.url}{call.path}?{query}"
        return 200, body
