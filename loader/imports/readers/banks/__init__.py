"""Readers for banks' own statement formats: MT940, OFX, BAI2 and camt.053."""
