"""Copies of the packages that a refusal holds back, since Zaui drops its own after 30 days.

`holding` decides what to keep and what to offer again. `store` is the folder that has the copies.
"""
