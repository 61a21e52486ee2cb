"""The one audited path by which every file other than a DataBridge package comes in."""
