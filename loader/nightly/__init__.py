"""Unattended operation: the nightly run, status checks and alerts."""
