"""Running unattended: the night, its health, and who hears of it."""
