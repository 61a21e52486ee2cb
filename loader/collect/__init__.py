"""Automatic imports: files collected from inboxes, and messages sent to the receiver."""
