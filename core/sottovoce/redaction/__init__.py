"""Finding and silencing spoken identifiers."""
