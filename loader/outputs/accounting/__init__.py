"""Batches for accounting systems. dbt models decide what is due; this records and writes it."""
