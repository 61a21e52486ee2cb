"""The names that `loader export` knows. Any other is taken for a mart's."""

from __future__ import annotations

from collections.abc import Callable

from loader.exports import reconciliation, single_mart
from loader.exports.ledgers.layouts import LAYOUTS
from loader.exports.power_bi import project
from loader.exports.request import Exported, Request

TARGETS: dict[str, Callable[[Request], Exported]] = {
    "power-bi": project.export,
    "reconciliation": reconciliation.export,
}


def export(request: Request) -> Exported:
    if target := TARGETS.get(request.name.lower()):
        return target(request)
    return single_mart.export(request, other_names=[*TARGETS, *LAYOUTS])
