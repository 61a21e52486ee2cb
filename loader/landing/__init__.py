"""Declared tables, their checks and their landing in `raw`, whatever the source."""
