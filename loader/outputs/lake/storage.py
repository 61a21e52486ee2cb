"""Keeps a lake's files in a folder or an object store. A reader never sees a half-written file."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from urllib.parse import urlsplit

from loader.base import files, s3
from loader.base.errors import Code, LoaderError
from loader.base.extras import missing_extra
from loader.base.settings import S3, Http

# The stores whose fsspec client can atomically create a file only if it does not exist.
SCHEMES = ("s3", "abfss")


def absolute(location: str) -> str:
    """The location in the form that the audit log records. It must therefore hold no secret."""
    if "://" not in location:
        return str(Path(location).expanduser().resolve())
    scheme, _, rest = location.partition("://")
    with suppress(ValueError):
        place = urlsplit(location).netloc
        if scheme in SCHEMES and place and ":" not in place and "?" not in rest:
            return location.rstrip("/")
    cause = f"A lake must be a folder, or an {' or '.join(SCHEMES)} URL with no password or token."
    raise LoaderError(Code.USAGE_INVALID, cause, advice="Put credentials in the environment.")


class FolderStorage:
    """Only the owner can read its files, and the group if the lake's folder allows the group."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def names(self, folder: str) -> list[str]:
        """Every file below a folder, by its path in the lake."""
        found = (path for path in (self.root / folder).rglob("*") if path.is_file())
        return [path.relative_to(self.root).as_posix() for path in found]

    def read(self, name: str) -> bytes:
        return (self.root / name).read_bytes()

    def put(self, name: str, file: Path) -> None:
        with self._draft(name) as draft:
            shutil.copyfile(file, draft)
            files.flush(draft)
            draft.replace(self.root / name)

    def claim(self, name: str, data: bytes) -> bool:
        """Create a file unless it exists, and say whether it did. Only one caller can succeed."""
        with self._draft(name) as draft:
            draft.write_bytes(data)
            files.flush(draft)
            with suppress(FileExistsError):
                os.link(draft, self.root / name)
                return True
        return False

    def remove(self, name: str) -> None:
        (self.root / name).unlink(missing_ok=True)
        with suppress(OSError):
            (self.root / name).parent.rmdir()

    @contextmanager
    def _draft(self, name: str) -> Iterator[Path]:
        """A temporary path beside the file. Its name starts with a dot, so Spark ignores it."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = (self.root / name).with_name(f".{uuid.uuid4().hex}")
        before = os.umask(~self.root.stat().st_mode & 0o070 | 0o007)
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            yield draft
        finally:
            os.umask(before)
            draft.unlink(missing_ok=True)


class ObjectStorage:
    def __init__(self, location: str, http: Http) -> None:
        self.is_s3 = location.startswith("s3://")
        with self._safe_errors():
            if self.is_s3:
                self.system = s3.connect(S3(endpoint_url=os.environ.get("AWS_ENDPOINT_URL")), http)
                self.root = location.removeprefix("s3://")
            else:
                from fsspec import url_to_fs

                self.system, self.root = url_to_fs(location, anon=False, use_listings_cache=False)

    def names(self, folder: str) -> list[str]:
        with self._safe_errors():
            return [name[len(self.root) + 1 :] for name in self.system.find(self._at(folder))]

    def read(self, name: str) -> bytes:
        with self._safe_errors():
            return bytes(self.system.cat_file(self._at(name)))

    def put(self, name: str, file: Path) -> None:
        with self._safe_errors():
            self.system.put_file(str(file), self._at(name))

    def claim(self, name: str, data: bytes) -> bool:
        with self._safe_errors(), suppress(FileExistsError):
            self.system.pipe_file(self._at(name), data, mode="create")
            return True
        return False

    def remove(self, name: str) -> None:
        with self._safe_errors(), suppress(FileNotFoundError):
            self.system.rm_file(self._at(name))

    def _at(self, name: str) -> str:
        return f"{self.root}/{name}"

    @contextmanager
    def _safe_errors(self) -> Iterator[None]:
        """Replace a client's errors with ours, because their text can hold a signed URL."""
        try:
            with (
                s3.failing_as(Code.DESTINATION_FAILED, "The lake") if self.is_s3 else nullcontext()
            ):
                yield
        except LoaderError:
            raise
        except ImportError:
            raise missing_extra("s3" if self.is_s3 else "azure") from None
        except Exception as problem:
            cause = f"The lake could not be used ({type(problem).__name__})."
            advice = "Check its location and the credentials, then run it again."
            raise LoaderError(Code.DESTINATION_FAILED, cause, advice=advice) from None


LakeStorage = FolderStorage | ObjectStorage


def at(location: str, http: Http) -> LakeStorage:
    return ObjectStorage(location, http) if "://" in location else FolderStorage(Path(location))
