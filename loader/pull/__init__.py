"""Zaui DataBridge: its packages, their chain and their log."""
