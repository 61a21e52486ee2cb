"""Readers for JSON, XML and YAML, and the paths by which a layout finds rows in them."""
