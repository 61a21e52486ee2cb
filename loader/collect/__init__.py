"""Two ways for a file to reach an import by itself: from an inbox, or through the receiver."""
