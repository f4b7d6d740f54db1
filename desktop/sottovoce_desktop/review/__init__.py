"""The page on which one recording is heard, corrected and exported."""
