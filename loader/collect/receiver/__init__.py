"""Takes webhooks and uploads over HTTP, and keeps them on disk until they are imported."""
