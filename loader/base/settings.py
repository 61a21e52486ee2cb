"""`loader.toml` and the environment."""

from __future__ import annotations

import os
import re
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from loader.base.errors import Code, LoaderError

if TYPE_CHECKING:
    from loader.base.layout import Layout

FILE = Path("loader.toml")
SOURCE_NAME = re.compile(r"\w[\w .-]{0,63}")

Positive = Annotated[float, msgspec.Meta(gt=0, le=1e9)]
# A key or path for each fact, or a table of those for the index or the manifest alone.
ManifestKeys = dict[str, str | list[str] | dict[str, str | list[str]]]
DateOrder = Literal["dmy", "mdy", "ymd"]
FolderOrBucket = Annotated[str, msgspec.Meta(pattern=r"^(s3://[^/]|(?!.*://).)")]
DecimalMark = Literal[".", ","]
Frequency = Literal["hourly", "daily", "weekly", "monthly", "quarterly", "yearly", "ad hoc", "once"]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelled setting is an error, never a silent default."""


class SourceSettings(Section, frozen=True):
    location: str | None = None
    location_env: str | None = None
    token_env: str | None = None

    def resolved_location(self) -> str:
        location = secret(self.location_env) if self.location_env else self.location
        if not location or location.isspace():
            raise LoaderError(Code.USAGE_INVALID, "The source needs `location` or `location_env`.")
        return location


class S3(Section, frozen=True):
    endpoint_url: str | None = None
    region: str | None = None
    profile: str | None = None


class Inbox(S3, frozen=True, kw_only=True):
    kind: str
    location: str | None = None
    location_env: str | None = None
    pattern: str = "*"
    ignore: tuple[str, ...] = ()
    organization: str | None = None
    mapping: str | None = None
    values: dict[str, str] = {}
    settle_seconds: Annotated[float, msgspec.Meta(ge=0, le=3600)] = 30
    token_env: str | None = None
    password_env: str | None = None
    key_file: str | None = None
    host_key: str | None = None
    known_hosts: str = "~/.ssh/known_hosts"
    api: Literal["stripe"] | None = None
    since: date | None = None

    def __post_init__(self) -> None:
        if not self.api and bool((self.location or "").strip()) == bool(self.location_env):
            raise ValueError("An inbox needs one of `location` and `location_env`")
        if "**" in self.pattern or not all(self.pattern.split("/")):
            raise ValueError("`pattern` names each level of folders, as in */*.csv")


class Archive(S3, frozen=True, kw_only=True):
    location: Annotated[str, msgspec.Meta(pattern=r"^s3://[^/]")]
    # For each organization, the KMS key that encrypts its files.
    kms_keys: dict[str, Annotated[str, msgspec.Meta(min_length=1)]] | None = None


class Backup(S3, frozen=True):
    # Where `loader run` keeps its backups. Without it, the run takes none.
    location: FolderOrBucket | None = None
    every_days: Annotated[int, msgspec.Meta(ge=1, le=366)] = 1
    keep: Annotated[int, msgspec.Meta(ge=1)] = 7
    encrypt_to: tuple[Annotated[str, msgspec.Meta(pattern="^age1")], ...] = ()


class Http(Section, frozen=True):
    attempts: Annotated[int, msgspec.Meta(ge=1, le=20)] = 5
    timeout_seconds: Positive = 30
    longest_wait_seconds: Positive = 120


class Limits(Section, frozen=True):
    package_mb: Positive = 20_000
    expanded_mb: Positive = 100_000
    expansion_ratio: Positive = 200


class WarehouseSettings(Section, frozen=True):
    wait_seconds: Annotated[float, msgspec.Meta(ge=0)] = 20


class PublishedFiles(S3, frozen=True, kw_only=True):
    location: FolderOrBucket
    include: tuple[Literal["parquet", "power-bi", "report"], ...] = (
        "parquet",
        "power-bi",
        "report",
    )


class Publish(Section, frozen=True):
    folder: str | None = None
    schemas: tuple[str, ...] = ("bi", "finance", "d365", "travel", "monitoring")
    personal_data: bool = False
    postgres_prefix: Annotated[str, msgspec.Meta(pattern=r"^([a-z][a-z0-9_]{0,29})?\Z")] = ""
    files: PublishedFiles | None = None

    def file(self, data: Path) -> Path:
        folder = os.environ.get("LOADER_PUBLISH_DIR") or self.folder
        return (Path(folder).expanduser() if folder else data / "published") / "marts.duckdb"


class Alerts(Section, frozen=True):
    urls: tuple[str, ...] = ()
    late_after_hours: Annotated[float, msgspec.Meta(ge=0, le=720)] = 12
    repeated_after_runs: Annotated[int, msgspec.Meta(ge=1)] = 2


class Privacy(Section, frozen=True):
    retention_days: Annotated[int, msgspec.Meta(ge=1, le=36_500)] | None = None


class Locale(Section, frozen=True):
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None


class Due(Section, frozen=True):
    frequency: Frequency | None = None
    grace_days: Annotated[int, msgspec.Meta(ge=0, le=366)] | None = None


class Imports(Locale, frozen=True):
    cross_row: Literal["reject", "review"] = "reject"
    size_limits_mb: dict[str, Positive] = {}
    organizations: dict[str, Locale] = {}
    # Each owner's alert addresses.
    owners: dict[str, tuple[str, ...]] = {}
    due: dict[str, Due] = {}

    def locale(self, organization_id: str) -> Layout:
        from loader.base.layout import Layout

        own = self.organizations.get(organization_id, self)
        return Layout(
            date_order=own.date_order or self.date_order, decimal=own.decimal or self.decimal
        )


class Permissions(Section, frozen=True):
    """The accounts that hold each permission. Unset, every account holds it."""

    upload: tuple[str, ...] | None = None
    validate: tuple[str, ...] | None = None
    commit: tuple[str, ...] | None = None
    commit_financial: tuple[str, ...] | None = None
    history_read: tuple[str, ...] | None = None
    # To see personal data in the workbench. Unset, nobody who signs in through a provider may.
    personal_data: tuple[str, ...] | None = None
    # Lets the maker of a run approve it.
    self_approval: bool = False


Permission = Literal["upload", "commit", "commit_financial", "history_read"]
Count = Annotated[int, msgspec.Meta(ge=1)]
# An upload's run records its maker as this prefix, followed by the token's name.
TOKEN = "token:"


class Token(Section, frozen=True):
    token_env: str
    # The accounts that know the token, and so may not approve its uploads.
    held_by: tuple[str, ...]
    permissions: tuple[Permission, ...] = ("upload",)
    organizations: tuple[str, ...] = ()


class Receiver(Section, frozen=True):
    # The organization that gets a message which names none.
    organization: str | None = None
    # By organization and provider, the variable that holds the secret.
    webhooks: dict[str, dict[Literal["stripe", "razorpay", "ndc", "bsplink"], str]] = {}
    tokens: dict[str, Token] = {}
    tolerance_seconds: Positive = 300
    message_mb: Annotated[float, msgspec.Meta(gt=0, le=20)] = 2
    requests_per_second: Count = 1000
    uploads_per_minute: Count = 120
    count_test_events: bool = False

    def token_of(self, maker: str) -> Token | None:
        return self.tokens.get(maker.removeprefix(TOKEN)) if maker.startswith(TOKEN) else None


class Settings(Section, frozen=True):
    sources: dict[str, SourceSettings] = {}
    manifest_keys: ManifestKeys = {}
    http: Http = Http()
    limits: Limits = Limits()
    warehouse: WarehouseSettings = WarehouseSettings()
    publish: Publish = Publish()
    alerts: Alerts = Alerts()
    privacy: Privacy = Privacy()
    imports: Imports = msgspec.field(default_factory=Imports)
    permissions: Permissions = Permissions()
    # Each becomes a `Layout`. Most projects have none, and then need not import that.
    mappings: dict[str, Any] = {}
    inboxes: dict[Annotated[str, msgspec.Meta(pattern=rf"^{SOURCE_NAME.pattern}\Z")], Inbox] = {}
    archive: Archive | None = None
    backup: Backup = Backup()
    receiver: Receiver = msgspec.field(default_factory=Receiver)
    # These two are read by `sections.read`, as the types that their own packages declare.
    ui: dict[str, Any] = {}
    send: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if self.mappings:
            from loader.base.layout import Layout

            self.mappings.update(msgspec.convert(self.mappings, dict[str, Layout]))

    def chosen_sources(self, location: str | None, name: str | None) -> dict[str, SourceSettings]:
        """The sources that `--source` and `--name` select; with neither, all that are set up."""
        if location is not None:
            known = self.sources.get(name or "default", SourceSettings())
            chosen = {name or "default": SourceSettings(location, token_env=known.token_env)}
        else:
            chosen = dict(self.sources)
            if from_environment := os.environ.get("LOADER_SOURCE"):
                chosen.setdefault(name or "default", SourceSettings(from_environment))
            chosen = {key: source for key, source in chosen.items() if name in (None, key)}
        if not all(map(SOURCE_NAME.fullmatch, [*chosen, name or "default"])):
            cause = (
                "A source name is up to 64 letters, digits, spaces, dots, dashes or underscores."
            )
            raise LoaderError(Code.USAGE_INVALID, cause)
        if not chosen:
            raise LoaderError(
                Code.USAGE_INVALID,
                f"No source is named {name}." if name else "No source is set up.",
                advice="Pass --source LOCATION, set LOADER_SOURCE, or add it to loader.toml.",
            )
        return chosen


def load() -> Settings:
    if not FILE.exists():
        return Settings()
    try:
        return msgspec.toml.decode(FILE.read_text("utf-8-sig"), type=Settings)
    except UnicodeDecodeError:
        raise LoaderError(Code.USAGE_INVALID, "Save it as UTF-8.", file=FILE.name) from None
    except msgspec.DecodeError as problem:
        raise LoaderError(Code.USAGE_INVALID, f"{problem}.", file=FILE.name) from None


def data_dir() -> Path:
    return Path(os.environ.get("LOADER_DATA_DIR") or "data").expanduser()


def secret(variable: str) -> str:
    if value := os.environ.get(variable, "").strip():
        return value
    # People paste the secret itself where its variable's name belongs.
    named = f" {variable}" if re.fullmatch(r"[A-Z][A-Z0-9_]*", variable) else ""
    raise LoaderError(
        Code.USAGE_INVALID, f"The environment variable{named} that loader.toml names is not set."
    )
