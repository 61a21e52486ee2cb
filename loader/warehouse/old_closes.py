"""A part of the move to format 3: stores the lines of the months that were closed before it."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from loader.warehouse.tables import has_table


def freeze(connection: DuckDBPyConnection) -> None:
    """The marts may not be there: a restored backup has none, and format 1 had no rates."""
    if has_table(connection, "finance.journal_lines"):
        connection.execute(
            "create temp table old_rates (organization_id text, currency_code text, date_day date, "
            "reporting_currency_code text, rate decimal(38, 18))"
        )
        if has_table(connection, "finance.exchange_rates"):
            connection.execute(
                "insert into old_rates select organization_id, currency_code, date_day, "
                "reporting_currency_code, rate from finance.exchange_rates"
            )
        connection.execute(Path(__file__).with_name("freeze_old_closes.sql").read_text("utf-8"))
