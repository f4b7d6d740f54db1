"""Decoding, the timeline and writing. All audio in the engine is 16 kHz mono float32."""
