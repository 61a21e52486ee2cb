"""Puts the sections, the styles and the charting library into one file."""

import base64
import hashlib
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

import jinja2

from loader.base import files
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.outputs.reading import newest_marts
from loader.outputs.report import selections, text
from loader.outputs.report.sections import OPTIONAL_QUERIES, SECTIONS

FILE_NAME = "report.html"
# Chartkick's wheel carries Chart.js, with its licence notice, and depends on nothing.
CHART_JS = ("chartkick", "django/static/chartkick/Chart.bundle.js")


@dataclass(frozen=True)
class WrittenReport:
    path: Path
    size_bytes: int
    is_published_copy: bool


def write(settings: Settings, folder: Path, output: Path | None = None) -> WrittenReport:
    path = _destination(output) if output else folder / FILE_NAME
    with newest_marts(settings, folder) as marts:
        context = selections.ReportContext(
            datetime.now(UTC), marts.is_published_copy, settings.alerts.late_after_hours
        )
        found = selections.read(marts.connection, context, OPTIONAL_QUERIES)
    page = render(found, context).encode()
    files.make_shared(path.parent)
    files.write_whole(path, page)
    files.share(path)
    return WrittenReport(path, len(page), context.is_published_copy)


def render(found: list[selections.Selection], context: selections.ReportContext) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("loader.outputs.report", "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    scripts = [_packaged(*CHART_JS), _packaged("loader.outputs.report", "assets/report.js")]
    return environment.get_template("page.html").render(
        views=[(selection, [section(selection) for section in SECTIONS]) for selection in found],
        names=_names(found),
        written=text.instant(context.at),
        text=text,
        styles=_packaged("loader.outputs.report", "assets/report.css"),
        scripts=scripts,
        script_hashes=[_hash(script) for script in scripts],
    )


def _destination(output: Path) -> Path:
    output = output.expanduser()
    if output.is_dir():
        return output / FILE_NAME
    # This also stops a mistyped path from overwriting the warehouse.
    if output.suffix.lower() not in (".html", ".htm"):
        cause = "--output must end in .html, or be a folder that exists."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Try --output report.html.")
    return output


def _names(found: list[selections.Selection]) -> dict[str, str]:
    """Each organization's name, by its ID. If two share a name, each gets its ID added."""
    names = {s.organization["organization_id"]: s.organization["organization_name"] for s in found}
    uses = Counter(names.values())
    return {key: f"{name} ({key})" if uses[name] > 1 else name for key, name in names.items()}


def _packaged(package: str, path: str) -> str:
    return resources.files(package).joinpath(path).read_text("utf-8")


def _hash(script: str) -> str:
    """Lets the page's content policy run this script, and no other."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
