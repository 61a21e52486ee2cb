"""What each accounting system is given: which models, in which files, under which headers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct, structs

CUSTOMERS_PER_FILE = 10_000


class RowLayout(Struct, frozen=True):
    """How customers, or journal lines, are written for one accounting system."""

    name: Literal["customers", "journal"]
    model: str
    file_name: str
    # The model's columns, each with its header.
    headers: dict[str, str]
    # In JSON, the headers whose values are numbers.
    numbers: tuple[str, ...] = ()
    # In a Dynamics 365 data package, the entity's display name and its technical name.
    entity: tuple[str, str] = ("", "")
    # In JSON, write a null as empty text, because a property that is left out keeps its old value.
    nulls_as_empty: bool = False
    # The column that holds the exchange rate. It is left out of a batch that has no foreign line.
    rate: str = ""

    def without_rate(self) -> RowLayout:
        return structs.replace(self.without(self.rate), rate="")

    def without(self, column: str) -> RowLayout:
        kept = {name: header for name, header in self.headers.items() if name != column}
        return structs.replace(self, headers=kept)


class BatchLayout(Struct, frozen=True):
    """Each batch stores a copy, so that it can be written again after this module has changed."""

    format: Literal["package", "json", "csv"]
    parts: tuple[RowLayout, ...]
    encoding: str = "utf-8"

    def part(self, name: str) -> RowLayout | None:
        return next((part for part in self.parts if part.name == name), None)

    def for_an_api(self) -> BatchLayout:
        """A file's dates follow the tenant's locale, so a delivery keeps the plain date too."""
        dated = tuple(
            structs.replace(part, headers={"posting_date": "posting_date"} | part.headers)
            if part.name == "journal"
            else part
            for part in self.parts
        )
        return structs.replace(self, parts=dated)


@dataclass(frozen=True)
class JournalColumns:
    """Which columns of a target's journal model hold what the balance checks need."""

    voucher: str
    date: str
    account: str
    debit: str
    credit: str = "null"
    # Only for a target that takes foreign lines. Its model also has `home_amount`.
    currency: str | None = None


def _upper(columns: str) -> dict[str, str]:
    return {column: column.upper() for column in columns.split()}


def _same(columns: str) -> dict[str, str]:
    return {column: column for column in columns.split()}


CUSTOMERS_V3 = RowLayout(
    "customers",
    "d365.customers_v3",
    "Customers V3",
    _upper(
        "customeraccount partytype customergroupid salescurrencycode personfirstname "
        "personlastname primarycontactemail primarycontactphone"
    ),
    entity=("Customers V3", "CustCustomerV3Entity"),
)
GENERAL_JOURNAL = RowLayout(
    "journal",
    "d365.general_journal",
    "General journal",
    _upper(
        "journalbatchnumber linenumber journalname description voucher transdate accounttype "
        "accountdisplayvalue debitamount creditamount currencycode text exchangerate"
    ),
    entity=("General journal", "LedgerJournalEntity"),
    rate="exchangerate",
)
CENTRAL_CUSTOMERS = RowLayout(
    "customers",
    "d365.business_central_customers",
    "customers",
    {
        "customer_number": "number",
        "customer_display_name": "displayName",
        "customer_type": "type",
        "address_line1": "addressLine1",
        "address_line2": "addressLine2",
        "city": "city",
        "region": "state",
        "country_code": "country",
        "postal_code": "postalCode",
        "phone": "phoneNumber",
        "email": "email",
    },
    nulls_as_empty=True,
)
CENTRAL_JOURNAL = RowLayout(
    "journal",
    "d365.business_central_journal_lines",
    "journalLines",
    {
        "line_number": "lineNumber",
        "account_type": "accountType",
        "account_number": "accountNumber",
        "posting_date": "postingDate",
        "document_number": "documentNumber",
        "amount": "amount",
        "description": "description",
    },
    numbers=("lineNumber", "amount"),
)
CONTACTS = RowLayout(
    "customers",
    "d365.contacts",
    "contacts",
    _same(
        "externaluseridentifier firstname lastname emailaddress1 telephone1 address1_line1 "
        "address1_line2 address1_city address1_stateorprovince address1_postalcode "
        "address1_country"
    ),
)
XERO_JOURNAL = RowLayout(
    "journal",
    "finance.xero_journal",
    "journal",
    {
        "narration": "*Narration",
        "journal_date": "*Date",
        "description": "Description",
        "account_code": "*AccountCode",
        "tax_rate": "*TaxRate",
        "amount": "*Amount",
        "tracking_name1": "TrackingName1",
        "tracking_option1": "TrackingOption1",
        "tracking_name2": "TrackingName2",
        "tracking_option2": "TrackingOption2",
    },
)
QUICKBOOKS_JOURNAL = RowLayout(
    "journal",
    "finance.quickbooks_journal",
    "journal",
    {
        "journal_no": "*JournalNo",
        "journal_date": "*JournalDate",
        "account_name": "*AccountName",
        "debits": "*Debits",
        "credits": "*Credits",
        "description": "Description",
        "currency": "Currency",
        "location": "Location",
        "class": "Class",
    },
)

LAYOUTS = {
    "d365-finance": BatchLayout("package", (CUSTOMERS_V3, GENERAL_JOURNAL), "utf-16-le"),
    "business-central": BatchLayout("json", (CENTRAL_CUSTOMERS, CENTRAL_JOURNAL)),
    "dataverse": BatchLayout("csv", (CONTACTS,), "utf-8-sig"),
    "xero": BatchLayout("csv", (XERO_JOURNAL,)),
    "quickbooks": BatchLayout("csv", (QUICKBOOKS_JOURNAL,)),
}
JOURNAL_COLUMNS = {
    "d365-finance": JournalColumns(
        "voucher", "transdate", "main_account", "debitamount", "creditamount", "currencycode"
    ),
    "business-central": JournalColumns(
        "document_number", "posting_date", "account_number", "amount"
    ),
    "xero": JournalColumns("narration", "journal_date", "account_code", "amount"),
    "quickbooks": JournalColumns("journal_no", "journal_date", "account_name", "debits", "credits"),
}
