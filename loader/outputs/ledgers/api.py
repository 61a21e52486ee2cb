"""Calls to one ledger's API: signed in, paced, and repeated only where a repeat is harmless."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from urllib.parse import quote, urlencode

import msgspec
import requests

from loader.base import web
from loader.base.errors import Code, LoaderError
from loader.base.settings import Http
from loader.outputs.ledgers.signing_in import Credentials

# An amount never passes through a float, in either direction.
_ENCODER = msgspec.json.Encoder(decimal_format="number")
_DECODER = msgspec.json.Decoder(float_hook=Decimal)


class Unclear(Exception):
    """A write that may or may not have taken effect."""

    def __init__(self, problem: web.Transient) -> None:
        self.problem = problem


@dataclass(frozen=True)
class Reply:
    status: int
    body: Any

    @property
    def is_ok(self) -> bool:
        return 200 <= self.status < 300


class Api:
    def __init__(
        self, address: str, credentials: Credentials, http: Http, requests_per_minute: float
    ) -> None:
        self.address, self.headers = address.rstrip("/"), {"Accept": "application/json"}
        # For a ledger that answers 429 and does not say for how long.
        self.usual_retry_after = 0.0
        self._credentials, self._http, self._pause = credentials, http, 60 / requests_per_minute
        self._session, self._token, self._next_at = requests.Session(), "", 0.0

    def get(self, path: str, /, **query: object) -> Any:
        """The body. A read that is refused means that the set-up is wrong."""
        if not (reply := self.call("GET", path, query=query)).is_ok:
            what = path.removeprefix(self.address).partition("?")[0].rpartition("/")[2]
            cause = f"Reading {what} was refused with HTTP {reply.status}."
            advice = "Check `address` and `company`, and what the application is allowed."
            raise LoaderError(Code.LEDGER_REFUSED, cause, advice=advice)
        return reply.body

    def every(self, path: str, **query: object) -> Iterator[dict[str, Any]]:
        """The rows of an OData collection, from all its pages. Options are given without `$`."""
        options = {f"${name}" if name.isalpha() else name: value for name, value in query.items()}
        page = self.get(path, **options)
        yield from page["value"]
        while following := page.get("@odata.nextLink"):
            yield from (page := self.get(following))["value"]

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        query: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
        only_once: bool = False,
    ) -> Reply:
        """With `only_once`, a request that may have arrived is not repeated, but is `Unclear`."""
        url = path if "://" in path.partition("?")[0] else f"{self.address}/{path}"
        if not url.lower().startswith(f"{self.address}/".lower()):
            raise LoaderError(Code.LEDGER_REFUSED, "The ledger links to another address.")
        url += f"?{urlencode(query, quote_via=quote, safe='$')}" if query else ""
        own = {**self.headers, **(headers or {})}
        own |= {} if body is None else {"Content-Type": "application/json"}
        data = None if body is None else _ENCODER.encode(body)

        def attempt() -> Reply:
            is_new_token = not self._token
            self._token = self._token or self._credentials.access_token()
            signed = own | {"Authorization": f"Bearer {self._token}"}
            response = self._request(method, url, data, signed, only_once)
            if response.status_code == 401 and not is_new_token:
                self._token = ""
                return attempt()
            if response.status_code in (401, 403):
                cause = f"The ledger does not let the application in (HTTP {response.status_code})."
                raise LoaderError(Code.LEDGER_REFUSED, cause, advice="Check what it is allowed.")
            try:
                return Reply(response.status_code, _DECODER.decode(response.content or b"{}"))
            except msgspec.DecodeError:
                if not response.ok:
                    return Reply(response.status_code, {})
                raise self._failure("The answer could not be read.", only_once) from None

        reply: Reply = web.retrying(self._http)(attempt)
        return reply

    def upload(self, url: str, data: bytes) -> None:
        """To a blob's signed address, which is a secret and gets no token."""
        headers = {"x-ms-blob-type": "BlockBlob"}
        retrying = web.retrying(self._http)
        if not web.is_safe(url) or not retrying(self._request, "PUT", url, data, headers, False).ok:
            raise LoaderError(Code.LEDGER_UNAVAILABLE, "The package could not be uploaded.")

    def _request(
        self, method: str, url: str, data: bytes | None, headers: dict[str, str], only_once: bool
    ) -> requests.Response:
        time.sleep(max(0, self._next_at - time.monotonic()))
        self._next_at = time.monotonic() + self._pause
        try:
            response = self._session.request(
                method,
                url,
                data=data,
                headers=headers,
                # Without `auth`, requests would put a login from ~/.netrc in the token's place.
                auth=lambda request: request,
                timeout=self._http.timeout_seconds,
                allow_redirects=False,
            )
        except requests.RequestException:
            raise self._failure("The connection failed, or timed out.", only_once) from None
        if problem := web.transient(response, Code.LEDGER_UNAVAILABLE):
            if response.status_code != 429:
                raise Unclear(problem) if only_once else problem
            if "Retry-After" not in response.headers:
                problem.retry_after = self.usual_retry_after
            raise problem
        return response

    @staticmethod
    def _failure(cause: str, only_once: bool) -> Exception:
        problem = web.Transient(Code.LEDGER_UNAVAILABLE, cause)
        return Unclear(problem) if only_once else problem
