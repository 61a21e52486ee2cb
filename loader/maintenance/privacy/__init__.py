"""Removes customers' personal details, on request or by age, and leaves no trace in the files."""
