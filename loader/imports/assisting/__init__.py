"""Works out how to read a file of an unknown layout, and asks about whatever stays open.

`sample.py` looks at its first rows, and `proposals.py` finds our columns among them.
`interview.py` gathers the questions, and answers those that were answered for an earlier file.
`recognition.py` works out which input a file is.
"""
