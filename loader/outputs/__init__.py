"""All that is written from the marts: the published copy, the report, exports and the lake."""
