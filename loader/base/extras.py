"""The command that adds an optional extra to this installation.

Bridgehead is in no package index, where its name may belong to someone else. So the command names
the place that it was installed from, which the installer records in `direct_url.json` (PEP 610).
"""

import json
import os
import re
import shlex
import sys
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from loader.base.errors import Code, LoaderError


def missing_extra(extra: str) -> LoaderError:
    cause = f"This needs the `{extra}` extra, whose libraries are not installed."
    return LoaderError(Code.USAGE_INVALID, cause, advice=f"Run `{_install_command(extra)}`.")


def _install_command(extra: str) -> str:
    installed = metadata.distribution("bridgehead")
    wanted = _from_origin(installed, extra) or _libraries(installed, extra)
    words = [sys.executable, "-m", "pip", "install", *wanted]
    if os.name == "nt":
        return " ".join(f'"{word}"' if re.search(r"[^\w:\\.-]", word) else word for word in words)
    return shlex.join(words)


def _from_origin(installed: metadata.Distribution, extra: str) -> list[str]:
    """Empty if the origin is unknown, is gone, or has an address that could hold a secret."""
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    inside = origin.get("subdirectory", "")
    if vcs := origin.get("vcs_info"):
        if url.query or url.netloc.rpartition("@")[0] not in ("", "git"):
            return []
        place = f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
        return [f"bridgehead[{extra}] @ {place}{inside and f'#subdirectory={inside}'}"]
    path = Path(url2pathname(url.path), inside)
    if url.scheme != "file" or url.netloc or not path.exists():
        return []
    options = ["--editable"] if origin.get("dir_info", {}).get("editable") else []
    return [*options, f"{path}[{extra}]"]


def _libraries(installed: metadata.Distribution, extra: str) -> list[str]:
    """The libraries that the extra stands for, which are in the index under their own names."""
    marker = re.compile(rf"extra == ['\"]{extra}['\"]")
    return [line.partition(";")[0] for line in installed.requires or [] if marker.search(line)]
