"""Who a visitor is: the account that started the workbench, or a person whom a provider names."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.flask_client import OAuth
from flask import Flask, abort, g, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from joserfc.errors import JoseError

from loader.base import settings
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports import approval, permissions
from loader.imports.records.runs import Run
from loader.landing.kinds import Kind
from loader.ui import settings as ui_settings
from loader.ui.settings import SignIn
from loader.warehouse import audit

SIGNED_IN_HOURS = 12
# Signs in the person of this name, for so many hours.
Admit = Callable[[str, float], ResponseReturnValue]
_OPEN_TO_ALL = ("static", "enter", "sign_in", "signed_in", "signed_out")
_USE_THE_LINK = (
    "Open the link that `loader ui` printed. It works once, so for another browser, start "
    "`loader ui` again."
)


@dataclass(frozen=True)
class Visitor:
    account: str
    settings: Settings
    # None stands for all of them.
    organizations: tuple[str, ...] | None = None
    # The account that started the workbench can read and edit the project's files anyway.
    is_owner: bool = False

    def may(self, permission: str) -> bool:
        if permission == "personal_data" and self.settings.permissions.personal_data is None:
            return self.is_owner
        with audit.acting_as(self.account):
            return permissions.holds(self.settings, permission)

    def require(self, *needed: str) -> None:
        for permission in needed:
            if not self.may(permission):
                cause = f"The account {self.account} lacks the permission `{permission}`."
                raise LoaderError(Code.PERMISSION_DENIED, cause)

    def may_approve(self, kind: Kind | None, run: Run) -> bool:
        if kind and run.status == "staged":
            with audit.acting_as(self.account), suppress(LoaderError):
                approval.require_checker(kind, self.settings, run)
                return True
        return False

    def sees(self, organization_id: str | None) -> bool:
        return self.organizations is None or organization_id in self.organizations


def install(app: Flask, address: str, provider: SignIn | None) -> str:
    """Let no request in without `g.visitor`. Returns the link that opens the workbench."""
    # Each signed-in browser's key, with who it is and until when.
    sessions: dict[str, tuple[str, float]] = {}

    def admit(name: str, hours: float) -> ResponseReturnValue:
        session.clear()
        session["key"], session.permanent = secrets.token_urlsafe(), True
        sessions[session["key"]] = name, time.time() + hours * 3600
        return redirect("/")

    @app.before_request
    def identify() -> ResponseReturnValue | None:
        if request.endpoint in _OPEN_TO_ALL:
            return None
        name, until = sessions.get(session.get("key", ""), ("", 0))
        if until < time.time():
            if provider and request.method == "GET" and request.endpoint != "state":
                return redirect("/sign-in")
            abort(401, "Sign in again." if provider else _USE_THE_LINK)
        config = settings.load()
        g.visitor = _listed(name, config) if provider else Visitor(name, config, is_owner=True)
        return None

    @app.post("/sign-out")
    def sign_out() -> ResponseReturnValue:
        sessions.pop(session.pop("key"), None)
        return redirect("/signed-out")

    @app.get("/signed-out")
    def signed_out() -> str:
        return render_template("problem.html", title="You are signed out")

    if provider:
        return _by_provider(app, address, provider, admit)
    return _by_link(app, address, admit)


def _by_link(app: Flask, address: str, admit: Admit) -> str:
    unused, entering = [secrets.token_urlsafe()], threading.Lock()

    @app.get("/enter/<key>")
    def enter(key: str) -> ResponseReturnValue:
        with entering:
            if not unused or not secrets.compare_digest(key.encode(), unused[0].encode()):
                # A browser that has used the link may open it again.
                return redirect("/") if "key" in session else abort(401, _USE_THE_LINK)
            unused.clear()
        return admit(audit.account(), 30 * 24)

    return f"{address}/enter/{unused[0]}"


def _by_provider(app: Flask, address: str, provider: SignIn, admit: Admit) -> str:
    client = OAuth(app).register(
        "provider",
        client_id=provider.client_id,
        client_secret=settings.secret(provider.client_secret_env),
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "default_timeout": settings.load().http.timeout_seconds,
        },
    )

    @app.get("/sign-in")
    def sign_in() -> ResponseReturnValue:
        try:
            return redirect(client.authorize_redirect(f"{address}/signed-in").location)
        except requests.RequestException:
            abort(503, "The sign-in provider cannot be reached. Try again in a moment.")

    @app.get("/signed-in")
    def signed_in() -> ResponseReturnValue:
        try:
            claims = client.authorize_access_token()["userinfo"]
        except (AuthlibBaseError, JoseError, requests.RequestException, KeyError):
            abort(401, "The provider did not confirm who you are. Sign in again.")
        # Some providers let people type any address into their own profile.
        if provider.claim == "email" and claims.get("email_verified") not in (True, "true"):
            abort(403, "The provider has not verified your email address.")
        name = str(claims.get(provider.claim, ""))
        _listed(name, settings.load())
        return admit(name, SIGNED_IN_HOURS)

    return address


def _listed(name: str, config: Settings) -> Visitor:
    """This is checked at each request, so someone who is taken off the list is out at once."""
    people = ui_settings.of(config).people
    if not (listed := next((each for each in people if each.lower() == name.lower()), None)):
        abort(403, "You are not among this workbench's people. Ask whoever runs it to add you.")
    return Visitor(people[listed].account or listed, config, people[listed].organizations)
