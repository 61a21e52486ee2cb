"""Removes customers' details, on request or by age, down to the bytes of the files."""
