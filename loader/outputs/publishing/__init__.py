"""The copy of the marts that analysts open."""
