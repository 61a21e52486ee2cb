"""Installs the dbt project in a folder, runs dbt, and reads what a build recorded."""
