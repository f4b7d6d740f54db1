"""Sottovoce's engine: pseudonymizes clinical recordings on the user's own computer."""

import os

__version__ = "0.1.0"

# These libraries read their switches once, when they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_IMPLICIT_TOKEN"] = "1"
