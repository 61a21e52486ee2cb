"""Dataverse's contacts, created or updated by their alternate key."""

from __future__ import annotations

from collections.abc import Iterator

from loader.outputs.accounting.batches import Batch
from loader.outputs.accounting.layouts import CONTACTS
from loader.outputs.ledgers.adapters import base
from loader.outputs.ledgers.adapters.base import Company, Ledger, Needs, Row

_API, _KEY = "api/data/v9.2", "externaluseridentifier"


class Dataverse(Ledger):
    REQUIRED = ("address", "tenant")

    def prepare(self) -> None:
        self.api.headers |= {"OData-MaxVersion": "4.0", "OData-Version": "4.0"}

    def company(self) -> Company:
        [own] = self.api.every(f"{_API}/organizations", select="name")
        return Company(own["name"])

    def problems(self, needs: Needs) -> Iterator[str]:
        keys = self.api.every(f"{_API}/EntityDefinitions(LogicalName='contact')/Keys")
        if "Active" not in [
            k["EntityKeyIndexStatus"] for k in keys if k["KeyAttributes"] == [_KEY]
        ]:
            yield f"Contact has no active alternate key on {_KEY}."

    def send_customers(self, batch: Batch, rows: list[Row]) -> str | None:
        """One bad contact fails the whole bulk call. Then send them one by one, to find it."""
        contacts = {
            f"contacts({_KEY}={base.odata_text(row.pop(_KEY))})": row
            for row in base.as_sent(batch, "customers", rows)
        }
        targets = [
            {"@odata.type": "Microsoft.Dynamics.CRM.contact", "@odata.id": key, **row}
            for key, row in contacts.items()
        ]
        action = f"{_API}/contacts/Microsoft.Dynamics.CRM.UpsertMultiple"
        if self.api.call("POST", action, {"Targets": targets}).is_ok:
            return None
        refused = [
            f"Customer {row['customer_id']}: {base.odata_error(reply, is_personal=True)}."
            for row, (key, contact) in zip(rows, contacts.items(), strict=True)
            if not (reply := self.api.call("PATCH", f"{_API}/{key}", contact)).is_ok
        ]
        return " ".join(refused) or None

    def customers(self) -> Iterator[Row]:
        own, fields = f"startswith({_KEY},'zaui-')", ",".join(CONTACTS.headers.values())
        return self.api.every(f"{_API}/contacts", filter=own, select=fields)
