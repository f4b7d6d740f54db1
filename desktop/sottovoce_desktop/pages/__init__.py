"""The library, and the pages beside the review."""
