import json
import re
import shutil
from decimal import Decimal

import duckdb
import pytest

from loader.outputs.power_bi import report, tmdl
from support.dax import MODEL, measures

PAGE = "Bridgehead.Report/definition/pages/overview"


def export(project):
    return project.loader("export", "power-bi", "--output", "pbi", "--json")


def change(project, model, edit):
    file = project.folder / "target/manifest.json"
    manifest = json.loads(file.read_bytes())
    edit(manifest["nodes"][f"model.bridgehead.{model}"])
    file.write_text(json.dumps(manifest))


def hints(entry):
    return entry["config"]["meta"].setdefault("power_bi", {})


def parquet(folder, table, query):
    with duckdb.connect() as connection:
        connection.execute(f"create view t as from '{folder}/data/{table}.parquet'")
        return connection.execute(query).fetchall()


def tables(folder):
    return {path.stem: path.read_text("utf-8") for path in (folder / MODEL).glob("tables/*")}


def platforms(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.glob("*/.platform"))]


@pytest.fixture(scope="session")
def folder(shared, _built):
    return shared("power-bi", lambda place: export(_built.copy(place)).ok()) / "pbi"


def test_parquet_totals_equal_the_marts(folder, _built):
    for table, amount, total in [
        ("fct_bookings", "total_amount", "120.10"),
        ("fct_booking_items", "net_sales_amount", "120.10"),
        ("fct_booking_taxes", "tax_amount", "5.00"),
        ("fct_transactions", "settled_amount", "105.35"),
    ]:
        query = f"select sum({amount}), sum({amount}) filter (organization_id = '5') from "
        assert parquet(folder, table, query + "t") == _built.query(f"{query} bi.{table}")
        assert parquet(folder, table, query + "t")[0][1] == Decimal(total)
    assert parquet(folder, "currencies", "from t") == [("CAD",), ("USD",)]
    assert parquet(folder, "dim_customers", "select count(email) from t") == [(0,)]


def test_each_table_has_its_files_columns_in_types_that_power_bi_holds(folder):
    kinds = set()
    for table, text in tables(folder).items():
        held = dict(row[:2] for row in parquet(folder, table, "describe t"))
        assert re.findall(r"sourceColumn: (.*)", text) == list(held)
        assert re.findall(r'\{"(\w+)", ', text) == list(held)
        kinds |= set(held.values())
    assert kinds == {"VARCHAR", "BOOLEAN", "BIGINT", "DECIMAL(18,4)", "DOUBLE", "DATE", "TIMESTAMP"}


def test_all_that_a_measure_visual_or_relationship_names_exists(folder):
    known = measures(folder)
    fields = {(table, name) for name, (table, _) in known.items()} | {
        (table, column)
        for table, text in tables(folder).items()
        for column in re.findall(r"\tcolumn (\w+)", text)
    }
    named = re.findall(r"Column: (\w+)\.(\w+)", (folder / MODEL / "relationships.tmdl").read_text())
    for _, formula in known.values():
        for table, name in re.findall(r"(\w*)'?\[(.*?)]", formula):
            named.append((table or known[name][0], name))
    visuals = [path.read_text() for path in folder.rglob("visual.json")]
    assert len(visuals) == sum(map(len, report.PAGES.values()))
    named += re.findall(r'"Entity": "(\w+)"[\s},]+"Property": "(.*)"', "".join(visuals))
    assert ("currencies", "currency_code") in named
    assert set(named) - fields == set()


def test_every_inactive_date_role_has_a_measure(folder):
    text = (folder / MODEL / "relationships.tmdl").read_text()
    roles = re.findall(r"false\n\tfromColumn: (\w+)\.(\w+)\n\ttoColumn: dim_dates", text)
    used = re.findall(r"USERELATIONSHIP\('(\w+)'\[(\w+_date)]", str(measures(folder).values()))
    assert len(roles) == 4
    assert set(roles) == set(used)


def test_money_is_blank_across_currencies(folder):
    formulas = {name: formula for name, (_, formula) in measures(folder).items()}
    assert formulas["Net sales"] == (
        "IF( DISTINCTCOUNT('fct_booking_items'[currency_code]) = 1, "
        "SUM(fct_booking_items[net_sales_amount]) )"
    )
    assert all("currency_code]) = 1" in text for text in formulas.values() if "_amount]" in text)
    assert "USERELATIONSHIP('fct_transactions'[currency_code], " in formulas["Commission"]


def test_dates_are_marked_and_sorted_and_keys_are_hidden(folder):
    dates, bookings = tables(folder)["dim_dates"], tables(folder)["fct_bookings"]
    assert "table dim_dates\n\tdataCategory: Time\n" in dates
    assert "column date_day\n\t\tdataType: dateTime\n\t\tisKey\n" in dates
    assert "sourceColumn: month_name\n\t\tsortByColumn: month_number\n" in dates
    assert "`dim_channels`.\n\tcolumn channel_key\n\t\tdataType: string\n\t\tisHidden" in bookings


def test_each_item_has_a_platform_file_with_its_own_id(folder):
    first, second = platforms(folder)
    assert (first["metadata"]["type"], second["metadata"]["type"]) == ("Report", "SemanticModel")
    assert first["config"]["logicalId"] != second["config"]["logicalId"]


def test_a_repeat_renews_the_data_and_keeps_the_ids_and_what_was_edited(built, folder):
    ids, folder = platforms(folder), shutil.copytree(folder, built.folder / "pbi")
    change(built, "fct_bookings", lambda node: node.update(description="New."))
    (folder / PAGE / "page.json").write_text("mine")
    (folder / PAGE / "visuals/guests/visual.json").unlink()
    built.execute("update bi.fct_bookings set total_amount = 1")
    assert export(built).ok().json["warnings"] == []
    assert parquet(folder, "fct_bookings", "select sum(total_amount) from t") == [(12,)]
    assert tables(folder)["fct_bookings"].startswith("/// New.\n")
    assert (folder / PAGE / "page.json").read_text() == "mine"
    assert platforms(folder) == ids
    assert not (folder / PAGE / "visuals/guests/visual.json").exists()

    (folder / MODEL / "tables/fct_bookings.tmdl").write_text("my measures")
    assert export(built).ok().json["warnings"] == []
    change(built, "fct_bookings", lambda node: node.update(description="Newer."))
    assert "has been edited, so it was kept" in export(built).ok().stderr
    assert tables(folder)["fct_bookings"] == "my measures"


@pytest.mark.parametrize("twin", ["1|A", "1|a "])
def test_keys_that_power_bi_would_merge_are_named(built, twin):
    built.execute(f"insert into bi.dim_channels (channel_key) values ('1|a'), ('{twin}')")
    error = export(built).json["error"]
    assert (error["code"], error["table"]) == ("DUPLICATE_KEY", "dim_channels")
    assert f'"{twin}"' in error["cause"]
    assert not (built.folder / "pbi").exists()


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda node: hints(node["columns"]["booking_key"]).clear(), "by two paths"),
        (lambda node: hints(node["columns"]["travel_date"]).clear(), "by two paths"),
        (lambda node: hints(node["columns"]["item_key"]).update(hiden=True), "unknown field"),
        (lambda node: hints(node)["measures"][0].update(dax="SUM(t[c])"), "does not exist"),
        (lambda node: hints(node)["measures"][0].update(name="bookings"), "name of another"),
        (lambda node: hints(node)["measures"][0].update(by="item_key"), "needs a relationship"),
    ],
)
def test_metadata_that_would_not_load_is_refused(built, edit, cause):
    change(built, "fct_booking_items", edit)
    assert cause in export(built).json["error"]["cause"]


def test_a_date_that_power_bi_cannot_hold_is_blank_with_a_warning(built):
    built.execute("update bi.fct_bookings set travel_date = '0026-08-01' where booking_id = '8'")
    assert "fct_bookings.travel_date is blank in 1 row" in export(built).ok().stderr
    query = "select travel_date from t where booking_id = '8'"
    assert parquet(built.folder / "pbi", "fct_bookings", query) == [(None,)]


def test_a_users_text_stays_text(built):
    def edit(node):
        node["description"] = "One.\rtable other"
        hints(node)["measures"] = [{"name": "It's = 1", "dax": "1", "format": '"$"0'}]

    change(built, "fct_booking_taxes", edit)
    export(built).ok()
    assert tables(built.folder / "pbi")["fct_booking_taxes"].startswith(
        "/// One.\n/// table other\ntable fct_booking_taxes\n\n"
        "\tmeasure 'It''s = 1' =\n\t\t\t1\n"
        '\t\tformatString: """$""0"\n'
    )
    assert tmdl.m_text('C:\\a"b#(lf)\n') == '"C:\\a""b#(#)(lf)#(0000000A)"'


def test_a_missing_manifest_is_made(built):
    (built.folder / "target/manifest.json").unlink()
    assert export(built).ok().json["rows"]["fct_bookings"] == 12


def test_a_project_that_publishes_no_finance_does_without_its_tables(built):
    built.configure('[publish]\nschemas = ["bi"]')
    told = export(built).ok().json
    assert "booking_pace" in told["rows"] and "journal_lines" not in told["rows"]
    assert "finance tables are left out" in told["warnings"][0]
