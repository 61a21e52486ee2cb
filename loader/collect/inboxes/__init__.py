"""Collects files for import from folders, SFTP, S3 and URLs. A source is only ever read."""
