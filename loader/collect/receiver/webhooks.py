"""`POST /webhooks/PROVIDER`: check the signature, put the message on disk, then acknowledge it."""

import asyncio
import hashlib
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from fastapi import APIRouter, Request
from limits import RateLimitItemPerSecond
from pydantic import BaseModel

from loader.base import scratch
from loader.base.settings import Receiver
from loader.collect.receiver import guards, providers
from loader.collect.receiver.guards import HttpRefusal, RateLimits
from loader.collect.receiver.providers import Provider, Signature
from loader.collect.receiver.store import Message, MessageStore, id_of
from loader.imports.records import cards

_REFUSALS = guards.documented(
    _400="The signature is valid, but the body is empty or malformed.",
    _401="The signature is missing, wrong or out of date.",
    _404="No secret is set for this address.",
    _413="The body is too large.",
)


class Acknowledgement(BaseModel):
    ok: bool = True
    is_repeat: bool


@dataclass
class MessageWriter:
    """Writes the messages that arrive during one write together, so a slow disk keeps up."""

    store: MessageStore
    _due: list[tuple[Message, bytes, asyncio.Future[bool]]] = field(default_factory=list)
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def is_repeat(self, message: Message, body: bytes) -> bool:
        own: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._due.append((message, body, own))
        async with self._lock:
            if not own.done():
                await self._write()
        return await own

    async def _write(self) -> None:
        due, self._due = self._due, []
        try:
            earlier = await asyncio.to_thread(self.store.add, [each[:2] for each in due])
        except Exception as problem:
            for _, _, answer in due:
                answer.set_exception(problem)
        else:
            for (_, _, answer), first in zip(due, earlier, strict=True):
                answer.set_result(first is not None)


@dataclass
class WebhookEndpoint:
    provider: Provider
    config: Receiver
    secrets: dict[str | None, dict[str, bytes]]
    writer: MessageWriter
    rates: RateLimits
    folder: Path

    async def plain(self, request: Request) -> Acknowledgement:
        return await self._receive(request, None)

    async def named(self, request: Request, organization: str) -> Acknowledgement:
        return await self._receive(request, organization)

    async def _receive(self, request: Request, organization: str | None) -> Acknowledgement:
        provider, config = self.provider, self.config
        if organization not in self.secrets:
            raise HttpRefusal(404, "Not Found")
        header = request.headers.get(provider.signature_header, "")
        if not (signature := Signature.read(provider, header, config.tolerance_seconds)):
            cause = f"{provider.signature_header} is missing, malformed or out of date."
            raise self.rates.unauthenticated(cause)
        body = b"".join([chunk async for chunk in guards.chunks(request, config.message_mb)])
        if not (signers := signature.signers(body, self.secrets[organization])):
            raise self.rates.unauthenticated(
                f"{provider.signature_header} does not match the body."
            )
        rate = RateLimitItemPerSecond(config.requests_per_second)
        self.rates.admit(rate, provider.sender, organization or "")
        if not body.strip():
            raise HttpRefusal(400, "The body is empty.")
        if not provider.layout:
            body = await asyncio.to_thread(_masked, body, self.folder)
        message_id = request.headers.get(provider.id_header) if provider.id_header else None
        message_id = message_id or hashlib.sha256(body).hexdigest()
        if provider.layout:
            message_id, body = _labelled(body, message_id, signers == {providers.TEST})
        organization = organization or config.organization
        own_id = id_of(provider.sender, organization, message_id)
        message = Message(own_id, provider.sender, provider.kind, organization)
        return Acknowledgement(is_repeat=await self.writer.is_repeat(message, body))


def _masked(document: bytes, folder: Path) -> bytes:
    """Mask card numbers as the import would, so that none is stored."""
    with scratch.folder(folder) as work:
        (work / "sent").write_bytes(document)
        cards.copy(work / "sent", work / "masked", None, is_air_table=True)
        return (work / "masked").read_bytes()


def _labelled(body: bytes, other_id: str, is_test: bool) -> tuple[str, bytes]:
    """Return the ID and the body. The ID and test mode go in the body: headers are not stored."""
    try:
        members = msgspec.json.decode(body.decode(), type=dict[str, msgspec.Raw])
        own_id = msgspec.json.decode(members.get("id", b"null"), type=str | int | None)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise HttpRefusal(
            400, "The body is not one JSON object in UTF-8, with a plain `id`."
        ) from None
    added: dict[str, object] = {} if own_id else {"id": other_id}
    added |= {"livemode": False} if is_test else {}
    return str(own_id or other_id), msgspec.json.encode(members | added) if added else body


def router(config: Receiver, folder: Path, store: MessageStore, rates: RateLimits) -> APIRouter:
    routes, writer = APIRouter(tags=["webhooks"], responses=_REFUSALS), MessageWriter(store)
    for provider in providers.PROVIDERS:
        secrets, path = providers.secrets(provider, config), f"/webhooks/{provider.name}"
        endpoint = WebhookEndpoint(provider, config, secrets, writer, rates, folder)
        header = {"name": provider.signature_header, "in": "header", "required": True}
        described = {
            "parameters": [header | {"schema": {"type": "string"}}],
            "requestBody": {"required": True, "content": {"application/json": {}}},
        }
        for is_set, address, handler in (
            (None in secrets, path, endpoint.plain),
            (any(secrets), f"{path}/{{organization}}", endpoint.named),
        ):
            if is_set:
                summary = f"A signed message for the input {provider.kind}"
                routes.post(address, summary=summary, openapi_extra=described)(handler)
    return routes
