"""Speaker embeddings, who spoke when, and pseudo-voices."""
