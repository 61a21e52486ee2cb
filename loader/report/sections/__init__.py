"""The page's sections, in order.

To add one, put its query in `../sql/`, write a function from a `Scope` to a `Section`, list it
here, and name its marts in the `report` exposure.
"""

from __future__ import annotations

from collections.abc import Callable

from loader.report.blocks import Section
from loader.report.scopes import Scope
from loader.report.sections import headlines, health, losses, mix, pace, reconciliation, sales

SECTIONS: list[Callable[[Scope], Section]] = [
    headlines.section,
    sales.section,
    pace.section,
    mix.section,
    losses.section,
    reconciliation.section,
    health.section,
]
