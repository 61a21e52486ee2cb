"""What analysts open: `publish` writes the published file, and `copies` passes it on."""
