"""A source in a folder: its files, ZIPs that no index lists, and manifests that lie beside them."""

from pathlib import Path

from loader.base import files
from loader.base.errors import Code, Exit, LoaderError
from loader.pull.documents import tree
from loader.pull.documents.description import Description
from loader.pull.documents.outline import Account
from loader.pull.documents.statements import Evidence, Statement
from loader.pull.documents.tree import Node
from loader.pull.location import COPY_AGAIN, Download, Location, expired
from loader.pull.package_facts import MANIFEST_NAME
from loader.pull.sources import Offer, Source

_BESIDE = ("{}.manifest.json", "{}-manifest.json", "{}_manifest.json", "{}.json", "manifest.json")


def offers(source: Source, path: Path) -> list[Offer]:
    """The packages at a path. A ZIP, or a folder of ZIPs, needs no index."""
    try:
        index = path / MANIFEST_NAME if path.is_dir() else path
        if index.suffix.lower() == ".zip" or not index.exists():
            return unlisted(source, path)
        listed = source.offers_in(read(str(index), "location"), str(index))
        alone = listed[0].description if len(listed) == 1 else None
        if alone and alone.accounts[0].files and not alone.said("url"):
            # The file is not an index, but the manifest of a ZIP beside it.
            return unlisted(source, index.parent) or listed
        return listed
    except OSError as problem:
        raise _unreadable("location", problem) from None


def unlisted(source: Source, place: Path) -> list[Offer]:
    paths = _zips_at(place)
    source.location.check_size(max((path.stat().st_size for path in paths), default=0))
    return [Offer(Description([_index_account(path)]), path, is_advertised=False) for path in paths]


def read(link: str, what: str) -> bytes:
    try:
        with Path(link).open("rb") as file:
            return file.read(tree.MAX_BYTES + 1)
    except (OSError, ValueError) as problem:
        raise _unreadable(what, problem) from None


def verified(download: Download, location: Location) -> Path:
    """The source's own ZIP, once its size and checksum are found to be the advertised ones."""
    path = Path(download.link)
    try:
        size = path.stat().st_size
        location.check_size(0 if download.size_bytes else size)
        sha256 = files.sha256(path) if download.size_bytes in (None, size) else ""
    except (OSError, ValueError) as problem:
        if isinstance(problem, FileNotFoundError) and download.is_past_retention:
            raise expired() from None
        raise _unreadable("package", problem) from None
    if cause := download.mismatch(size, sha256):
        raise LoaderError(Code.PACKAGE_CHECKSUM_MISMATCH, cause, advice=COPY_AGAIN)
    return path


def manifest_beside(path: Path, index: Path) -> Path | None:
    paths = (path.with_name(name.format(path.stem)) for name in _BESIDE)
    return next((each for each in paths if each != index and each.exists()), None)


def _zips_at(path: Path) -> list[Path]:
    """The file itself, or those in a folder or, if it has none, in a folder for each package."""
    if not path.is_dir():
        return [path]
    return sorted(filter(_is_zip, path.iterdir())) or sorted(filter(_is_zip, path.glob("*/*")))


def _index_account(path: Path) -> Account:
    """What an index would say about this ZIP."""
    facts = {"url": path.name, "sizeBytes": path.stat().st_size, "sha256": files.sha256(path)}
    node = Node(None, None, "object")
    stated = [Statement(*fact, node, Evidence.SETTING) for fact in facts.items()]
    return Account("index", node, stated, base=str(path))


def _unreadable(what: str, problem: OSError | ValueError) -> LoaderError:
    reason = getattr(problem, "strerror", None) or "not a valid path"
    return LoaderError(
        Code.SOURCE_UNAVAILABLE,
        f"The {what} cannot be read: {reason}.",
        advice="Check the path and its permissions. A web location starts with https://.",
        # A file that the index lists may still be on its way to the folder.
        status=Exit.ACT if what == "location" else Exit.RETRY,
    )


def _is_zip(path: Path) -> bool:
    # macOS leaves "._name.zip" beside a file on a shared drive.
    return path.suffix.lower() == ".zip" and not path.name.startswith("._")
