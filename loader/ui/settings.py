"""The `[ui]` section of `loader.toml`, which opens the workbench to a team."""

from typing import Annotated

import msgspec

from loader.base import sections, web
from loader.base.settings import Section, Settings

Address = Annotated[str, msgspec.Meta(pattern=r"^https?://[^/?#@\s]+/?\Z")]


class SignIn(Section, frozen=True):
    # Where people open the workbench.
    address: Address
    issuer: str
    client_id: str
    client_secret_env: str
    # The claim of the ID token that names a person.
    claim: str = "email"

    def __post_init__(self) -> None:
        if not all(map(web.is_safe, (self.address, self.issuer))):
            raise ValueError("`address` and `issuer` must use HTTPS, unless they are on loopback")


class Person(Section, frozen=True):
    # With none, the person has every organization.
    organizations: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] | None = None
    # Their name in `[permissions]` and the audit log, if it is not the one that they sign in with.
    account: Annotated[str, msgspec.Meta(pattern=r"^[^:]+\Z")] | None = None


class Ui(Section, frozen=True):
    sign_in: SignIn | None = None
    people: dict[str, Person] = msgspec.field(default_factory=dict)


def of(config: Settings) -> Ui:
    return sections.read("ui", config.ui, Ui)
