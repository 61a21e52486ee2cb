"""The routes of each screen. Their pages are in `templates/`, and their queries in `sql/`."""
