"""Ways to replace a voice."""
