"""Checking, closing and reopening a month, and its close pack."""
