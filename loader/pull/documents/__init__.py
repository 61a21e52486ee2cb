"""Reads the facts of a package from an index and a manifest, whatever their shape.

`tree` parses the JSON. `vocabulary` and `values` say how facts are named and spelled. `statements`
finds them, `outline` finds the entries and files that they belong to, and `description` settles
each fact from all the documents of a package. `refusal` explains what could not be settled,
`candidates` lists the values that could fill such a gap, and `named_keys` applies the settings.
"""
