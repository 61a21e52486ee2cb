"""`loader report`: the marts as one HTML page that works offline."""
