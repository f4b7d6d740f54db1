"""Failures that the user can act on."""

import errno


class SottovoceError(Exception):
    """Its message is one line for the user: the cause, and what to do."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work."""


def explain(error: Exception) -> str:
    """One line for the user. Unexpected errors give their type alone, since their text may quote a recording."""
    if isinstance(error, SottovoceError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close other programs and try again."
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "The disk is full. Free some space and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}. Check that the drive is connected and that you may use the folder."
    return f"Unexpected fault in Sottovoce ({type(error).__name__}). Please report it."
