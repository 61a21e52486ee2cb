"""The page's sections, in order.

To add one, put its query in `../sql/`, write a function from a `Selection` to a `ReportSection`,
list it here, and name its marts in the `report` exposure.
"""

from collections.abc import Callable

from loader.outputs.report.blocks import ReportSection
from loader.outputs.report.sections import (
    headlines,
    health,
    losses,
    mix,
    pace,
    reconciliation,
    sales,
)
from loader.outputs.report.selections import Selection

SECTIONS: list[Callable[[Selection], ReportSection]] = [
    headlines.section,
    sales.section,
    pace.section,
    mix.section,
    losses.section,
    reconciliation.section,
    health.section,
]
OPTIONAL_QUERIES = reconciliation.OPTIONAL_QUERIES
