"""Turns any exception into a LoaderError with a code."""

import traceback
from pathlib import Path

import duckdb

from loader.base.errors import Code, LoaderError


def as_error(problem: Exception) -> LoaderError:
    if isinstance(problem, LoaderError):
        return problem
    if isinstance(problem, RuntimeError) and str(problem) == "Query interrupted":
        raise KeyboardInterrupt from None  # How DuckDB reports Ctrl-C.
    if isinstance(problem, duckdb.OperationalError | duckdb.FatalException | OSError):
        return destination_failure(problem)
    frame = traceback.extract_tb(problem.__traceback__)[-1]
    cause = f"{type(problem).__name__} in {Path(frame.filename).name}, line {frame.lineno}."
    return LoaderError(Code.INTERNAL_ERROR, cause)


def destination_failure(problem: duckdb.Error | OSError) -> LoaderError:
    """Describe a local failure without DuckDB's own message, which can quote a row."""
    if tells_of_a_full_disk(problem):
        return LoaderError(Code.DESTINATION_FAILED, "The disk is full.")
    if isinstance(problem, duckdb.OutOfMemoryException):
        advice = "Raise LOADER_MEMORY_LIMIT, for example to 4GB."
        return LoaderError(Code.DESTINATION_FAILED, "DuckDB ran out of memory.", advice=advice)
    if isinstance(problem, OSError):
        cause = f"A file could not be used: {problem.strerror or type(problem).__name__}."
        advice = "Check the path, its permissions and free disk space, then run it again."
        return LoaderError(Code.DESTINATION_FAILED, cause, advice=advice, file=problem.filename)
    cause = f"The warehouse could not be written ({type(problem).__name__})."
    return LoaderError(Code.DESTINATION_FAILED, cause)


def tells_of_a_full_disk(problem: object) -> bool:
    signs = ("No space left", "not enough space", "quota exceeded", "File too large")
    return any(sign in str(problem) for sign in signs)
