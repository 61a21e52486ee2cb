"""The bytes that each system is given."""

import zipfile
from xml.etree import ElementTree

from accounting.reading import contents, export, rows

AUGUST = ("--start-date", "2026-08-01")
NAMESPACE = {"": "http://schemas.microsoft.com/dynamics/2015/01/DataManagement"}


def test_finance_gets_a_flat_package_in_utf_16_with_every_column_mapped(at):
    _, folder = export(at("first"), "d365-finance", "1", *AUGUST)
    with zipfile.ZipFile(folder / "batch-00001-package-001.zip") as package:
        members = {name: package.read(name) for name in package.namelist()}

    names = ["Manifest.xml", "PackageHeader.xml", "Customers V3.csv", "General journal.csv"]
    assert list(members) == names
    assert {data[:2] for data in members.values()} == {b"\xff\xfe"}
    assert members["General journal.csv"].decode("utf-16").split("\r\n")[:2] == [
        "JOURNALBATCHNUMBER,LINENUMBER,JOURNALNAME,DESCRIPTION,VOUCHER,TRANSDATE,ACCOUNTTYPE,"
        "ACCOUNTDISPLAYVALUE,DEBITAMOUNT,CREDITAMOUNT,CURRENCYCODE,TEXT",
        "BH1-1,1,GenJrn,Zaui batch BH1,BH1-1,2026-08-01,Ledger,00410,125.50,0.00,CAD,"
        "BH1-1 Zaui sales",
    ]
    header = ElementTree.fromstring(members["PackageHeader.xml"])
    assert header.findtext("PackageType", namespaces=NAMESPACE) == "DefinitionGroup"
    manifest = ElementTree.fromstring(members["Manifest.xml"])
    levels = {}
    for entity in manifest.find("PackageEntityList", NAMESPACE):
        told = {child.tag.partition("}")[2]: child.text for child in entity}
        assert list(told) == sorted(told) and told["SourceFormat"] == "CSV-Unicode"
        columns = members[told["InputFilePath"]].decode("utf-16").split("\r\n")[0].split(",")
        assert [field.text for field in entity.iterfind(".//XMLField", NAMESPACE)] == columns
        levels[told["EntityName"]] = told["LevelInExecutionUnit"]
    assert levels == {"Customers V3": "1", "General journal": "2"}


def test_business_central_gets_exact_numbers_and_accounts_as_text(at):
    _, folder = export(at("first"), "business-central", "1", "--no-customers", *AUGUST)
    [text] = contents(folder).values()

    assert " ".join(text.decode().split()).startswith(
        '[ { "lineNumber": 1, "accountType": "G/L Account", "accountNumber": "00410", '
        '"postingDate": "2026-08-01", "documentNumber": "BH1-1", "amount": 125.50, '
        '"description": "BH1-1 Zaui sales" },'
    )


def test_xero_and_quickbooks_get_their_own_headers_dates_and_signs(at):
    project = at("first")
    [xero] = contents(export(project, "xero", "1", *AUGUST)[1]).values()
    [quickbooks] = contents(export(project, "quickbooks", "1", *AUGUST)[1]).values()

    assert xero.split(b"\r\n")[:3] == [
        b"*Narration,*Date,Description,*AccountCode,*TaxRate,*Amount,"
        b"TrackingName1,TrackingOption1,TrackingName2,TrackingOption2",
        b"BH1-1 Zaui sales,01/08/2026,BH1-1 Zaui sales,00410,Tax Exempt,125.50,,,,",
        b"BH1-1 Zaui sales,01/08/2026,BH1-1 Zaui sales,2210,Tax Exempt,-5.00,,,,",
    ]
    assert quickbooks.split(b"\r\n")[:3] == [
        b"*JournalNo,*JournalDate,*AccountName,*Debits,*Credits,Description,Currency,"
        b"Location,Class",
        b"BH2-1,08/01/2026,Deferred Revenue,,120.50,BH2-1 Zaui sales,CAD,,",
        b"BH2-1,08/01/2026,GST Payable,,5.00,BH2-1 Zaui sales,CAD,,",
    ]


def test_yen_have_no_decimals(at):
    _, folder = export(at("first"), "d365-finance", "yen")
    found = [(r["DEBITAMOUNT"], r["CREDITAMOUNT"], r["CURRENCYCODE"]) for _, r in rows(folder)]
    assert found == [("1201", "0", "JPY"), ("0", "1201", "JPY")]


def test_each_batch_has_the_instructions_for_what_it_holds(at):
    project = at("first")

    def said(*arguments):
        return " ".join((export(project, *arguments)[1] / "INSTRUCTIONS.txt").read_text().split())

    journal_only = said("business-central", "1", "--no-customers")
    assert 'turn off its "Copy VAT Setup to Jnl. Lines"' in journal_only
    assert "from 2026-07-10 to 2026-08-01" in journal_only and "PATCH" not in journal_only
    customers_only = said("business-central", "1")
    assert "PATCH" in customers_only and "VAT" not in customers_only
    assert "revaluation" not in said("d365-finance", "1")
    assert "out of Finance's foreign currency revaluation" in said("d365-finance", "fx")
    assert "Do not post or revalue them again" in said("xero", "fx")
