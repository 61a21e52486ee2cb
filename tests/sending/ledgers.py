"""A fake of each ledger, written from its vendor's documentation. None is the real service.

Each gives `entries()`: every line that it holds as (voucher, copy, day, account, home amount).
"""

import csv
import io
import json
import re
import zipfile
from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import ClassVar

from sending.faulty import Faulty


class Ledger(Faulty):
    settings = ""

    def __init__(self, accounts):
        super().__init__()
        self.accounts, self.currency, self.closed_through = set(accounts), "CAD", None
        self.lines, self.journals, self.customers = [], [], {}

    def is_closed(self, day):
        return bool(self.closed_through) and day[:10] <= self.closed_through

    def toml(self, organization, more=""):
        return f"""
            http.longest_wait_seconds = 0.01
            [send.{self.target}]
            organization = "{organization}"
            client_id = "client"
            client_secret_env = "CLIENT_SECRET"
            address = "{self.url}"
            token_address = "{self.url}/token"
            requests_per_minute = 1000000
            settle_seconds = 0.1
            {self.settings}
            {more}
        """


def _stamp(day):
    return f"/Date({int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()) * 1000}+0000)/"


class Xero(Ledger):
    target, writes = "xero", "ManualJournals$"
    settings = 'company = "tenant-1"\nredirect_address = "http://localhost/done"'
    routes: ClassVar = {
        ("GET", "/connections"): "connections",
        ("GET", "/api.xro/2.0/Organisation"): "organisation",
        ("GET", "/api.xro/2.0/Accounts"): "chart",
        ("GET", "/api.xro/2.0/ManualJournals"): "listing",
        ("PUT", "/api.xro/2.0/ManualJournals"): "create",
        ("POST", "/api.xro/2.0/ManualJournals/(.+)"): "update",
    }

    def route(self, call):
        is_ours = call.headers["xero-tenant-id"] == "tenant-1" or call.path == "/connections"
        return super().route(call) if is_ours else (403, {})

    def connections(self, _):
        return 200, [{"tenantId": "tenant-1", "tenantName": "Coast Tours"}]

    def organisation(self, _):
        lock = {"PeriodLockDate": _stamp(self.closed_through)} if self.closed_through else {}
        return 200, {
            "Organisations": [{"Name": "Coast Tours", "BaseCurrency": self.currency} | lock]
        }

    def chart(self, _):
        rows = [{"Code": code, "Status": "ACTIVE", "Type": "CURRENT"} for code in self.accounts]
        return 200, {"Accounts": rows}

    def listing(self, call):
        prefix, page = (
            re.search(r'StartsWith\("(.*)"\)', call.query["where"])[1],
            int(call.query["page"]),
        )
        found = [self._shown(j) for j in self.journals if j["Narration"].startswith(prefix)]
        return 200, {"ManualJournals": found[page * 100 - 100 : page * 100]}

    def create(self, call):
        answers = []
        for journal in call.part(call.json["ManualJournals"]):
            if self.is_closed(journal["Date"]):
                errors = [{"Message": "The date is before the lock date."}]
                answers.append(self._shown(journal) | {"ValidationErrors": errors})
                continue
            journal["ManualJournalID"], warnings = f"id-{next(self.numbers)}", []
            for line in journal["JournalLines"]:
                if line["AccountCode"] not in self.accounts:
                    warnings.append(
                        {"Message": f"Account code {line.pop('AccountCode')} was removed."}
                    )
            self.journals.append(journal)
            answers.append(self._shown(journal) | {"Warnings": warnings})
        return 200, {"ManualJournals": answers}

    def update(self, call, key):
        [journal] = [each for each in self.journals if each["ManualJournalID"] == key]
        journal.update(call.json["ManualJournals"][0])
        return 200, {"ManualJournals": [self._shown(journal)]}

    def post_everything(self):
        for journal in self.journals:
            is_whole = all("AccountCode" in line for line in journal["JournalLines"])
            if journal["Status"] == "DRAFT" and is_whole:
                journal["Status"] = "POSTED"

    def _shown(self, journal):
        return journal | {"Date": _stamp(journal["Date"])}

    def entries(self):
        return [
            (
                j["Narration"].split()[0],
                j["ManualJournalID"],
                j["Date"],
                x["AccountCode"],
                x["LineAmount"],
            )
            for j in self.journals
            if j["Status"] != "DELETED"
            for x in j["JournalLines"]
        ]


class QuickBooks(Ledger):
    target, writes = "quickbooks", "journalentry$"
    settings = 'company = "9130"\nredirect_address = "http://localhost/done"\npost = true'
    routes: ClassVar = {
        ("GET", "/v3/company/9130/query"): "query",
        ("POST", "/v3/company/9130/journalentry"): "create",
    }

    def query(self, call):
        pattern = r"select \* from (\w+) (?:where DocNumber like '(.*)%' orderby Id)? "
        pattern += r"startposition (\d+) maxresults (\d+)"
        entity, prefix, start, size = re.fullmatch(pattern, call.query["query"]).groups()
        closed = {"BookCloseDate": self.closed_through} if self.closed_through else {}
        preferences = {"CurrencyPrefs": {"HomeCurrency": {"value": self.currency}}}
        rows = {
            "CompanyInfo": [{"CompanyName": "Coast Tours"}],
            "Preferences": [preferences | {"AccountingInfoPrefs": closed}],
            "Account": [{"Id": f"#{name}", "FullyQualifiedName": name} for name in self.accounts],
            "JournalEntry": [j for j in self.journals if j["DocNumber"].startswith(prefix or "")],
        }.get(entity, [])[int(start) - 1 :][: int(size)]
        return 200, {"QueryResponse": {entity: rows} if rows else {}}

    def create(self, call):
        if self.is_closed((entry := call.json)["TxnDate"]):
            error = {"code": "6210", "Message": "Account Period Closed", "Detail": "It is closed."}
            return 200, {"Fault": {"type": "ValidationFault", "Error": [error]}}
        assert len(entry["DocNumber"]) <= 21 and len(call.query["requestid"]) <= 50
        self.journals += [] if call.is_half else [entry := entry | {"Id": str(next(self.numbers))}]
        return 200, {"JournalEntry": entry}

    def entries(self):
        signs = {"Debit": 1, "Credit": -1}
        return [
            (
                j["DocNumber"],
                j["Id"],
                j["TxnDate"],
                d["AccountRef"]["value"][1:],
                signs[d["PostingType"]] * x["Amount"],
            )
            for j in self.journals
            for x in j["Line"]
            for d in [x["JournalEntryLineDetail"]]
        ]


class BusinessCentral(Ledger):
    target, writes = "business-central", r"\$batch$"
    settings = 'tenant = "t"\ncompany = "Coast Tours"\njournal = "ZAUI"'
    _LINES = r"/companies\(c1\)/journals\(j1\)/journalLines"
    routes: ClassVar = {
        ("GET", r"/(companies)"): "listing",
        ("GET", r"/companies\(c1\)/(?:journals\(j1\)/)?(\w+)"): "listing",
        ("POST", r"/\$batch"): "batch",
        ("DELETE", _LINES + r"\((.+)\)"): "delete",
    }

    def listing(self, call, name):
        setup = {"localCurrencyCode": self.currency, "allowPostingTo": "0001-01-01"}
        first = self.closed_through and self.closed_through[:5] + "12-31"
        rows = {
            "companies": [{"id": "c1", "name": "Coast Tours"}],
            "journals": [{"id": "j1", "code": "ZAUI", "balancingAccountNumber": ""}],
            "generalLedgerSetup": [setup | {"allowPostingFrom": first or "0001-01-01"}],
            "accounts": [
                {"number": n, "blocked": False, "directPosting": True} for n in self.accounts
            ],
            "journalLines": self.lines,
            "generalLedgerEntries": self.journals,
            "customers": list(self.customers.values()),
        }[name]
        wanted = re.findall(r"'(.*?)'", condition := call.query.get("$filter", ""))
        if condition.startswith("startswith(description"):
            rows = [row for row in rows if row["description"].startswith(wanted[0])]
        elif wanted:
            rows = [row for row in rows if row["number"] in map(str.upper, wanted)]
        return self.page(call, rows)

    def batch(self, call):
        before, responses = list(self.lines), []
        assert len(call.json["requests"]) <= 100
        for each in call.part(call.json["requests"]):
            handle = (
                self._add_line if re.fullmatch(self._LINES, f"/{each['url']}") else self._customer
            )
            status, body = handle(each)
            responses.append({"id": each["id"], "status": status, "body": body})
            if status >= 400 and call.headers["Isolation"] == "snapshot":
                self.lines = before
                break
        return 200, {"responses": responses}

    def _add_line(self, request):
        line = request["body"] | {"id": f"l{next(self.numbers)}"}
        if line["accountNumber"] not in self.accounts:
            return 400, {"error": {"code": "x", "message": f"No account {line['accountNumber']}."}}
        if line["lineNumber"] in (each["lineNumber"] for each in self.lines):
            return 400, {
                "error": {"code": "Internal_EntityWithSameKeyExists", "message": "Exists."}
            }
        self.lines.append(line)
        return 201, line

    def _customer(self, request):
        body, number = request["body"], request["body"]["number"].upper()
        if (number in self.customers) != (request["method"] == "PATCH") or body[
            "city"
        ] == "Atlantis":
            return 400, {"error": {"code": "BadRequest", "message": f"Not {body['displayName']}."}}
        self.customers[number] = (
            self.customers.get(number, {}) | body | {"id": number, "number": number}
        )
        return 200, self.customers[number]

    def delete(self, _, key):
        self.lines = [line for line in self.lines if line["id"] != key]
        return 204, b""

    def post_everything(self):
        """A journal that does not balance cannot be posted."""
        vouchers = dict.fromkeys(line["documentNumber"] for line in self.lines)
        if not any(
            sum(x["amount"] for x in self.lines if x["documentNumber"] == v) for v in vouchers
        ):
            numbers = {voucher: f"G{next(self.numbers):05}" for voucher in vouchers}
            self.journals += [
                line
                | {"documentNumber": numbers[line["documentNumber"]]}
                | {"debitAmount": max(line["amount"], 0), "creditAmount": max(-line["amount"], 0)}
                for line in self.lines
            ]
            self.lines = []

    def entries(self):
        return [
            (
                x["description"].split()[0],
                x["documentNumber"],
                x["postingDate"],
                x["accountNumber"],
                x["amount"],
            )
            for x in (*self.lines, *self.journals)
        ]


class Finance(Ledger):
    target, writes = "d365-finance", "ImportFromPackage$"
    settings = 'tenant = "t"\ncompany = "CAST"'
    routes: ClassVar = {
        ("GET", r"/data/(\w+)"): "listing",
        (
            "POST",
            r"/data/DataManagementDefinitionGroups/Microsoft.Dynamics.DataEntities.(\w+)",
        ): "act",
        ("PUT", r"/blob/(.+)"): "upload",
        ("DELETE", r"/data/LedgerJournalLines\(.*Number='(.*)',LineNumber=(.*)\)"): "delete",
    }

    def __init__(self, accounts):
        super().__init__(accounts)
        self.blobs, self.imports, self.errors = {}, {}, []

    def listing(self, call, name):
        period = {"PeriodName": "All", "FiscalYear": "Any", "YearName": "Any"}
        ledger = {"Name": "Coast Tours", "ChartOfAccounts": "Main", "FiscalCalendar": "Plain"}
        rows = {
            "Ledgers": [ledger | {"AccountingCurrency": self.currency}],
            "MainAccounts": [
                {"MainAccountId": code, "IsSuspended": "No"} for code in self.accounts
            ],
            "JournalNames": [{"Name": "GenJrn"}],
            "Currencies": [{"CurrencyCode": "CAD"}, {"CurrencyCode": "USD"}],
            "FiscalPeriods": [
                period | {"StartDate": "2020-01-01T12:00:00Z", "EndDate": "2030-12-31T12:00:00Z"}
            ],
            "LedgerFiscalPeriodsV2": [
                period | {"PeriodStatus": "Closed" if self.closed_through else "Open"}
            ],
            "LedgerJournalLines": self.lines,
            "CustomersV3": list(self.customers.values()),
        }[name]
        if prefix := re.search(r"Text eq '(.*)\*'", call.query.get("$filter", "")):
            rows = [row for row in rows if row["Text"].startswith(prefix[1])]
        return self.page(call, rows, size=200)

    def upload(self, call, name):
        assert call.headers["Authorization"] is None and call.query["sig"] == "SECRET-signature"
        self.blobs[name] = call.data
        return 201, b""

    def act(self, call, action):
        asked = call.json
        if action == "GetAzureWriteUrl":
            address = f"{self.url}/blob/{asked['uniqueFileName']}?sig=SECRET-signature"
            return 200, {"value": json.dumps({"BlobId": "{1}", "BlobUrl": address})}
        if action == "GetExecutionErrors":
            return 200, {"value": json.dumps([{"ErrorMessage": text} for text in self.errors])}
        if action == "ImportFromPackage":
            assert asked["legalEntityId"] == "CAST" and asked["execute"] is True
            # The import runs only once it has been asked about, so its lines appear late.
            self.imports[asked["executionId"]] = call
            return 200, {"value": asked["executionId"]}
        if not (state := self.imports.get(asked["executionId"])):
            return 400, {"error": {"innererror": {"message": "The execution is not known."}}}
        if not isinstance(state, str):
            self.imports[asked["executionId"]], state = self._import(state), "Executing"
        return 200, {"value": state}

    def _import(self, call):
        blob = self.blobs[call.json["packageUrl"].split("/")[-1].split("?")[0]]
        with zipfile.ZipFile(io.BytesIO(blob)) as package:
            [name] = [each for each in package.namelist() if each.endswith(".csv")]
            rows = list(
                csv.DictReader(io.StringIO(package.read(name).decode("utf-16"), newline=""))
            )
        journal, vouchers, self.errors = f"J{next(self.numbers)}", {}, []
        for row in call.part(rows):
            if "CUSTOMERACCOUNT" in row:
                self.customers[row["CUSTOMERACCOUNT"]] = row
            elif row["ACCOUNTDISPLAYVALUE"] not in self.accounts:
                self.errors.append(f"Account {row['ACCOUNTDISPLAYVALUE']} does not exist.")
            else:
                voucher = vouchers.setdefault(row["VOUCHER"], f"V{len(vouchers)}")
                self.lines.append(
                    _journal_line(row) | {"JournalBatchNumber": journal, "Voucher": voucher}
                )
        return "PartiallySucceeded" if self.errors or call.is_half else "Succeeded"

    def delete(self, _, journal, number):
        key = journal, int(number)
        self.lines = [x for x in self.lines if (x["JournalBatchNumber"], x["LineNumber"]) != key]
        return 204, b""

    def entries(self):
        return [
            (
                x["Text"].split()[0],
                (x["JournalBatchNumber"], x["Voucher"]),
                x["TransDate"][:10],
                x["AccountDisplayValue"],
                x["home"],
            )
            for x in self.lines
        ]


def _journal_line(row):
    debit, credit = Decimal(row["DEBITAMOUNT"]), Decimal(row["CREDITAMOUNT"])
    home = (debit - credit) * Decimal(row.get("EXCHANGERATE", 100)) / 100
    return {
        "LineNumber": int(row["LINENUMBER"]),
        "Text": row["TEXT"],
        "TransDate": f"{row['TRANSDATE']}T12:00:00Z",
        "AccountDisplayValue": row["ACCOUNTDISPLAYVALUE"],
        "CurrencyCode": row["CURRENCYCODE"],
        "DebitAmount": debit,
        "CreditAmount": credit,
        "home": home.quantize(Decimal("0.01"), ROUND_HALF_UP),
    }


class Dataverse(Ledger):
    target, writes, settings = "dataverse", "contacts", 'tenant = "t"'
    _CONTACT = r"contacts\(externaluseridentifier='([a-z0-9-]+)'\)"
    routes: ClassVar = {
        ("GET", r"/api/data/v9.2/(?:.*/)?(\w+)"): "listing",
        ("POST", r"/api/data/v9.2/contacts/Microsoft.Dynamics.CRM.UpsertMultiple"): "upsert_many",
        ("PATCH", f"/api/data/v9.2/{_CONTACT}"): "upsert",
    }

    def listing(self, call, name):
        key = {"KeyAttributes": ["externaluseridentifier"], "EntityKeyIndexStatus": "Active"}
        rows = {"organizations": [{"name": "Coast Tours"}], "Keys": [key]}
        return self.page(call, rows.get(name, list(self.customers.values())), size=2)

    def upsert_many(self, call):
        targets = call.json["Targets"]
        if any(each["address1_city"] == "Atlantis" for each in targets):
            return 400, {"error": {"code": "0x80040265", "message": "One is refused."}}
        for each in call.part(targets):
            self._keep(re.fullmatch(self._CONTACT, each["@odata.id"])[1], each)
        return 204, b""

    def upsert(self, call, key):
        if call.json["address1_city"] == "Atlantis":
            return 400, {
                "error": {"code": "0x80040265", "message": f"Not {call.json['lastname']}."}
            }
        self._keep(key, call.json)
        return 204, b""

    def _keep(self, key, values):
        own = {name: value for name, value in values.items() if "@" not in name}
        self.customers[key] = self.customers.get(key, {}) | own | {"externaluseridentifier": key}

    def entries(self):
        return []


FAKES = {fake.target: fake for fake in (Finance, BusinessCentral, Dataverse, Xero, QuickBooks)}
