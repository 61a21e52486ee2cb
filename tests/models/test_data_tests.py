"""Every dbt data test can fail: damage a good warehouse in each way, and none may stay green."""

from loader.landing.datasets import DATASETS

WARNINGS = {
    "booking_items_find_their_channels",
    "booking_items_find_their_customers",
    "booking_items_find_their_offerings",
    "booking_items_find_their_price_codes",
    "booking_totals_add_up",
    "organizations_have_a_time_zone",
}
DAMAGE = """
    update core.booking_items set customer_id = '?', offering_id = '?', channel_id = '?',
        price_code_id = '?';
    update core.bookings set total_amount = 1;
    update core.organizations set time_zone = null;
    update ops.packages set previous_cursor = period_end;
    update bi.fct_bookings set balance_due_amount = total_amount + settled_amount;
    update finance.journal_lines set credit_amount = 0;
    update finance.journal_summary set posting_date = '2099-01-01';
    update seeds.statuses set meaning = 'misspelled';
    insert into finance.reconciliation_matches (line_key, record_key, record_type, rule_name)
        select unnest(['one line', 'another']), 'a payment', 'payment', 'reference';
"""


def test_every_data_test_passes_on_good_data_and_can_fail(only):
    project = only("flawless")
    # The shared build passed every test, but its other organizations cause warnings.
    project.dbt("test", "--select", *WARNINGS).ok()
    assert set(project.statuses().values()) == {"success", "pass"}

    built = project.query(
        "select schema_name || '.' || table_name from duckdb_tables() "
        "where schema_name not in ('raw', 'ops', 'dbt_state')"
    )
    # Facts are doubled twice, or they would still tie to a doubled core.
    built += [(name,) for (name,) in built if name.startswith("bi.fct_")]
    doubled = [name for (name,) in built] + [f"raw.{name}" for name in DATASETS] + ["ops.packages"]
    project.execute(DAMAGE + "".join(f"insert into {name} from {name};" for name in doubled))
    project.dbt("test", "--exclude-resource-type", "unit_test")

    statuses = {k: v for k, v in project.statuses().items() if "on-run" not in k}
    assert {name for name, status in statuses.items() if status == "warn"} == WARNINGS
    assert {name for name, status in statuses.items() if status != "fail"} == WARNINGS
    assert len(statuses) > 25
