"""Scripts that rebuild the shipped resources. Run them from the repository root."""
