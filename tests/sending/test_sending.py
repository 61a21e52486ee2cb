"""`loader send` as people use it: setting up, refusals, checking, verifying and erasing."""

import zipfile
from decimal import Decimal

import pytest
from accounting.reading import JOURNALS, export
from sending.faulty import SECRET
from sending.ledgers import FAKES
from sending.test_exactly_once import START

from loader.base import settings, web
from loader.outputs.ledgers import jobs
from support.server import Hook

DELIVERIES = (
    "select document, state, ledger_id is not null from ops.deliveries where document like 'BH%'"
)
JULY = ("--end-date", "2026-07-31")


@pytest.fixture
def books(at):
    """Organization 1 has a sale in July, and two in August."""
    return at("first")


@pytest.fixture
def hook():
    with Hook() as server:
        yield server
        server.shutdown()


def vouchers(fake):
    return sorted({entry[0] for entry in fake.entries()})


def written(fake):
    return [call for call in fake.calls if call.method != "GET" and call.path != "/token"]


def test_with_nothing_set_up_it_exits_with_2_and_records_nothing(product):
    done = product.loader("send", "xero")
    assert (done.status, "not set up" in done.stderr, product.data.exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('address = "http://127.0.0.1', 'address = "http://ledger.example', "must use HTTPS"),
        ("post = true", "", "has no drafts"),
        ('company = "9130"', "", "needs `company`"),
        ('organization = "1"', "", "Set `organization` to"),
        ("post = true", "post = true\nnigthly = true", "unknown field"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_is_recorded(books, connect, old, new, cause):
    fake = connect(books, "quickbooks", "1")
    books.configure(fake.toml("1").replace(old, new))
    done = books.loader("send", "quickbooks", *START)
    assert (done.status, cause in done.stderr) == (2, True), done.output
    assert (books.query("from ops.export_batches"), written(fake)) == ([], [])


def test_a_first_delivery_needs_a_start_and_the_same_currency(books, connect):
    fake = connect(books, "xero", "1")
    assert "--start-date" in books.loader("send", "xero").stderr
    fake.currency = "NZD"
    assert "in NZD, and not in CAD" in books.loader("send", "xero", *START).stderr
    assert (books.query("from ops.export_batches"), written(fake)) == ([], [])


@pytest.mark.parametrize("target", JOURNALS)
def test_no_amount_leaves_both_as_a_file_and_by_the_api(books, connect, target):
    fake = connect(books, target, "1")
    export(books, target, "1", *START, *JULY)
    books.loader("send", target).ok()
    assert {entry[2][:7] for entry in fake.entries()} == {"2026-08"}
    assert {row[1:] for row in books.query(DELIVERIES)} == {("sent", True)}
    assert "nothing new" in books.loader("export", target, "--organization", "1").ok().stdout
    assert "has no files" in books.loader("batch", "write", 2).stderr
    assert "no whole voucher" in books.loader("batch", "void", 2, "--reason", "Twice").stderr


def test_xero_gets_exact_drafts(books, connect):
    fake = connect(books, "xero", "1")
    books.loader("send", "xero", *START, *JULY).ok()
    [journal] = fake.journals
    assert (journal["Narration"], journal["Status"]) == ("BH1-1 Zaui sales", "DRAFT")
    assert [entry[2:] for entry in fake.entries()] == [
        ("2026-07-10", "00410", Decimal("40.00")),
        ("2026-07-10", "2400", Decimal("-40.00")),
    ]


@pytest.mark.parametrize("target", JOURNALS)
def test_a_refusal_names_its_voucher_and_cause_alerts_and_loses_nothing(
    books, connect, hook, target
):
    tax = "GST Payable" if target == "quickbooks" else "2210"
    fake = connect(books, target, "1", before=f'alerts.urls = ["{hook.url}"]')
    fake.accounts.remove(tax)
    done = books.loader("send", target, *START)
    assert done.status == 1 and "BH1-2: " in done.stderr and tax in done.stderr
    assert hook.titles() == ["the ledger refused a delivery"]
    assert "BH1-2" in hook.messages[0]["message"]
    assert vouchers(fake) == ["BH1-1"]
    fake.accounts.add(tax)
    books.loader("send", target).ok()
    assert (vouchers(fake), sum(entry[-1] for entry in fake.entries())) == (["BH1-1", "BH1-2"], 0)


@pytest.mark.parametrize("target", ["xero", "quickbooks"])
def test_a_refusal_inside_a_200_can_be_taken_back_and_the_rest_stands(books, connect, target):
    fake = connect(books, target, "1")
    fake.closed_through = "2026-07-31"
    assert "BH1-1: " in books.loader("send", target, *START).stderr
    assert books.loader("batch", "void", 1, "--reason", " ").status == 2
    assert "due again: BH1-1." in books.loader("batch", "void", 1, "--reason", "Locked").ok().stdout
    assert books.loader("batch", "void", 2, "--reason", "Undo it").status == 1
    fake.closed_through = None
    books.loader("send", target).ok()
    assert vouchers(fake) == ["BH1-2", "BH3-1"]
    assert sum(entry[-1] for entry in fake.entries() if entry[-1] > 0) == Decimal("165.50")
    states = [each["state"] for each in books.loader("batch", "list", "--json").json["batches"]]
    assert states == ["sent", "takes back", "sent"]


def test_a_refusal_does_not_hide_the_outage_that_follows_it(books, connect):
    fake = connect(books, "quickbooks", "1")
    fake.closed_through, create = "2026-07-31", fake.create
    fake.create = lambda call: create(call) if call.json["DocNumber"] == "BH1-1" else (503, {})
    done = books.loader("send", "quickbooks", *START)
    assert (done.status, vouchers(fake)) == (1, [])
    assert "BH1-1: It is closed." in done.stderr and "LEDGER_UNAVAILABLE" in done.stderr


def test_the_night_needs_no_secret_of_an_organization_that_is_sent_by_hand(
    books, connect, monkeypatch
):
    fake = connect(books, "dataverse", "1")
    nightly = fake.toml("1", "nightly = true")
    by_hand = fake.toml("org2").replace("CLIENT_SECRET", "UNSET")
    tables = [each.partition("[send.dataverse]")[2] for each in (nightly, by_hand)]
    books.configure("".join(f"[[send.dataverse]]{table}" for table in tables))
    monkeypatch.chdir(books.folder)

    [result] = jobs.nightly(settings.load(), books.data)

    assert (result.organization_id, result.error, len(fake.customers)) == ("1", None, 3)


def test_one_organizations_missing_secret_does_not_stop_the_others(books, connect):
    fake = connect(books, "dataverse", "1")
    lacking = fake.toml("org2").replace("CLIENT_SECRET", "UNSET")
    tables = [each.partition("[send.dataverse]")[2] for each in (lacking, fake.toml("1"))]
    books.configure("".join(f"[[send.dataverse]]{table}" for table in tables))

    done = books.loader("send", "dataverse")

    assert (done.status, len(fake.customers)) == (2, 3)
    assert "UNSET" in done.stderr and "organization org2" in done.stderr


def test_a_voucher_of_the_same_number_from_elsewhere_is_not_taken_for_ours(books, connect):
    fake = connect(books, "business-central", "1")
    line = {"description": "BH1-1 theirs", "documentNumber": "G1", "postingDate": "2026-07-10"}
    fake.journals = [line | {"accountNumber": "00410", "debitAmount": 7, "creditAmount": 0}]
    done = books.loader("send", "business-central", *START)
    assert "BH1-1: The ledger has it more than once, or with other amounts: G1." in done.stderr


def test_retry_after_is_waited_for_and_a_long_one_ends_with_75(books, connect, monkeypatch):
    fake, waits = connect(books, "xero", "1"), []
    books.configure(fake.toml("1").replace("= 0.01", "= 60"))
    monkeypatch.setattr(web.tenacity.nap.time, "sleep", waits.append)
    create, answers = fake.create, [(429, {}, {"Retry-After": 7}), (429, {}, {"Retry-After": 900})]
    fake.create = lambda call: answers.pop(0) if answers else create(call)
    fake.remembers_keys = False
    assert books.loader("send", "xero", *START).status == 75
    assert (max(waits), fake.entries()) == (7, [])
    assert "not known yet" in books.loader("batch", "void", 1, "--reason", "Slow").stderr
    books.loader("send", "xero").ok()
    assert vouchers(fake) == ["BH1-1", "BH1-2"]


@pytest.mark.parametrize("target", FAKES)
def test_check_proves_the_set_up_and_writes_nothing(books, connect, target):
    fake, options = connect(books, target, "1"), () if target == "dataverse" else START
    assert "Coast Tours" in books.loader("send", target, "--check", *options).ok().stdout
    if target != "dataverse":
        fake.accounts -= {"2400", "Deferred Revenue"}
        fake.closed_through = "2026-07-31"
        account, period = books.loader("send", target, "--check", "--json", *START).json["results"][
            0
        ]["problems"]
        assert ("has no account" in account, "open" in period) == (True, True)
    assert (written(fake), books.query("from ops.export_batches")) == ([], [])
    assert books.query("from ops.export_choices") == []


def test_verify_lists_what_was_changed_or_deleted_even_after_renumbering(books, connect):
    fake = connect(books, "business-central", "1")
    books.loader("send", "business-central", *START).ok()
    fake.post_everything()
    assert "5 as they were sent" in books.loader("send", "business-central", "--verify").ok().stdout
    assert books.query(
        "select ledger_id like 'G0%' from ops.deliveries where document = 'BH1-1'"
    ) == [(True,)]
    fake.journals = [each for each in fake.journals if "BH1-2" in each["description"]]
    fake.journals[0]["debitAmount"] += Decimal("0.01")
    fake.customers["Z11"]["email"] = "new@example.org"
    done = books.loader("send", "business-central", "--verify", "--json")
    found = {
        each["document"]: each["state"]
        for each in done.json["results"][0]["documents"]
        if each["cause"]
    }
    assert found == {"BH1-1": "deleted", "BH1-2": "changed", "customer 11": "changed"}
    assert (done.status, "example.org" in done.output) == (1, False)


@pytest.mark.parametrize("target", ["d365-finance", "business-central", "dataverse"])
def test_an_erased_customer_is_blanked_in_the_ledger_once(books, connect, target):
    fake, options = connect(books, target, "1"), () if target == "dataverse" else START
    books.loader("send", target, *options).ok()
    [(name, email)] = books.query(
        "select last_name, email from bi.dim_customers where customer_key = '1|11'"
    )
    assert name in str(fake.customers) and email in str(fake.customers)
    erased = books.loader("erase", "--customer", "11", "--organization", "1", "--yes").ok()
    assert f"`loader send {target}` blanks it" in erased.output
    assert "1 customer" in books.loader("send", target).ok().stdout
    assert (email in str(fake.customers), "Customer 11" in str(fake.customers)) == (False, True)
    assert (len(fake.customers), "nothing new" in books.loader("send", target).stdout) == (3, True)


@pytest.mark.parametrize("target", ["business-central", "dataverse"])
def test_a_refused_customer_is_named_by_id_alone_and_the_others_arrive(books, connect, target):
    books.execute(
        "update bi.dim_customers set city = 'Atlantis', last_name = 'Nemo' where customer_id = '11'"
    )
    fake = connect(books, target, "1")
    done = books.loader("send", target, *(() if target == "dataverse" else START))
    assert ("Customer 11: " in done.stderr, "Nemo" in done.output) == (True, False)
    assert len(fake.customers) == 2


def test_tokens_are_private_and_in_no_message_or_backup(books, connect, monkeypatch):
    fake = connect(books, "xero", "1")
    books.loader("send", "xero", *START).ok()
    [file] = books.data.glob("token.*")
    assert (file.read_text(), file.stat().st_mode & 0o077) == (fake.refresh_tokens[-1], 0)
    books.loader("backup", "saved.zip").ok()
    with zipfile.ZipFile(books.folder / "saved.zip") as backup:
        assert [name for name in backup.namelist() if b"SECRET-" in backup.read(name)] == []
    monkeypatch.setenv("CLIENT_SECRET", f"{SECRET}-mistyped")
    done = books.loader("send", "xero")
    assert (done.status, "invalid_client" in done.stderr, "SECRET" in done.output) == (
        1,
        True,
        False,
    )


def test_signing_in_refuses_an_address_from_another_sign_in_and_xero_lists_its_tenants(
    books, connect
):
    fake = connect(books, "xero", "1")
    done = books.loader(
        "send", "xero", "--sign-in", input="http://localhost/?code=the-code&state=x\n"
    )
    assert (done.status, "offline_access" in done.stderr) == (1, True)
    books.configure(fake.toml("1").replace('company = "tenant-1"', ""))
    assert "tenant-1 for Coast Tours" in books.loader("send", "xero", "--check").stderr


@pytest.mark.slow
def test_after_a_lost_warehouse_nothing_is_sent_until_the_deliveries_are_known(books, connect):
    fake = connect(books, "xero", "1")
    books.loader("backup", "saved.zip").ok()
    fake.closed_through = "2026-07-31"
    books.loader("send", "xero", *START)
    (books.data / "warehouse.duckdb").unlink()
    books.loader("restore", "saved.zip").ok()
    assert "batch resume" in books.loader("send", "xero").stderr
    resumed = books.loader("batch", "resume", "--files", books.data / "exports")
    assert "Batch 1 was being sent" in resumed.stderr


@pytest.mark.slow
def test_the_night_sends_and_a_refusal_is_an_incident_that_ends(running, connect, hook):
    before = f'alerts.urls = ["{hook.url}"]\nsources.coast.location = "feed"'
    fake = connect(running, "xero", "1", "nightly = true", before=before)
    running.loader("send", "xero", *START, "--end-date", "2020-01-02").ok()
    fake.closed_through = "2099-01-01"
    assert running.loader("run").status == 1
    fake.closed_through = None
    assert running.loader("run", "--json").ok().json["deliveries"][0]["company"] == "Coast Tours"
    refusal = "The ledger refused a delivery"
    assert (hook.titles(), bool(fake.entries())) == ([refusal, f"recovered from {refusal}"], True)
