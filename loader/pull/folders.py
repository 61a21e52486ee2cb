"""ZIPs in a folder that no index lists, and manifests that lie beside them."""

from pathlib import Path

from loader.base import files
from loader.pull.documents.outline import Account
from loader.pull.documents.statements import Evidence, Statement
from loader.pull.documents.tree import Node

_BESIDE = ("{}.manifest.json", "{}-manifest.json", "{}_manifest.json", "{}.json", "manifest.json")


def zips_at(path: Path) -> list[Path]:
    """The file itself, or those in a folder or, if it has none, in a folder for each package."""
    if not path.is_dir():
        return [path]
    return sorted(filter(_is_zip, path.iterdir())) or sorted(filter(_is_zip, path.glob("*/*")))


def index_account(path: Path) -> Account:
    """What an index would say about this ZIP."""
    facts = {"url": path.name, "sizeBytes": path.stat().st_size, "sha256": files.sha256(path)}
    node = Node(None, None, "object")
    stated = [Statement(*fact, node, Evidence.SETTING) for fact in facts.items()]
    return Account("index", node, stated, base=str(path))


def manifest_beside(path: Path, index: Path) -> Path | None:
    paths = (path.with_name(name.format(path.stem)) for name in _BESIDE)
    return next((each for each in paths if each != index and each.exists()), None)


def _is_zip(path: Path) -> bool:
    # macOS leaves "._name.zip" beside a file on a shared drive.
    return path.suffix.lower() == ".zip" and not path.name.startswith("._")
