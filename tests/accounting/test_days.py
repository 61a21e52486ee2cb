"""Which days a batch holds: end dates, months, the cutover and missing rates."""

from accounting.reading import brief, export, lines

from support.imports import reversed_run


def receivables(folder, target="xero"):
    return [row[1::2] for row in brief(lines(folder, target)) if row[2] == "1200"]


def test_an_end_date_is_not_remembered_and_the_next_batch_brings_the_rest(at):
    project = at("first")
    _, july = export(project, "xero", "fx", "--end-date", "2026-07-10")
    assert project.query("from ops.export_choices") == []
    _, rest = export(project, "xero", "fx")

    assert receivables(july) == [("2026-07-05", "40.00"), ("2026-07-10", "130.00")]
    assert receivables(rest) == [("2026-07-20", "2.00"), ("2026-08-01", "-78.00")]


def test_a_month_is_one_voucher_per_kind_and_currency_dated_no_later_than_the_batch(at):
    project = at("second")
    _, first = export(project, "xero", "fx", "--by", "month", "--end-date", "2026-08-01")
    _, second = export(project, "xero", "fx")

    assert receivables(first) == [
        ("2026-07-31", "42.00"),
        ("2026-07-31", "130.00"),
        ("2026-08-01", "-78.00"),
    ]
    assert receivables(second) == [("2026-08-02", "14.00")]


def test_exports_start_after_the_cutover_whatever_the_start_date(at):
    project = at("first")
    done = project.loader("export", "xero", "--organization", "cut", "--json").ok().json
    _, early = export(project, "business-central", "cut", "--start-date", "2026-07-01")

    [batch] = done["batches"]
    assert (batch["start_date"], batch["reaches_back"]) == ("2026-08-01", False)
    assert batch["summary"]["first_date"] == "2026-08-01"
    assert receivables(early, "business-central") == [("2026-08-01", "-78.00")]


def test_a_restatement_of_what_the_opening_balances_hold_is_not_exported(at):
    project = at("third")
    restated = "from finance.journal_lines where organization_id = 'cut' and restated_date notnull"
    assert project.query(restated) != []

    _, folder = export(project, "xero", "cut")

    assert [row[1:] for row in brief(lines(folder, "xero"))] == [
        ("2026-08-01", "2400", "7.00"),
        ("2026-08-01", "2410", "-7.00"),
        ("2026-08-02", "2400", "14.00"),
        ("2026-08-02", "2410", "-14.00"),
    ]


def test_a_late_change_that_an_earlier_release_dated_before_the_cutover_leaves_once(at):
    project = at("second")
    export(project, "xero", "cut", "--by", "booking")
    late = "where booking_key = 'cut|late'"
    [(voucher,)] = project.query(f"select distinct voucher from ops.export_amounts {late}")
    project.execute(
        f"update ops.export_amounts set home_amount = null, journal_date = '2026-07-10' {late}"
    )

    assert "nothing new" in project.loader("export", "xero", "--organization", "cut").ok().stdout
    assert "late  2026-07-10  receivable   7.00" in project.loader("batch", "trace", voucher).stdout


def test_history_waits_while_the_opening_balances_are_unbuilt_or_reversed(at):
    project = at("first")
    [(run,)] = project.query("select run_id from ops.import_runs where kind = 'opening-balances'")
    reversed_run(project, run)
    unbuilt = project.loader("export", "xero", "--organization", "cut")
    # This is what a build would change, as far as the export can see.
    project.execute(
        "update intermediate.int_books set cutover_date = null, opening_load_id = null;"
        "update dbt_state.builds set passed_load_id = (select max(load_id) from ops.loads)"
    )
    built = project.loader("export", "xero", "--organization", "cut")

    assert unbuilt.status == 1 and "have changed since the last build" in unbuilt.stdout
    assert built.status == 1 and "would be exported: 2026-07-05 to 2026-07-20" in built.stdout
    export(project, "xero", "cut", "--start-date", "2026-08-01")


def test_a_missing_rate_stops_only_a_batch_whose_days_need_it(at):
    project = at("first")

    def blockers(target, *options):
        done = project.loader("export", target, "--organization", "rateless", "--json", *options)
        return [found["found_value"] for found in done.json["batches"][0]["blockers"]]

    assert blockers("quickbooks") == ["USD on 2026-07-10, 2026-07-31, 2026-08-01"]
    assert blockers("xero", "--end-date", "2026-07-30") == ["USD on 2026-07-10"]
    assert blockers("xero", "--end-date", "2026-07-09") == []
    # The payment in August settles a sale at July's rate.
    assert blockers("d365-finance", "--start-date", "2026-08-01") != []
    assert project.query("select target from ops.export_batches") == [("xero",)]
