"""Batches for accounting systems. The views decide what is due; this records and writes it."""
