"""Writes the Power BI project. Exporting again replaces the data and keeps the user's edits."""

import hashlib
import json
import uuid
from collections.abc import Collection, Mapping
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.base.writers import drafts
from loader.outputs.exports import exportable
from loader.outputs.exports.exportable import ExportableMarts
from loader.outputs.exports.request import ExportRequest, ExportResult, FileFormat
from loader.outputs.power_bi import checks, data, metadata, model, report, tmdl

PROJECT, MODEL, REPORT = "Bridgehead.pbip", "Bridgehead.SemanticModel", "Bridgehead.Report"
DATA, DEFINITION = "data", f"{MODEL}/definition"
# Holds the digest of each generated model file, to tell whether the user has edited it.
RECORD = ".generated.json"


def export(request: ExportRequest) -> ExportResult:
    folder = request.output or request.default_folder / "power-bi"
    if request.format not in (None, FileFormat.PARQUET) or folder.is_file():
        cause = "A Power BI project is a folder, with its data in Parquet."
        advice = "Leave out --format, and give --output a folder."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    declared, warnings = _declared(request.settings.publish.schemas)
    with exportable.opened(request) as marts:
        star = _checked(declared, marts)
        tables = star.tables.values()
        warnings += [line for table in tables for line in data.lost_dates(marts.connection, table)]
        definition = {
            f"{DEFINITION}/{name}": _encoded(text)
            for name, text in tmdl.files(star, folder.resolve() / DATA).items()
        }
        with drafts.staged(folder, private=request.personal_data) as draft:
            rows = _write_tables(star, marts, draft)
            recorded, wanted, found = _recorded(folder), _digests(definition), _found(folder)
            # A killed export may have left some files old and some new.
            is_edited = any(
                digest not in (recorded.get(name), wanted.get(name))
                for name, digest in found.items()
            )
            _write(draft, _missing(folder, star))
            if not is_edited:
                _write(draft, {**definition, RECORD: _json(wanted)})
    if not is_edited:
        for name in found.keys() - wanted.keys():
            (folder / name).unlink()
    elif recorded != wanted:
        warnings.append(
            f"{MODEL} has been edited, so it was kept. It is out of date, because dbt's metadata "
            "or the project's location has changed. For a new one, move it away and export again."
        )
    withheld = [f"{table.name}.{column}" for table in tables for column in table.withheld]
    return ExportResult(folder / PROJECT, rows, withheld, warnings)


def write_data(marts: ExportableMarts, schemas: Collection[str], folder: Path) -> None:
    """Write only the Parquet files, which a project that was exported to this folder reads."""
    _write_tables(_checked(_declared(schemas)[0], marts), marts, folder)


def _declared(schemas: Collection[str]) -> tuple[list[metadata.DeclaredTable], list[str]]:
    """The tables, and warnings. Many users publish no `finance`, and then do without its tables."""
    declared = metadata.read(Path())
    if "finance" in schemas:
        return declared, []
    kept = [table for table in declared if not table.mart.startswith("finance.")]
    return kept, ["The finance tables are left out, since [publish] schemas lacks `finance`."]


def _checked(declared: list[metadata.DeclaredTable], marts: ExportableMarts) -> model.SemanticModel:
    star = model.assemble(declared, marts)
    checks.check(star, marts.connection)
    return star


def _write_tables(
    star: model.SemanticModel, marts: ExportableMarts, folder: Path
) -> dict[str, int]:
    (folder / DATA).mkdir(parents=True)
    return {t.name: data.write(marts.connection, t, folder / DATA) for t in star.tables.values()}


def _missing(folder: Path, star: model.SemanticModel) -> dict[str, bytes]:
    """The missing files among those that are written once and then belong to the user."""
    documents = {
        PROJECT: report.document(
            "pbip/pbipProperties/1.0.0", version="1.0", artifacts=[{"report": {"path": REPORT}}]
        ),
        f"{MODEL}/definition.pbism": report.document(
            "item/semanticModel/definitionProperties/1.0.0", version="4.2"
        ),
    }
    for item, kind in ((MODEL, "SemanticModel"), (REPORT, "Report")):
        documents[f"{item}/.platform"] = report.document(
            "gitIntegration/platformProperties/2.0.0",
            metadata={"type": kind, "displayName": "Bridgehead"},
            config={"version": "2.0", "logicalId": str(uuid.uuid4())},
        )
    if not (folder / REPORT / "definition.pbir").exists():
        documents |= {f"{REPORT}/{name}": item for name, item in report.files(star, MODEL).items()}
    return {name: _json(item) for name, item in documents.items() if not (folder / name).exists()}


def _recorded(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _found(folder: Path) -> dict[str, str]:
    paths = [*(folder / DEFINITION).rglob("*.tmdl"), *(folder / MODEL).glob("model.bim")]
    return _digests({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    """Line endings are ignored, because Git may change them."""
    return {
        name: hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
        for name, content in files.items()
    }


def _json(document: object) -> bytes:
    return _encoded(json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def _encoded(text: str) -> bytes:
    """As Power BI Desktop writes: UTF-8 with no byte order mark, and CRLF."""
    return text.replace("\n", "\r\n").encode()


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
