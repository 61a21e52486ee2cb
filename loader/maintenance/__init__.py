"""Work on what is already stored: erasure, retention, backups and closed periods."""
