"""Who gets in, what they may see and do, and what is kept when something goes wrong."""

import html
import io
import re
from contextlib import ExitStack, chdir

import pytest

from loader.base import scratch
from loader.maintenance import project_edits
from loader.ui import pages, server, signing_in, worker
from loader.ui.screens import set_up
from loader.warehouse import database
from support.august import august, key
from support.imports import imported
from support.packages import Feed, booking
from support.product import ROOT

ADDRESS = "http://127.0.0.1:8765"


class Client:
    """A browser with no script. It follows redirects, and waits out pages that say to."""

    def __init__(self, app):
        self.http = app.test_client()

    def get(self, path, **options):
        while True:
            page = self.http.get(path, base_url=ADDRESS, follow_redirects=True, **options)
            if 'data-follows="wait"' not in page.text and "data-waits" not in page.text:
                return page
            path = page.request.full_path

    def post(self, path, **form):
        token = re.search(r'name="csrf_token" value="(.*?)"', self.get("/import").text)[1]
        sent = self.http.post(path, base_url=ADDRESS, data={"csrf_token": token, **form})
        return self.get(sent.location) if sent.location else sent


@pytest.fixture
def serve(monkeypatch):
    """`serve(product)` gives the application and its link. It never builds."""
    monkeypatch.setattr(worker, "PAUSE_SECONDS", 3600)
    monkeypatch.setattr(worker, "LONGEST_DELAY_SECONDS", 3600)
    with ExitStack() as running:

        def start(product):
            running.enter_context(chdir(product.folder))
            work = running.enter_context(scratch.folder(product.data))
            return server.application(
                running.enter_context(worker.Worker(product.data, work)), ADDRESS
            )

        yield start


@pytest.fixture
def enter(serve, monkeypatch):
    """`enter(product)` is the owner's client or, with organizations, that of a team's member."""

    def start(product, organizations=None):
        if organizations:
            member = signing_in.Visitor
            monkeypatch.setattr(
                signing_in, "Visitor", lambda _, config, **__: member("ana", config, organizations)
            )
        app, link = serve(product)
        client = Client(app)
        client.http.get(link)
        return client

    return start


@pytest.fixture
def reconciled(shared, blank_project, tmp_path):
    return august(shared, blank_project, "first").copy(tmp_path / "reconciled")


def add_organization(product, tmp_path):
    other = Feed(tmp_path / "other", "2")
    other.bootstrap(bookings=[booking("1")])
    product.pull(other, "--name", "other")


def said(page):
    return html.unescape(" ".join(re.findall(r'class="notice flash.*?>(.*?)</p>', page.text)))


def test_nothing_is_shown_without_the_link_which_works_once(pulled, serve):
    app, link = serve(pulled)
    stranger, owner = Client(app), Client(app)
    open_to_all = ("/static/", "/enter/", "/signed-out")
    for rule in (
        each for each in app.url_map.iter_rules() if not each.rule.startswith(open_to_all)
    ):
        method = "GET" if "GET" in rule.methods else "POST"
        path = re.sub("<.*?>", "1", rule.rule)
        assert stranger.http.open(path, method=method, base_url=ADDRESS).status_code == 401, path
    assert stranger.get("/enter/guess").status_code == 401
    assert [each.get(link).status_code for each in (owner, stranger, owner)] == [200, 401, 200]
    cookie = owner.http.get_cookie("bridgehead-8765", "127.0.0.1")
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    owner.post("/sign-out")
    stranger.http.set_cookie(cookie.key, cookie.value, domain="127.0.0.1")
    assert stranger.get("/").status_code == 401


def test_every_colour_that_a_page_uses_is_in_its_style_sheets(pulled, serve):
    stranger = Client(serve(pulled)[0])
    links = re.findall(r'rel="stylesheet" href="(.*?)"', stranger.get("/").text)
    styles = "".join(stranger.get(link).text for link in links)
    assert "ink" in (used := set(re.findall(r"var\(--([\w-]+)", styles)))
    assert used <= set(re.findall(r"--([\w-]+):", styles))


def test_a_foreign_host_and_a_forged_form_are_refused(pulled, enter):
    owner = enter(pulled)
    assert owner.get("/import", headers={"Host": "rebound.example:8765"}).status_code == 400
    forged = owner.http.post("/set-up/approvals", base_url=ADDRESS, data={"alone": "on"})
    assert (forged.status_code, (pulled.folder / "loader.toml").exists()) == (400, False)
    assert "default-src 'self'" in forged.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("host", "address", "cause"),
    [
        ("0.0.0.0", None, "only if people sign in"),
        ("0.0.0.0", "http://localhost:8765", "only if people sign in, over HTTPS"),
        ("127.0.0.1", "http://books.example", "must use HTTPS"),
    ],
)
def test_it_does_not_listen_beyond_loopback_without_a_sign_in(product, host, address, cause):
    provider = 'issuer = "https://id.example"\nclient_id = "a"\nclient_secret_env = "A"'
    product.configure(f'[ui.sign_in]\naddress = "{address}"\n{provider}' if address else "")
    done = product.loader("ui", "--host", host, "--no-browser")
    assert (done.status, cause in done.stderr) == (2, True)


def test_a_member_reaches_only_their_own_organizations(pulled, enter, tmp_path):
    add_organization(pulled, tmp_path)
    pulled.loader(
        "balance", "x", "2026-08-01", 5, "--organization", 2, "--accept-mismatch", "New"
    ).ok()
    member = enter(pulled, organizations=("1",))
    assert member.get("/import?org=2").status_code == 403
    assert "There is no run 1." in member.get("/import/history/1").text
    assert "There is no run 1." in said(member.post("/import/history/1/reverse", reason="Mine"))
    assert member.post("/set-up/approvals", alone="on").status_code == 403
    assert len(pulled.loader("imports", "--json").ok().json["runs"]) == 1


def test_personal_data_can_be_neither_seen_nor_searched_without_its_permission(reconciled, enter):
    member = enter(reconciled, organizations=("1",))
    pages = [
        "/reconcile",
        "/reconcile/done",
        "/look-up/booking?id=g",
        f"/reconcile/find?line={key(11, -80)}",
    ]
    assert [path for path in pages if re.search("Rent|DUPRE|Dupré", member.get(path).text)] == []
    assert "No open line fits" in member.get("/reconcile?q=rent").text
    assert "There is no such line" in member.get("/reconcile/done?q=dupre").text
    reconciled.configure('permissions.personal_data = ["ana"]')
    assert [
        path for path in pages if not re.search("Rent|DUPRE|Dupré", member.get(path).text)
    ] == []


def test_a_decision_made_during_a_run_is_imported_by_a_command_if_the_workbench_is_gone(
    reconciled, enter
):
    member = enter(reconciled, organizations=("1",))
    member.get("/reconcile")
    with database.opened(reconciled.data, wait_seconds=20):
        member.post("/reconcile", decide=f"ignore::{key(11, -80)}")
        assert "by ana" in member.get("/reconcile").text
    assert "Waiting to be collected: 1 decision." in reconciled.loader("status").stdout
    assert "(ana) is committed" in reconciled.loader("collect").ok().stdout
    assert "by ana" in member.get("/reconcile").text


def test_a_suggestion_that_was_not_shown_is_not_confirmed_and_a_bad_decision_fails_no_night(
    reconciled, enter
):
    owner, line = enter(reconciled), key(7, 890)
    owner.get("/reconcile")
    assert "have changed" in said(owner.post("/reconcile", decide=f"match:0123456789abcdef:{line}"))
    assert "have changed" in said(owner.post("/reconcile", decide="safe:0123456789abcdef"))
    owner.post("/reconcile/find", line=line, record="2|payment|j|j1|1")
    assert "0 accepted, 1 quarantined" in reconciled.loader("collect").ok().stdout
    # Today shows what it has at once, and a browser loads it again when there is more.
    for _ in range(100):
        page = owner.get("/").text
        assert "A run is in progress" not in page
        if "has quarantined rows" in page:
            break
    assert "has quarantined rows" in page


def test_a_list_says_when_it_is_cut_short(reconciled, enter, monkeypatch):
    monkeypatch.setattr(pages, "MOST_LISTED", 1)
    owner = enter(reconciled)
    assert "Runs before the latest 1 are not listed." in owner.get("/import/history").text
    assert "Only the largest 1 are listed" in owner.get("/look-up/exceptions").text


def test_an_approval_is_only_of_what_was_shown_and_a_run_can_be_declined_or_reversed(pulled, enter):
    pulled.configure("permissions.self_approval = true")
    owner, rows = enter(pulled), b"journal_id,posting_date,account_code,amount\n"
    for name in (b"A", b"B"):
        amount = b"%s,2026-08-01,1,5\n%s,2026-08-01,2,-5\n" % (name, name)
        page = owner.post(
            "/import", kind="manual-journal", files=(io.BytesIO(rows + amount), "../j.csv")
        )
        assert "Import this file" in page.text
        ready = re.search(r'name="file" value="(.*?)"', page.text)[1]
        assert "waits for approval" in said(owner.post("/import/commit", file=ready))
    assert "Look again" in said(owner.post("/import/history/1/approve", seen="other"))
    seen = re.search(r'name="seen" value="(.*?)"', owner.get("/import/history/1").text)[1]
    assert said(owner.post("/import/history/1/approve", seen=seen)) == "Run 1 is approved."
    assert said(owner.post("/import/history/2/decline", reason="Twice")) == "Run 2 is declined."
    assert "Say why" in said(owner.post("/import/history/1/reverse", reason=" "))
    reversal = said(owner.post("/import/history/1/reverse", reason="Wrong"))
    assert reversal == "Run 3 reverses run 1, and waits for approval."
    assert list(pulled.data.rglob("j.csv")) == []


def test_a_seed_keeps_its_title_and_own_columns_and_another_organization_keeps_its_rows(
    pulled, tmp_path
):
    (seed := pulled.folder / "seeds/payment_methods.csv").parent.mkdir()
    seed.write_text(
        "Our methods\n\nNote;Method;method_type;organization_id\nkeep, me;Cash;money;\n"
    )

    def change(**row):
        with chdir(pulled.folder), database.opened(pulled.data) as connection:
            project_edits.change(connection, "payment_methods", "1", put=[row])
        return seed.read_text("utf-8-sig").splitlines()

    header = ["Our methods", "Note,Method,method_type,organization_id"]
    assert change(method="cash", method_type="discount") == [*header, '"keep, me",cash,discount,']
    add_organization(pulled, tmp_path)
    assert change(method="Cash", method_type="money")[2:] == [
        '"keep, me",cash,discount,',
        ",Cash,money,1",
    ]
    with pytest.raises(Exception, match="formula"):
        change(method="=cmd()", method_type="money")
    assert pulled.query("select count(*) from ops.audit where action = 'seed_edit'") == [(2,)]


def test_mapping_one_role_for_one_of_two_organizations_moves_nothing_else(
    reconciled, enter, tmp_path
):
    add_organization(reconciled, tmp_path)
    owner = enter(reconciled)

    def fields(organization):
        found = re.findall(
            r'name="(is:\w+)" value="(.*?)"', owner.get(f"/set-up?org={organization}").text
        )
        return {name: value for name, value in found if value}

    before, others = fields(1), fields(2)
    [field] = [name for name, value in before.items() if value == "1090 Other Clearing"]
    assert said(owner.post("/set-up?org=1", **{field: "1099 Sundry"})).startswith("Saved.")
    assert (fields(1), fields(2)) == (before | {field: "1099 Sundry"}, others)


def test_a_rule_that_organizations_share_is_not_said_to_be_removed(pulled, enter, tmp_path):
    add_organization(pulled, tmp_path)
    (seed := pulled.folder / "seeds/bank_rules.csv").parent.mkdir()
    seed.write_text(
        "organization_id,looks_at,words,posts_as,largest_amount\n,text,RENT,elsewhere,\n"
    )
    owner = enter(pulled)
    rule = re.search(r'name="rule" value="(.*?)"', owner.get("/set-up/rules?org=1").text)[1]
    assert "shared by every organization" in said(owner.post("/set-up/rules?org=1", rule=rule))
    assert "RENT" in seed.read_text()


def test_a_rule_replaces_one_that_the_models_take_for_the_same(pulled):
    (seed := pulled.folder / "seeds/bank_rules.csv").parent.mkdir()
    header = "organization_id,looks_at,words,posts_as,largest_amount"
    seed.write_text(f"{header}\n1,text,İSKİ,elsewhere,\n", encoding="utf-8")
    row = {"looks_at": "text", "words": "iski", "posts_as": "interest", "largest_amount": ""}
    with chdir(pulled.folder), database.opened(pulled.data) as connection:
        project_edits.change(connection, "bank_rules", "1", put=[row])
    assert seed.read_text(encoding="utf-8").splitlines()[1:] == ["1,text,iski,interest,"]


def test_a_rules_words_are_personal_data(pulled, enter):
    (seed := pulled.folder / "seeds/bank_rules.csv").parent.mkdir()
    seed.write_text(
        "organization_id,looks_at,words,posts_as,largest_amount\n1,text,JANE DOE,elsewhere,\n"
    )
    member = enter(pulled, ("1",))
    page = member.get("/set-up/rules").text
    assert ("Booked elsewhere" in page, "JANE" in page, 'name="rule"' in page) == (1, 0, 0)
    assert "personal_data" in member.post("/set-up/rules", rule="any").text


def test_a_rule_that_is_refused_does_not_decide_its_line(reconciled, enter):
    owner = enter(reconciled)
    owner.get("/reconcile")
    refused = owner.post("/reconcile/rule", line=key(11, -80), words="- Rent", action="ignore")
    assert "formula" in said(refused)
    assert 'class="line decided"' not in owner.get("/reconcile").text


def test_sales_explain_an_unbuilt_organization_and_a_mistyped_year(reconciled, enter, tmp_path):
    add_organization(reconciled, tmp_path)
    owner = enter(reconciled)
    # `Client.get` would wait for the build, which never comes.
    while "One moment" in (page := owner.http.get("/look-up/sales?org=2", base_url=ADDRESS).text):
        pass
    assert "not built yet" in page
    assert "Write the date as" in owner.get("/look-up/sales?org=1&last=0001-08-31").text


def test_corrected_rows_name_columns_in_words_and_keep_personal_data_hidden(pulled, enter):
    rows = [
        {"supplier_id": "", "supplier_name": "Inn", "email": "wq@example.org"},
        {"supplier_id": "S", "supplier_name": "Lodge", "email": ""},
    ]
    imported(pulled, "suppliers", rows)
    member = enter(pulled, organizations=("1",))
    run = member.get("/import/history/1").text
    assert "Its supplier ID is empty." in run
    seen = re.search(r'name="seen" value="(.*?)"', run)[1]
    corrected = member.post("/import/history/1/correct", seen=seen, row="0").text
    action = re.search(r'action="(/import/[^/"]+)/remove"', corrected)[1]
    reread = member.post(action, kind="airlines").text
    assert "lacks the permission" in reread
    assert [page for page in (run, corrected, reread) if "wq@example.org" in page] == []


def test_today_counts_what_the_close_finds_wrong_with_the_accounts(reconciled, enter):
    reconciled.execute(
        "update finance.journal_summary set account_code = null, account_role = 'novel' "
        "where account_role = 'receivable'"
    )
    owner = enter(reconciled)
    while "The list is not whole" in (today := owner.get("/").text):
        pass
    assert "Put right 1 problem with your accounts." in today


def test_the_menus_name_inputs_and_accounting_systems_in_words(pulled, enter):
    owner = enter(pulled)
    for path in ("/import", "/import/history"):
        assert '<option value="fx-rates">Exchange rates<' in owner.get(path).text
    for path in ("/close/batches", "/set-up/exports"):
        assert '<option value="quickbooks">QuickBooks Online<' in owner.get(path).text


def test_every_meaning_that_is_offered_is_one_that_the_build_accepts():
    accepted = (ROOT / "tests/dbt/seeds_use_known_meanings.sql").read_text()
    offered = {meaning for _, _, meanings in set_up.WORDS.values() for meaning in meanings}
    assert [meaning for meaning in offered if f"'{meaning}'" not in accepted] == []
