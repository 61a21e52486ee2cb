"""Files that follow from an input's declaration: its dbt model, description and template."""
