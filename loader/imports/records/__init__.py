"""Stores what a run leaves behind: its record, its rows, its original and its notice."""
