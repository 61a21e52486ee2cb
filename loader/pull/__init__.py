"""The thin loader: it follows a DataBridge source's chain, and lands each package in `raw`.

`steps.py` leads. `sources.py` reads the index and fetches packages, and `documents/` finds their
facts. `chain.py` chooses the next package, `package.py` checks it, `intake.py` lands its files, and
`package_log.py` records it. `held/` keeps the packages that a refusal holds back.

What few pulls need, such as `breaks.py`, `folders.py` and `held/`, is imported where it is used.
"""
