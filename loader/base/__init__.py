"""What every package uses: errors, settings, files, HTTP, S3, notifications and file writers."""
