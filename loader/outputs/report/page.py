"""Puts the sections, the styles and the charting library into one file."""

import base64
import hashlib
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import resources
from itertools import groupby
from pathlib import Path

import jinja2

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.base.writers import drafts
from loader.outputs.reading import newest_marts
from loader.outputs.report import selections, text
from loader.outputs.report.request import ReportRequest, Trouble
from loader.outputs.report.sections import OPTIONAL_QUERIES, SECTIONS, health
from loader.outputs.report.selections import ReportContext, Selection

FILE_NAME = "report.html"
# Chartkick's wheel carries Chart.js, with its licence notice, and depends on nothing.
CHART_JS = ("chartkick", "django/static/chartkick/Chart.bundle.js")


@dataclass(frozen=True)
class WrittenReport:
    path: Path
    size_bytes: int
    is_published_copy: bool


def write(
    settings: Settings,
    folder: Path,
    request: ReportRequest,
    troubles: list[Trouble] | None,
    output: Path | None = None,
) -> WrittenReport:
    # A page that names people goes among the exports, which erasure searches.
    usual = folder / "exports" if request.personal_data else folder
    path = _destination(output) if output else usual / FILE_NAME
    page, is_published_copy = make(settings, folder, request, troubles)
    with drafts.staged(path.parent, private=request.personal_data) as draft:
        (draft / path.name).write_bytes(page)
    return WrittenReport(path, len(page), is_published_copy)


def make(
    settings: Settings, folder: Path, request: ReportRequest, troubles: list[Trouble] | None
) -> tuple[bytes, bool]:
    """The page, and whether it was read from the published copy."""
    context = ReportContext(datetime.now(UTC), request, troubles, settings.alerts.late_after_hours)
    with newest_marts(settings, folder) as marts:
        if marts.is_published_copy and request.personal_data and not settings.publish.personal_data:
            progress.say("Warning: the published copy has no personal data to show.")
        found = selections.read(marts.connection, context, OPTIONAL_QUERIES)
    return render(found).encode(), marts.is_published_copy


def render(found: list[Selection]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("loader.outputs.report", "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    names, organizations = _names(found), []
    for key, group in groupby(found, lambda selection: selection.organization["organization_id"]):
        own = list(group)
        organizations.append(
            {
                "name": names[key],
                "offerings": own[0].organization["offering_names"] or [],
                "banner": health.banner(own[0]),
                "views": [(s.unit, list(filter(None, (f(s) for f in SECTIONS)))) for s in own],
                "checks": health.section(own[0]),
            }
        )
    scripts = [_packaged(*CHART_JS), _packaged("loader.outputs.report", "assets/report.js")]
    return environment.get_template("page.html").render(
        organizations=organizations,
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


def _names(found: list[Selection]) -> dict[str, str]:
    """Each organization's name, by its ID. If two share a name, each gets its ID added."""
    names = {s.organization["organization_id"]: s.organization["organization_name"] for s in found}
    uses = Counter(names.values())
    return {key: f"{name} ({key})" if uses[name] > 1 else name for key, name in names.items()}


def _packaged(package: str, path: str) -> str:
    return resources.files(package).joinpath(path).read_text("utf-8")


def _hash(script: str) -> str:
    """Lets the page's content policy run this script, and no other."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
