"""Writes the rows of a query as CSV, Excel or Parquet."""
