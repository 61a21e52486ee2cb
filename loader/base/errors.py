"""Every way the loader refuses or fails: a code, a cause, a place and what to do.

Messages never quote a value from a file, a location, or another library's error text, since any
of those can hold personal data or an access token.
"""

from enum import Enum, IntEnum
from typing import Any, Self


class Exit(IntEnum):
    ACT = 1
    USAGE = 2
    RETRY = 75


_REPORT = "Report it to Zaui, and pull again once the package is corrected."


class Code(Enum):
    """An error code, with its usual exit status and advice."""

    exit: Exit
    advice: str

    def __new__(cls, status: Exit, advice: str) -> Self:
        member = object.__new__(cls)
        member._value_, member.exit, member.advice = len(cls.__members__), status, advice
        return member

    SOURCE_UNAVAILABLE = Exit.RETRY, "Pull again later. If it lasts, check the location in Zaui."
    MANIFEST_INVALID = Exit.ACT, _REPORT
    PACKAGE_CHECKSUM_MISMATCH = Exit.ACT, _REPORT
    FILE_CHECKSUM_MISMATCH = Exit.ACT, _REPORT
    RECORD_COUNT_MISMATCH = Exit.ACT, _REPORT
    PACKAGE_ID_CONFLICT = Exit.ACT, "A package must never change. Ask Zaui which version is right."
    BOOTSTRAP_REQUIRED = Exit.ACT, "Ask Zaui for a bootstrap package, then pull again."
    CURSOR_GAP = Exit.ACT, "Pull again later. If the gap stays, ask Zaui for the missing package."
    PACKAGE_EXPIRED = Exit.ACT, "Ask Zaui for a new bootstrap, then `loader pull --bootstrap ID`."
    SCHEMA_VERSION_UNSUPPORTED = Exit.ACT, "Upgrade Bridgehead, then pull again."
    VALUE_INVALID = Exit.ACT, _REPORT
    DUPLICATE_KEY = Exit.ACT, _REPORT
    IMPORT_ENCODING_INVALID = Exit.ACT, _REPORT
    IMPORT_SCHEMA_MISMATCH = Exit.ACT, _REPORT
    IMPORT_FILE_TOO_LARGE = Exit.ACT, "If the size is expected, raise [limits] in loader.toml."
    IMPORT_PARTNER_MISMATCH = Exit.ACT, "Check the location. Use one --name per organization."
    IMPORT_FILE_DUPLICATE = Exit.ACT, "To replace that run, first undo it with `loader reverse`."
    IMPORT_PERIOD_CLOSED = Exit.ACT, "Date it in an open month, or run `loader period reopen`."
    IMPORT_TOTAL_MISMATCH = Exit.ACT, "Correct the file, or add --accept-mismatch REASON."
    PERMISSION_DENIED = Exit.ACT, "Use an account that [permissions] in loader.toml allows."
    RUN_INVALID = Exit.ACT, "See `loader imports`."
    WAREHOUSE_BUSY = Exit.RETRY, "Close the program that has it open, or try again later."
    WAREHOUSE_UNREADABLE = Exit.ACT, "Check LOADER_DATA_DIR and its permissions."
    WAREHOUSE_FORMAT_NEWER = Exit.ACT, "Upgrade Bridgehead."
    DESTINATION_FAILED = Exit.RETRY, "Check free disk space and memory, then run it again."
    BACKUP_INVALID = Exit.ACT, "Restore another backup."
    CUSTOMER_UNKNOWN = Exit.ACT, "Check the ID, with its leading zeros, and --organization."
    BUILD_REQUIRED = Exit.ACT, "Run a full `dbt build` or `loader run`, then try again."
    ALERT_UNDELIVERED = Exit.RETRY, "Check the alert URLs with `loader test-alerts`."
    PERIOD_INVALID = Exit.ACT, "See `loader period list`."
    EXPORT_BLOCKED = Exit.ACT, "Mend what is listed, run `dbt build`, and export again."
    BATCH_UNKNOWN = Exit.ACT, "See `loader batch list`."
    LEDGER_UNAVAILABLE = Exit.RETRY, "Send again later. Nothing will go twice."
    LEDGER_REFUSED = Exit.ACT, "Mend that in the ledger and send again, or void the batch."
    LAKE_CONFLICT = Exit.ACT, "Pull or restore what is missing, or export to a new lake."
    PUBLISH_REFUSED = Exit.ACT, "Mend that, then run `loader publish`."
    BUILD_FAILED = Exit.ACT, "Run `dbt build` to see the failure, and fix its cause."
    USAGE_INVALID = Exit.USAGE, "See `loader --help` and docs/configuration.md."
    INTERNAL_ERROR = Exit.ACT, "This is a fault in Bridgehead. Please report it with this text."


class LoaderError(Exception):
    def __init__(
        self,
        code: Code,
        cause: str,
        *,
        advice: str | None = None,
        status: Exit | None = None,
        **where: str | int | None,
    ) -> None:
        super().__init__(cause)
        self.code, self.cause = code, cause
        self.advice, self.status = advice or code.advice, status or code.exit
        self.where: dict[str, str | int] = {}
        self.at(**where)

    def at(self, **where: str | int | None) -> Self:
        """Add context that only the caller knows, such as the package that a file is in."""
        self.where = {key: value for key, value in where.items() if value is not None} | self.where
        return self

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code.name, "cause": self.cause, **self.where, "advice": self.advice}

    def __str__(self) -> str:
        place = ", ".join(f"{key} {value}" for key, value in self.where.items())
        lines = [f"{self.code.name}: {self.cause}", place and f"  Where: {place}"]
        return "\n".join(printable(line) for line in [*lines, f"  To do: {self.advice}"] if line)


def printable(text: str) -> str:
    """Replace line breaks and terminal control characters in untrusted text."""
    return "".join(character if character.isprintable() else "?" for character in text)
