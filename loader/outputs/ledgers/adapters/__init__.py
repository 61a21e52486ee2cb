"""One small adapter for each ledger's API. None was tried against a live tenant."""

from loader.outputs.ledgers.adapters.base import Ledger
from loader.outputs.ledgers.adapters.business_central import BusinessCentral
from loader.outputs.ledgers.adapters.dataverse import Dataverse
from loader.outputs.ledgers.adapters.finance import Finance
from loader.outputs.ledgers.adapters.quickbooks import QuickBooks
from loader.outputs.ledgers.adapters.xero import Xero

ADAPTERS: dict[str, type[Ledger]] = {
    "d365-finance": Finance,
    "business-central": BusinessCentral,
    "dataverse": Dataverse,
    "xero": Xero,
    "quickbooks": QuickBooks,
}
