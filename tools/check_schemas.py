"""Checks a tiny demo's Power BI project, and exported column names, against Microsoft's schemas.

Usage: python -m tools.check_schemas SCHEMAS [EXPORTED_PROJECT]

SCHEMAS holds `pbip/fabric/`, a copy of that folder of github.com/microsoft/json-schemas;
`cdm/`, with three entities of github.com/microsoft/CDM; and `d365-finance/CustomersV3-header.csv`,
the header of a real export. Nothing is downloaded.
"""

import argparse
import csv
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator
from referencing import Registry
from referencing.jsonschema import DRAFT7

from loader.outputs.accounting import layouts
from loader.outputs.power_bi.project import RECORD
from tools import processes

ADDRESS = "https://developer.microsoft.com/json-schemas/"


def problems(project: Path, schemas: Path) -> list[str]:
    known = {
        ADDRESS + path.relative_to(schemas).as_posix(): json.loads(path.read_text("utf-8-sig"))
        for path in schemas.rglob("*.json")
    }
    registry: Registry[Any] = Registry().with_resources(
        (address, DRAFT7.create_resource(schema)) for address, schema in known.items()
    )
    files = [
        path
        for path in sorted(project.rglob("*"))
        if path.name.endswith((".json", ".pbip", ".pbir", ".pbism", ".platform"))
        and path.name != RECORD
    ]
    found = [] if files else ["The project has no JSON files."]
    for path in files:
        document, name = json.loads(path.read_text("utf-8")), path.relative_to(project)
        if (schema := known.get(document.get("$schema"))) is None:
            found.append(f"{name}: its schema is not in {schemas}")
            continue
        errors = Draft7Validator(schema, registry=registry).iter_errors(document)
        found += [f"{name}: {error.json_path}: {error.message}" for error in errors]
    print(f"schemas: {len(files)} Power BI files checked, {len(found)} problems")
    return found


def column_problems(schemas: Path) -> list[str]:
    def entity(name: str) -> set[str]:
        document = json.loads((schemas / "cdm" / f"{name}.cdm.json").read_text("utf-8-sig"))
        return {attribute.lower() for attribute in attribute_names(document["definitions"])}

    sample = (schemas / "d365-finance/CustomersV3-header.csv").read_text("utf-8-sig")
    exported = {name.lower() for name in next(csv.reader(sample.splitlines()))}
    checks = [
        (layouts.GENERAL_JOURNAL, "LedgerJournalEntity", entity("LedgerJournalEntity")),
        (layouts.CUSTOMERS_V3, "CustCustomerV3Entity", entity("CustCustomerV3Entity")),
        (layouts.CUSTOMERS_V3, "the Customers V3 header", exported),
        (layouts.CONTACTS, "Contact", entity("Contact")),
    ]
    # The Contact entity does not spell out its address columns.
    columns = [
        (part.model, header, source, known)
        for part, source, known in checks
        for header in part.headers.values()
        if not header.startswith("address1_")
    ]
    found = [
        f"{model}: {header} is not in {source}"
        for model, header, source, known in columns
        if header.lower() not in known
    ]
    print(f"schemas: {len(columns)} exported column names checked, {len(found)} problems")
    return found


def attribute_names(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for inner in node:
            yield from attribute_names(inner)
    elif isinstance(node, dict):
        if "name" in node and "dataType" in node:
            yield str(node.get("sourceName", node["name"]))
        yield from attribute_names(list(node.values()))


def export_demo(work: Path) -> Path:
    processes.loader(work, "demo", "--bookings", "50", "--nights", "0")
    processes.loader(work / "demo", "export", "power-bi", "--output", work / "power-bi")
    return work / "power-bi"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemas", type=Path)
    parser.add_argument("project", type=Path, nargs="?")
    given = parser.parse_args()
    for folder in ("pbip", "cdm", "d365-finance"):
        if not (given.schemas / folder).is_dir():
            parser.error(f"{given.schemas} has no {folder} folder")
    with tempfile.TemporaryDirectory() as work:
        found = problems(given.project or export_demo(Path(work)), given.schemas / "pbip")
    found += column_problems(given.schemas)
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
