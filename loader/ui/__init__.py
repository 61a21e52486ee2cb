"""The workbench: `loader ui`. It calls what the commands call, and shows what dbt has built.

`server.py` puts it together, and `signing_in.py` decides who may enter. `worker.py` does all that
needs the warehouse, one job at a time. Each module of `screens/` has the routes of one screen,
which share `pages.py`.
"""
