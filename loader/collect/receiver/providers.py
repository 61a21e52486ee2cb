"""Who sends webhooks, how each signs them, and which input they go to."""

from __future__ import annotations

import hmac
import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass

from loader.base import settings

# Suffixes for two optional variables: the secret before a rotation, and the test mode's secret.
PREVIOUS, TEST = "_PREVIOUS", "_TEST"


@dataclass(frozen=True)
class Provider:
    name: str
    kind: str
    signature_header: str
    # Whether the header is `t=SECONDS,v1=HEX`, over `SECONDS.BODY`. If not, it is HEX, over BODY.
    is_timed: bool = True
    # Where the message's ID is, if the body has none.
    id_header: str | None = None
    # The layout that reads many of its JSON messages as one file. Without one, each is a file.
    layout: str | None = None

    @property
    def variable(self) -> str:
        return f"LOADER_{self.name.upper()}_WEBHOOK_SECRET"

    @property
    def sender(self) -> str:
        return f"webhook:{self.name}"


_OURS, _OUR_ID = "Bridgehead-Signature", "Bridgehead-Message-Id"
PROVIDERS = (
    Provider("stripe", "gateway-events", "Stripe-Signature", layout="stripe"),
    Provider(
        "razorpay",
        "gateway-events",
        "X-Razorpay-Signature",
        is_timed=False,
        id_header="X-Razorpay-Event-Id",
        layout="razorpay",
    ),
    Provider("ndc", "travel-documents", _OURS, id_header=_OUR_ID),
    Provider("bsplink", "bsplink-notices", _OURS, id_header=_OUR_ID, layout="notice"),
)
BY_SENDER = {provider.sender: provider for provider in PROVIDERS}


def secrets(provider: Provider, config: settings.Receiver) -> dict[str | None, dict[str, bytes]]:
    """The secrets by organization, then by suffix. None is for the URL with no organization."""
    variables: dict[str | None, str] = {None: provider.variable}
    for organization, own in config.webhooks.items():
        if variable := {str(name): value for name, value in own.items()}.get(provider.name):
            settings.secret(variable)
            variables[organization] = variable
    # Only a gateway's events can be marked as tests. Any other message would count as a live one.
    endings = ("", PREVIOUS, TEST) if provider.kind == "gateway-events" else ("", PREVIOUS)
    found = {
        organization: {
            ending: os.fsencode(value)
            for ending in endings
            if (value := os.environ.get(variable + ending, "").strip())
        }
        for organization, variable in variables.items()
    }
    return {organization: own for organization, own in found.items() if own}


@dataclass(frozen=True)
class Signature:
    digests: list[bytes]
    # What is signed before the body.
    prefix: bytes = b""

    @classmethod
    def read(cls, provider: Provider, header: str, tolerance: float) -> Signature | None:
        """Parse the header. Returns None if it is malformed or its timestamp is out of range."""
        if not provider.is_timed:
            return cls([header.strip().encode()]) if header else None
        pairs = [pair.strip().partition("=")[::2] for pair in header.split(",")]
        times = [value for name, value in pairs if name == "t"]
        # Any other scheme is ignored, so that nobody can choose a weaker one.
        digests = [value.encode() for name, value in pairs if name == "v1"]
        if not digests or len(times) != 1 or not re.fullmatch(r"[0-9]{1,12}", times[0]):
            return None
        is_fresh = abs(time.time() - int(times[0])) <= tolerance
        return cls(digests, f"{times[0]}.".encode()) if is_fresh else None

    def signers(self, body: bytes, among: Mapping[str, bytes]) -> set[str]:
        """Which of the secrets signed it."""
        signed = self.prefix + body
        due = {name: hmac.digest(key, signed, "sha256").hex() for name, key in among.items()}
        return {
            name
            for name, digest in due.items()
            if any(hmac.compare_digest(digest.encode(), given) for given in self.digests)
        }
