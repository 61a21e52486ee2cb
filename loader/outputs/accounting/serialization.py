"""Turns a batch's rows into CSV or JSON. The same rows give the same bytes on any machine."""

from __future__ import annotations

import csv
import io
from decimal import Decimal

import msgspec

from loader.outputs.accounting.layouts import RowLayout

Rows = list[list[str | None]]

_JSON = msgspec.json.Encoder(decimal_format="number")


def as_csv(part: RowLayout, rows: Rows, encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\r\n").writerows([part.headers.values(), *rows])
    return encoded(text.getvalue(), encoding)


def as_json(part: RowLayout, rows: Rows) -> bytes:
    """An array of request bodies. An amount never passes through a float."""
    bodies = [
        {
            header: Decimal(value) if value and header in part.numbers else value or ""
            for header, value in zip(part.headers.values(), row, strict=True)
            if value is not None or part.nulls_as_empty
        }
        for row in rows
    ]
    return msgspec.json.format(_JSON.encode(bodies), indent=2) + b"\n"


def encoded(text: str, encoding: str) -> bytes:
    # Python's "utf-16" would add the byte order mark too, but in the machine's own byte order.
    return (f"\ufeff{text}" if encoding == "utf-16-le" else text).encode(encoding)
