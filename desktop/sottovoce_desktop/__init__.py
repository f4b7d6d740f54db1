"""Sottovoce's window, and the worker process that runs the engine for it."""
