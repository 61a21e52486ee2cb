"""The sections that the page has for each currency, in order.

To add one, put its query in `../sql/`, write a function from a `Selection` to a `ReportSection`,
list it here, and name its marts in the `report` exposure. It returns None to be left out.
"""

from collections.abc import Callable

from loader.outputs.report.blocks import ReportSection
from loader.outputs.report.sections import debts, headlines, mix, pace, reconciliation, sales
from loader.outputs.report.selections import Selection

SECTIONS: list[Callable[[Selection], ReportSection | None]] = [
    headlines.section,
    sales.section,
    pace.section,
    mix.section,
    debts.section,
    reconciliation.section,
]
OPTIONAL_QUERIES = reconciliation.OPTIONAL_QUERIES
