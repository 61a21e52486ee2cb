"""The routes of each screen. Their templates and queries have the same names."""
