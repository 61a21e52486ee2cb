"""`POST /uploads/KIND` keeps a file for the next import, and `GET /uploads/ID` gives its result."""

import asyncio
import hmac
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits import RateLimitItemPerMinute, RateLimitItemPerSecond
from pydantic import BaseModel

from loader.base import files, scratch, settings
from loader.base.errors import Code, LoaderError
from loader.base.settings import TOKEN, Settings
from loader.collect.receiver import guards, senders
from loader.collect.receiver.guards import HttpRefusal, RateLimits
from loader.collect.receiver.store import MAX_MB, Message, MessageStore, id_of
from loader.imports.pipeline import Request as ImportRequest
from loader.imports.records import cards
from loader.landing import kinds

SHORTEST_TOKEN = 16
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
Option = Annotated[str | None, Query(max_length=200)]
_BAD_TOKEN = "The token is missing or wrong."


class Upload(BaseModel):
    ok: bool = True
    upload_id: str
    kind: str
    # `waiting`, or its run's status: `committed`, `staged`, `rejected`, `declined` or `reversed`.
    status: str = "waiting"
    run: dict[str, Any] | None = None


@dataclass
class UploadEndpoints:
    config: Settings
    folder: Path
    store: MessageStore
    rates: RateLimits
    # By the token's name.
    secrets: dict[str, bytes]

    async def upload(
        self,
        request: Request,
        response: Response,
        kind: str,
        key: Annotated[str, Header(alias="Idempotency-Key", min_length=1, max_length=255)],
        file_name: Annotated[str, Query(pattern=r"^\w[\w .()-]{0,59}$")] = "upload",
        organization: Option = None,
        mapping: Option = None,
        values: Annotated[list[str] | None, Query(alias="set")] = None,
        sheet: Option = None,
        period: Option = None,
    ) -> Upload:
        """The body is the file itself. The options are those of `loader import`."""
        name = request.state.token_name
        token, sender = self.config.receiver.tokens[name], TOKEN + name
        self.rates.admit(RateLimitItemPerMinute(self.config.receiver.uploads_per_minute), sender)
        if "upload" not in token.permissions:
            raise HttpRefusal(403, "The token lacks the permission `upload`.")
        if organization and organization not in token.organizations:
            raise HttpRefusal(403, "The token is not for that organization.")
        if not organization and token.organizations[1:]:
            raise HttpRefusal(
                422, "The token has several organizations. Name one with `organization`."
            )
        if kind not in kinds.paths():
            raise HttpRefusal(404, "No input has that name.")
        if request.headers.get("content-type", "").lower().startswith("multipart/"):
            raise HttpRefusal(415, "Send the file itself as the body, not a form.")
        organization = organization or next(iter(token.organizations), None)
        options = (file_name, mapping, tuple(values or ()), sheet, period)
        message = Message(id_of(sender, key), sender, kind, organization, *options)
        asked = senders.request_of(message, self.config)
        limit = self.config.imports.size_limits_mb.get(kind, asked.kind.size_limit_mb)
        self.store.check()
        with scratch.folder(self.folder) as work:
            with (sent := work / "sent").open("wb") as file:
                async for chunk in guards.chunks(request, min(limit, MAX_MB)):
                    file.write(chunk)
            await asyncio.to_thread(self._keep, message, asked, sent)
        response.headers["Location"] = f"/uploads/{message.id}"
        return Upload(upload_id=message.id, kind=kind)

    def outcome(self, request: Request, upload_id: str) -> Upload:
        """The upload's status as of the last `loader collect` or `loader run`."""
        name = request.state.token_name
        token, sender = self.config.receiver.tokens[name], TOKEN + name
        self.rates.admit(RateLimitItemPerSecond(self.config.receiver.requests_per_second), sender)
        message, outcome = self.store.find(upload_id) or (None, None)
        readable = (token.organizations or [None]) if "history_read" in token.permissions else ()
        if not message or (message.sender != sender and message.organization not in readable):
            raise HttpRefusal(404, "No upload with that ID is visible to this token.")
        run = msgspec.json.decode(outcome) if outcome else None
        status = run.pop("status") if run else "waiting"
        return Upload(upload_id=message.id, kind=message.kind, status=status, run=run)

    async def identify(self, request: Request, bearer: Bearer) -> None:
        given = bearer.credentials.encode() if bearer else b""
        for name, secret in self.secrets.items():
            if hmac.compare_digest(given, secret):
                request.state.token_name = name
                return
        raise self.rates.unauthenticated(_BAD_TOKEN, {"WWW-Authenticate": "Bearer"})

    def _keep(self, message: Message, asked: ImportRequest, sent: Path) -> None:
        """Card numbers are masked first, as in any import, so that none is stored."""
        if not sent.stat().st_size:
            raise HttpRefusal(400, "The body is empty.")
        masked = sent.with_name("masked")
        cards.copy(sent, masked, asked.layout.record_layout, asked.kind.masks_cards)
        message = msgspec.structs.replace(message, sha256=files.sha256(masked))
        if self.store.add([(message, masked)]) not in ([None], [message]):
            raise HttpRefusal(
                409, "This Idempotency-Key was used for another file or other options."
            )


def router(config: Settings, folder: Path, store: MessageStore, rates: RateLimits) -> APIRouter:
    routes, tokens = APIRouter(tags=["uploads"]), config.receiver.tokens
    secrets = {name: os.fsencode(settings.secret(own.token_env)) for name, own in tokens.items()}
    for name, secret in secrets.items():
        if len(secret) < SHORTEST_TOKEN or [*secrets.values()].count(secret) > 1:
            cause = (
                f"The token {name} must be unique, and have {SHORTEST_TOKEN} characters or more."
            )
            raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/collecting.md.")
    if secrets:
        uploads = UploadEndpoints(config, folder, store, rates, secrets)
        routes.dependencies.append(Depends(uploads.identify))
        file = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
        routes.post(
            "/uploads/{kind}",
            status_code=202,
            openapi_extra={"requestBody": {"required": True, "content": file}},
            responses=guards.documented(
                _401=_BAD_TOKEN,
                _403="The token lacks the permission or the organization.",
                _404="No input has that name.",
                _409="The key was used for another request.",
                _413="The file is over the input's limit.",
                _422="The key is missing, an option is wrong, or cards cannot be masked.",
            ),
        )(uploads.upload)
        unknown = guards.documented(_401=_BAD_TOKEN, _404="The token can see no such upload.")
        routes.get("/uploads/{upload_id}", responses=unknown)(uploads.outcome)
    return routes
