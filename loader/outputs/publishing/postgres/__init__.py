"""Keeps a PostgreSQL database equal to the published file. Start at `sending`."""
