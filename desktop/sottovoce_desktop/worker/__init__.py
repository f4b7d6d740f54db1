"""The engine, in a process of its own. Nothing here imports Qt."""
