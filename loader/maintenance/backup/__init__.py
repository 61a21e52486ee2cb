"""Saves `raw`, `ops` and the archive in one ZIP file, and restores a warehouse from it."""
