"""`loader send`: delivers a batch to an accounting system's API, exactly once.

`delivery.py` is the whole method, the same for every ledger. `adapters/` say how each API takes a
voucher and gives it back, over `api.py`. `jobs.py` has the commands.
"""
