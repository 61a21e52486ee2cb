"""Judges the staged rows, and the file, against what the organization already has."""
