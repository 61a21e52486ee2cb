"""Collects files for import from folders, SFTP, S3 and URLs. It never changes them."""
