"""Finds what python-calamine does not report, before it reads a workbook's values.

It gives no number formats, so 7.5% would be 0.075 and the code 00042 would be 42. It gives a
formula that was never calculated as an empty cell. And it takes 32 bytes for every cell between
the first and the last, so one stray cell can take gigabytes. There is a module for each format.
"""
