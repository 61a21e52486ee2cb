"""The archive's bucket on S3, where each organization's files can have a KMS key of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from loader.base import s3
from loader.base.errors import Code, Exit, LoaderError
from loader.base.settings import Archive, Http

_KMS = "aws:kms"


class Bucket:
    """It connects on first use, so that a night with nothing to store does not depend on it."""

    def __init__(self, settings: Archive, http: Http) -> None:
        self._settings, self._http = settings, http
        self._root = settings.location.removeprefix("s3://").rstrip("/")

    def put(self, key: str, source: Path, organization_id: str) -> None:
        if self._settings.kms_keys is not None and organization_id not in self._settings.kms_keys:
            cause = f"Organization {organization_id} has no KMS key, so nothing can be archived."
            advice = "Add one to archive.kms_keys in loader.toml."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
        path, options = f"{self._root}/{key}", {"ContentType": "application/octet-stream"}
        if keys := self._settings.kms_keys:
            options |= {"ServerSideEncryption": _KMS, "SSEKMSKeyId": keys[organization_id]}
        with self._used() as system:
            system.put_file(str(source), path, **options)
            # A server that only resembles S3 may ignore the request to encrypt.
            bucket, name = path.split("/", 1)
            stored = system.call_s3("head_object", Bucket=bucket, Key=name) if keys else {}
            if keys and stored.get("ServerSideEncryption") != _KMS:
                system.rm_file(path)
                cause = "The archive's bucket did not encrypt a file, which was deleted again."
                advice = "Use a server that supports SSE-KMS."
                raise LoaderError(Code.DESTINATION_FAILED, cause, advice=advice, status=Exit.ACT)

    def get(self, key: str, to: Path) -> None:
        """A file that is not there leaves no copy."""
        with self._used() as system, s3.unless_absent():
            system.get_file(f"{self._root}/{key}", str(to))

    def delete(self, key: str) -> None:
        with self._used() as system:
            system.rm_file(f"{self._root}/{key}")

    def listing(self) -> list[str]:
        with self._used() as system:
            return [path.removeprefix(f"{self._root}/") for path in system.find(self._root)]

    @cached_property
    def _system(self) -> Any:
        return s3.connect(self._settings, self._http)

    @contextmanager
    def _used(self) -> Iterator[Any]:
        system = self._system
        with s3.failing_as(Code.DESTINATION_FAILED, "The archive's bucket"):
            yield system
