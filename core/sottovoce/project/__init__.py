"""The store: people, recordings, edits, pseudonyms and scores."""
