"""What a table is declared to hold. Checks, raw tables and the dbt side all follow from it."""

import re
from pathlib import Path

import msgspec

from loader.landing.logical_types import PACKAGE_TYPES, TYPES, LogicalType


class Column(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    type: str
    about: str
    # The dataset whose key this value should match. It may legitimately match nothing.
    refers_to: str | None = None
    personal: bool = False
    # Short, and different on most rows, as a booking's ID is. It only affects storage.
    varied: bool = False
    # Longer, and different on most rows, as an instant is. It only affects storage in `raw`.
    zstd: bool = False

    def __post_init__(self) -> None:
        if self.type not in TYPES:
            raise ValueError(f"type must be one of {', '.join(TYPES)}")

    @property
    def logical_type(self) -> LogicalType:
        return TYPES[self.type]


class PackageColumn(Column, frozen=True):
    @property
    def logical_type(self) -> LogicalType:
        return PACKAGE_TYPES[self.type]


class Dataset(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table with `key` is upserted. One with `parent` is replaced a parent's set at a time."""

    name: str
    about: str = ""
    columns: dict[str, PackageColumn] = {}
    key: tuple[str, ...] = ()
    parent: str | None = None
    parent_key: tuple[str, ...] = ()
    # The canonical model, where it is not named as the dataset.
    model: str | None = None

    @property
    def required(self) -> tuple[str, ...]:
        return self.key + self.parent_key


def read(path: Path) -> dict[str, Dataset]:
    tables = msgspec.toml.decode(path.read_bytes())
    return {
        name: msgspec.convert({"name": name, **table}, Dataset) for name, table in tables.items()
    }


def snake_case(header: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", header).lower()
