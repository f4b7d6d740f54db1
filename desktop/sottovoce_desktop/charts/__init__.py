"""Depression estimates as pictures."""
