"""IATA's DISH standard, in which BSP writes a HOT file."""
