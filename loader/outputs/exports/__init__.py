"""Files made from the marts, for spreadsheets and other programs."""
