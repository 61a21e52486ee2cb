"""A Power BI project, generated from dbt's metadata."""
