"""Manifests and known corpus layouts, read into plain rows."""
