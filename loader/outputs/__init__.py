"""Everything written from the warehouse: the published copy, the report, exports and the lake."""
