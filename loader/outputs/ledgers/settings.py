"""The `[send]` section of `loader.toml`: one table for each accounting system and organization."""

from typing import Annotated, Literal

import msgspec

from loader.base import sections, web
from loader.base.settings import Positive, Section, Settings

Target = Literal["d365-finance", "business-central", "dataverse", "xero", "quickbooks"]
# These go into addresses and filters.
Identifier = Annotated[str, msgspec.Meta(pattern=r"^[\w .-]{1,100}\Z")]


class LedgerSettings(Section, frozen=True):
    client_id: str
    client_secret_env: str
    organization: str | None = None
    # Xero's tenant, QuickBooks' company, Business Central's company or Finance's legal entity.
    company: Identifier | None = None
    # Microsoft Entra's.
    tenant: Identifier | None = None
    # Business Central's journal batch.
    journal: Identifier | None = None
    address: str | None = None
    token_address: str | None = None
    sign_in_address: str | None = None
    # Set where a person signs in. Without it, the application signs in as itself.
    redirect_address: str | None = None
    scope: str | None = None
    # Agrees that journals post at once, in a ledger that has no drafts.
    post: bool = False
    customers: bool = True
    nightly: bool = False
    requests_per_minute: Positive | None = None
    # How long a request that got no answer may still take effect.
    settle_seconds: Annotated[float, msgspec.Meta(ge=0, le=3600)] = 60

    def __post_init__(self) -> None:
        given = (self.address, self.token_address, self.sign_in_address)
        if not all(web.is_safe(address) for address in given if address):
            raise ValueError("An address must use HTTPS, unless it is on loopback")


def of(config: Settings) -> dict[Target, list[LedgerSettings]]:
    kind = dict[Target, LedgerSettings | list[LedgerSettings]]
    found = sections.read("send", config.send, kind)
    return {target: own if isinstance(own, list) else [own] for target, own in found.items()}
