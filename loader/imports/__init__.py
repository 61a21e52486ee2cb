"""The one audited path by which every file other than a DataBridge package comes in.

`pipeline.py` takes a file through these steps, and each package uses only the ones before it:

1. `readers/` turn its bytes into rows of text.
2. `staging/` fills our columns from those rows, and brings each value to one form.
3. `checks/` quarantine single rows, and judge the file as a whole.
4. `records/` store the rows, the run and the original.

`assisting/` repeats the first three until a file's layout is understood, or asks what is open.
`jobs.py` opens the warehouse for the pipeline. `approval.py` has what can happen to a run later.
"""
