"""Parts that methods share: activity, pitch, content, the vocoder and the transcript."""
