"""What an input is declared to be, and what follows from that alone."""
