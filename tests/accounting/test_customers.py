"""Customers leave once, validly, and can still be erased."""

import os

import pytest
from accounting.reading import customers, export, lines

from loader.maintenance.privacy import retention
from loader.warehouse import database


def surnames(folder):
    return [row["lastname"][:12] for row in customers(folder)]


def test_redacted_and_hostile_customers_export_validly(at):
    project = at("first")
    finance = customers(export(project, "d365-finance", "1")[1])
    central = customers(export(project, "business-central", "1")[1])
    contacts = customers(export(project, "dataverse", "1")[1])

    assert [list(row.values())[4:] for row in finance] == [
        ["", "Surname11", "11@example.com", "+1 604 555 0100"],
        ["", "Customer 12", "", ""],
        ["HYPERLINK( a b )", "Þ" * 25, "", ""],
    ]
    assert [len(row["CUSTOMERACCOUNT"]) for row in finance] == [3, 3, 17]
    assert list(central[1].values()) == ["Z12", "Customer 12", "Person", *[""] * 8]
    assert (len(central[2]["displayName"]), central[2]["city"]) == (100, "two lines")
    assert contacts[0]["externaluseridentifier"] == "zaui-1-11"
    assert contacts[2]["externaluseridentifier"].removeprefix("zaui-").isalnum()
    assert (contacts[2]["firstname"], contacts[2]["lastname"]) == ('HYPERLINK("a,b")', "Þ" * 50)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes.")
def test_only_the_owner_can_read_a_file_of_customers(at):
    _, folder = export(at("first"), "business-central", "1")
    assert {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()} == {
        "INSTRUCTIONS.txt": 0o644,
        "RECORD": 0o644,
        "batch-00001-customers-001.json": 0o600,
        "batch-00001-journalLines-001.json": 0o644,
    }


def test_voiding_any_batch_makes_just_its_own_customers_due(at, move_on):
    project = at("first")

    def again():
        return surnames(export(project, "dataverse", "1")[1])

    first = again()
    move_on(project, "second")
    assert again() == ["Surname13"]
    project.loader("batch", "void", 1, "--reason", "Lost").ok()
    move_on(project, "third")
    assert again() == [*first[:2], "Surname14", first[2]]
    project.loader("batch", "void", 2, "--reason", "Lost").ok()
    assert again() == ["Surname13"]
    assert "nothing new" in project.loader("export", "dataverse", "--organization", "1").stdout


def test_customers_pulled_but_not_built_or_left_out_wait_for_a_later_batch(at, stages, move_on):
    project = at("first")
    project.loader("pull", "--source", stages / "feeds/plain", "--name", "1").ok()
    assert customers(export(project, "d365-finance", "1", "--no-customers")[1]) == []
    assert len(customers(export(project, "d365-finance", "1")[1])) == 3
    move_on(project, "third")
    later = customers(export(project, "d365-finance", "1")[1])
    assert [row["CUSTOMERACCOUNT"] for row in later] == ["Z13", "Z14"]


def test_an_erased_customer_is_gone_from_recorded_batches_and_writing_again_says_so(at):
    project = at("first")
    _, folder = export(project, "d365-finance", "1")
    journal = lines(folder, "d365-finance")
    project.loader("erase", "--customer", "11", "--organization", "1", "--yes").ok()

    assert b"Surname11" not in (project.data / "warehouse.duckdb").read_bytes()
    said = project.loader("batch", "write", 1).ok().stdout
    assert "The batch differs from what was first written: 1 customer erased" in said
    assert [row["CUSTOMERACCOUNT"][:3] for row in customers(folder)][:1] == ["Z12"]
    assert lines(folder, "d365-finance") == journal
    assert surnames(export(project, "dataverse", "1")[1])[0] == "Customer 11"


def test_retention_takes_customers_out_of_recorded_batches(at):
    project = at("first")
    _, folder = export(project, "dataverse", "1")
    project.execute("update raw.customers set sourceCreatedAt = '2001-01-01T00:00:00Z'")
    with database.opened(project.data) as connection:
        retention.apply(connection, days=365)

    assert "2 customers erased" in project.loader("batch", "write", 1).ok().stdout
    assert surnames(folder) == ["Customer 12"]
