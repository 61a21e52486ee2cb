"""Chooses the exporter for a name given to `loader export`. By default it is a mart's name."""

from __future__ import annotations

from collections.abc import Callable

from loader.outputs.accounting.layouts import LAYOUTS
from loader.outputs.exports import reconciliation, single_mart
from loader.outputs.exports.request import ExportRequest, ExportResult
from loader.outputs.power_bi import project

TARGETS: dict[str, Callable[[ExportRequest], ExportResult]] = {
    "power-bi": project.export,
    "reconciliation": reconciliation.export,
}


def export(request: ExportRequest) -> ExportResult:
    if target := TARGETS.get(request.name.lower()):
        return target(request)
    return single_mart.export(request, other_names=[*TARGETS, *LAYOUTS])
