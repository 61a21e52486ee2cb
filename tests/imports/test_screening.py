"""Screening through real dbt: a first list, a refresh, then a night. Every name is made up."""

from types import SimpleNamespace

import pytest

from support.imports import imported, reversed_run
from support.packages import Feed, customer
from support.product import Product

OWN = [
    ("1", "VORLAK, Imre Zoltan", "primary", "individual"),
    ("1", "The Heron Man", "weak alias", ""),
    ("2", "Søren Łukasz D'Ambrówicz", "primary", "individual"),
    ("3", "QUILLFEATHER MARINE, S.A.", "primary", "entity"),
    ("4", "Muhammad al-Qarvashi", "primary", "individual"),
    ("4", "Abu Tarvin; Tarvin Oskeladze", "alias", ""),
    ("5", "PAEL, Jong Sam", "primary", "individual"),
    ("6", "GLOBAL ZENVARA TRADING LLC", "primary", "entity"),
    ("7", "Mohammed Ali Brastovi", "primary", "individual"),
    *((f"p{n}", f"Mohammed Ali Filler{n}", "primary", "individual") for n in range(300)),
    *((f"e{n}", f"Global Filler{n} Trading", "primary", "entity") for n in range(300)),
]
FOUND = {
    "imre zoltan vorlak": ("1", 100, "Has all of the name"),
    "Vorlak Imre": ("1", 96, "Has 2 of the 3 words of the name"),
    "Dr. Imre Z.Vorlka": (
        "1",
        90,
        "Has 2 of the 3 words of the name; words spelled differently: 1",
    ),
    "Heron Man": ("1", 80, "Has all of the weak alias"),
    "Soren Lukasz Dambrowicz": ("2", 100, "Has all of the name"),
    "Quill-Feather Marine Co., Ltd.": ("3", 100, "Has all of the name"),
    "Mohamed Qarvashi": ("4", 94, "Has all of the name; words spelled differently: 1"),
    "Tarvin Peter Oskeladze": ("4", 94, "Has all of the alias; other words: 1"),
    "Jongsam Pael": ("5", 100, "Has all of the name"),
    "Mohammed Brastovi": ("7", 96, "Has 2 of the 3 words of the name"),
}
NOT_FOUND = [
    "Mohammed Ali",
    "Mohammed Smith",
    "Global Trading Inc",
    "Vorlak",
    "Heron Mann",
    "",
    "?",
]
SDN = '{},"{}","individual","ONE",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- \r\n'
STAYS, GOES = SDN.format(10, "HALDRIN, Osric"), SDN.format(11, "PEMBRAY, Ulla")
ALT = '10,1,"aka","HALDRINE, Ozzie",-0- \r\n11,2,"aka","TESKOVA, Ulla",-0- \r\n'
CUSTOMERS = {
    "cleared": "Osric Haldrin",
    "respelled": "Osric Haldrin",
    "renamed": "Osric Haldrin",
    "married": "Osric Haldrin",
    "alias": "Ozzie Haldrine",
    "delisted": "Ulla Pembray",
    "delisted-alias": "Ulla Teskova",
    "listed-later": "Wenna Crowlick",
    "erased": "Osric Xanthippus Haldrin",
}


def people(names):
    return [customer(key, lastName=name) for key, name in names.items()]


def ofac(product, text):
    (path := product.folder / "ofac.csv").write_bytes(text.encode() + b"\x1a")
    imported(product, "watchlist", path)


def decision(key, word="cleared", **others):
    candidate = {"screened_name": CUSTOMERS.get(key), "list": "ofac-sdn", "listing_id": "10"}
    said = {"decision": word, "who": "Compliance", "why": f"Passport of {CUSTOMERS.get(key)}"}
    return {"customer_id": key} | candidate | said | others


def screen(product, *options):
    product.dbt("run", "--select", "+screening_candidates", *options).ok()


@pytest.fixture(scope="module")
def stages(shared, blank_project):
    def make(folder):
        product, feed = blank_project.copy(folder / "night"), Feed(folder / "feed")
        variants = {f"v{n}": name for n, name in enumerate([*FOUND, *NOT_FOUND])}
        feed.bootstrap(customers=people(CUSTOMERS | variants))
        other = Feed(folder / "other", organization_id="2")
        other.bootstrap(customers=people({"elsewhere": "Osric Haldrin"}))
        product.pull(feed)
        columns = ("id", "name", "name_type", "type")
        own = [dict(zip(columns, row, strict=True)) for row in OWN]
        imported(product, "watchlist", own, "--set", "list_name=own")
        ofac(product, STAYS + GOES)
        ofac(product, ALT)
        decisions = [decision(key) for key in ("cleared", "respelled", "renamed", "erased")]
        imported(product, "screening-decisions", [*decisions, decision("alias")])
        ofac(product, STAYS + SDN.format(12, "CROWLICK, Wenna"))
        onboarded = {"old": "Osric Haldrin", "joins": "Osric Haldrin", "cleared": "Wenna Crowlick"}
        imported(product, "customers", [{"id": k, "name": v} for k, v in onboarded.items()])
        mistake = imported(product, "suppliers", [{"id": "wrong", "name": "Wenna Crowlick"}])
        screen(product)
        product.copy(folder / "first")

        changed = {"respelled": "OSRÍC HALDRIN", "renamed": "Osrik Haldrin", "joins": "Osric Moss"}
        changed |= {"married": "Osric Moss", "new": "Wenna Crowlick"}
        feed.daily(customers=people(changed))
        product.pull(feed)
        reversed_run(product, mistake)
        imported(product, "suppliers", [{"id": "S", "name": "Osric Haldrin GmbH"}])
        imported(
            product,
            "customers",
            [{"id": "alias", "name": "A"}, {"id": "late", "name": "Haldrin Osric"}],
        )
        supplier = decision("", supplier_id="S", screened_name="Osric Haldrin GmbH")
        later = [supplier, decision("alias", "confirmed"), decision("cleared", "")]
        imported(product, "screening-decisions", later)
        product.configure(f"[sources.other]\nlocation = '{other.publish()}'")
        product.loader("pull").ok()
        product.loader("erase", "--customer", "erased", "--yes").ok()
        screen(product)
        screen(product.copy(folder / "rebuilt"), "--full-refresh")

    folder = shared("screening", make)
    return SimpleNamespace(**{n: Product(folder / n) for n in ("first", "night", "rebuilt")})


def standing(product):
    return product.query(
        "select coalesce(customer_id, supplier_id), listing_id, review_decision "
        "from compliance.screening_candidates where list_name = 'ofac-sdn' order by all"
    )


def test_variants_of_a_name_are_found_and_common_words_alone_are_not(stages):
    found = stages.first.query(
        "select screened_name, listing_id, match_score, match_reason "
        "from compliance.screening_candidates where list_name = 'own'"
    )
    assert sorted(found) == sorted((name, *match) for name, match in FOUND.items())


def test_a_refresh_replaces_the_list_and_keeps_decisions(stages):
    assert standing(stages.first) == [
        ("alias", "10", "cleared"),
        ("cleared", "10", "cleared"),
        ("erased", "10", "cleared"),
        ("joins", "10", None),
        ("listed-later", "12", None),
        ("married", "10", None),
        ("old", "10", None),
        ("renamed", "10", "cleared"),
        ("respelled", "10", "cleared"),
        ("wrong", "12", None),
    ]


def test_a_night_screens_the_new_and_the_renamed(stages):
    assert standing(stages.night) == [
        ("S", "10", "cleared"),
        ("alias", "10", "confirmed"),
        ("cleared", "10", "cleared"),
        ("late", "10", None),
        ("listed-later", "12", None),
        ("new", "12", None),
        ("old", "10", None),
        ("renamed", "10", None),
        ("respelled", "10", "cleared"),
    ]


def test_night_by_night_equals_a_full_refresh(stages):
    schemas = ("compliance", "intermediate")
    assert stages.night.tables(*schemas) == stages.rebuilt.tables(*schemas)


def test_an_erased_customer_leaves_no_sign_of_having_been_a_candidate(stages, tmp_path):
    product = stages.first.copy(tmp_path / "erased")
    product.loader("erase", "--customer", "erased", "--yes").ok()
    imported(product, "screening-decisions", [decision("erased", "confirmed"), decision("married")])
    assert ("married", "10", "cleared") in standing(product)
    tables = product.tables("compliance", "intermediate", "inputs", "raw", "ops", "core")
    assert "xanthippus" not in str(tables).lower()
    naming = {name for name, rows in tables.items() if any("erased" in row for row in rows)}
    assert naming == {"raw.customers", "core.customers", "ops.erasures"}
    assert "screening" not in str(product.query("from ops.audit where action = 'erase'"))


def test_candidates_are_exported_only_as_personal_data_and_can_be_filled_in(stages, tmp_path):
    product = stages.first.copy(tmp_path / "exported")
    # Only a whole build may be exported, and the rest of one is not what is tested here.
    product.execute(
        "update dbt_state.builds set is_publishable = true,"
        " passed_load_id = (select max(load_id) from ops.loads)"
    )
    export = ("export", "screening_candidates", "--output", "review.xlsx")
    assert "No mart is named" in product.loader(*export).stderr
    product.loader(*export, "--personal-data").ok()
    done = product.loader("import", "screening-decisions", "review.xlsx", "--json").ok()
    [run] = done.json["runs"]
    assert (run["accepted_count"], run["quarantined_count"], run["warnings"]) == (20, 0, [])
