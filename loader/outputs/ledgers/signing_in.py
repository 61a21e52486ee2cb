"""Access tokens by OAuth 2. A refresh token is kept in a private file that no backup holds."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import requests

from loader.base import files, settings, web
from loader.base.errors import Code, LoaderError
from loader.base.settings import Http
from loader.outputs.ledgers.settings import LedgerSettings


@dataclass(frozen=True)
class Provider:
    token_address: str
    scope: str
    # Only where a person can sign in.
    sign_in_address: str | None = None


class Credentials:
    def __init__(
        self, target: str, own: LedgerSettings, usual: Provider, http: Http, folder: Path
    ) -> None:
        self._target, self._own, self._http = target, own, http
        self._token_address = own.token_address or usual.token_address
        self._sign_in_address = own.sign_in_address or usual.sign_in_address
        self._scope, self._secret = own.scope or usual.scope, settings.secret(own.client_secret_env)
        # A token is never offered to another application or address than the one that it came from.
        whose = hashlib.sha256(f"{own.client_id} {own.organization} {self._token_address}".encode())
        self._file = folder / f"token.{target}.{whose.hexdigest()[:12]}"

    def access_token(self) -> str:
        """A new one. The refresh token that comes with it is on disk before anything uses it."""
        with self._session() as session:
            if not self._own.redirect_address:
                token = session.fetch_token(self._token_address, grant_type="client_credentials")
            elif self._file.exists():
                session.scope = None
                token = session.refresh_token(self._token_address, self._file.read_text("utf-8"))
                self._keep(token)
            else:
                raise self._refused("Nobody has signed in yet.")
            return str(token["access_token"])

    def sign_in(self, ask: Callable[[str], str]) -> None:
        """`ask` shows an address, and returns the one that the browser ended at."""
        if not (self._own.redirect_address and self._sign_in_address):
            cause = "This connection signs in as an application, so no person needs to."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="Try it with --check.")
        with self._session() as session:
            address, state = session.create_authorization_url(self._sign_in_address)
            answer = parse_qs(urlsplit(ask(address).strip()).query)
            if answer.get("state") != [state] or "code" not in answer:
                raise self._refused("That is not the address at which this sign-in ended.")
            code = answer["code"][0]
            self._keep(
                session.fetch_token(self._token_address, grant_type="authorization_code", code=code)
            )

    def _keep(self, token: dict[str, Any]) -> None:
        files.make_private(self._file.parent)
        files.write_whole(self._file, token["refresh_token"].encode())

    @contextmanager
    def _session(self) -> Iterator[Any]:
        """No error quotes the provider, whose answer can hold a token."""
        from authlib.common.errors import AuthlibBaseError
        from authlib.integrations.requests_client import OAuth2Session

        try:
            with OAuth2Session(
                self._own.client_id,
                self._secret,
                scope=self._scope,
                redirect_uri=self._own.redirect_address,
                token_endpoint_auth_method=(
                    "client_secret_basic" if self._sign_in_address else "client_secret_post"
                ),
                default_timeout=self._http.timeout_seconds,
            ) as session:
                session.max_redirects = 0
                session.hooks["response"].append(_raise_if_busy)
                yield session
        except requests.RequestException:
            raise web.Transient(Code.LEDGER_UNAVAILABLE, "Signing in got no answer.") from None
        except (AuthlibBaseError, KeyError, ValueError) as problem:
            code = str(getattr(problem, "error", ""))
            named = f" ({code})" if code.isidentifier() and len(code) < 30 else ""
            raise self._refused(f"Signing in was refused{named}.") from None

    def _refused(self, cause: str) -> LoaderError:
        advice = "Check the client's ID and secret."
        if self._own.redirect_address:
            advice = f"Run `loader send {self._target} --sign-in`."
        return LoaderError(Code.LEDGER_REFUSED, cause, advice=advice)


def _raise_if_busy(response: requests.Response, **_: object) -> None:
    if problem := web.transient(response, Code.LEDGER_UNAVAILABLE):
        raise problem
