"""Turns a reader's rows into a temporary table that has our columns, with each value in one form.

`staged_file.py` runs the steps. `columns.py` fills the columns, and `typed_values.py` reads numbers
and dates, with the decimal mark and date order that `locales.py` finds. `totals.py` checks totals.
"""
